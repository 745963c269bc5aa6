"""Answers to a page's what-if questions, as a sentence and views."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..terms.errors import InputError
from ..terms.fields import Number, Values
from ..terms.words import listed, signed
from ..terms.work import Work, part
from .calculator import Calculator
from .charts import STYLES
from .compare import described, leaders, overlay, side_by_side
from .questions import NOTHING, typed_values
from .result import Figure, Setting
from .solve import solve, what_matters
from .sweep import Axes, Sweep, any_figures, checked_axes, sweep
from .sweep_charts import MOST_DRAWN, axis, two_way
from .unused_inputs import reject_unused_axes
from .views import Curve, Table, View

AMOUNT, PERCENT = (Number("The goal", usual=limits, step=0.1) for limits in ((-1e9, 1e9), (0, 100)))
MOST_BARS = 30

Reply = tuple[str, Sequence[View]]
Settings = Mapping[str, Setting]


def reply(calculator: Calculator, asked: Values, now: Setting, pins: Sequence[Setting]) -> Work[Reply]:
    settings = [*pins, now]
    match asked["tool"]:
        case "compare":
            return _compare(calculator, _named(calculator, settings, {}))
        case "solve":
            return _solve(calculator, asked, now)
        case "matters":
            return _matters(calculator, asked, now)
    return (_sweep if asked["y"] == NOTHING else _sweep_two)(calculator, asked, settings)


def _axes(calculator: Calculator, asked: Values, *keys: str) -> Axes:
    axes: dict[str, list[Any]] = {}
    for key in keys:
        name = asked[key]
        if name in axes:
            raise InputError(key, "Pick two different things to vary.")
        try:
            values = typed_values(calculator.field(name), name, asked[f"{key}_values"])
            axes = dict(checked_axes(calculator, {**axes, name: values}, MOST_DRAWN))
        except InputError as error:
            raise InputError(f"{key}_values", error.reason) from None
        values = list(dict.fromkeys(axes[name]))
        axes[name] = sorted(values) if all(type(each) in (int, float) for each in values) else values
    return axes


def _each[T](
    calculator: Calculator, settings: Settings, work: Callable[[Setting], Work[T]]
) -> Work[tuple[dict[str, T], str]]:
    """What comes of each setting, and a sentence on any that is refused. If all are, so is the question."""
    done: dict[str, T] = {}
    errors = {}
    for index, (key, setting) in enumerate(settings.items()):
        # A new pin equals the current setting. Only the catalog's functions are known to be deterministic.
        if calculator.has_page and (equal_keys := [other for other in done if settings[other] == setting]):
            done[key] = done[equal_keys[0]]
            continue
        try:
            done[key] = yield from part(work(setting), index, len(settings))
        except InputError as error:
            errors[key] = error
    if not done:
        raise errors[key]  # that of the setting on the controls
    return done, "".join(f" “{key}” is left out: {error.reason}" for key, error in errors.items())


def _swept(calculator: Calculator, setting: Setting, axes: Axes, figure: str) -> Work[Sweep]:
    found = any_figures((yield from sweep(calculator, setting, axes)))
    if figure not in found.figures:
        raise InputError("figure", "None of these settings gives that figure.")
    return found


def _span(figure: Figure, values: Any) -> str:
    return f"{figure.label} runs from {figure.text(np.nanmin(values))} to {figure.text(np.nanmax(values))}."


def _refused(sweeps: Mapping[str, Sweep]) -> str:
    reasons = [error.reason for found in sweeps.values() for error in found.problems.values()]
    return f" {len(reasons):,} of the settings are not possible. {reasons[0]}" if reasons else ""


def _named(calculator: Calculator, settings: Sequence[Setting], axes: Axes) -> Settings:
    """What is swept no longer sets the pins apart."""
    start = {name: values[0] for name, values in axes.items() if name in calculator.settable}
    names = described(calculator, [calculator.changed(each, start) for each in settings], len(settings) - 1)
    return dict(zip(names, settings, strict=True))


def _sweep(calculator: Calculator, asked: Values, settings: Sequence[Setting]) -> Work[Reply]:
    axes, x, name = _axes(calculator, asked, "x"), asked["x"], asked["figure"]
    reject_unused_axes(calculator, settings, axes)
    figure, named = calculator.figure(name), _named(calculator, settings, axes)
    sweeps, left_out = yield from _each(calculator, named, lambda each: _swept(calculator, each, axes, name))
    lines = {key if len(settings) > 1 else figure.label: each.figures[name] for key, each in sweeps.items()}
    label, xs = axis(calculator, x, axes)
    here = calculator.value(x, settings[-1]) if isinstance(calculator.field(x), Number) else None
    curve = Curve(
        f"{figure.label}, by {label}", label, figure.label, xs, lines, figure.show, here, len(xs) <= 3
    )
    said = leaders(curve, list(sweeps)) if len(sweeps) > 1 else _span(figure, list(lines.values()))
    return said + left_out + _refused(sweeps), [curve]


def _sweep_two(calculator: Calculator, asked: Values, settings: Sequence[Setting]) -> Work[Reply]:
    """Each pin gets a chart of its own."""
    axes, name, as_lines = _axes(calculator, asked, "y", "x"), asked["figure"], asked["draw"] == "lines"
    reject_unused_axes(calculator, settings, axes)
    if as_lines and (count := len(axes[asked["y"]])) > STYLES:
        raise InputError("y_values", f"A family has at most {STYLES} lines, not {count}. Give fewer values.")
    if len(settings) * np.prod([len(values) for values in axes.values()]) > MOST_DRAWN:
        raise InputError("y_values", f"With the pins, that is over {MOST_DRAWN:,} cells. Take bigger steps.")
    named, said, views = _named(calculator, settings, axes), [], []
    sweeps, left_out = yield from _each(calculator, named, lambda each: _swept(calculator, each, axes, name))
    for key, found in sweeps.items():
        span = _span(calculator.figure(name), found.figures[name])
        said.append(f"{key}: {span}" if len(settings) > 1 else span)
        views.append(two_way(calculator, found, name, as_lines, f"{key}. " if len(settings) > 1 else ""))
    return " ".join(said) + left_out + _refused(sweeps), views


def _compare(calculator: Calculator, settings: Settings) -> Work[Reply]:
    if len(settings) < 2:
        return "Pin this setting, then change the controls above or the house rules.", []
    results, left_out = yield from _each(calculator, settings, calculator.work)
    main = next(iter(results[next(iter(results))].figures))
    shown = listed(f"{result.shown(main)} with “{key}”" for key, result in results.items())
    return f"{calculator.figure(main).label}: {shown}.{left_out}", [side_by_side(results), overlay(results)]


def _solve(calculator: Calculator, asked: Values, now: Setting) -> Work[Reply]:
    name, unknown, greatest = asked["figure"], asked["unknown"], asked["end"] == "greatest"
    figure, field = calculator.figure(name), calculator.field(unknown)
    amount = (PERCENT if figure.is_chance else AMOUNT).parse("goal", asked["goal"].removesuffix("%"))
    goal, unit = (amount / 100, "%") if figure.is_chance else (amount, "")
    at_most = asked["reach"] == "at_most"
    solution = yield from solve(calculator, now, unknown, name, goal, at_most, greatest, prove_none=False)
    goal_text = (
        f"“{figure.label}” {asked['reach'].replace('_', ' ')} {AMOUNT.text(amount).replace('-', '−')}{unit}"
    )
    said = solution.describe_result(calculator.label(unknown), field, goal_text, greatest, figure.is_chance)
    if solution.value is None:
        return said, []
    result = yield from calculator.work(calculator.changed(now, {unknown: solution.value}))
    at = f"{calculator.label(unknown)} {field.show(solution.value)}"
    rows = [(result.figure(each).label, result.shown(each)) for each in result.figures]
    return said, [Table(f"At {at}", ["Figure", "Value"], rows)]


def _matters(calculator: Calculator, asked: Values, now: Setting) -> Work[Reply]:
    figure = calculator.figure(asked["figure"])
    nudges = yield from what_matters(calculator, now, asked["figure"], asked["rules_too"])
    if not any(nudge.change for nudge in nudges):
        return f"No single step changes “{figure.label}”.", []
    steps, nudges = [], nudges[:MOST_BARS]
    for nudge in nudges:
        show = calculator.field(nudge.name).show
        steps.append(f"{calculator.label(nudge.name)}, {show(nudge.old)} to {show(nudge.new)}")
    scale, label = (100, "Change (points)") if figure.is_chance else (1, "Change")
    line = {label: [scale * nudge.change for nudge in nudges]}
    chart = Curve(f"Change in “{figure.label}”", "One step", label, steps, line, signed, bars=True)
    return f"The biggest step is {steps[0]}: {figure.change(nudges[0].change)}.", [chart]
