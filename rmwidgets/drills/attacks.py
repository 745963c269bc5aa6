"""Questions on the attack. Every answer, right or wrong, comes from the table's own rule.

A known slip is a wrong rule that people follow, so each is named only where the standard one is played.
"""

import numpy as np

from ..dice.exact import OPENS_HIGH, OPENS_LOW
from ..dice.sources import SeededDice
from ..rules.attack import CAP, Attack, Wound, attack_rule, strike, wound
from ..rules.base import USUAL_FUMBLE_RANGE
from ..rules.rivals import fumble_on
from ..rules.rulebook import STANDARD, Rulebook
from ..telling.attack import (
    Parts,
    damage_steps,
    dice_step,
    each_die,
    effect_steps,
    fumble_step,
    size_of,
    total_steps,
)
from ..terms.errors import InputError
from ..terms.inputs import SIZES
from ..terms.numbers import IntArray, Ints
from ..terms.words import counted, number, signed
from .question import Question
from .scenes import HOUSE_RULE, foe, hero, roll_slips, shown, staged_roll, stated

USUAL = attack_rule(STANDARD)


class _Staged:
    """Dice that show these d100s first."""

    def __init__(self, faces: list[int], rest: SeededDice) -> None:
        self._faces, self._rest = list(faces), rest

    def roll(self, count: int, sides: Ints, why: str) -> IntArray:
        return np.array([self._faces.pop(0)]) if self._faces else self._rest.roll(count, sides)

    def finish(self) -> None:
        pass


def _edge_total(dice: SeededDice, rules: Rulebook) -> int:
    """A total that is often just on, or just short of, another die."""
    step = rules.points_per_die
    return (
        rules.target_number + step * dice.between(0, 3) + dice.pick([-1, -1, 0, 0, dice.between(1, step - 2)])
    )


def _with_a_die(rules: Rulebook, *formulas: str) -> str:
    """The weapon, if the question cannot be answered without it."""
    needed = any("sides" in rules.formula(name) for name in formulas)
    return f" The weapon's die is {rules.die('medium')}." if needed else ""


def attack(dice: SeededDice, rules: Rulebook) -> Question:
    ob, db, at = dice.between(30, 100, 5), dice.between(10, 60, 5), dice.between(2, 20)
    on_the_edge = _edge_total(dice, rules) - (ob - db + rules.attack_bonus)
    exact = OPENS_LOW < on_the_edge < OPENS_HIGH and dice.between(0, 2)
    swing = Attack(ob, db, at, "medium", fumble_on(USUAL_FUMBLE_RANGE, rules))
    faces = [on_the_edge] if exact else staged_roll(dice, "high", 3).faces
    hit = strike(_Staged(faces, dice), swing, rules.but(fumble_rule="none", fumble_formula=""))
    fumbled = attack_rule(rules).fumble(hit.known).item()
    outcome = fumble_step(hit.known, rules) if fumbled else dice_step(hit.wound.known, "medium", rules)

    def total(off: int) -> int:
        return int(attack_rule(rules).total({**hit.known, "roll": hit.roll.total + off}).item())

    ranged = "fumble_range" in rules.formula("fumble_formula")
    spoils = f" The weapon's fumble range is {swing.fumble_range}." if ranged else ""
    bonus, slips = signed(rules.attack_bonus), []
    if not rules.total_formula:
        slips = [
            (total(-rules.attack_bonus), f"forgot the {bonus}"),
            (total(2 * db), "added the DB, where it is subtracted"),
            *((total(off), slip) for off, slip in roll_slips(hit.roll)),
            (total(db), "left out the DB"),
            (total(-2 * rules.attack_bonus), f"counted the {bonus} for the defender"),
            (total(-at), "took the AT off the total, where it only comes off the damage"),
        ]
    return Question(
        f"{hero(dice)} attacks {foe(dice)} with OB {ob}. It has DB {db} and AT {at}."
        f"{_with_a_die(rules, 'total_formula')}{spoils} The d100 shows {shown(hit.roll.faces)}. "
        "What is the attack's total?",
        total(0),
        stated("attack", rules, 0),
        [
            *total_steps(hit, Parts([("OB", ob)], [("DB", db)]), rules),
            outcome,
        ],
        [*slips, (USUAL.total(hit.known).item(), HOUSE_RULE)],
    )


def damage_dice(dice: SeededDice, rules: Rulebook) -> Question:
    formula, total = attack_rule(rules).dice, _edge_total(dice, rules)
    total = min(total, CAP) if rules.cap_total else total
    at = dice.between(2, 20) if "at" in formula.names else 1
    known = {"total": total, "at": at, "sides": rules.die("medium").sides}
    count, slips = int(formula(known)), []
    if not rules.dice_formula:
        target = rules.target_number
        slips = [(int(formula({"total": total + 1})), f"counted the dice from {target - 1}, not {target}")]
        if count:
            slips += [
                (count - 1, "forgot the first die, which comes with the hit itself"),
                (count + 1, f"counted part of a step, where only a full {rules.points_per_die} brings a die"),
            ]
    armor = f" It has AT {at}." if "at" in formula.names else ""
    return Question(
        f"{hero(dice)} attacks {foe(dice)}, for a total of {number(total)}.{armor}"
        f"{_with_a_die(rules, 'dice_formula')} How many damage dice is that? A miss is 0.",
        count,
        stated("attack", rules, 1),
        [dice_step(known, "medium", rules)],
        [*slips, (int(USUAL.dice(known)), HOUSE_RULE)],
    )


def _wounding(dice: SeededDice, rules: Rulebook, wanted: int, at: int) -> Wound:
    """A hit with so many dice, or as near to that as a likely total gives."""
    size, rule = dice.pick(SIZES), attack_rule(rules)
    totals = np.arange(1, rules.target_number + 6 * rules.points_per_die)
    counts = rule.dice({"total": totals, "at": at, "sides": rules.die(size).sides}) + 0 * totals
    if rules.cap_total and "total" in rule.damage.names:  # the question will give the total
        totals, counts = totals[:CAP], counts[:CAP]
    if not counts.any():
        raise InputError("dice_formula", "Under these house rules hardly any attack hits.")
    max_count = max(int(counts[:CAP].max()), 1) if rules.cap_total else int(counts.max())
    fitting = np.flatnonzero(counts >= min(wanted, max_count))
    total = totals[dice.pick(fitting[:60].tolist()) if "total" in rule.damage.names else fitting[0]]
    return wound(
        dice, np.array([total]), np.array([at]), np.array([SIZES.index(size)]), np.array([True]), rules
    )


def _scene(dice: SeededDice, at: int) -> str:
    return f"{hero(dice)} hits {foe(dice)}, which has AT {at},"


def _thrown(hit: Wound, rules: Rulebook) -> str:
    return rules.die(size_of(hit)).times(int(hit.dice[0]))


def _total(hit: Wound, rules: Rulebook) -> str:
    return f" The attack's total was {hit.total[0]}." if "total" in attack_rule(rules).damage.names else ""


def damage(dice: SeededDice, rules: Rulebook) -> Question:
    at = dice.pick([dice.between(2, 12), dice.between(2, 12), dice.between(15, 20)])
    hit = _wounding(dice, rules, dice.between(1, 4), at)
    formula, faces, slips = attack_rule(rules).damage, hit.thrown.totals, []
    rolled, each = int(faces.sum()), "took the AT off each die, where it comes off the sum once"
    if not (rules.damage_formula or rules.die_formula):
        slips = [
            (rolled, "forgot to take off the AT"),
            (int(formula({"rolled": faces, "at": at}).sum()), each),
            (formula.before_the_floor(hit.known), "went below 0, where armor can only stop it all"),
            (rolled - at * len(faces), each),
            (rolled + at, "added the AT, where it is subtracted"),
        ]
    return Question(
        f"{_scene(dice, at)} and rolls {_thrown(hit, rules)}: {', '.join(each_die(hit, rules))}."
        f"{_total(hit, rules)} How much damage gets through?",
        hit.damage[0],
        stated("attack", rules, 3),
        damage_steps(hit, rules),
        [*slips, (int(USUAL.damage({"rolled": rolled, "at": at})), HOUSE_RULE)],
    )


def effects(dice: SeededDice, rules: Rulebook) -> Question:
    at = dice.between(2, 16)
    hit = _wounding(dice, rules, dice.between(2, 6), at)
    count, rolled, hurt = int(hit.dice[0]), int(hit.thrown.totals.sum()), int(hit.damage[0])
    steps = effect_steps(hit, rules)
    effect = dice.pick(list(steps) or ["stun"])
    sign = -1 if effect == "penalty" else 1

    def of(damage: int) -> int:
        return sign * int(attack_rule(rules).effects[effect]({**hit.known, "damage": damage}).item())

    slips = [(-hit.penalty[0], "left off the minus sign")] if effect == "penalty" else []
    if getattr(rules, f"{effect}_formula"):
        slips.append((sign * int(USUAL.effects[effect](hit.known).item()), HOUSE_RULE))
    elif effect == "bleed":
        slips += [(count, "counted the first die too"), (of(1), "made it bleed though no damage got through")]
    elif steps:
        slips.append((of(rolled), "used the damage before the AT came off"))
        if effect == "stun":
            slips += [(count, "gave a round for each die rolled"), (-(-hurt // hit.sides[0]), "rounded up")]
        else:
            slips.append((of(hurt + rules.penalty_every - 1), "rounded up"))
    asks = {
        "stun": "How many rounds of stun is that?",
        "bleed": "How many hits a round will it bleed?",
        "penalty": "What penalty does it take? Give it with its minus sign, or 0.",
    }
    return Question(
        f"{_scene(dice, at)} with {_thrown(hit, rules)}: "
        f"{' + '.join(each_die(hit, rules))} = {number(rolled)}.{_total(hit, rules)} {asks[effect]}",
        getattr(hit, effect)[0],
        stated("wounds", rules, list(steps).index(effect) if steps else 0),
        [
            *damage_steps(hit, rules),
            steps.get(effect, ("This table plays without stun", counted(0, "round"))),
        ],
        slips,
    )
