"""Searching the values of an input where each evaluation is a simulation, and so is slow and noisy."""

import math
from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from ..terms.fields import Field, Number
from ..terms.numbers import Floats
from ..terms.work import Work, part
from .solution import Solution

GRID_INTERVALS = 12
Z_95 = 1.96


def estimate_margin(figure: float, trial_count: int, is_chance: bool) -> float:
    """The 95% margin of error of a simulated figure, or 0 if `trial_count` is 0 (unknown).

    A mean's standard deviation is taken as the larger of a geometric and a Poisson variable's.
    """
    if not trial_count or not math.isfinite(figure):
        return 0
    variance = figure * (1 - figure) + 1 / trial_count if is_chance else max(figure**2, abs(figure))
    return Z_95 * math.sqrt(variance / trial_count)


class SimulationSearch:
    """Evaluates a grid in order, and bisects each interval in which the goal could be reached."""

    def __init__(
        self,
        values: list[Any],
        compute_figures: Callable[[Sequence[Any]], Work[Floats]],
        get_shortfall: Callable[[float], float],
        get_margin: Callable[[float], float],
    ) -> None:
        self._values, self._compute_figures = values, compute_figures
        self._get_shortfall, self._get_margin = get_shortfall, get_margin
        self._figures: dict[int, float] = {}  # by index into `values`; NaN for a rejected value
        self._finite_indices: list[int] = []  # sorted
        self._progress = 0.0

    def find_solution(self, field: Field, prove_none: bool) -> Work[Solution]:
        all_indices = range(len(self._values))
        index = yield from self._search_grid(self._create_grid(field))
        if index is None and prove_none:
            index = yield from self._search_grid(all_indices)
        if index is None:
            return Solution(None, untried_count=len(all_indices) - len(self._figures))
        if index + 1 in all_indices:
            yield from self._evaluate(index + 1)
        figure = self._figures[index]
        margin = self._get_margin(figure)
        tied_indices = sorted(
            other
            for other in self._finite_indices
            if other != index and abs(self._figures[other] - figure) <= margin
        )
        return Solution(
            self._values[index],
            untried_count=sum(earlier not in self._figures for earlier in range(index)),
            margin=margin,
            tied_values=[self._values[other] for other in tied_indices],
        )

    def _create_grid(self, field: Field) -> Sequence[int]:
        all_indices = range(len(self._values))
        if not isinstance(field, Number):
            return all_indices
        low, high = field.usual
        slider_indices = [index for index in all_indices if low <= self._values[index] <= high]
        grid = {all_indices[-1]}
        for indices in (all_indices, slider_indices):
            grid.update(indices[:: len(indices) // GRID_INTERVALS + 1])
        return sorted(grid)

    def _evaluate(self, index: int) -> Work[bool]:
        """Whether the value at `index` reaches the goal."""
        if index not in self._figures:
            work = self._compute_figures([self._values[index]])
            [figure] = (yield from part(work, int(1000 * self._progress), 1000)).tolist()
            self._figures[index] = figure
            if math.isfinite(figure):
                insort(self._finite_indices, index)
        return self._get_shortfall(self._figures[index]) <= 0

    def _search_grid(self, grid: Sequence[int]) -> Work[int | None]:
        if (yield from self._evaluate(grid[0])):
            return grid[0]
        for position, (start, end) in enumerate(pairwise(grid)):
            self._progress = position / len(grid)
            if (index := (yield from self._search_interval(start, end))) is not None:
                return index
        return None

    def _search_interval(self, start: int, end: int) -> Work[int | None]:
        """The first index after `start`, which fails, and up to `end` that is found to reach the goal."""
        is_reached = yield from self._evaluate(end)
        if end - start == 1:
            return end if is_reached else None
        if not is_reached and self._can_skip(start, end):
            return None
        middle = (start + end) // 2
        index = yield from self._search_interval(start, middle)
        return index if index is not None else (yield from self._search_interval(middle, end))

    def _can_skip(self, start: int, end: int) -> bool:
        """Whether both ends miss the goal by more than the noise and the local slope could make up.

        A rejected value costs no simulation, so an interval that ends in one is never skipped.
        """
        figures = self._figures
        end_figures = figures[start], figures[end]
        if not all(map(math.isfinite, end_figures)):
            return figures[start] == figures[end]
        position = bisect_left(self._finite_indices, start)
        neighbors = self._finite_indices[max(position - 1, 0) : position + 3]
        slope = max(
            abs(figures[right] - figures[left]) / (right - left) for left, right in pairwise(neighbors)
        )
        closest = min(end_figures, key=self._get_shortfall)
        return self._get_shortfall(closest) > self._get_margin(closest) + slope * (end - start) / 2
