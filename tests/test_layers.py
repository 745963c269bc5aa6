import ast
import subprocess
import sys

import pytest

from .servers import ROOT

LAYERS = [
    "terms",
    "dice",
    "rules",
    "analysis",
    "telling",
    "files",
    "kit",
    "catalog",
    "drills",
    "tracking",
    "page",
    "ui",
    "site",
    "publish",
    "serve",
]
PACKAGE = ROOT / "rmwidgets"


def imports(path):
    """The top-level name of each import: a layer, or a library."""
    folder = path.relative_to(PACKAGE).parent.parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            parts = (
                [*folder[: len(folder) - node.level + 1], node.module or ""] if node.level else [node.module]
            )
            yield parts[0].split(".")[0]
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_those_before_it(layer):
    barred = set(LAYERS[LAYERS.index(layer) + 1 :]) | (
        {"ipywidgets", "anywidget"} if layer not in LAYERS[-5:] else set()
    )
    found = {
        (path.name, name)
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imports(path)
        if name in barred
    }
    # The exceptions are .widget(), and odds drawing themselves.
    assert found == {"kit": {("calculator.py", "ui")}, "dice": {("exact.py", "kit")}}.get(layer, set())


def test_calculators_run_without_widgets_or_pandas():
    code = (
        "import sys, rmwidgets as rm; from tests.workload import reduce_workload; "
        "reduce_workload()(lambda: [c()._repr_html_() for c in rm.CALCULATORS.values()])(); "
        "rm.practice('attack');"
        "print({'ipywidgets', 'anywidget', 'pandas', 'voila'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "set()"
