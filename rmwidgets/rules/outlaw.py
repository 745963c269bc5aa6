"""The `outlaw` house rules: six stats, flat ranks, and gunplay."""

from functools import cache

import numpy as np

from ..dice.exact import OPENS_HIGH, Odds, d100, flat, mix
from ..dice.sources import Dice, roll_d100
from ..terms.errors import InputError
from ..terms.numbers import Ints
from .rulebook import Rulebook

STATS = {
    "ST": "Strength",
    "AG": "Agility",
    "CO": "Constitution",
    "IG": "Intelligence",
    "IT": "Intuition",
    "PR": "Presence",
}
BEST_STAT = 102
# The lowest stat that earns each bonus.
STAT_BONUSES = {
    **{1: -25, 2: -20, 3: -15, 5: -10, 10: -5, 25: 0, 75: 5},
    **{90: 10, 95: 15, 98: 20, 100: 25, 101: 30, 102: 35},
}
POINTS_PER_LEVEL = 15
NATIVE_LANGUAGE_RANKS = 4
QUALITIES = (0, 5, 10)
GUN_SHOTS = {"peacemaker": 2, "winchester": 4}
SHOT_STEP = -10
ROUNDS_TO_AIM = 2
CLEAR_LEAD = 101
RELOAD_OFFSET = 16


def kept_stat(total: Ints) -> Ints:
    return np.clip(total, 1, BEST_STAT)


def roll_stat(dice: Dice, name: str) -> tuple[int, list[int]]:
    """A stat, and the faces that made it."""
    first = roll_d100(dice, "plain", f"for {name}").total
    if first < OPENS_HIGH:
        return first, [first]
    extra = roll_d100(dice, "both", f"to add to {name}")
    return int(kept_stat(first + extra.total)), [first, *extra.faces]


@cache
def stat_odds() -> Odds:
    opens = float(d100("plain").at_least(OPENS_HIGH))
    total = mix((1 - opens, flat(1, OPENS_HIGH - 1)), (opens, flat(OPENS_HIGH, 100) + d100("both")))
    return total.map(kept_stat)


def stat_bonus(stat: Ints) -> Ints:
    """
    >>> stat_bonus(np.array([1, 24, 25, 75, 102]))
    array([-25,  -5,   0,   5,  35])
    """
    return np.array(list(STAT_BONUSES.values()))[np.searchsorted(list(STAT_BONUSES), stat, "right") - 1]


def points_left(spent: int, levels: int) -> int:
    points = POINTS_PER_LEVEL * levels
    if spent > points:
        raise InputError(
            "skills", f"These new ranks cost {spent} development points, and there are {points}."
        )
    return points - spent


def shot_penalties(shots: int) -> list[int]:
    """
    >>> shot_penalties(4)
    [0, -20, -30, -40]
    """
    return [0] + [SHOT_STEP * shot for shot in range(2, shots + 1)]


def split_ob(ob: int, shots: int) -> int:
    """Dividing a negative OB would improve it, so each shot keeps the whole of that."""
    return min(ob // shots, ob)


def check_sharp_shot(rounds: int, unaware: bool, still: bool) -> None:
    if rounds < ROUNDS_TO_AIM:
        raise InputError(
            "prepared", f"Sharp Shooting takes {ROUNDS_TO_AIM} rounds of preparation, not {rounds}."
        )
    if not unaware:
        raise InputError("unaware", "Sharp Shooting needs a target who is unaware of the shooter.")
    if not still:
        raise InputError("still", "Sharp Shooting needs a target who is nearly still.")


def called_shot_on(rules: Rulebook) -> int:
    return rules.target_number if rules.sharp_on_target_number else rules.sharp_success


def sharp_thresholds(rules: Rulebook) -> tuple[int, int]:
    """The highest total that loses the shot, and the lowest that makes it a called one."""
    success = called_shot_on(rules)
    if rules.sharp_failure >= success:
        raise InputError(
            "sharp_failure",
            f"The house rules lose the shot up to {rules.sharp_failure}, yet call it on {success}.",
        )
    return rules.sharp_failure, success


def sharp_shot(total: int, rules: Rulebook) -> str:
    failure, success = sharp_thresholds(rules)
    return "called" if total >= success else "normal" if total > failure else "no shot"


def reload_percent(total: Ints) -> Ints:
    """
    >>> reload_percent(np.array([25, 26, 56, 115, 116, 300]))
    array([  0,  10,  40,  90, 100, 100])
    """
    return np.clip((total - RELOAD_OFFSET) // 10 * 10, 0, 100)


def stun_ignored(stun: Ints, allowance: Ints) -> Ints:
    """The allowance starts each fight at the character's level."""
    return np.minimum(stun, allowance)
