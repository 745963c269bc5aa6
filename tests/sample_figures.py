"""Figures from every calculator, for inputs drawn with the kit's own seeded dice.

A browser's NumPy has 32-bit integers, which overflow in silence. So a built site is checked against these.
"""

import rmwidgets as rm
from rmwidgets.dice.sources import SeededDice
from rmwidgets.drills.session import worksheet

TABLES = [
    {},
    {"initiative_rule": "zerker", "attacks_rule": "zerker", "fumble_rule": "zerker", "fate_rule": "segments"},
    {"initiative_rule": "segments", "attacks_rule": "segments", "stun_rule": "outlaw", "medium_die": "2d6!"},
    {"damage_formula": "rolled * 1000 * (total * 1000 / 1000) / 99991 - at", "bleed_formula": "damage / 7"},
    {"total_formula": "ob + roll / 99991 * 99989 + roll / 99991 * 2 - db + first % 3 + 49"},
]
SMALL = {"trials": 300, "most": 3, "round_limit": 60}


def drawn(calculator, dice):
    inputs = {}
    for name, field in calculator.fields.items():
        if name in SMALL:
            inputs[name] = SMALL[name]
        elif isinstance(field, rm.Number) and field.whole and dice.between(0, 1):
            inputs[name] = dice.between(*field.usual)
        elif isinstance(field, rm.Choice) and dice.between(0, 1):
            inputs[name] = dice.pick(list(field.options))
    return inputs


def sample(rounds):
    dice, found = SeededDice(7), {}
    for number in range(rounds):
        rules = TABLES[number % len(TABLES)]
        for name, calculator in rm.CALCULATORS.items():
            if name in ("table_fit", "rule_change", "best_parry") and number > 0:
                continue  # slow
            try:
                result = calculator(**drawn(calculator, dice), rules=rm.Rulebook(**rules))
                found[f"{name} {number}"] = result.figures
            except rm.InputError as error:
                found[f"{name} {number}"] = error.reason
        sheet = worksheet(rm.TOPICS, 16, 4_000_000_000 - number, rm.Rulebook(**rules))
        found[f"worksheet {number}"] = " ".join(f"{each.text} {each.answer}" for each in sheet)
    return found
