"""The first half of an attack's exact odds: from the d100 to the kinds of hit that it can make."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..dice.exact import OPENS_HIGH, d100
from ..rules.attack import AttackRule
from ..terms.arithmetic import Known
from ..terms.numbers import Floats, IntArray, Ints

FIRSTS = np.arange(1, 101)


class Hits(NamedTuple):
    """Hits are of one kind if the rest of the rule cannot tell them apart. Kinds come by rising dice."""

    dice: IntArray  # for each kind
    total: IntArray | None  # None if the damage takes no notice of it
    chances: Floats  # for each attack (rows), the chance of each kind
    misses: Floats  # for each attack


@cache
def rolls(by_first: bool) -> tuple[IntArray, IntArray, Floats]:
    """Every first d100, whole roll and chance. Unless `by_first`, all that open count as the lowest."""
    high = d100("high")
    roll, chances = high.values[high.chances > 0], high.chances[high.chances > 0]
    if not by_first:
        return np.minimum(roll, OPENS_HIGH), roll, chances
    settled, opening = FIRSTS[: OPENS_HIGH - 1], FIRSTS[OPENS_HIGH - 1 :]
    return (
        np.append(settled, np.repeat(opening, len(roll))),
        np.append(settled, np.add.outer(opening, roll)),
        np.append(np.ones(len(settled)), np.tile(chances, len(opening))) / 100,
    )


def hits(rule: AttackRule, attacks: Known, count: int) -> Hits:
    """Each value in `attacks` is one number for all, or a column with a row for each."""
    fumbles = rule.fumble({**attacks, "first": FIRSTS}) > 0
    if fumbling := fumbles.any():
        fumbles = np.broadcast_to(fumbles, (count, len(FIRSTS)))
    first, roll, chances = rolls(
        "first" in rule.raw_total.names or fumbling and fumbles[:, OPENS_HIGH - 1 :].any()
    )
    fair = ~fumbles[:, first - 1] if fumbling else np.True_
    known = {**attacks, "first": first, "roll": roll}
    known["total"] = total = rule.total(known, lambda: fair)
    dice = rule.dice(known, lambda: fair)
    kind = np.empty((count, len(roll)), np.int64)
    kind[:] = dice * fair if fumbling else dice
    if "total" not in rule.damage.names:
        table = _tally(kind, chances, int(kind.max()) + 1)
        return Hits(np.arange(1, table.shape[1]), None, table[:, 1:], table[:, 0])
    span = int(total.max() - total.min()) + 1
    codes, places = _distinct((kind * span + total - total.min()) * (kind > 0))
    table, hit = _tally(places, chances, len(codes)), codes > 0
    return Hits(
        codes[hit] // span, codes[hit] % span + total.min(), table[:, hit], table[:, ~hit].sum(axis=1)
    )


def _distinct(codes: IntArray) -> tuple[IntArray, IntArray]:
    """Like `np.unique` with its inverse, but with no sorting where the codes lie close together."""
    if codes.max() > 20 * codes.size:
        found, places = np.unique(codes, return_inverse=True)
        return found, places.reshape(codes.shape)
    seen = np.bincount(codes.ravel()) > 0
    return np.flatnonzero(seen), (np.cumsum(seen) - 1)[codes]


def _tally(kind: IntArray, chances: Floats, kinds: int) -> Floats:
    return np.array([np.bincount(row, chances, kinds) for row in kind], float)


def alike(rule: AttackRule, attacks: Known, count: int) -> tuple[IntArray, IntArray]:
    """Attacks that are bound to make the same hits: one of each set, and each attack's set."""
    keys = rule.raw_total.summary(attacks, without=("roll", "first"))
    if "at" in rule.dice.names | rule.fumble.names:
        keys.insert(0, attacks["at"])
    return same_in(keys, count)


def same_in(keys: Iterable[Ints], count: int) -> tuple[IntArray, IntArray]:
    ones, sets = np.zeros(1, np.int64), np.zeros(count, np.int64)
    for key in keys:
        spread = np.asarray(key) - np.min(key)
        _, ones, sets = np.unique(sets * (spread.max() + 1) + spread, return_index=True, return_inverse=True)
    return ones, sets
