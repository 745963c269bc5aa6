"""The build, from notebooks to a folder of pages."""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..catalog import CALCULATORS, GROUPS
from ..kit.links import ROUTE, format_base
from ..rules.rulebook import Rulebook
from ..site.assets import EXTENSIONS, Assets
from ..site.folders import LESSONS
from ..site.pages import Sheet, Site
from ..site.template import page_parts
from ..terms.errors import InputError
from . import fetching, licences
from .bundle import ROOT, Bundle
from .needs import Needs
from .rehearsal import rehearse
from .writing import write

TYPESET = re.compile(r"text/(markdown|latex)")


def build(out: Path, folder: Path, rules: Rulebook, rules_name: str) -> None:
    fetching.find_node()
    site = Site(folder, ROOT)
    sheets = [*site.notebooks.values(), *filter(None, (site.find(f"{ROUTE}/{name}") for name in CALCULATORS))]
    needs = Needs(folder, site)
    pins = fetching.fetch_wheels(fetching.pinned())
    job = {
        "root": ROOT,
        "rules": rules.changes(),
        "pages": {each.route: each.code for each in sheets if each.code},
    }
    with tempfile.TemporaryDirectory() as scratch:
        fetching.pyodide(pyodide := Path(scratch, "pyodide"))
        results, outputs = _rehearsed(pyodide, pins, needs, job, site)
        typesets = folder != LESSONS and bool(TYPESET.search(json.dumps(outputs)) or site.has_math)
        assets = Assets(ROOT, extensions=[*EXTENSIONS, *needs.wheels], math=typesets)
        bundle = Bundle()
        bundle.add_front_end(assets, typesets)
        bundle.add_python(pyodide, results)
    bundle.add_scripts(assets, rules)
    parts = page_parts(
        site=site,
        root=ROOT,
        assets=assets,
        rules_name=rules_name,
        rulebook=format_base(rules),
        built=bundle.built(),
    )
    pages = {route: _relative(route, html) for route, html in _pages(site, sheets, outputs, parts)}
    bundle.finish(pages, site)
    bundle.files["licences.txt"] = licences.notices(
        [*pins.values(), *needs.wheels.values()], assets.files
    ).encode()
    write(out, bundle.in_order())
    for category, names in list_published_inputs(site, needs, rules_name, folder != LESSONS).items():
        fetching.say(f"{category} in the site, for anyone to read: {', '.join(names)}")
    fetching.say(
        f"Wrote {len(pages)} pages to {out}. A first visit downloads {bundle.first_visit() / 1e6:.1f} MB."
    )


def list_published_inputs(site: Site, needs: Needs, rules_name: str, is_custom: bool) -> dict[str, list[str]]:
    """Return the names of all that the site holds besides rmwidgets itself, by category."""
    pictures = {name for name, picture in site.pictures.items() if picture.path.is_file()}
    inputs = {
        "Notebooks": [sheet.file for sheet in site.notebooks.values()] if is_custom else [],
        "Files": sorted(pictures | needs.files.keys()),
        "Packages": sorted(needs.wheels),
        "Rulebook": [rules_name] if rules_name else [],
    }
    return {category: names for category, names in inputs.items() if names}


def _rehearsed(
    pyodide: Path, pins: dict[str, Path], needs: Needs, job: dict[str, Any], site: Site
) -> tuple[Path, Any]:
    """A package that only the kit imports, as a sweep does pandas, is not known until it is missed."""
    while True:
        results, had = rehearse(pyodide, pins, needs, job), len(needs.wheels)
        found = json.loads((results / "pages.json").read_text(encoding="utf-8"))
        if "pages" in found:
            return results, found["pages"]
        name = site.notebooks[route].file if (route := found["failed"]) in site.notebooks else route
        if found["missing"]:
            needs.add(found["missing"].partition(".")[0], name)
        if len(needs.wheels) == had:
            raise InputError(name, f"It does not run in a browser. {found['why']}")


def _pages(site: Site, sheets: list[Sheet], outputs: Any, parts: Any) -> Iterator[tuple[str, str]]:
    for sheet in sheets:
        shown = iter(outputs.get(sheet.route, ()))
        body = (
            parts.cell(cell.code, next(shown)) if cell.code else parts.prose(cell.prose)
            for cell in sheet.cells
        )
        yield sheet.route, parts.top(sheet) + Markup().join(body) + parts.bottom(*site.neighbours(sheet))
    yield ROUTE, parts.top(Sheet(ROUTE, "Calculators", ())) + parts.calculators(GROUPS) + parts.bottom()
    if "" not in site.notebooks:
        yield "", parts.top(Sheet("", "Pages", ())) + parts.contents() + parts.bottom()


def _relative(route: str, html: str) -> str:
    return str(html).replace(ROOT, "../" * (route.count("/") + 1) if route else "./")
