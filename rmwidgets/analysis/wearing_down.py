"""How many tries it takes to pile up a total, such as attacks to drop a foe.

It counts the wounds needed, and then the tries per wound, so the cost does not grow with the misses.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from ..dice.exact import Odds
from ..terms.numbers import Floats, Ints

NEGLIGIBLE = 1e-15


@dataclass(frozen=True, eq=False)
class WearingDown:
    wound_chance: float
    survives: Floats  # the chance to be standing after 0, 1, 2... wounds

    @property
    def mean(self) -> float:
        return float(self.survives.sum()) / self.wound_chance if self.wound_chance else math.inf

    def standing_after(self, tries: Ints) -> Floats:
        """The chance that this many tries are not enough."""
        tries = np.atleast_1d(tries).astype(float)
        if self.wound_chance in (0, 1):
            wounds = np.minimum(tries * self.wound_chance, len(self.survives)).astype(int)
            return np.append(self.survives, 0)[wounds]
        wounds = np.arange(1, len(self.survives))
        # The binomial chance of each number of wounds, built up in logarithms.
        with np.errstate(divide="ignore"):
            ratios = np.log(np.maximum(tries[:, None] - wounds + 1, 0) / wounds)
        ratios += math.log(self.wound_chance) - math.log1p(-self.wound_chance)
        none = tries[:, None] * math.log1p(-self.wound_chance)
        return np.minimum(np.exp(np.cumsum(np.hstack([none, ratios]), axis=1)) @ self.survives, 1)

    def tries_for(self, chance: float) -> float:
        """The fewest tries with at least this chance of being enough."""
        most = self.mean / (1 - chance)  # Markov's inequality
        if most > 2**62:
            return math.inf
        tries = range(int(most) + 2)
        return bisect_left(tries, True, key=lambda n: self.standing_after(n)[0] <= 1 - chance + 1e-12)


def wearing_down(each: Odds, total: int) -> WearingDown:
    """`each` is what one try adds, from 0 up."""
    wound_chance = float(each.at_least(1))
    chances = np.append(np.zeros(each.low), each.chances)
    if not chances[1:].any():
        return WearingDown(0, np.ones(1))
    wound = chances[1:total] / chances[1:].sum()
    wound = wound[: _live(wound)[1]]
    survives, taken, least = [1.0], np.ones(1), 0
    while len(wound) and least + 1 < total:
        taken = np.convolve(taken, wound)[: total - least - 1]
        start, end = _live(taken)
        taken, least = taken[start:end], least + 1 + start
        if not len(taken):
            break
        survives.append(float(taken.sum()))
    return WearingDown(wound_chance, np.array(survives))


def _live(chances: Floats) -> tuple[int, int]:
    """The stretch outside which every chance is negligible."""
    live = (chances > NEGLIGIBLE).nonzero()[0]
    return (int(live[0]), int(live[-1]) + 1) if len(live) else (0, 0)
