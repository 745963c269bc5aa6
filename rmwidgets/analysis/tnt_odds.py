"""Exact odds for `tnt`: what a pool of d6s triggers, and the saving roll."""

from functools import cache, reduce

import numpy as np

from ..dice.exact import ALMOST_CERTAIN, Odds
from ..rules.tnt import TOP_LEVEL
from ..terms.numbers import Floats

MOST_DICE = 200
SCALE = 12.0  # keeps SCALE ** n / n! inside a float up to MOST_DICE


def trigger_chances(most: int, needs_a_six: bool) -> Floats:
    """Chances, indexed by [0 for a critical or 1 for a fumble, level, dice in the pool]."""
    return _trigger_chances(40 if most <= 40 else MOST_DICE, needs_a_six)[:, :, : most + 1]


@cache
def _trigger_chances(most: int, needs_a_six: bool) -> Floats:
    # Each face is a series whose k-th term weighs its showing k times. Multiplied, the six series
    # count the rolls of every pool size at once.
    weights = np.cumprod(np.append(1, SCALE / np.arange(1, most + 1)))
    sixes = np.append(weights[0] * (not needs_a_six), weights[1:])
    table = np.zeros((2, TOP_LEVEL + 1, most + 1))
    for size in range(2, most + 1):
        room = most + 1 - size
        for face in range(1, 7):
            # A lower face may tie with the set, and a higher one may not.
            others = [(sixes if f == 6 else weights)[: size + (f < face)] for f in range(1, 7) if f != face]
            ways = reduce(lambda a, b: np.convolve(a, b[:room])[:room], others, np.ones(1))
            table[int(face == 1), min(size, TOP_LEVEL), size : size + len(ways)] += weights[size] * ways
    return table / (weights * 6.0 ** np.arange(most + 1))


def pool_chance(chances: Floats, dice: int, needs_a_six: bool) -> float:
    """Add up trigger chances. Only a pool that must match, with no 6 needed, is ever certain."""
    total = float(chances.sum())
    return 1.0 if total > 1 - 1e-13 and not needs_a_six and dice > 6 else min(total, ALMOST_CERTAIN)


@cache
def save_odds() -> Odds:
    """2d6, where doubles add and roll again."""
    chances = np.zeros(400)
    pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    for total in range(len(chances)):
        chances[total] = sum(
            (a + b == total) if a != b else chances[total - a - b] for a, b in pairs if a + b <= total
        )
        chances[total] /= len(pairs)
    return Odds(3, chances[3:], no_top=True)
