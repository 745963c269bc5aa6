"""Exact distributions, as arrays of chances."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from numbers import Integral
from typing import Any, overload

import numpy as np

from ..terms.errors import InputError, quoted
from ..terms.numbers import Chances, Floats, IntArray, Ints

OPENS_HIGH = 96
OPENS_LOW = 5
LONGEST_CHAIN = 14  # leaves out 0.05 ** 14, so even a one-in-a-billion chance keeps nine digits
TRACE = 1e-300  # stands for the tail that was left out, so that it never reads as impossible
MOST_WORK = 3_000_000_000  # products in adding two odds, which is about a second
ALMOST_CERTAIN = float(np.nextafter(1, 0))


@overload
def chance(yes: float, no: float) -> float: ...
@overload
def chance(yes: Floats, no: Chances) -> Floats: ...
def chance(yes: Chances, no: Chances) -> Chances:
    """The share of `yes`, which rounding never turns into a certainty.

    >>> float(chance(1.0, 1e-30)) < 1, float(chance(0.9999999, 0.0))
    (True, 1.0)
    """
    if isinstance(yes, float):
        return float(min(yes / (yes + no), ALMOST_CERTAIN if no > 0 else 1.0))
    return np.minimum(yes / (yes + no), np.where(no > 0, ALMOST_CERTAIN, 1.0))


def any_of(each: float, tries: int) -> float:
    """The chance of at least one success."""
    if each >= 1:
        return float(tries > 0)
    return min(-float(np.expm1(tries * np.log1p(-each))), ALMOST_CERTAIN)


@dataclass(frozen=True, eq=False)
class Odds:
    """The chance of each whole number from `low` up.

    Odds can be added and subtracted, as can numbers. `3 @ odds` is the sum of three such rolls.
    """

    low: int
    chances: Floats
    no_top: bool = False  # the true distribution goes on past the last chance
    no_bottom: bool = False
    __array_ufunc__ = None  # so that a NumPy number on the left leaves the sum to us

    @cached_property
    def values(self) -> IntArray:
        return np.arange(self.low, self.low + len(self.chances))

    @cached_property
    def _below(self) -> Floats:
        return np.append(0, np.cumsum(self.chances)) + TRACE * self.no_bottom

    @cached_property
    def _from(self) -> Floats:
        return np.append(np.cumsum(self.chances[::-1])[::-1], 0) + TRACE * self.no_top

    def _index(self, value: Any) -> Any:
        """Of the first value that is at least this."""
        if isinstance(value, np.ndarray) and value.dtype.kind == "i":
            return np.minimum(np.maximum(value - self.low, 0), len(self.chances))
        return np.searchsorted(self.values, _numbers(value))

    @overload
    def at_least(self, value: float) -> float: ...
    @overload
    def at_least(self, value: IntArray) -> Floats: ...
    def at_least(self, value: float | IntArray) -> Chances:
        index = self._index(value)
        return chance(self._from[index], self._below[index])

    @overload
    def at_most(self, value: float) -> float: ...
    @overload
    def at_most(self, value: IntArray) -> Floats: ...
    def at_most(self, value: float | IntArray) -> Chances:
        index = np.searchsorted(self.values, _numbers(value), "right")
        return chance(self._below[index], self._from[index])

    @overload
    def exactly(self, value: float) -> float: ...
    @overload
    def exactly(self, value: IntArray) -> Floats: ...
    def exactly(self, value: float | IntArray) -> Chances:
        index = np.minimum(self._index(value), len(self.chances) - 1)
        found = self.chances[index] * (self.values[index] == value)
        return found if np.ndim(found) else float(found)

    def mean(self) -> float:
        return float(self.values @ self.chances)

    def map(self, rule: Callable[[IntArray], Ints]) -> Odds:
        """The odds of what a rule, with a floor and a ceiling, makes of each value."""
        results = np.broadcast_to(rule(self.values), self.values.shape)
        if results.dtype.kind not in "iub":
            raise InputError("rule", "A rule must give whole numbers. Divide with //, which rounds down.")
        low = int(results.min())
        return Odds(low, np.bincount(results - low, self.chances).astype(float))

    def __add__(self, other: Odds | int) -> Odds:
        if isinstance(other, (int, Integral)):
            return Odds(self.low + int(other), self.chances, self.no_top, self.no_bottom)
        if not isinstance(other, Odds):
            return NotImplemented
        if len(self.chances) * len(other.chances) > MOST_WORK:
            raise InputError("odds", "That is too many dice to add up exactly.")
        return _trimmed(
            self.low + other.low,
            np.convolve(self.chances, other.chances),
            self.no_top or other.no_top,
            self.no_bottom or other.no_bottom,
        )

    __radd__ = __add__

    def __neg__(self) -> Odds:
        return Odds(-int(self.values[-1]), self.chances[::-1], self.no_bottom, self.no_top)

    def __sub__(self, other: Odds | int) -> Odds:
        return self + -other

    def __rsub__(self, other: int) -> Odds:
        return -self + other

    def __rmatmul__(self, count: int) -> Odds:
        if not isinstance(count, Integral) or count < 0:
            raise InputError(
                "odds", f"Repeat odds a whole number of times, as in 4 @ odds, not {quoted(count)}."
            )
        if count < 2:
            return self if count else flat(0, 0)
        half = (int(count) // 2) @ self
        return half + half + self if count % 2 else half + half

    def __repr__(self) -> str:
        high = "up" if self.no_top else f"to {self.values[-1]}"
        span = "without limit" if self.no_bottom else f"from {self.low} {high}"
        return f"<Odds {span}, mean {self.mean():.6g}>"

    def _repr_html_(self) -> str:
        from ..kit.cells import odds_html

        return odds_html(self)


def _numbers(value: Any) -> Any:
    """NumPy would compare text by its spelling, and put "10" before 2."""
    if not isinstance(value, int) and (np.asarray(value).dtype.kind not in "iuf" or np.isnan(value).any()):
        raise InputError("value", f"Odds are asked about a number, not {value!r:.40}.")
    return value


def _trimmed(low: int, chances: Floats, no_top: bool, no_bottom: bool) -> Odds:
    """Ends that are too faint to add up quickly are left out, and count as a trace."""
    held = np.flatnonzero(chances > 1e-150)
    first, last = int(held[0]), int(held[-1])
    faint_top, faint_bottom = bool(chances[last + 1 :].any()), bool(chances[:first].any())
    return Odds(low + first, chances[first : last + 1], no_top or faint_top, no_bottom or faint_bottom)


def mix(*parts: tuple[float, Odds]) -> Odds:
    """Odds made of several cases, each with its own chance."""
    low = min(odds.low for _, odds in parts)
    chances = np.zeros(max(odds.values[-1] for _, odds in parts) - low + 1)
    for weight, odds in parts:
        chances[odds.values - low] += weight * odds.chances
    return Odds(low, chances, any(o.no_top for _, o in parts), any(o.no_bottom for _, o in parts))


def flat(low: int, high: int) -> Odds:
    """An even chance of each number from low to high."""
    return Odds(low, np.full(high - low + 1, 1 / (high - low + 1)))


@cache
def d100(mode: str) -> Odds:
    """The d100: "plain", open-ended "high", or open-ended "both" ways.

    >>> round(float(d100("both").at_least(101)), 6)
    0.049
    """
    if mode == "plain":
        return flat(1, 100)
    opening, settled = flat(OPENS_HIGH, 100), flat(1, OPENS_HIGH - 1)
    opens = len(opening.chances) / 100
    if mode == "high":
        chain = flat(1, 100)
        for _ in range(LONGEST_CHAIN - 1):
            chain = mix((1 - opens, settled), (opens, opening + chain))
        return Odds(chain.low, chain.chances, no_top=True)
    falls = OPENS_LOW / 100
    return mix(
        (falls, flat(1, OPENS_LOW) + -d100("high")),
        (1 - falls - opens, flat(OPENS_LOW + 1, OPENS_HIGH - 1)),
        (opens, opening + d100("high")),
    )


@cache
def lead(mode: str) -> Odds:
    """One d100 minus another."""
    return d100(mode) + -d100(mode)
