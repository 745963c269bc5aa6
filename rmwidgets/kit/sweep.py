"""Running a calculator over every combination of some inputs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..terms.errors import InputError
from ..terms.numbers import Floats, IntArray
from ..terms.work import Work, part
from .result import Setting

if TYPE_CHECKING:
    from .calculator import Calculator

MOST_CELLS = 100_000
ARRAY_CELLS = 2500  # per call, which bounds both memory and the wait for a Stop button

Axes = Mapping[str, list[Any]]


@dataclass(frozen=True)
class Sweep:
    """Each figure has a value for each cell, with the last axis running fastest."""

    axes: Axes
    figures: dict[str, Floats]
    problems: dict[int, InputError]  # the cells that the rules refuse; their figures are NaN


def checked_axes(calculator: Calculator, axes: Mapping[str, Iterable[Any]], most: int = MOST_CELLS) -> Axes:
    fields = {name: calculator.field(name) for name in axes}
    sized = {
        n: v if isinstance(v, Sized) and not isinstance(v, range) else list(islice(v, most + 1))
        for n, v in axes.items()
    }
    if math.prod(map(len, sized.values())) > most:
        raise InputError(", ".join(axes), f"A sweep can have at most {most:,} cells. Take bigger steps.")
    for name, values in sized.items():
        if not len(values):
            raise InputError(name, "There are no values to sweep.")
    return {name: [fields[name].check(name, value) for value in sized[name]] for name in sized}


def sweep(calculator: Calculator, setting: Setting, axes: Axes) -> Work[Sweep]:
    """Inputs that the calculator takes as arrays go in together; the rest are looped over."""
    fast = {name: values for name, values in axes.items() if name in calculator.arrays}
    slow = {name: values for name, values in axes.items() if name not in fast}
    cells = np.arange(math.prod(map(len, axes.values()))).reshape([len(values) for values in axes.values()])
    cells = cells.transpose([list(axes).index(name) for name in (*slow, *fast)])
    found = Sweep(axes, defaultdict(lambda: np.full(cells.size, np.nan)), {})
    changes = (dict(zip(slow, each, strict=True)) for each in product(*slow.values()))
    if fast:
        rows = cells.reshape(-1, math.prod(map(len, fast.values())))
        grids = dict(
            zip(fast, (grid.ravel() for grid in np.meshgrid(*fast.values(), indexing="ij")), strict=True)
        )
        for index, (change, row) in enumerate(zip(changes, rows, strict=True)):
            here = calculator.changed(setting, change)
            yield from part(_together(calculator, here, grids, row, found), index, len(rows))
    else:
        yield from _one_by_one(calculator, setting, changes, cells.ravel().tolist(), found)
    return Sweep(axes, dict(found.figures), found.problems)


def _one_by_one(
    calculator: Calculator,
    setting: Setting,
    changes: Iterable[Mapping[str, Any]],
    cells: list[int],
    found: Sweep,
) -> Work[None]:
    for index, (change, cell) in enumerate(zip(changes, cells, strict=True)):
        yield index / len(cells)
        try:
            answer = yield from part(
                calculator.answer(calculator.changed(setting, change)), index, len(cells)
            )
        except InputError as error:
            found.problems[cell] = error.with_traceback(None)  # or each would keep its frames alive
        except ZeroDivisionError:
            found.problems[cell] = InputError(calculator.name, "That divides by zero.")
        else:
            for name, value in answer.figures.items():
                found.figures[name][cell] = value


def _together(
    calculator: Calculator, setting: Setting, grids: Mapping[str, IntArray], cells: IntArray, found: Sweep
) -> Work[None]:
    starts = range(0, len(cells), ARRAY_CELLS)
    for index, start in enumerate(starts):
        yield index / len(starts)
        where = cells[start : start + ARRAY_CELLS]
        arrays = {name: grid[start : start + ARRAY_CELLS] for name, grid in grids.items()}
        try:
            answer = yield from calculator.answer(Setting({**setting.inputs, **arrays}, setting.rules))
        except InputError:  # some cell is refused, so find out which
            singles = zip(*(values.tolist() for values in arrays.values()), strict=True)
            changes = (dict(zip(arrays, each, strict=True)) for each in singles)
            yield from part(
                _one_by_one(calculator, setting, changes, where.tolist(), found), index, len(starts)
            )
        else:
            for name, values in answer.figures.items():
                found.figures[name][where] = values


def any_figures(found: Sweep) -> Sweep:
    """A sweep in which every cell was refused is itself refused."""
    if not found.figures:
        raise next(iter(found.problems.values()))
    return found
