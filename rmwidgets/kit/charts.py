"""Each kind of chart as SVG. No chart relies on color: lines differ in dash, and bars in pattern."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from ..terms.words import number, percent
from .plot import UNITS, Scale, category_ticks, frame, share, text, text_at, zone
from .views import READINGS, Chart, Curve, Distribution, Grid, Timeline

STYLES = 6
MOST_ZONES = 400
LANE = 54
SHADES = 9


def chart_svg(view: Chart, reading: str = "exactly") -> str:
    if isinstance(view, Distribution):
        return _distribution(view.drawn() if reading == "exactly" else view, reading)
    if isinstance(view, Curve):
        return _bars(view) if view.bars else _lines(view)
    return _grid(view) if isinstance(view, Grid) else _timeline(view)


def legend(view: Chart) -> list[tuple[str, str]]:
    """Each entry as (a swatch, 28 by 12, and its name)."""
    if isinstance(view, Grid):
        low, high = _extent(view.cells)
        values = (min(low, 0), 0, max(high, 0)) if view.around_zero else (low, (low + high) / 2, high)
        box = '<rect width="28" height="12" class="{}"/>'
        return [
            (box.format(_shade(view, value, low, high)) + _minus(view, value, 0, 0, 28, 12), view.show(value))
            for value in dict.fromkeys(values)
        ]
    if isinstance(view, Distribution) and view.pile is not None:
        bar, line = (
            '<rect width="28" height="12" class="rm-fill"/>',
            '<path d="M0 6h28" class="rm-line rm-exact"/>',
        )
        return [
            (bar, f"Your {len(view.pile):,} rolls, averaging {number(view.pile.mean())}"),
            (line, "The exact odds"),
        ]
    if not isinstance(view, Curve) or len(view.lines) < 2:
        return []
    shape = (
        '<path d="M1 1h26v10H1z" class="rm-bars {}"/>'
        if view.bars
        else '<path d="M0 6h28" class="rm-line {}"/>'
    )
    return [(shape.format(_style(index)), name) for index, name in enumerate(view.lines)]


def _style(index: int) -> str:
    return f"rm-s{index % STYLES}"


def _bar_path(lefts: Any, width: float, tops: Any, base: float) -> str:
    floor = UNITS * (1 - base)
    bars = zip((lefts * UNITS).tolist(), (UNITS * (1 - tops)).tolist(), strict=True)
    return "".join(
        f"M{x:.1f} {floor:.0f}V{y:.1f}h{width * UNITS:.1f}V{floor:.0f}z" for x, y in bars if math.isfinite(y)
    )


def _marker(place: float, label: str) -> str:
    side = 'dx="-5" text-anchor="end"' if place > 0.6 else 'dx="5"'
    line = f'<line class="rm-here" x1="{share(place)}" x2="{share(place)}" y1="-12" y2="100%"/>'
    return line + text(share(place), -3, label, f'class="rm-axis rm-halo" {side}')


def _distribution(view: Distribution, reading: str) -> str:
    heights, count = view.reading(reading), len(view.starts)
    x = Scale(view.starts[0] - 0.5, view.starts[-1] + view.width - 0.5)
    # One towering bar, such as "no damage", would flatten all the rest. It is cut short and labelled.
    tallest, second = np.append(np.sort(heights)[::-1], 0)[:2]
    cut = reading == "exactly" and count > 12 and tallest > 3 * second > 1e-6
    piled = view.piled() if view.pile is not None and reading == "exactly" else None
    bars = heights if piled is None else piled
    y = Scale.over([1.4 * second if cut else max(tallest, bars.max())], percent)
    lefts, width = np.arange(count) / count, 1 / count
    gap = 0.1 * width * (count <= 120)
    counts = view.starts >= (view.mark if view.mark is not None else view.starts[0])
    marks = "".join(
        f'<path class="{style}" '
        f'd="{_bar_path(lefts[which] + gap, width - 2 * gap, y(bars[which]).clip(0, 1), 0)}"/>'
        for style, which in (("rm-fill", counts), ("rm-fill rm-faint", ~counts))
    )
    if piled is not None:
        tops = zip((lefts * UNITS).tolist(), (UNITS * (1 - y(heights).clip(0, 1))).tolist(), strict=True)
        steps = "L".join(f"{left:.1f} {top:.1f}h{width * UNITS:.1f}" for left, top in tops)
        marks += f'<path class="rm-line rm-exact" d="M{steps}"/>'
    word = READINGS[reading].lower()
    ends = view.starts + (view.width - 1) * (reading == "at_most")
    names = view.names() if reading == "exactly" else [f"{end:,}" for end in ends.tolist()]
    for left, name, height in zip(lefts.tolist(), names, heights.tolist(), strict=True):
        marks += zone(left, 0, width, 1, f"{view.label} {word} {name}: {percent(height)}")
    over = ""
    if cut:
        top = int(heights.argmax())
        side = 'dx="-8" text-anchor="end"' if top > count / 2 else 'dx="8"'
        over = text(
            share(lefts[top] + width / 2),
            11,
            f"↑ {percent(tallest)} at {names[top]}",
            f'class="rm-axis rm-halo" {side}',
        )
    elif view.mark is not None and 0 < x(view.mark - 0.5) < 1 and view.mark > view.starts[1]:
        over = _marker(x(view.mark - 0.5), f"{number(view.mark)} or more")
    per_bar = f", per {view.width:,}" * (view.width > 1)
    y_label = f"Chance{per_bar}" if reading == "exactly" else f"Chance of {word} this"
    return frame(view.title, view.label, x.ticks(count=5, whole=True), y_label, y.ticks(percent), marks, over)


def _values(view: Curve) -> tuple[Any, Scale]:
    values = np.array([np.asarray(line, float) for line in view.lines.values()])
    return values, Scale.over(values.ravel().tolist(), view.show)


def _zones(view: Curve, values: Any, places: Any) -> str:
    kept = np.arange(0, len(places), math.ceil(len(places) / MOST_ZONES))
    kept = kept[np.argsort(places[kept])]
    edges = [0, *((places[kept][1:] + places[kept][:-1]) / 2).tolist(), 1]
    zones = []
    for index, left, right in zip(kept.tolist(), edges, edges[1:], strict=False):
        shown = zip(view.lines, values[:, index].tolist(), strict=True)
        lines = [f"{name}: {view.show(value)}" for name, value in shown if not math.isnan(value)]
        zones.append(zone(left, 0, right - left, 1, "\n".join([f"{view.x_label} {view.x[index]}", *lines])))
    return "".join(zones)


def _lines(view: Curve) -> str:
    values, y = _values(view)
    if any(isinstance(each, str) for each in view.x) or min(view.x) == max(view.x):
        return _bars(view)
    x = Scale(min(view.x), max(view.x))
    places, marks, over = x(np.array(view.x)), "", ""
    for index, line in enumerate(values):
        points = sorted(
            (a, b) for a, b in zip(places.tolist(), y(line).tolist(), strict=True) if math.isfinite(b)
        )
        path = "L".join(f"{a * UNITS:.1f} {(1 - b) * UNITS:.1f}" for a, b in points)
        marks += f'<path class="rm-line {_style(index)}" d="M{path}h0"/>' * bool(points)
    if isinstance(view.here, (int, float)) and 0 <= x(view.here) <= 1:
        over = _marker(x(view.here), f"now {number(view.here)}")
    ticks = x.ticks(count=5, whole=all(isinstance(each, int) for each in view.x))
    return frame(
        view.title,
        view.x_label,
        ticks,
        view.y_label,
        y.ticks(view.show),
        marks + _zones(view, values, places),
        over,
    )


def _bars(view: Curve) -> str:
    values, y = _values(view)
    count = len(view.x)
    if any(isinstance(each, str) for each in view.x) and len(category_ticks(view.x)) < count:
        return _bars_across(view, values, y)
    width = min(0.76 / count / len(values), 0.18)
    places = (np.arange(count) + 0.5) / count
    marks = over = ""
    for index, line in enumerate(values):
        lefts = places + width * (index - len(values) / 2)
        marks += f'<path class="rm-bars {_style(index)}" d="{_bar_path(lefts, width, y(line), y(0))}"/>'
        for left, value in zip(lefts.tolist(), line.tolist(), strict=True):
            if values.size <= 7 and math.isfinite(value):
                over += text_at(
                    left + width / 2,
                    1 - y(max(value, 0)),
                    -5,
                    view.show(value),
                    'class="rm-axis rm-halo" text-anchor="middle"',
                )
    marks += _zones(view, values, places)
    return frame(
        view.title, view.x_label, category_ticks(view.x), view.y_label, y.ticks(view.show), marks, over
    )


def _bars_across(view: Curve, values: Any, x: Scale) -> str:
    """Bars on their side, for names too long to stand under one."""
    lane = 22 + 10 * len(values)
    height = lane * len(view.x)
    marks = over = ""
    for row, name in enumerate(view.x):
        shown = " / ".join(
            "–" if math.isnan(value) else view.show(value) for value in values[:, row].tolist()
        )
        over += text("0", row * lane + 13, f"{name}: {shown}", 'class="rm-axis"')
        for index, value in enumerate(values[:, row].tolist()):
            if math.isfinite(value):
                top, thick = (row * lane + 18 + 10 * index) / height * UNITS, 9 / height * UNITS
                path = f"M{x(0) * UNITS:.1f} {top:.1f}H{x(value) * UNITS:.1f}v{thick:.1f}H{x(0) * UNITS:.1f}z"
                marks += f'<path class="rm-bars {_style(index)}" d="{path}"/>'
        marks += zone(0, row / len(view.x), 1, 1 / len(view.x), f"{name}: {shown}")
    return frame(view.title, view.y_label, x.ticks(view.show), view.x_label, [], marks, over, height)


def _extent(cells: Any) -> tuple[float, float]:
    finite = cells[np.isfinite(cells)]
    return (float(finite.min()), float(finite.max())) if finite.size else (0, 0)


def _shade(view: Grid, value: float, low: float, high: float) -> str:
    if math.isnan(value):
        return "rm-shade-none"
    if view.around_zero:
        level = math.ceil((SHADES - 1) * min(abs(value) / (max(-low, high) or 1), 1))
        return f"rm-shade-{level} rm-loss" if value < 0 else f"rm-shade-{level}"
    return f"rm-shade-{round((SHADES - 1) * (min(max(value, low), high) - low) / (high - low or 1))}"


def _minus(view: Grid, value: float, left: float, top: float, width: float, height: float) -> str:
    """Tells a loss from a gain without color."""
    if not (view.around_zero and value < 0):
        return ""
    return f'<path class="rm-minus" d="M{left + width / 3:.0f} {top + height / 2:.0f}h{width / 3:.0f}"/>'


def _grid(view: Grid) -> str:
    low, high = _extent(view.cells)
    rows, columns = view.cells.shape
    marks = []
    for (row, column), value in np.ndenumerate(view.cells):
        shown = "not possible" if math.isnan(value) else view.show(float(value))
        tip = f"{view.x_label} {view.x[column]}, {view.y_label} {view.y[row]}: {shown}"
        box = column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows
        marks.append(zone(*box, tip, f'class="rm-cell {_shade(view, value, low, high)}"'))
        marks.append(_minus(view, value, *(UNITS * each for each in box)))
    y_ticks = category_ticks(range(rows), 10 * (len(str(rows - 1)) + 1))
    y_ticks = [(place, _short(view.y[int(label.replace(",", ""))])) for place, label in y_ticks]
    return frame(
        view.title,
        view.x_label,
        category_ticks(view.x),
        view.y_label,
        y_ticks,
        "".join(marks),
        gridlines=False,
    )


def _short(label: Any) -> str:
    return label[:7] if isinstance(label, str) else number(label)


def _timeline(view: Timeline) -> str:
    times: Sequence[int] = [time for _, lane in view.lanes for time in lane] or [0]
    pad = max((max(times) - min(times)) / 12, 5)
    x = Scale(min(times) - pad, max(times) + pad)
    ticks, height = x.ticks(count=5, whole=True), LANE * len(view.lanes)
    over = ""
    for row, (name, lane) in enumerate(view.lanes):
        y = row * LANE + 30
        over += (
            text("0", y - 14, name, 'class="rm-axis"')
            + f'<line class="rm-gridline" x2="100%" y1="{y}" y2="{y}"/>'
        )
        for time in lane:
            at, turn = (
                share(1 - x(time) if view.highest_first else x(time)),
                sorted(set(times), reverse=view.highest_first).index(time) + 1,
            )
            tip = escape(f"{name} acts at {time}")
            over += f'<circle class="rm-fill" cx="{at}" cy="{y}" r="11"><title>{tip}</title></circle>'
            over += text(at, y + 4, str(turn), 'class="rm-on-fill" text-anchor="middle"')
    ticks = [(1 - place if view.highest_first else place, label) for place, label in ticks]
    return frame(view.title, view.label, ticks, "Order of acting", [], "", over, height)
