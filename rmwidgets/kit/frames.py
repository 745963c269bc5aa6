"""The what-if tools as Python calls, which answer with DataFrames."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ..rules.rulebook import Rulebook
from ..terms.errors import InputError, quoted, refuse_unknown
from ..terms.fields import Choice, Number, Switch, Values
from ..terms.formula_text import FormulaText
from . import solve as solving
from . import sweep as sweeping
from .cells import views_html
from .compare import differing, fixed_inputs
from .progress import with_progress
from .result import Setting
from .solution import attach_sentence
from .sweep_charts import charts
from .unused_inputs import reject_conflicts, reject_unused_axes

if TYPE_CHECKING:
    from pandas import DataFrame

    from .calculator import Calculator

SWEEPABLE = (Number, Choice, Switch, FormulaText)


def _frame(data: Any) -> DataFrame:
    from pandas import DataFrame  # slow to import, and no page needs it

    return DataFrame(data)


def _split(calculator: Calculator, given: Values) -> tuple[dict[str, Any], sweeping.Axes]:
    """The fixed inputs, and the swept ones. A list is one value for an input that takes a list."""
    axes = {
        name: value
        for name, value in given.items()
        if ("." in name or isinstance(calculator.settable.get(name), SWEEPABLE))
        and isinstance(value, Iterable)
        and not isinstance(value, str)
    }
    return {n: v for n, v in given.items() if n not in axes}, sweeping.checked_axes(calculator, axes)


def _column(values: list[Any]) -> Any:
    """Among written dice, a number of sides stays a number."""
    return np.array(values, object if {int, str} <= set(map(type, values)) else None)


def _columns(found: sweeping.Sweep, inputs: Values | None = None) -> dict[str, Any]:
    grids = np.meshgrid(*map(_column, found.axes.values()), indexing="ij")
    columns = {**(inputs or {}), **{name: grid.ravel() for name, grid in zip(found.axes, grids, strict=True)}}
    columns |= {name + "_figure" * (name in columns): values for name, values in found.figures.items()}
    if found.problems:
        cells = range(math.prod(map(len, found.axes.values())))
        columns["problem"] = [found.problems[cell].reason if cell in found.problems else "" for cell in cells]
    return columns


def _swept(calculator: Calculator, setting: Setting, given: Values, axes: sweeping.Axes) -> sweeping.Sweep:
    """A swept picker fills in its inputs, but not those that were given."""
    picks = any(getattr(calculator.field(name), "fills", None) for name in axes)
    held = {name: [setting.inputs[name]] for name in given if picks and name in calculator.fields}
    found = sweeping.any_figures(
        with_progress(sweeping.sweep(calculator, setting, {**axes, **held}), "Sweeping")
    )
    return sweeping.Sweep(axes, found.figures, found.problems)


def sweep(calculator: Calculator, given: Values) -> DataFrame:
    from .drawn_frame import DrawnFrame

    fixed, axes = _split(calculator, given)
    setting = calculator.setting(fixed)
    reject_conflicts(calculator, fixed, setting, varied=axes)
    reject_unused_axes(calculator, [setting], axes)
    found = _swept(calculator, setting, fixed, axes)

    def chart() -> str:
        inputs = fixed_inputs(calculator, setting, axes, brief=True, held=fixed)
        caption = ", ".join(f"{label} {value}" for label, value in inputs.items())
        return views_html(views, caption) if (views := charts(calculator, found)) else ""

    frame = DrawnFrame(_columns(found), copy=False)
    frame.chart = chart
    return frame


def solve(calculator: Calculator, unknown: str, given: Values, at_most: bool, greatest: bool) -> Any:
    inputs = [*calculator.settable, "rules"]
    # Undeclared figures are known only by running, so whatever is no input is taken for one.
    goals = {name: goal for name, goal in given.items() if name not in inputs and "." not in name}
    if len(goals) != 1 or calculator.figures:
        figures = calculator.figures or calculator().figures
        refuse_unknown(goals, [*figures, *inputs], "figure or input")
        goals = goals or {name: goal for name, goal in given.items() if name in figures}
        if len(goals) != 1:
            raise InputError("goal", f"Name one figure with its goal. The figures are: {', '.join(figures)}.")
    [(figure, goal)] = goals.items()
    if not isinstance(goal, Real) or not math.isfinite(goal):
        raise InputError(figure, f"A goal must be a number, not {quoted(goal)}.")
    setting = calculator.setting({name: value for name, value in given.items() if name != figure})
    at_most = Switch("At most").check("at_most", at_most)
    greatest = Switch("Greatest").check("greatest", greatest)
    reject_conflicts(calculator, given.keys() - {figure}, setting, varied=[unknown])
    work = solving.solve(
        calculator, setting, unknown, figure, float(goal), at_most, greatest, prove_none=True
    )
    solution = with_progress(work, "Solving")
    if solution.margin is None:
        return solution.value
    label, field = calculator.label(unknown), calculator.field(unknown)
    goal_text = f"{figure} {'at most' if at_most else 'at least'} {float(goal):g}"
    is_chance = calculator.figure(figure).is_chance
    return attach_sentence(
        solution.value, solution.describe_result(label, field, goal_text, greatest, is_chance)
    )


def compare(calculator: Calculator, compared: Sequence[Values | Rulebook], shared: Values) -> DataFrame:
    from pandas import concat

    settings = [{"rules": each} if isinstance(each, Rulebook) else each for each in compared]
    if len(settings) < 2 or not all(isinstance(each, Mapping) for each in settings):
        raise InputError("settings", "Give two or more settings, such as {'db': 40}, {'at': 12}.")
    fixed, axes = _split(calculator, shared)
    if clash := [name for each in settings for name in each if name in axes]:
        raise InputError(clash[0], "An input cannot be both swept and part of a setting.")
    givens = [{**fixed, **each} for each in settings]
    checked = [calculator.setting(given) for given in givens]
    parts_given = dict.fromkeys(name for each in settings for name in each if "." in name)
    names = [*parts_given, *differing(calculator, checked)]
    sweeps = [_swept(calculator, each, given, axes) for each, given in zip(checked, givens, strict=True)]
    parts = []
    for number, (setting, found) in enumerate(zip(checked, sweeps, strict=True), 1):
        cells = math.prod(map(len, axes.values()))
        inputs = {name: [calculator.value(name, setting)] * cells for name in names}
        with np.errstate(invalid="ignore"):  # "never" less "never" is no number
            changes = {
                f"{name}_change": values - sweeps[0].figures.get(name, np.nan)
                for name, values in found.figures.items()
            }
        parts.append(_frame({"setting": number, **_columns(found, inputs), **changes}))
    return concat(parts, ignore_index=True)


def what_matters(calculator: Calculator, figure: str, given: Values) -> DataFrame:
    nudges = with_progress(
        solving.what_matters(calculator, calculator.setting(given), figure), "Trying each input"
    )
    return _frame([{"input": n.name, "from": n.old, "to": n.new, "change": n.change} for n in nudges])
