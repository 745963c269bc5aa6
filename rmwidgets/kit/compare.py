"""Several settings of one calculator, side by side."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from ..terms.fields import Choice
from ..terms.inputs import SIZES
from ..terms.words import listed, percent
from .result import Result, Setting
from .views import READINGS, Curve, Distribution, Table

if TYPE_CHECKING:
    from .calculator import Calculator


def differing(calculator: Calculator, settings: Sequence[Setting]) -> list[str]:
    """The inputs and rules that are not the same in all."""
    first, *rest = (setting.values() for setting in settings)
    return [name for name in calculator.settable if any(values[name] != first[name] for values in rest)]


def _list_filled_inputs(calculator: Calculator, name: str) -> set[str]:
    """The inputs that `name` sets, if it is a picker."""
    field = calculator.field(name)
    if not (isinstance(field, Choice) and field.fills):
        return set()
    return {key for option in field.options for key in field.fills(option) if key in calculator.fields}


def fixed_inputs(
    calculator: Calculator,
    setting: Setting,
    varied: Iterable[str] = (),
    brief: bool = False,
    held: Collection[str] = (),
) -> dict[str, str]:
    """The inputs and house rules that are the same throughout a chart over the `varied` inputs.

    A varied picker also varies the inputs that it fills, except the `held` ones. A picker no longer
    describes the chart if an input that it fills is varied.
    """
    varied_names = set(varied)
    for name in tuple(varied_names):
        varied_names |= _list_filled_inputs(calculator, name).difference(held)
    varied_names |= {
        name for name in calculator.fields if _list_filled_inputs(calculator, name) & varied_names
    }
    varied_labels = set(map(calculator.label, varied_names))
    inputs = {
        label: text
        for label, text in calculator.described(setting, brief).items()
        if label not in varied_labels
    }
    varies_size = any(name.endswith("size") for name in varied_names)
    rules_used = calculator.rules_used(setting, SIZES if varies_size else ())
    rules = [rule for rule in rules_used if rule.partition(":")[0] not in varied_labels]
    return inputs | ({"House rules": "; ".join(rules)} if rules else {})


def described(calculator: Calculator, settings: Sequence[Setting], pinned: int) -> list[str]:
    """Each setting's name, made of what sets it apart. The first so many are pinned."""
    apart = differing(calculator, settings)
    names = [
        ", ".join(f"{calculator.label(n)} {calculator.settable[n].show(each.values()[n])}" for n in apart)
        for each in settings
    ]
    orders = [*("pinned first", "pinned second", "pinned third", "pinned fourth")[:pinned], "as set now"]
    return [
        name if name and names.count(name) == 1 else f"{name} ({order})" if name else order.capitalize()
        for name, order in zip(names, orders, strict=False)
    ]


def side_by_side(results: Mapping[str, Result]) -> Table:
    """Each figure, with its difference from the first column."""
    first, *rest = results.values()
    calculator, rows = first.calculator, []
    for name in dict.fromkeys(name for result in results.values() for name in result.figures):
        figure, base = calculator.figure(name), first.figures.get(name, np.nan)
        changes = [result.figures.get(name, np.nan) - base for result in rest]
        others = [
            f"{result.shown(name)} ({figure.change(change)})"
            if change and np.isfinite(change)
            else result.shown(name)
            for result, change in zip(rest, changes, strict=True)
        ]
        rows.append([figure.label, first.shown(name), *others])
    return Table("Side by side, with each change from the first", ["Figure", *results], rows)


def overlay(results: Mapping[str, Result]) -> Curve:
    """Each result's main chart on shared axes, or their main figures if the charts cannot be joined."""
    charts: dict[str, Any] = {
        key: next((v for v in result.views if isinstance(v, (Curve, Distribution))), None)
        for key, result in results.items()
    }
    first = next(iter(charts.values()))
    if all(isinstance(chart, Distribution) for chart in charts.values()):
        # "At least" stays comparable where two distributions are binned differently.
        starts = np.unique(np.concatenate([chart.starts for chart in charts.values()]))
        points: dict[str, dict[Any, float]] = {key: _at_least(chart, starts) for key, chart in charts.items()}
        return _joined(
            first.title, first.label, f"Chance of {READINGS['at_least'].lower()} this", points, percent
        )
    if all(isinstance(chart, Curve) for chart in charts.values()):
        points = {k: dict(zip(c.x, next(iter(c.lines.values())), strict=True)) for k, c in charts.items()}
        title = first.title if len(first.lines) == 1 else f"{first.title}: {next(iter(first.lines))}"
        return _joined(title, first.x_label, first.y_label, points, first.show, first.bars)
    result = next(iter(results.values()))
    name = next(iter(result.figures))
    figure = result.calculator.figure(name)
    points = {key: {figure.label: each.figures.get(name, np.nan)} for key, each in results.items()}
    return _joined(figure.label, "Setting", figure.label, points, figure.show, bars=True)


def _at_least(chart: Distribution, starts: Any) -> dict[int, float]:
    if chart.at_least:
        return dict(zip(starts.tolist(), chart.at_least(starts), strict=True))
    return dict(zip(chart.starts.tolist(), chart.reading("at_least"), strict=True))


def _joined(
    title: str, x_label: str, y_label: str, points: Mapping[str, Any], show: Any, bars: bool = False
) -> Curve:
    x = list(dict.fromkeys(x for line in points.values() for x in line))
    if not any(isinstance(each, str) for each in x):
        x.sort()
    lines = {key: [line.get(each, np.nan) for each in x] for key, line in points.items()}
    return Curve(title, x_label, y_label, x, lines, show, bars=bars)


def _leading(names: list[str], everyone: bool) -> str:
    return "It is a tie" if everyone else f"{listed(names)} {'are' if len(names) > 1 else 'is'} highest"


def leaders(curve: Curve, names: Sequence[str]) -> str:
    """Which line is highest, and where that changes."""
    heights = np.nan_to_num(np.array(list(curve.lines.values()), float), nan=-np.inf)
    highest = np.isclose(heights, heights.max(axis=0), rtol=1e-9, atol=0)
    tops = [
        _leading([f"“{name}”" for name, top in zip(names, at, strict=True) if top], at.all())
        for at in highest.T
    ]
    runs = [
        (top, [x for _, x in run])
        for top, run in groupby(zip(tops, curve.x, strict=True), lambda pair: pair[0])
    ]
    if len(runs) > 5:
        return f"The highest line changes {len(runs) - 1} times."
    return " ".join(f"{top} at {curve.x_label} {xs[0]}{f' to {xs[-1]}' * (len(xs) > 1)}." for top, xs in runs)
