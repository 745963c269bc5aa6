"""The notebooks as files, and their panels as links depend on them."""

import json
import re
from pathlib import Path

import nbformat
import pytest

import rmwidgets as rm
from rmwidgets.page.host import Host
from rmwidgets.rules.rulebook import PRESETS
from rmwidgets.ui.lesson import Guess
from rmwidgets.ui.panel import Panel

from ..refresh_notebooks import NOTEBOOKS, store_outputs, values_of, within
from ..workload import reduce_workload

STARTS = json.loads(Path(__file__).with_name("panel_starts.json").read_text(encoding="utf-8"))
TABLES = {
    **{name: rm.Rulebook().playing(name) for name in PRESETS},
    "no cap": rm.Rulebook(rank_rule="outlaw", rank_cap=50, method="tiered", edition="5.5"),
    "constants": rm.Rulebook(points_per_die=15, medium_die=6, method="original", needs_a_six=False),
    "harder": rm.Rulebook(target_number=121, attack_bonus=30, armor_percent=50, cap_total=True, stuns=False),
    "formulas": rm.Rulebook(
        medium_die="2d6!",
        damage_formula="rolled - at * dice // 4",
        fumble_formula="first % 11 == 0",
        resist_formula="50 + 4 * level_gap",
    ),
}


def read(path):
    return nbformat.read(path, as_version=4)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(path, id=path.stem, marks=pytest.mark.xdist_group(f"executed-{path.stem}"))
        for path in NOTEBOOKS
    ],
)
def executed_notebook(request):
    """The path, the notebook with new outputs, and the value of each code cell."""
    notebook = read(request.param)
    cell_values = values_of(notebook)
    store_outputs(cell_values)
    return request.param, notebook, cell_values


def test_the_stored_outputs_are_current(executed_notebook):
    path, notebook, _ = executed_notebook
    assert read(path) == notebook, f"Run: python -m tests.refresh_notebooks {path.name}"


def test_the_notebooks_read_without_a_kernel():
    assert sum(path.stat().st_size for path in NOTEBOOKS) < 5_000_000
    cells = [cell for path in NOTEBOOKS for cell in read(path).cells if cell.cell_type == "code"]
    blank = [cell.source for cell in cells if not cell.outputs]
    assert [each for each in blank if not re.search(r"^import|house_rules\(|interact", each)] == []
    assert not [cell.source for cell in cells if "print(" in cell.source]
    attack = next(cell for cell in cells if cell.source.startswith("rm.attack.widget(ob=50"))
    assert "Stopped by armor" in str(attack.outputs) and "image/svg+xml" in attack.outputs[1].data


def test_panels_keep_their_order_and_starting_values(executed_notebook):
    """A link holds only what differs from these. A new panel or input may be added to the file."""
    path, _, cell_values = executed_notebook
    panels = {}
    for cell, value in cell_values:
        if isinstance(value, Panel) and "lab-only" not in cell.metadata.get("tags", ()):
            fields = value.calculator.fields
            start = {name: field.text(value.start[name]) for name, field in fields.items() if field.linked}
            panels.setdefault(value.calculator.name, []).append(start)
    assert panels == STARTS.get(path.stem[3:], {})


def test_calculators_keep_their_starting_values():
    starts = {
        name: {key: field.text(each.defaults[key]) for key, field in each.fields.items() if field.linked}
        for name, each in rm.CALCULATORS.items()
    }
    assert starts == STARTS["/calc"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
@reduce_workload()
def test_a_lesson_holds_under_house_rules(path, table, monkeypatch):
    # No front end receives the widgets' state here. The other tests of the notebooks serialize it.
    monkeypatch.setattr("ipywidgets.Widget.get_state", lambda widget, key=None: {})
    notebook = read(path)
    notebook.cells = [cell for cell in notebook.cells if "lab-only" not in cell.metadata.get("tags", ())]
    for cell, value in values_of(notebook, Host(rules=TABLES[table])):
        if isinstance(value, Guess):
            assert "The answer:" in value.answer_html(), cell.source
        if isinstance(value, Panel):
            assert value.result, (cell.source, value.answer.headline.value)
        if value is not None:
            said = [str(getattr(each, "value", "")) for each in within(value)]
            assert not [each for each in said if "rm-problem" in each or "rm-prompt" in each], cell.source
