"""How results, odds and sweeps draw themselves in a notebook cell."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..dice.exact import Odds
from ..terms.words import number
from .html import figures_html, headline_html, render_result_notes, result_css, tag, view_html, words
from .views import Distribution, View, in_order

if TYPE_CHECKING:
    from .result import Result


def _in_a_cell(body: str) -> str:
    return tag("div", tag("style", result_css()) + body, "rm rm-result")


def inputs_line(result: Result) -> str:
    calculator = result.calculator
    inputs = ", ".join(
        f"{label} {value}" for label, value in calculator.described(result.setting, brief=True).items()
    )
    return f"{calculator.title}: {inputs}" if inputs else calculator.title


def result_html(result: Result) -> str:
    body = (
        words("p", inputs_line(result), "rm-inputs")
        + headline_html(result)
        + figures_html(result, minor=True)
    )
    return _in_a_cell(
        body + "".join(view_html(view) for _, view in in_order(result.views)) + render_result_notes(result)
    )


def odds_chart(odds: Odds) -> Distribution:
    return Distribution.of(f"On average {number(odds.mean())}", "Value", odds)


def odds_html(odds: Odds) -> str:
    return _in_a_cell(view_html(odds_chart(odds)))


def views_html(views: Sequence[View], caption: str) -> str:
    return _in_a_cell(words("p", caption, "rm-inputs") + "".join(map(view_html, views)))
