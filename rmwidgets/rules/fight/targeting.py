"""Who attacks whom."""

import numpy as np

from ...terms.fields import Choice
from ...terms.numbers import Bools, IntArray

NOBODY = -1
TARGETING = Choice(
    "Targeting",
    "How fighters choose whom to attack.",
    {"spread": "Spread out", "weakest": "Gang up on the weakest"},
)


def pick_targets(left: IntArray, on_b: Bools, targeting: str) -> IntArray:
    """From each fighter's hits (rows) in each trial, the row of their target.

    >>> left, on_b = np.array([[9, 9, 9, 0, 7, 5]]).T, np.arange(6) > 2
    >>> pick_targets(left, on_b, "spread")[:3, 0], pick_targets(left, on_b, "weakest")[:3, 0]
    (array([4, 5, 4]), array([5, 5, 5]))
    """
    sides = (~on_b).nonzero()[0], on_b.nonzero()[0]
    targets = np.empty_like(left)
    if len(left) == 2:
        targets[0], targets[1] = np.where(left[1] > 0, 1, NOBODY), np.where(left[0] > 0, 0, NOBODY)
    elif targeting == "weakest":
        for own, foes in (sides, sides[::-1]):
            ranked = np.where(left[foes] > 0, left[foes] << 10 | foes[:, None], np.int64(2**40)).min(axis=0)
            targets[own] = np.where(ranked < 2**40, ranked & 1023, NOBODY)
    else:
        standing = [left[side] > 0 for side in sides]
        counts = [_running_count(up) for up in standing]
        for us, them in ((0, 1), (1, 0)):
            targets[sides[us]] = _paired_off(counts[us], counts[them], standing[them], sides[them])
    return targets


def _running_count(standing: Bools) -> np.ndarray:
    counts = standing.astype(np.uint8)  # which holds the 200 fighters that there can be
    for above, row in zip(counts, counts[1:], strict=False):
        row += above  # many times faster than cumsum down the rows
    return counts


def _paired_off(own: np.ndarray, theirs: np.ndarray, standing: Bools, rows: IntArray) -> IntArray:
    """In roster order, starting again from the top when the foes run out."""
    trials = own.shape[1]
    trial, foes = np.arange(trials), theirs[-1]
    nth = np.full((len(rows) + 1) * trials, NOBODY)  # row n holds the nth standing foe
    nth[(theirs * standing).astype(np.int64) * trials + trial] = rows[:, None]
    place = (own - 1) % np.maximum(foes, 1) + 1
    return nth[place.astype(np.int64) * trials + trial]
