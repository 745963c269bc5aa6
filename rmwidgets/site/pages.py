"""The pages: one for each notebook in a folder, and one for each calculator."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ..catalog import CALCULATORS
from ..kit.links import ROUTE
from ..terms.errors import InputError
from .pictures import list_code_references, list_html_references, resolve_pictures

LAB_ONLY = "lab-only"  # a cell tag: for JupyterLab, and left out of the page
RESERVED = (ROUTE, "api", "assets", "voila")


@dataclass(frozen=True)
class Cell:
    code: str = ""
    prose: Markup = Markup()


@dataclass(frozen=True)
class Sheet:
    """What it takes to make one page."""

    route: str  # from the base URL
    title: str
    cells: tuple[Cell, ...]
    group: str = ""
    about: str = ""
    file: str = ""

    @property
    def code(self) -> list[str]:
        return [cell.code for cell in self.cells if cell.code]


def route_of(notebook: str) -> str:
    """A notebook's number only sets the order, so renumbering breaks no link.

    >>> route_of("04-attacks.ipynb"), route_of("00-index.ipynb")
    ('attacks', '')
    """
    name = re.sub(r"^\d+[-_ ]+(?=.)", "", notebook.removesuffix(".ipynb"))
    return "" if name == "index" else name


class Site:
    def __init__(self, folder: Path, base_url: str) -> None:
        self._base_url = base_url
        if not folder.is_dir():
            raise InputError(str(folder), "There is no such folder.")
        self.notebooks: dict[str, Sheet] = {}
        for path in sorted(folder.glob("[!.]*.ipynb")):
            sheet = self._read(path)
            if sheet.route in self.notebooks or sheet.route in RESERVED:
                owner = self.notebooks[sheet.route].file if sheet.route in self.notebooks else "rmwidgets"
                raise InputError(
                    path.name, f"The address /{sheet.route} is already taken by {owner}. Rename the notebook."
                )
            self.notebooks[sheet.route] = sheet
        if not self.notebooks:
            raise InputError(str(folder), "This is not a folder that holds notebooks.")
        cells = (cell for sheet in self.notebooks.values() for cell in sheet.cells)
        references = (
            reference.removeprefix(base_url)
            for cell in cells
            for reference in (
                list_code_references(cell.code) if cell.code else list_html_references(str(cell.prose))
            )
        )
        self.pictures = resolve_pictures(folder, references)
        self.groups: dict[str, list[Sheet]] = {}
        for sheet in self.notebooks.values():
            if sheet.route:
                self.groups.setdefault(sheet.group, []).append(sheet)

    @property
    def has_math(self) -> bool:
        return any("$" in cell.prose for sheet in self.notebooks.values() for cell in sheet.cells)

    def find(self, route: str) -> Sheet | None:
        folder, _, name = route.partition("/")
        if folder != ROUTE or name not in CALCULATORS:
            return self.notebooks.get(route)
        calculator = CALCULATORS[name]
        cells = (
            Cell(prose=Markup("<h1>{}</h1><p>{}</p>").format(calculator.title, calculator.about)),
            Cell(f"import rmwidgets.ui.panel\nrmwidgets.ui.panel.Panel(rmwidgets.{name}, {{}}, alone=True)"),
            Cell("rmwidgets.house_rules()"),
        )
        return Sheet(route, calculator.title, cells, about=calculator.about)

    def neighbours(self, sheet: Sheet) -> tuple[Sheet | None, Sheet | None]:
        order = [None, *self.notebooks.values(), None]
        if sheet.route not in self.notebooks:
            return None, None
        at = list(self.notebooks).index(sheet.route)
        return order[at], order[at + 2]

    def _read(self, path: Path) -> Sheet:
        try:
            notebook = nbformat.read(path, as_version=4)
        except OSError, ValueError, nbformat.ValidationError:
            raise InputError(path.name, "This notebook cannot be read.") from None
        kept = [
            cell
            for cell in notebook.cells
            if cell.source.strip() and LAB_ONLY not in cell.metadata.get("tags", ())
        ]
        cells = [
            Cell(c.source) if c.cell_type == "code" else Cell(prose=self._html(c))
            for c in kept
            if c.cell_type != "raw"
        ]
        heading = re.search(
            r"^# +(.+)", "\n".join(c.source for c in kept if c.cell_type == "markdown"), re.MULTILINE
        )
        own, route = notebook.metadata.get("rmwidgets", {}), route_of(path.name)
        return Sheet(
            route,
            own.get("title") or (heading[1] if heading else route),
            tuple(cells),
            own.get("group", "Pages"),
            _first_paragraph(cells),
            path.name,
        )

    def _html(self, cell: Any) -> Markup:
        renderer = IPythonRenderer(escape=False, attachments=cell.get("attachments", {}))
        html = MarkdownWithMath(renderer=renderer).render(cell.source)
        # Notebooks link to each other by file name, which is what JupyterLab and plain Voila need.
        link = r'href="(?:\./)?([^"/:?#]+\.ipynb)'
        html = re.sub(link, lambda m: f'href="{self._base_url}{quote(route_of(unquote(m[1])))}', html)
        return Markup(re.sub(r'(<img [^>]*src=")(?!/|\w+:)', lambda m: m[1] + self._base_url, html))


def _first_paragraph(cells: list[Cell]) -> str:
    """For a link's preview."""
    found = re.search(r"<p>(.*?)</p>", "".join(cell.prose for cell in cells), re.DOTALL)
    return shorten(Markup(found[1]).striptags(), 250, placeholder="…") if found else ""
