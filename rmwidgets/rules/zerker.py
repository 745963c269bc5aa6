"""The `zerker` house rules: initiative, fumbles, multiple attacks, two weapons, mounts and items."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..terms.errors import InputError
from ..terms.numbers import IntArray, Ints
from .base import check_parry, most_parry, rank_bonus
from .rulebook import Rulebook

ATTACK_PENALTIES = (0, -25, -50, -100, -200, -300)
MOST_ATTACKS = len(ATTACK_PENALTIES)
WORST_FUMBLE = 80
WRONG_HAND = -20
PARRYING_WEAPON, FULL_PARRYING_WEAPON = 5, 15
CHARGING_LANCE = 20
# The fewest rounds of stun that make staying in the saddle this hard. Unverified.
SADDLE = {1: "medium", 2: "hard", 3: "very_hard", 5: "extremely_hard", 8: "sheer_folly", 10: "absurd"}
ARMOR_SLOTS = (
    *("helm", "aventail", "breastplate", "sleeves", "greaves"),
    *("gloves", "leggings", "boots", "cloak", "shield"),
)


def attack_time(initiative: Ints, earlier: Ints, attacks: Ints) -> IntArray:
    """When an attack lands, after `earlier` others by the same fighter. The highest acts first.

    >>> attack_time(120, np.arange(4), 4)
    array([120,  90,  60,  30])
    """
    # Dividing a total below zero would raise it, and put a later attack first.
    return np.where(initiative > 0, initiative * (attacks - earlier) // attacks, initiative)


def spell_delay(instant: bool) -> int:
    """The rounds between casting a spell and its going off, at the caster's initiative."""
    return 0 if instant else 1


def fumble_on(fumble_range: Ints, attacks: Ints = 1) -> Ints:
    """
    >>> fumble_on(3, np.arange(1, 7))
    array([ 3,  6, 12, 24, 48, 80])
    """
    return np.minimum(np.maximum(fumble_range, 1) * 2 ** (attacks - 1), WORST_FUMBLE)


def fumble_save(ranks: Ints, rules: Rulebook) -> Ints:
    """The highest roll that avoids a fumble."""
    return rank_bonus(ranks, rules)


def attack_penalties(attacks: int, aimed: bool = False) -> list[int]:
    """The penalty on each attack of a round. The first missile after aiming has none."""
    penalty = ATTACK_PENALTIES[attacks - 1]
    return [0 if aimed else penalty] + [penalty] * (attacks - 1)


class TwoWeapons(NamedTuple):
    right: int
    left: int
    row: int  # of the multiple attacks table


def two_weapons(
    right_ob: int, left_ob: int, parry: int, ambidextrous: bool, right_swings: int = 1, left_swings: int = 1
) -> TwoWeapons:
    """
    >>> two_weapons(80, 60, parry=20, ambidextrous=False)
    TwoWeapons(right=40, left=20, row=1)
    """
    lower = min(right_ob, left_ob)
    check_parry(parry, lower)
    row = right_swings + left_swings - 1
    if row > MOST_ATTACKS:
        raise InputError(
            "left_swings", f"Two hands can swing {MOST_ATTACKS + 1} times in all, not {row + 1}."
        )
    right = lower - parry + ATTACK_PENALTIES[row - 1]
    return TwoWeapons(right, right + WRONG_HAND * (not ambidextrous), row)


def left_hand_initiative(initiative: int) -> int:
    return int(attack_time(initiative, 1, 2))


def parrying_weapon_bonus(ob: int, parry: int) -> int:
    """The same for one such weapon as for two."""
    check_parry(parry, ob)
    return FULL_PARRYING_WEAPON if parry == most_parry(ob) else PARRYING_WEAPON


def while_aiming(active_defense: int) -> int:
    """What is left of a Quickness bonus or a parry. A Quickness penalty stays whole."""
    return min(active_defense // 4, active_defense)


def aiming_move(base_rate: int) -> float:
    return base_rate / 12


def crossbow_shots(kind: str, rounds: int, per_round: int = 1) -> int:
    """The shots made in so many rounds, starting loaded."""
    if per_round > 1 and kind != "self_reloading":
        raise InputError("attacks", "Only a self-reloading crossbow can shoot more than once in a round.")
    return -(-rounds // 2) if kind == "heavy" else rounds * per_round


def saddle_difficulty(stun: int) -> str:
    return SADDLE[max(rounds for rounds in SADDLE if rounds <= stun)]


def items_that_count(items: Iterable[tuple[str, str, int]]) -> list[bool]:
    """For each (name, kind, bonus): does it add to DB? A kind is an armor slot, "other" or "stacking"."""
    items = list(items)
    worn: dict[str, str] = {}
    for name, kind, _ in items:
        if kind in worn and kind in ARMOR_SLOTS:
            raise InputError(
                "items", f"“{worn[kind]}” and “{name}” are both in the {kind} slot, which holds one."
            )
        worn[kind] = name
    others = [index for index, (_, kind, _) in enumerate(items) if kind == "other"]
    best = max(others, key=lambda index: items[index][2], default=None)
    return [kind != "other" or index == best for index, (_, kind, _) in enumerate(items)]
