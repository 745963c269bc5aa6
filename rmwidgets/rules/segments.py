"""The `segments` house rules: weapon speeds, attacks by ranks, study, Fate points and Sanity."""

import math
from collections.abc import Collection
from fractions import Fraction

import numpy as np

from ..dice.exact import any_of
from ..terms.errors import InputError
from ..terms.numbers import Ints
from .base import most_parry, rank_bonus
from .rulebook import Rulebook

SECONDS_PER_ROUND = 10
ROUNDS_PER_TURN = 6
NEXT_ATTACK = 50
RANKS_PER_ATTACK = 10
REALMS = {"own": 1, "other_base": 3, "other_realm": 5, "arcane": 1, "prosaic": 0.5}
PERCENT_PER_BOX = 5
DAYS_PER_MONTH = 30
HOURS_PER_DAY = 4
SKILLS_AT_ONCE = 2
LEVEL_BONUS_PICKS = 5


def attack_time(roll: Ints, speed: Ints, earlier: Ints = 0) -> Ints:
    """When an attack lands, after `earlier` others by the same fighter. The lowest acts first."""
    return roll + speed + NEXT_ATTACK * earlier


def attack_worths(ranks: int, rules: Rulebook) -> list[int]:
    """What the ranks give to each attack of the round.

    >>> attack_worths(19, Rulebook()), attack_worths(45, Rulebook())
    ([68], [50, 20, 10, 5])
    """
    attacks = ranks // RANKS_PER_ATTACK
    if attacks < 2:
        return [int(rank_bonus(ranks, rules))]
    return np.diff(rank_bonus(RANKS_PER_ATTACK * np.arange(1, attacks + 1), rules), prepend=0).tolist()


def leftover_parry(ranks: int, rules: Rulebook) -> int:
    """What the ranks that make no attack add to the parry pool."""
    return int(rank_bonus(ranks, rules)) - sum(attack_worths(ranks, rules))


def parry_from(ob: Ints, percent: Ints) -> Ints:
    return most_parry(ob) * percent // 100


def list_days(first: int, last: int, gaps: Collection[int] = ()) -> int:
    """The base time of a spell list."""
    if first > last:
        raise InputError("first", f"The first level, {first}, is above the last, {last}.")
    if outside := [gap for gap in gaps if not first <= gap <= last]:
        raise InputError("gaps", f"Level {outside[0]} is not in a list that runs from {first} to {last}.")
    days = sum(range(first, last + 1)) - sum(set(gaps))
    if not days:
        raise InputError("gaps", "Every level is a gap, so there is no spell to learn.")
    return days


def spell_days(level: int) -> int:
    """The base time of a lone spell."""
    return 2 * level


def study_days(base: int, boxes: int, realm: str, minimum: int = 1) -> int:
    """
    >>> study_days(list_days(1, 20), boxes=7, realm="own")
    136
    """
    return max(math.floor(base * Fraction(REALMS[realm]) * (100 - PERCENT_PER_BOX * boxes) / 100), minimum)


def training_weeks(boxes: Collection[int], at_once: int) -> int:
    """A week per box. Two skills can share a week, but one skill never gets both sessions."""
    return max(-(-sum(boxes) // at_once), *boxes, 0) if boxes else 0


def level_bonus(rate: int, level: int, boxes: int) -> int:
    return rate * min(level, boxes)


def survival(safe: float, fate_points: int) -> float:
    """The chance to live, when each point re-rolls a result that would kill."""
    return any_of(safe, 1 + fate_points)


def casting_cost(plan: str, prepared: int, instant: int) -> int:
    """The power points that a round of casting costs."""
    if plan == "both":
        raise InputError(
            "plan", "Only one spell can be cast in a round, even if the second is instantaneous."
        )
    return {"prepared": prepared, "instant": instant, "switch": prepared + instant}[plan]


def may_use_item(plan: str) -> bool:
    """Dropping a spell for an instantaneous one takes the rest of the round."""
    return plan != "switch"


def starting_sanity(reasoning: int, self_discipline: int) -> int:
    return (reasoning + self_discipline) // 2


def risks_insanity(sanity: int, loss: int, floor: int, shock: int) -> bool:
    """Both thresholds are the GM's, and 0 leaves one unset."""
    return bool(floor and sanity - loss < floor or shock and loss >= shock)
