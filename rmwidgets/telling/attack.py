"""An attack's record, told as steps. A standard rule has its own words, and any other shows its formula."""

from typing import NamedTuple

import numpy as np

from ..rules.attack import Strike, Wound, attack_rule
from ..rules.formulas import STEPS
from ..rules.rulebook import Rulebook
from ..terms.arithmetic import Known
from ..terms.formula import Formula
from ..terms.inputs import SIZES
from ..terms.words import counted, listed, number, signed
from .steps import Step, added, faces_text, roll_step

Part = tuple[str, int]


class Parts(NamedTuple):
    """What the OB and the DB of an attack are made of. Each list starts with the number itself."""

    ob: list[Part]
    db: list[Part]

    def with_roll(self, roll: list[Part], rules: Rulebook) -> str:
        """The standard total."""
        against = [(name, -value) for name, value in self.db]
        return added([self.ob[0], *roll, *self.ob[1:], *against, ("", rules.attack_bonus)])

    def steps(self) -> list[Step]:
        """For each of the two that has more than one part."""
        sums = (parts for parts in self if any(value for _, value in parts[1:]))
        return [(added(parts), f"{parts[0][0]} {number(sum(value for _, value in parts))}") for parts in sums]


def worked(formula: Formula, known: Known) -> str:
    """Such as "Damage: rolled − at // 2 = 19 − 8 // 2"."""
    forms = dict.fromkeys([formula.written(), formula.written(known)])
    return f"{STEPS[formula.name].label}: {' = '.join(forms)}"


def _floored(formula: Formula, known: Known) -> str:
    return ", never below 0" if formula.before_the_floor(known) < 0 else ""


def total_steps(strike: Strike, parts: Parts, rules: Rulebook) -> list[Step]:
    formula = attack_rule(rules).raw_total
    raw, total = formula.before_the_floor(strike.known), int(strike.wound.total[0])
    steps = [roll_step(strike.roll, "high")]
    if rules.total_formula:
        steps += [*parts.steps(), (worked(formula, strike.known), number(raw))]
    else:
        steps.append((parts.with_roll([("roll", strike.roll.total)], rules), number(raw)))
    if raw != total:
        steps.append(("The house rules cap the total", number(total)))
    return steps


def fumble_step(known: Known, rules: Rulebook) -> Step:
    own = worked(attack_rule(rules).fumble, known)
    return own if rules.fumble_formula else "The roll is within the fumble range", "a miss"


def dice_step(known: Known, size: str, rules: Rulebook) -> Step:
    formula, total, target = attack_rule(rules).dice, int(np.squeeze(known["total"])), rules.target_number
    dice = int(formula(known).item())
    result = rules.die(size).times(dice) if dice else "a miss"
    if rules.dice_formula:
        return worked(formula, known), result
    if not dice:
        return f"{number(total)} is under {target}", result
    extra = f", and {dice - 1} more for {counted(dice - 1, 'full step')} of {rules.points_per_die}"
    return f"{total} is {total - target} over {target}: 1 die for the hit{extra if dice > 1 else ''}", result


def size_of(wound: Wound) -> str:
    return SIZES[wound.size[0]]


def each_die(wound: Wound, rules: Rulebook) -> list[str]:
    """The faces of each damage die, such as "7", or "(6 + 2)" for 2d6."""
    die, texts = rules.die(size_of(wound)), []
    for index in range(wound.dice[0]):
        first, *more = faces = wound.thrown.faces_of(index)
        parts = [("", face) for face in faces] + [("", die.bonus)]
        texts.append(f"({added(parts)})" if more or die.bonus else str(first))
    return texts


def damage_steps(wound: Wound, rules: Rulebook) -> list[Step]:
    rule, known = attack_rule(rules), wound.known
    at, rolled, faces = int(wound.at[0]), int(wound.rolled[0]), wound.thrown.totals
    steps = [(f"Damage dice: {' + '.join(each_die(wound, rules))}", number(int(faces.sum())))]
    if rules.die_formula or (faces != wound.counted).any():
        how = worked(rule.die, {name: known[name] for name in ("at", "sides")})
        steps.append((f"{how}, never below 0: {faces_text(wound.counted)}", number(rolled)))
    if rules.damage_formula:
        how = worked(rule.damage, known)
    else:
        stops = rolled - rule.damage.before_the_floor(known)
        how = (
            f"{rolled} − AT {at}"
            if stops == at
            else f"{rolled} − {stops} ({rules.armor_percent}% of AT {at})"
        )
    return [*steps, (how + _floored(rule.damage, known), f"{wound.damage[0]} damage")]


def effect_steps(wound: Wound, rules: Rulebook) -> dict[str, Step]:
    dice, damage = int(wound.dice[0]), int(wound.damage[0])
    standard = {
        "stun": "one round per die" if rules.stun_by == "dice" else f"full {wound.sides[0]}s in {damage}",
        "bleed": f"{counted(dice, 'die', 'dice')} − 1" if damage else "no damage got through",
        "penalty": f"{signed(-rules.penalty_step)} per full {rules.penalty_every} in {damage}",
    }
    results = {
        "stun": counted(wound.stun[0], "round"),
        "bleed": f"{wound.bleed[0]} a round",
        "penalty": signed(wound.penalty[0]),
    }
    steps = {}
    for name, formula in attack_rule(rules).effects.items():
        step = STEPS[formula.name]
        if not getattr(rules, step.switch):
            continue
        if getattr(rules, formula.name):
            steps[name] = worked(formula, wound.known) + _floored(formula, wound.known), results[name]
        else:
            steps[name] = f"{step.label}: {standard[name]}", results[name]
    return steps


def strike_steps(strike: Strike, parts: Parts, rules: Rulebook) -> list[Step]:
    wound = strike.wound
    if strike.fumbled[0]:
        return [roll_step(strike.roll, "high"), fumble_step(strike.known, rules)]
    steps = [*total_steps(strike, parts, rules), dice_step(wound.known, size_of(wound), rules)]
    if wound.dice[0]:
        steps += [*damage_steps(wound, rules), *effect_steps(wound, rules).values()]
    return steps


def strike_outcome(strike: Strike, rules: Rulebook) -> str:
    """Such as "hits for 29 damage, with 2 rounds of stun"."""
    wound = strike.wound
    if strike.fumbled[0]:
        return "rolls a fumble and misses" if rules.fumble_formula else "rolls in the fumble range and misses"
    if not wound.dice[0]:
        return "misses"
    effects = {
        f"{counted(wound.stun[0], 'round')} of stun": wound.stun[0],
        f"bleeding of {wound.bleed[0]} a round": wound.bleed[0],
        f"a {signed(wound.penalty[0])} penalty": wound.penalty[0],
    }
    extra = listed(effect for effect, amount in effects.items() if amount)
    hit = f"hits for {wound.damage[0]} damage" if wound.damage[0] else "hits, but the armor stops it all"
    return f"{hit}, with {extra}" if extra else hit
