"""The attack, from the roll to the wound, by a table's formulas.

This is the only copy of that arithmetic. A roll works it for one case, and the exact odds for all.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..dice.sources import Dice, Roll, Thrown, roll_d100, throw
from ..terms.arithmetic import Known, Where, everywhere
from ..terms.formula import MOST, Formula
from ..terms.formula_text import names_in, parsed
from ..terms.inputs import ARMOR, SIZES
from ..terms.numbers import Bools, IntArray, Ints
from .base import USUAL_FUMBLE_RANGE
from .formulas import MOST_A_DIE, MOST_DICE, STEPS
from .rulebook import Rulebook

CAP = 150
EFFECTS = ("stun", "bleed", "penalty")
# A standard formula exceeds its limit only if the custom formula that feeds it does.
UPSTREAM_FORMULAS = {"dice_formula": "total_formula", "damage_formula": "die_formula"}


@dataclass(frozen=True)
class Attack:
    """One attack, or arrays of them. The OB and DB are those after parry, wounds and modifiers."""

    ob: Ints
    db: Ints
    at: Ints
    size: str | IntArray  # for arrays, each one's place among the sizes
    fumble_range: Ints = USUAL_FUMBLE_RANGE

    @property
    def known(self) -> dict[str, Ints]:
        return {"ob": self.ob, "db": self.db, "at": self.at, "fumble_range": self.fumble_range}


def formula(name: str, rules: Rulebook) -> Formula:
    text = rules.formula(name)
    numbers = tuple((number_name, rules.number(number_name)) for number_name in numbers_in(name, text))
    if not getattr(rules, name):
        upstream_name = UPSTREAM_FORMULAS.get(name, name)
        return _formula(name, text, numbers, upstream_name if getattr(rules, upstream_name) else name, False)
    is_negated = name == "penalty_formula" and _is_negative_penalty(
        _formula(name, text, numbers, name, False), tuple(rules.die(size).sides for size in SIZES)
    )
    return _formula(name, text, numbers, name, is_negated)


@lru_cache(maxsize=64)
def _is_negative_penalty(penalty: Formula, die_sides: tuple[int, ...]) -> bool:
    """Whether `penalty` is below 0 for some wound and above 0 for none.

    Wounds of up to 500 damage and 20 dice are all evaluated, and larger ones on a geometric grid.
    """
    damage = np.append(np.arange(500), np.geomspace(500, MOST, 30)).astype(np.int64)
    dice = np.append(np.arange(1, 20), np.geomspace(20, MOST_DICE, 8)).astype(np.int64)
    variables = {"damage": damage, "dice": dice[:, None], "at": np.array(list(ARMOR))[:, None, None]}
    has_negative = False
    for sides in set(die_sides) if "sides" in penalty.names else die_sides[:1]:
        signs = penalty.compute_signs({**variables, "sides": sides})
        if np.any(signs > 0):
            return False
        has_negative |= bool(np.any(signs < 0))
    return has_negative


@lru_cache(maxsize=256)
def numbers_in(name: str, text: str) -> tuple[str, ...]:
    """The house rules' numbers that a formula uses."""
    return tuple(sorted(names_in(parsed(text)).difference(STEPS[name].own)))


@lru_cache(maxsize=256)
def _formula(
    name: str, text: str, numbers: tuple[tuple[str, float], ...], error_name: str, negated: bool
) -> Formula:
    most = {"dice_formula": MOST_DICE, "die_formula": MOST_A_DIE}.get(name, MOST)
    signed = name in ("total_formula", "resist_formula")
    label = Rulebook.fields()[error_name].label
    if error_name != name:
        label += f" is too large: the standard {STEPS[name].label.lower()} formula"
    return Formula(name, label, text, dict(numbers), signed, most, negated, error_name)


class WoundRule(NamedTuple):
    """The formulas that follow a hit. Tables that share them share their exact odds."""

    die: Formula
    damage: Formula
    effects: tuple[Formula, ...]


class AttackRule:
    def __init__(self, rules: Rulebook) -> None:
        self.raw_total = formula("total_formula", rules)
        self.fumble = formula("fumble_formula", rules)
        self.dice = formula("dice_formula", rules)
        self.die = formula("die_formula", rules)
        self.damage = formula("damage_formula", rules)
        self.effects = {name: formula(f"{name}_formula", rules) for name in EFFECTS}
        self.wound = WoundRule(self.die, self.damage, tuple(self.effects.values()))
        self.capped = rules.cap_total
        self.kinds = [rules.die(size) for size in SIZES]
        self.sides = np.array([kind.sides for kind in self.kinds])

    def total(self, known: Known, where: Where = everywhere) -> IntArray:
        total = self.raw_total(known, where)
        return np.minimum(total, CAP) if self.capped else total


@lru_cache(maxsize=16)
def attack_rule(rules: Rulebook) -> AttackRule:
    return AttackRule(rules)


@dataclass(frozen=True)
class Wound:
    """What came of an attack's total. Each array has one entry for each attack."""

    at: IntArray
    size: IntArray
    sides: IntArray
    total: IntArray
    dice: IntArray
    thrown: Thrown  # every damage die, attack after attack
    counted: IntArray  # what each of those dice counts for
    rolled: IntArray
    damage: IntArray
    stun: IntArray
    bleed: IntArray
    penalty: IntArray  # 0 or less

    @property
    def known(self) -> dict[str, IntArray]:
        return {name: getattr(self, name) for name in ("at", "sides", "total", "dice", "rolled", "damage")}


@dataclass(frozen=True)
class Strike:
    known: Known  # all that the fumble and the total were worked out from
    roll: Roll
    fumbled: Bools
    wound: Wound


def strike(dice: Dice, attack: Attack, rules: Rulebook) -> Strike:
    """Roll one attack, or one for each entry of `attack.ob`."""
    rule, count = attack_rule(rules), np.size(attack.ob)
    roll = roll_d100(dice, "high", "for the attack", count)
    size = _each(SIZES.index(attack.size) if isinstance(attack.size, str) else attack.size, count)
    known = {**attack.known, "sides": rule.sides[size], "first": roll.throws[0], "roll": roll.totals}
    fumbled = _each(rule.fumble(known), count) > 0
    total = _each(rule.total(known, lambda: ~fumbled), count)
    return Strike(known, roll, fumbled, wound(dice, total, _each(attack.at, count), size, ~fumbled, rules))


def wound(dice: Dice, total: IntArray, at: IntArray, size: IntArray, fair: Bools, rules: Rulebook) -> Wound:
    """Roll the damage for these totals. One that is not `fair` was fumbled."""
    rule, attacks = attack_rule(rules), len(total)
    known = {"at": at, "sides": rule.sides[size], "total": total}
    known["dice"] = count = rule.dice(known, lambda: fair) * fair
    owner, hit = np.repeat(np.arange(attacks), count), count > 0
    why = f"for damage, as the total is {total[0]}" if attacks == 1 else "for damage"
    thrown = throw(dice, rule.kinds, size[owner], why)
    of_die = {name: known[name][owner] for name in rule.die.names - {"face"}}
    counted = _each(rule.die({"face": thrown.totals, **of_die}, lambda: owner >= 0), len(owner))
    known["rolled"] = np.bincount(owner, counted, attacks).astype(np.int64)
    damage, stun, bleed, penalty = harm_of(rule, known, hit)
    return Wound(
        **known,
        size=size,
        thrown=thrown,
        counted=counted,
        damage=damage,
        stun=stun,
        bleed=bleed,
        penalty=penalty,
    )


def harm_of(rule: AttackRule, known: Known, hit: Bools) -> tuple[IntArray, IntArray, IntArray, IntArray]:
    """The damage, stun, bleeding and penalty, once the dice are added up. A miss does nothing."""
    lands = hit.astype(np.int64)
    damage = rule.damage(known, lambda: hit) * lands
    stun, bleed, penalty = (
        each({**known, "damage": damage}, lambda: hit) * lands for each in rule.wound.effects
    )
    return damage, stun, bleed, -penalty


def _each(value: Ints, count: int) -> IntArray:
    return value if isinstance(value, np.ndarray) and value.ndim else np.full(count, value, np.int64)
