"""Finding the input that reaches a goal, and the inputs that matter most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from ..terms.errors import InputError, refuse_unknown
from ..terms.fields import Choice, Field, Number, Seed, Switch
from ..terms.numbers import Floats
from ..terms.work import Work, part
from .result import Setting
from .simulation_search import SimulationSearch, estimate_margin
from .solution import Solution
from .sweep import sweep
from .unused_inputs import reject_unused_axes

if TYPE_CHECKING:
    from .calculator import Calculator

MOST_TRIED = 2_000_000
ROUNDING = 1e-12  # an exact 50% must not miss a goal of 50% by the last bit of a float


def adjustable(field: Field) -> bool:
    return isinstance(field, (Number, Choice, Switch)) and not isinstance(field, Seed)


def solve(
    calculator: Calculator,
    setting: Setting,
    unknown: str,
    figure: str,
    goal: float,
    at_most: bool,
    greatest: bool,
    prove_none: bool,
) -> Work[Solution]:
    """A figure need not be monotonic, so the legal values are tried from one end.

    A simulation skips values. With `prove_none`, it tries them all before it reports that none works.
    """
    every = calculator.field(unknown).every()
    if every is None:
        raise InputError(unknown, f"{calculator.field(unknown).label} has no range of values to search.")
    is_chance = calculator.figure(figure).is_chance
    if is_chance and not 0 <= goal <= 1:
        raise InputError(figure, f"A chance runs from 0 to 1 (100%), so {goal:g} is no goal.")
    values = list(islice(every, MOST_TRIED + 1))[:: -1 if greatest else 1]
    if len(values) > MOST_TRIED:
        raise InputError(
            unknown, f"There are over {MOST_TRIED:,} legal values. Give the input a narrower range."
        )
    reject_unused_axes(calculator, [setting], {unknown: values})
    tolerance = 0 if is_chance and goal == 1 else ROUNDING * abs(goal)
    figure_names: set[str] = set()
    errors: list[InputError] = []

    def compute_figures(batch: Sequence[Any]) -> Work[Floats]:
        """The figure at each value, or NaN where the rules reject the value."""
        result = yield from sweep(calculator, setting, {unknown: list(batch)})
        figure_names.update(result.figures)
        errors[:] = result.problems.values()
        return result.figures.get(figure, np.full(len(batch), np.nan))

    def get_shortfall(figures: Any) -> Any:
        """0 or less where the goal is reached."""
        return (figures - goal if at_most else goal - figures) - tolerance

    field = calculator.field(unknown)
    if trial_count := calculator.simulates(setting.inputs):
        trial_count = setting.inputs.get("trials", 0) if trial_count is True else trial_count
        get_margin = partial(estimate_margin, trial_count=trial_count, is_chance=is_chance)
        search = SimulationSearch(values, compute_figures, get_shortfall, get_margin)
        solution = yield from search.find_solution(field, prove_none)
    else:
        batch_size = 128 if unknown in calculator.arrays else 1
        solution = Solution((yield from _scan_values(values, batch_size, compute_figures, get_shortfall)))
    if not figure_names:
        raise errors[0]
    refuse_unknown([figure], figure_names, "figure")
    return solution


def _scan_values(
    values: list[Any],
    batch_size: int,
    compute_figures: Callable[[Sequence[Any]], Work[Floats]],
    get_shortfall: Callable[[Floats], Floats],
) -> Work[Any]:
    """The first of `values` that reaches the goal, or None."""
    starts = range(0, len(values), batch_size)
    for index, start in enumerate(starts):
        figures = yield from part(compute_figures(values[start : start + batch_size]), index, len(starts))
        if (reached := get_shortfall(figures) <= 0).any():
            return values[start + int(np.argmax(reached))]
    return None


@dataclass(frozen=True)
class Nudge:
    name: str
    old: Any
    new: Any
    change: float


def what_matters(
    calculator: Calculator, setting: Setting, figure: str, rules_too: bool = False
) -> Work[list[Nudge]]:
    """One step up for each input, or down where up is not legal."""
    parts = {name: calculator.field(name) for name in calculator.parts(setting)}
    fields = (calculator.settable if rules_too else calculator.fields) | parts
    names = [
        n
        for n, f in fields.items()
        if adjustable(f) and f.ranked and not getattr(f, "fills", None) and calculator.applies(n, setting)
    ]
    before = (yield from part(calculator.work(setting), 0, len(names) + 1)).figures
    refuse_unknown([figure], before, "figure")
    nudges = []
    for index, name in enumerate(names, 1):
        yield index / (len(names) + 1)
        old = calculator.value(name, setting)
        for new in _neighbours(fields[name], old):
            try:
                after = yield from part(
                    calculator.work(calculator.setting({name: new}, setting)), index, len(names) + 1
                )
            except InputError, ZeroDivisionError:
                continue
            if figure not in after.figures:
                continue
            now, then = after.figures[figure], before[figure]
            nudges.append(Nudge(name, old, new, 0 if now == then else now - then))
            break
    return sorted(
        (n for n in nudges if n.change or n.name in calculator.fields or n.name in parts),
        key=lambda n: -abs(n.change),
    )


def _neighbours(field: Field, value: Any) -> list[Any]:
    if isinstance(field, Number):
        if isinstance(value, str):
            return []  # written dice have no next one
        step = field.stride or field.step
        return [round(value + step, 10), round(value - step, 10)]
    values = list(field.every() or ())
    at = values.index(value)
    return [values[near] for near in (at + 1, at - 1) if 0 <= near < len(values)]
