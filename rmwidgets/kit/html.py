"""Results and views as HTML. Every piece of text is escaped here."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from ..terms.words import counted, number
from .charts import chart_svg, legend
from .drawings import picture_svg
from .pictures import Picture
from .plot import text
from .views import Chart, Show, Steps, Table, View

if TYPE_CHECKING:
    from .result import Result

LINE = 84  # characters that fit across an image, in a wide font
NOTES_IN_VIEW = 10


@cache
def drawing_css() -> str:
    return Path(__file__).with_name("drawing.css").read_text(encoding="utf-8")


@cache
def result_css() -> str:
    return drawing_css() + Path(__file__).with_name("result.css").read_text(encoding="utf-8")


def tag(name: str, inner: str, css: str = "") -> str:
    """Wrap markup. Text goes through `words` instead."""
    return f'<{name} class="{css}">{inner}</{name}>' if css else f"<{name}>{inner}</{name}>"


def words(name: str, content: object, css: str = "") -> str:
    return tag(name, escape(str(content)), css) if content != "" else ""


def action_button(
    label: str, action: str, value: object = "", css: str = "", pressed: bool | None = None, says: str = ""
) -> str:
    """A button that hands its value to one of the page's actions. `says` spells out a sign."""
    data = f'data-action="{action}" value="{escape(str(value))}"'
    data += "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    data += f' aria-label="{escape(says)}"' if says else ""
    return f'<button class="rm-act {css}" {data}>{escape(label)}</button>'


def bullets(items: Iterable[str], css: str = "") -> str:
    return tag("ul", "".join(words("li", item) for item in items), css)


def notes_html(notes: Sequence[str]) -> str:
    """A long list is folded, never cut: any note may be the one that says a fighter was changed."""
    first, rest = notes[:NOTES_IN_VIEW], notes[NOTES_IN_VIEW:]
    if not rest:
        return bullets(first)
    return bullets(first) + tag("details", words("summary", counted(len(rest), "more note")) + bullets(rest))


def figures_html(result: Result, minor: bool, only: Collection[str] = ()) -> str:
    figures = {name: result.figure(name) for name in result.figures if name in only or not only}
    items = [
        f"<div>{words('dt', figure.label)}<dd "
        f'data-figure="{escape(name)}">{escape(result.shown(name))}</dd></div>'
        for name, figure in figures.items()
        if figure.minor == minor
    ]
    return tag("dl", "".join(items), "rm-minor" if minor else "rm-figures") if items else ""


def headline_html(result: Result, only: Collection[str] = ()) -> str:
    return figures_html(result, False, only) + words("p", result.sentence, "rm-sentence")


def house_note(changes: Sequence[str]) -> str:
    return words("p", f"House rules: {'; '.join(changes)}.", "rm-house-note") if changes else ""


def render_result_notes(result: Result) -> str:
    """The house rules that affected `result`, and the changed inputs that did not."""
    unused_text = "; ".join(result.unused_inputs)
    unused_note = words("p", f"No effect here: {unused_text}.", "rm-house-note") if unused_text else ""
    return house_note(result.rules_used) + unused_note


def view_html(view: View, reading: str = "exactly", buttons: str = "") -> str:
    """`reading` is how to show a distribution, or "table" for any chart's numbers."""
    if isinstance(view, Steps):
        steps = (tag("li", words("span", step) + words("b", value)) for step, value in view.steps)
        body = tag("ol", "".join(steps), "rm-steps")
    elif isinstance(view, Table) or reading == "table":
        body = table_html(view.table())
    elif isinstance(view, Picture):
        css = f"rm-view rm-picture rm-{type(view).__name__.lower()}"
        return tag("figure", words("figcaption", view.title) + picture_svg(view), css)
    else:
        keys = (
            f'<li><svg width="28" height="12">{swatch}</svg>{escape(name)}</li>'
            for swatch, name in legend(view)
        )
        body = tag("div", chart_svg(view, reading), "rm-chart") + tag("ul", "".join(keys), "rm-legend")
    return tag("figure", tag("figcaption", words("span", view.title) + buttons) + body, "rm-view")


def table_html(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in table.columns)
    rows = (
        "".join(
            tag("td", escape(_cell(cell, table.shows.get(index, number)))) for index, cell in enumerate(row)
        )
        for row in table.rows
    )
    body = tag("thead", tag("tr", head)) + tag("tbody", "".join(tag("tr", row) for row in rows))
    return scrolling(body, table.title or "Table")


def scrolling(rows: str, label: str) -> str:
    """A table of this markup, which scrolls if it does not fit."""
    region = f'role="region" aria-label="{escape(label)}" tabindex="0"'
    return f'<div class="rm-table" {region}>{tag("table", rows)}</div>'


def _cell(cell: Any, show: Show) -> str:
    return cell if isinstance(cell, str) else "–" if math.isnan(cell) else show(cell)


def chart_image(view: Chart | Picture, reading: str = "exactly", caption: str = "") -> str:
    """The chart as an SVG file that stands alone, with its title, its legend and what it came from."""
    parts, y = [], 4
    for line in wrap(view.title, 72):
        parts.append(text("16", y := y + 20, line, 'class="rm-axis" style="font-size:15px"'))
    if isinstance(view, Picture):
        plot, keys, left, margin = picture_svg(view), [], 16, 10
    else:
        plot, keys, left, margin = chart_svg(view, reading), legend(view), 60, 40
    plot = re.sub(r'<rect [^>]*"rm-zone">.*?</rect>', "", plot, flags=re.DOTALL)  # nobody taps an image
    parts.append(f'<svg x="{left}" y="{y + margin}" width="{690 - left}" overflow="visible">{plot}</svg>')
    y += 2 * margin + int(re.findall(r'height="(\d+)"', plot)[0])
    for swatch, name in keys:
        parts.append(f'<g transform="translate(16 {y + 6})">{swatch}</g>')
        parts += [text("52", y := y + 16, line) for line in wrap(name, LINE)]
        y += 4
    parts += [text("16", (y := y + 16) + 6, line) for line in wrap(caption, LINE)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="rm rm-plot rm-image" width="720" height="{y + 18}">'
        f'<style>{escape(drawing_css(), quote=False)}</style><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(parts)}</svg>"
    )
