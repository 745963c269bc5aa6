"""A site that is built from a user's own notebooks and rulebook.

The default run has the same behaviors on the server, and `tests/publish` checks what a build takes along.
"""

import gzip
import html
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from ..sample_figures import sample
from ..servers import ROOT, FileServer, build_site, write_notebook
from .actions import enter_text, get_figure

pytestmark = [
    pytest.mark.other_hosts,
    pytest.mark.xdist_group("custom_site"),
    pytest.mark.skipif(not shutil.which("npm"), reason="Node.js is not on PATH"),
]

CUSTOM_CALCULATOR = '''import rmwidgets as rm
import our_rules

@rm.calculator
def volley(archers=5, *, rules):
    """Arrows."""
    return {"damage": archers * our_rules.EACH + rules.points_per_die}

volley.widget()'''
CUSTOM_WIDGET = """import anywidget
class Ours(anywidget.AnyWidget):
    _esm = 'export default { render({ el }) { el.textContent = "A widget of ours"; } }'
Ours()"""
INDEX_CELLS = (
    CUSTOM_CALCULATOR,
    "import segno\nprint(segno.make('hi').designator, open('motto.txt').read())",
    "from ipywidgets import interact\ninteract(lambda n: print('twice', 2 * n + 0 // (n - 6)), n=(0, 8));",
    "from IPython.display import Markdown\nMarkdown('**Bold** move')",
    "rm.attack(ob=30)",
    CUSTOM_WIDGET,
)
FIGURES_CELL = "import json, sample_figures\nprint(json.dumps(sample_figures.sample(5)))"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A directory with `notebooks/`, a rulebook, and the site that is built from them in `out/`."""
    directory = tmp_path_factory.mktemp("project")
    (notebooks := directory / "notebooks").mkdir()
    write_notebook(notebooks / "index.ipynb", "# Ours\n\n![A die](die.svg)", *INDEX_CELLS)
    write_notebook(notebooks / "figures.ipynb", "# Figures", FIGURES_CELL)
    shutil.copy(ROOT / "tests" / "sample_figures.py", notebooks)
    (notebooks / "our_rules.py").write_text("EACH = 3")
    (notebooks / "motto.txt").write_text("Never split the party")
    (notebooks / "secret.txt").write_text("The butler did it")
    (notebooks / "die.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    rm.write_rulebook(rm.Rulebook(points_per_die=15), directory / "Friday.txt")
    result = build_site(directory / "out", notebooks, "--rulebook", directory / "Friday.txt")
    assert not result.returncode, result.stderr
    return directory


def test_custom_notebooks_and_rulebook_work(project, open_page, enter_context):
    page = open_page(enter_context(FileServer(project / "out")).url + "/", service_workers="block")
    expect(get_figure(page, "damage")).to_have_text("30")
    enter_text(page, "archers", 10)
    expect(get_figure(page, "damage")).to_have_text("45")
    for text in ("Never split the party", "twice 8", "A widget of ours", "Friday", "The attack hits 50%"):
        expect(page.locator("body")).to_contain_text(text, use_inner_text=True)
    expect(page.locator("strong")).to_have_text("Bold")
    page.locator(".widget-interact .noUi-handle").press("ArrowRight")
    expect(page.locator(".widget-interact")).to_contain_text("twice 10")
    page.locator(".widget-interact .noUi-handle").press("ArrowRight")
    expect(page.locator(".widget-interact .widget-output")).to_have_text("This could not be worked out.")
    assert page.get_by_alt_text("A die").evaluate("image => image.naturalWidth") == 9
    assert "import " not in page.inner_text("body")


def test_site_has_licences_and_no_unnamed_file(project):
    assert "segno" in (project / "out" / "licences.txt").read_text(encoding="utf-8")
    packs = list(project.glob("out/assets/*.pack"))
    assert packs and not [pack for pack in packs if b"butler" in gzip.decompress(pack.read_bytes())]


def test_pyodide_gives_same_figures_as_host(project):
    page_html = (project / "out" / "figures" / "index.html").read_text(encoding="utf-8")
    actual = json.loads(html.unescape(re.search("<pre>(.*)</pre>", page_html, re.DOTALL)[1]))
    for name, expected in sample(5).items():
        assert actual[name] == (
            expected if isinstance(expected, str) else pytest.approx(expected, rel=1e-9)
        ), name
