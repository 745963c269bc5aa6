"""What a result shows beside its figures. Views are plain data; each can be laid out as a table."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..dice.exact import TRACE, Odds, chance
from ..dice.sources import Dice
from ..terms.numbers import Floats, IntArray
from ..terms.words import number, percent
from .pictures import Picture
from .tables import Show as Show
from .tables import Table as Table

MOST_BARS = 500
TAIL = 0.002  # how much of each end a chart may leave out
READINGS = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}


@dataclass(frozen=True)
class Steps:
    """Arithmetic, as (what was done, what it came to)."""

    title: str
    steps: Sequence[tuple[str, str]]

    def table(self) -> Table:
        return Table(self.title, ["Step", "Result"], self.steps)


@dataclass(frozen=True)
class Curve:
    """One or more lines, or groups of bars, over a shared x."""

    title: str
    x_label: str
    y_label: str
    x: Sequence[Any]
    lines: Mapping[str, Any]
    show: Show = number
    here: Any = None  # the x of the present setting
    bars: bool = False

    def table(self) -> Table:
        rows = list(zip(self.x, *(np.asarray(y).tolist() for y in self.lines.values()), strict=True))
        shows = dict.fromkeys(range(1, len(self.lines) + 1), self.show)
        return Table(self.title, [self.x_label, *self.lines], rows, shows)


def bars(title: str, x_label: str, y_label: str, heights: Mapping[Any, float], show: Show = number) -> Curve:
    return Curve(title, x_label, y_label, list(heights), {y_label: list(heights.values())}, show, bars=True)


@dataclass(frozen=True)
class Distribution:
    """Chances over a run of values, in bins of `width` when there are too many to draw."""

    title: str
    label: str
    starts: IntArray
    width: int
    chances: Floats
    below: float  # the chance left out before the first bin
    above: float
    mark: int | None = None  # values from here up are the ones that count
    # The chance of at least a value, also of one that is not drawn.
    at_least: Callable[[IntArray], Floats] | None = None
    roll: Callable[[Dice, int], IntArray] | None = None  # makes so many, for a page to pile up
    pile: IntArray | None = None  # what has been rolled
    from_mark: bool = False  # a picture tells of what is under the mark, so the bars leave it out

    @classmethod
    def of(cls, title: str, label: str, odds: Odds, mark: int | None = None) -> Distribution:
        shown = odds.values[(odds.at_most(odds.values) > TAIL) & (odds.at_least(odds.values) > TAIL)]
        first, last = (odds.values[0], odds.values[-1]) if len(odds.values) < 110 else (shown[0], shown[-1])
        last = max(last, min(first + 9, odds.values[-1]))
        width = math.ceil((last - first + 1) / MOST_BARS)
        starts = np.arange(first, last + 1, width)
        chances = np.add.reduceat(odds.chances[: starts[-1] + width - odds.low], starts - odds.low)
        outside = float(odds.at_most(first - 1)), float(odds.at_least(starts[-1] + width))
        return cls(title, label, starts, width, chances, *outside, mark, odds.at_least)

    @classmethod
    def of_waiting(
        cls, title: str, label: str, going_after: Callable[[IntArray], Floats], last: int
    ) -> Distribution:
        """How long something takes, from the chance that it is still going after each count."""
        width = math.ceil(max(last, 5) / 100)
        edges = np.arange(0, max(last, 5) + width, width)
        going = going_after(edges)
        return cls(
            title,
            label,
            edges[:-1] + 1,
            width,
            np.maximum(-np.diff(going), 0),
            0,
            going[-1] + TRACE,
            at_least=lambda n: going_after(n - 1),
        )

    def rolling(self, roll: Callable[[Dice, int], IntArray], from_mark: bool = False) -> Distribution:
        return replace(self, roll=roll, from_mark=from_mark)

    def drawn(self) -> Distribution:
        cut = int(np.sum(self.starts < (self.mark or 0))) if self.from_mark and self.width == 1 else 0
        if not 0 < cut < len(self.starts) - 1:
            return self
        below = self.below + self.chances[:cut].sum()
        return replace(self, starts=self.starts[cut:], chances=self.chances[cut:], below=below)

    def piled(self) -> Floats:
        """Each bin's share of the pile."""
        assert self.pile is not None
        return np.histogram(self.pile, np.append(self.starts, self.starts[-1] + self.width) - 0.5)[0] / len(
            self.pile
        )

    def reading(self, how: str) -> Floats:
        """Each bin's chance: "exactly", "at_least" or "at_most"."""
        before = self.below + np.append(0, np.cumsum(self.chances)[:-1])
        after = self.above + np.append(np.cumsum(self.chances[::-1])[::-1][1:], 0)
        if how == "exactly":
            return chance(self.chances, before + after)
        return (
            chance(self.chances + after, before)
            if how == "at_least"
            else chance(self.chances + before, after)
        )

    def names(self) -> list[Any]:
        starts = self.starts.tolist()
        return starts if self.width == 1 else [f"{start:,} to {start + self.width - 1:,}" for start in starts]

    def table(self) -> Table:
        rows = list(zip(self.names(), *(self.reading(how).tolist() for how in READINGS), strict=True))
        if self.below:
            rows.insert(0, (f"under {self.starts[0]:,}", self.below, 1.0, self.below))
        if self.above:
            rows.append((f"{self.starts[-1] + self.width:,} or more", self.above, self.above, 1.0))
        return Table(self.title, [self.label, *READINGS.values()], rows, dict.fromkeys((1, 2, 3), percent))


@dataclass(frozen=True)
class Grid:
    """A heat map. `cells` has a row for each y."""

    title: str
    x_label: str
    y_label: str
    x: Sequence[Any]
    y: Sequence[Any]
    cells: Floats
    show: Show = number
    around_zero: bool = False  # gains and losses get a shading each

    def table(self) -> Table:
        rows = [[y, *row] for y, row in zip(self.y, self.cells.tolist(), strict=True)]
        shows = dict.fromkeys(range(1, len(self.x) + 1), self.show)
        return Table(self.title, [self.y_label, *(f"{self.x_label} {x}" for x in self.x)], rows, shows)


@dataclass(frozen=True)
class Timeline:
    """When each fighter acts, as (name, times)."""

    title: str
    label: str
    lanes: Sequence[tuple[str, Sequence[int]]]
    highest_first: bool = False

    def in_order(self) -> list[tuple[int, str]]:
        acts = [(time, name) for name, times in self.lanes for time in times]
        return sorted(acts, key=lambda act: act[0], reverse=self.highest_first)

    def table(self) -> Table:
        return Table(self.title, [self.label, "Who"], self.in_order())


Chart = Curve | Distribution | Grid | Timeline
View = Chart | Picture | Table | Steps


def in_order(views: Sequence[View]) -> list[tuple[int, View]]:
    """Pictures come first. Each view keeps its index."""
    return sorted(enumerate(views), key=lambda each: not isinstance(each[1], Picture))
