"""Trying a table's formulas as they are typed, so that a fault shows by its box and not in mid-fight."""

import numpy as np

from ..dice.sources import SeededDice
from ..rules.attack import Attack, strike
from ..rules.formulas import STEPS
from ..rules.rulebook import Rulebook
from ..rules.simplified import resistance_target
from ..terms.inputs import SIZES
from .attacks import attack_figures

ATTACKS = 1500


def try_out(rules: Rulebook) -> None:
    """Raise an InputError if a formula fails for some everyday attack or resistance roll."""
    if not any(getattr(rules, name) for name in STEPS):
        return
    dice = SeededDice(1)
    ob, db, at, size = (dice.roll(ATTACKS, sides) for sides in (151, 101, 20, len(SIZES)))
    strike(dice, Attack(ob - 1, db - 1, at, size - 1), rules)
    attacker, defender = np.indices((30, 30)) + 1
    resistance_target(attacker - defender, defender, rules)
    attack_figures(Attack(75, 30, 8, "medium"), rules)  # last, because a caller may ignore DiceLimitError
