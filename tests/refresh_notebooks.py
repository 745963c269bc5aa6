"""Store each cell's output in its notebook: python -m tests.refresh_notebooks [NOTEBOOK...]

A widget shows nothing without a kernel, so each is stored as the words and pictures that it opens with.
Pictures are outputs of their own, since GitHub takes styles and SVG out of HTML.
"""

import io
import re
import sys
from contextlib import redirect_stdout
from html import escape
from pathlib import Path
from unittest.mock import patch

import ipywidgets as widgets
import nbformat
from pandas import DataFrame

import rmwidgets as rm
from rmwidgets.kit.cells import inputs_line, odds_chart
from rmwidgets.kit.compare import fixed_inputs
from rmwidgets.kit.html import chart_image, table_html, tag, words
from rmwidgets.kit.views import in_order
from rmwidgets.page.cells import last_value
from rmwidgets.page.host import Host
from rmwidgets.page.page import open_page
from rmwidgets.ui.lesson import Guess
from rmwidgets.ui.panel import Panel

from .servers import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def values_of(notebook, host=None):
    """Each code cell, with what it would show."""
    open_page(host or Host())
    names = {}
    with patch("rmwidgets.ui.practice.new_seed", lambda: 1), redirect_stdout(io.StringIO()):
        return [(cell, last_value(cell.source, names)) for cell in notebook.cells if cell.cell_type == "code"]


def within(widget):
    if "rm-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from within(child)


def shown(value):
    """As HTML and views."""
    if isinstance(value, Panel):
        result = value.result
        if "rm-asks" in value._dom_classes:
            said, views = value.what_if.finished()
            varied_names = result.calculator.settable.keys() & value.what_if.list_varied_inputs()
            inputs = fixed_inputs(result.calculator, result.setting, varied_names, brief=True)
            caption = ", ".join(f"{label} {text}" for label, text in inputs.items())
            return [words("p", f"{result.calculator.title}: {caption}") + tag("p", words("b", said)), *views]
        return told(result, value.answer.only)
    if isinstance(value, Guess):
        return [
            value.children[0].value + tag("details", words("summary", "The answer") + value.answer_html())
        ]
    if isinstance(value, widgets.Widget):
        parts = [each.value for each in within(value) if isinstance(each, widgets.HTML)]
        cards = re.sub(r'<button class="rm-card-face[^>]*>(.*?)</button>', r"\1", "".join(parts))
        text = re.sub(r"<(button|label|svg).*?</\1>", "", cards).replace("</span>", "</span> ")
        return [text] if text else []
    if isinstance(value, rm.Result):
        return told(value)
    if isinstance(value, rm.Odds):
        return [odds_chart(value)]
    if isinstance(value, DataFrame):
        return [
            table_html(
                rm.Table(
                    "",
                    [str(value.index.name or ""), *map(str, value.columns)],
                    [[str(n), *row] for n, *row in value.itertuples()],
                )
            )
        ]
    return [] if value is None else [tag("pre", escape(repr(value)))]


def told(result, only=()):
    figures = (
        f"{escape(result.figure(name).label)}: {words('b', result.shown(name))}"
        for name in result.figures
        if name in only or not only
    )
    start = (
        tag("p", words("i", inputs_line(result)))
        + tag("p", " · ".join(figures))
        + words("p", result.sentence)
    )
    return [start, *(view for _, view in in_order(result.views))]


def output(part):
    if isinstance(part, (rm.Table, rm.Steps)):
        part = tag("p", words("b", part.title)) + table_html(part.table())
    if isinstance(part, str):
        return nbformat.v4.new_output("display_data", {"text/html": re.sub(r' class="[^"]*"', "", part)})
    return nbformat.v4.new_output(
        "display_data", {"image/svg+xml": chart_image(part), "text/plain": part.title}
    )


def store_outputs(cell_values):
    for count, (cell, value) in enumerate(cell_values, 1):
        cell.outputs, cell.execution_count = [output(part) for part in shown(value)], count


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        notebook = nbformat.read(path, as_version=4)
        store_outputs(values_of(notebook))
        nbformat.write(notebook, path)
