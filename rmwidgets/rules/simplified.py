"""The `simplified` rules for maneuvers and resistance rolls. Its attack is in `attack.py`.

Each takes a number or an array, so one roll and the exact odds share it.
"""

import numpy as np

from ..terms.errors import InputError
from ..terms.numbers import IntArray, Ints
from .attack import formula
from .base import DIFFICULTY, STUNNED_MANEUVER
from .rulebook import Rulebook


def maneuver_needs(bonus: int, difficulty: str, rules: Rulebook, stunned: bool = False) -> int:
    """The least roll that succeeds."""
    return rules.target_number - bonus - DIFFICULTY[difficulty] - STUNNED_MANEUVER * stunned


def levels(level_gap: Ints, defender_level: Ints) -> dict[str, Ints]:
    return {
        "level_gap": level_gap,
        "defender_level": defender_level,
        "attacker_level": defender_level + level_gap,
    }


def counts_levels(rules: Rulebook) -> bool:
    """Does the target of a resistance roll depend on more than the gap?"""
    return bool(formula("resist_formula", rules).names - {"level_gap"})


def resistance_target(level_gap: Ints, defender_level: Ints, rules: Rulebook) -> IntArray:
    """What the defender's roll and bonus must equal or beat."""
    target, known = formula("resist_formula", rules), levels(level_gap, defender_level)
    if "attacker_level" in target.names and (lowest := np.min(known["attacker_level"])) < 1:
        raise InputError(
            "level_gap",
            f"That gap makes the attacker level {lowest}, and levels start at 1. "
            "Raise the gap or the defender's level.",
        )
    return target(known) + 0 * known["attacker_level"]  # one for each case, whichever names it uses
