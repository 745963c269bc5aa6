"""The second half of an attack's exact odds: what each kind of hit does.

The rule is worked over arrays with the axes (AT, kind of hit, sum of the dice). A formula's result has
only the axes that it uses, so a simple rule costs less, with nothing assumed about it.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..dice.exact import Odds
from ..dice.sums import sums
from ..dice.written import Written
from ..rules.attack import WoundRule
from ..terms.arithmetic import Known, Where
from ..terms.errors import InputError
from ..terms.formula import Formula
from ..terms.inputs import ARMOR
from ..terms.numbers import Floats, IntArray, Ints
from .dice_limits import check_exact_size
from .hits import Hits

MEANS = ("hurt", "unhurt", "damage", "stun", "bleed", "penalty")
CHUNK = 40_000  # cells; more would not stay in the processor's cache


class Cells(NamedTuple):
    kinds: slice
    chances: Floats  # for each of those kinds (rows), the chance of each sum
    known: Known  # with the damage
    where: Where


def die_odds(rule: WoundRule, die: Written, at: int) -> Odds:
    """What one damage die counts for."""
    return _die_odds(rule.die, die, at if "at" in rule.die.names else 0)


@lru_cache(maxsize=128)
def _die_odds(formula: Formula, die: Written, at: int) -> Odds:
    faces = die.odds()
    counted = faces.map(
        lambda face: formula({"face": face, "at": at, "sides": die.sides}, lambda: faces.chances > 0)
    )
    held = np.flatnonzero(counted.chances)
    return Odds(counted.low + int(held[0]), counted.chances[held[0] : held[-1] + 1], faces.no_top)


def cells(rule: WoundRule, die: Written, hits: Hits, ats: IntArray) -> Iterator[Cells]:
    """Every way that the dice can fall, in chunks. These ATs must all make the same of one die."""
    if not len(hits.dice):
        return
    each, most = die_odds(rule, die, int(ats[0])), int(hits.dice[-1])
    check_exact_size(each, hits.dice)
    by_kind = bool(rule.damage.names & {"dice", "total"})
    for piece in sums(each, most):
        start, end = np.searchsorted(hits.dice, [piece.first, piece.first + len(piece.chances)]).tolist()
        step = max(CHUNK // piece.chances.shape[1], 8) if by_kind else end
        if hits.total is not None:
            step = max(CHUNK // piece.ends[min(most - piece.first, len(piece.ends) - 1)], 8)
        for kinds in (slice(first, min(first + step, end)) for first in range(start, end, max(step, 1))):
            rows = hits.dice[kinds] - piece.first
            top, bottom = int(rows[0]), int(rows[-1])
            columns = slice(piece.starts[top], max(piece.ends[top : bottom + 1]))
            chances = piece.chances[slice(top, bottom + 1) if hits.total is None else rows, columns]
            known: dict[str, Ints] = {
                "at": ats[:, None, None],
                "sides": die.sides,
                "dice": hits.dice[kinds, None],
                "total": 0 if hits.total is None else hits.total[kinds, None],
                "rolled": np.arange(piece.low + columns.start, piece.low + columns.stop),
            }

            def where(chances: Floats = chances, kinds: slice = kinds) -> np.ndarray:
                return (chances > 0) & (hits.chances[:, kinds].sum(axis=0) > 0)[:, None]

            known["damage"] = _on_three_axes(rule.damage(known, where), chances.shape[1])
            yield Cells(kinds, chances, known, where)


def _on_three_axes(values: IntArray, columns: int) -> IntArray:
    values = values.reshape((1,) * (3 - values.ndim) + values.shape)
    return values if values.shape[2] == columns else np.repeat(values, columns, axis=2)


def means(rule: WoundRule, die: Written, hits: Hits, ats: IntArray) -> Floats:
    """Each of `MEANS`, for each AT and each kind of hit. The penalty is the amount taken off."""
    most = -(-int(hits.dice[-1]) // 64) * 64 if len(hits.dice) else 0
    if _few_cells(rule) and 0 < most * die.sides < 3000 and (ready := _by_dice(rule, die, most)) is not None:
        return ready[:, ats - 1, hits.dice[0] - 1 : hits.dice[-1]]
    return _means(rule, die, hits, ats)


@lru_cache(maxsize=64)
def _by_dice(rule: WoundRule, die: Written, most: int) -> Floats | None:
    """For every AT and number of dice, which costs little more than for one. None if any of those fails."""
    every = Hits(np.arange(1, most + 1), None, np.ones((1, most)), np.zeros(1))
    try:
        return _means(rule, die, every, np.array(list(ARMOR)))
    except InputError:
        return None


def _means(rule: WoundRule, die: Written, hits: Hits, ats: IntArray) -> Floats:
    found = np.zeros((len(MEANS), len(ats), len(hits.dice)))
    together = len(ats) if _few_cells(rule) and len(hits.dice) * die.sides < 4000 else 1
    for some in (slice(first, first + together) for first in range(0, len(ats), together)):
        for kinds, chances, known, where in cells(rule, die, hits, ats[some]):
            damage = np.asarray(known["damage"])
            out = found[:, some, kinds]
            out[0], out[1], out[2] = (mean(each, chances) for each in (damage > 0, damage == 0, damage))
            for line, effect in zip(out[3:], rule.effects, strict=True):
                line[:] = _effect_mean(effect, chances, known, where)
    return found


def _few_cells(rule: WoundRule) -> bool:
    return "at" not in rule.die.names and not rule.damage.names & {"dice", "total"}


def mean(values: np.ndarray, chances: Floats) -> Floats:
    values = _on_three_axes(values, chances.shape[1])
    if values.shape[1] == 1:
        return values[:, 0].astype(float) @ chances.T
    return np.vecdot(values.astype(float), chances)


def _effect_mean(effect: Formula, chances: Floats, known: Known, where: Where) -> Floats:
    damage = np.asarray(known["damage"])
    if "dice" not in effect.names or damage.shape[1] > 1:
        return mean(effect(known, where), chances)
    # Sums that the formula cannot tell apart go in as one. For the standard bleeding, that leaves two.
    changes = np.zeros(damage.shape[2], bool)
    changes[0] = True
    for part in effect.summary(known, without=("dice",)):
        if np.shape(part)[-1] > 1:
            changes[1:] |= (part[..., 1:] != part[..., :-1]).any(axis=(0, 1))  # type: ignore[index]
    starts = np.flatnonzero(changes)
    fewer = {**known, "damage": damage[..., starts]}
    values = effect(fewer, lambda: np.logical_or.reduceat(where(), starts, axis=1))
    return mean(values, np.add.reduceat(chances, starts, axis=1))
