"""Axes and a frame for SVG charts.

Labels are placed by percentage and marks are stretched, so a chart fits any width while its text
keeps its size. The same markup serves a live panel, a notebook cell and a downloaded image.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from ..terms.words import number, percent, sampled
from .views import Show

HEIGHT = 200  # of the plot, in pixels
UNITS = 1000  # marks are drawn on a square of this size
Ticks = Sequence[tuple[float, str]]  # (place from 0 to 1, label)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def __call__(self, value: Any) -> Any:
        return (value - self.low) / (self.high - self.low)

    @classmethod
    def over(cls, values: Iterable[float], show: Show) -> Scale:
        """A value axis that holds zero and ends on a tick."""
        finite = [0, *(value for value in values if math.isfinite(value))]
        low, high = min(finite), max(finite)
        high = high if high - low > 1e-200 else 1
        step = _step(high - low, 4)
        top = math.ceil(high / step - 1e-9) * step
        return cls(
            math.floor(low / step + 1e-9) * step,
            min(top, 1) if show in (percent, sampled) and high <= 1 else top,
        )

    def ticks(self, show: Show = number, count: int = 4, whole: bool = False) -> Ticks:
        step = max(_step(self.high - self.low, count), 1 if whole else 0)
        steps = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [(self(i * step), _tick(i * step, show)) for i in steps]


def _step(span: float, count: int) -> float:
    unit = 10 ** math.floor(math.log10(span / count))
    return next(unit * m for m in (1, 2, 5, 10) if span / (unit * m) <= count + 1.001)


def _tick(value: float, show: Show) -> str:
    unit = "%" if show in (percent, sampled) else ""
    value *= 100 if unit else 1
    return (f"{value:,.6g}" if value == 0 or 0.001 <= abs(value) < 1e6 else f"{value:.2g}").replace(
        "-", "−"
    ) + unit


def category_ticks(labels: Sequence[Any], room: int = 40) -> Ticks:
    """As many labels as fit in `room` characters, evenly spaced."""
    texts = [number(label) if isinstance(label, (int, float)) else str(label) for label in labels]
    skip = math.ceil(len(texts) * (max(map(len, texts)) + 1) / room)
    return [((i + 0.5) / len(texts), text) for i, text in enumerate(texts) if i % skip == 0]


def text(x: str, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y:.1f}" {more}>{escape(words)}</text>'


def text_at(x: float, y: float, down: float, words: str, more: str = "") -> str:
    """At shares of the plot's width and height, and so many pixels further down."""
    return f'<text x="{share(x)}" y="{share(y)}" dy="{down}" {more}>{escape(words)}</text>'


def share(place: float) -> str:
    return f"{100 * place:.2f}%"


def zone(
    left: float, top: float, width: float, height: float, tip: str, more: str = 'class="rm-zone"'
) -> str:
    """A part of the plot that tells its values on hover or tap. Sizes run from 0 to 1."""
    box = (
        f'x="{left * UNITS:.1f}" y="{top * UNITS:.1f}" width="{width * UNITS:.1f}" '
        f'height="{height * UNITS:.1f}"'
    )
    return f"<rect {box} {more}><title>{escape(tip)}</title></rect>"


def frame(
    title: str,
    x_label: str,
    x_ticks: Ticks,
    y_label: str,
    y_ticks: Ticks,
    marks: str,
    over: str = "",
    height: int | None = None,
    gridlines: bool = True,
) -> str:
    """`marks` are stretched to the plot; `over` is drawn on top, in percentages and pixels.

    With no `height` of its own, a chart can be given any by a stylesheet.
    """
    parts = [text("0", -19, y_label, 'class="rm-axis" dx="-44"')]
    for place, label in y_ticks:
        y = share(1 - place)
        parts.append(f'<line class="rm-gridline" x2="100%" y1="{y}" y2="{y}"/>' * gridlines)
        parts.append(text_at(0, 1 - place, 4, label, 'dx="-6" text-anchor="end"'))
    parts += [text_at(place, 1, 16, label, 'text-anchor="middle"') for place, label in x_ticks]
    parts.append(text_at(0.5, 1, 35, x_label, 'class="rm-axis" text-anchor="middle"'))
    stretched = f'viewBox="0 0 {UNITS} {UNITS}" preserveAspectRatio="none" overflow="visible"'
    parts.append(f'<svg width="100%" height="100%" {stretched}>{marks}</svg>{over}')
    css = "rm-plot" if height else "rm-plot rm-stretches"
    label = escape(f"{title}. {y_label} by {x_label}." if y_label else title)
    return (
        f'<svg class="{css}" role="img" aria-label="{label}" width="100%" '
        f'height="{height or HEIGHT}">{"".join(parts)}</svg>'
    )
