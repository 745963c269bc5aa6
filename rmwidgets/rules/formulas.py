"""The steps of an attack and of a resistance roll, each a formula that a table can replace."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..terms.formula_text import names_in, parsed

MOST_DICE, MOST_A_DIE = 1000, 10_000
MEANINGS = {
    "ob": "the OB, after parry, wounds and modifiers",
    "db": "the DB, with any parry",
    "roll": "the open-ended d100",
    "first": "the first d100, unmodified",
    "fumble_range": "the weapon's fumble range",
    "total": "the attack's total",
    "face": "what one damage die came to",
    "rolled": "the damage dice added up",
    "dice": "the number of damage dice",
    "damage": "the damage after armor",
    "at": "the target's AT",
    "sides": "the most that the weapon's die comes to",
    "level_gap": "the attacker's level less the defender's",
    "attacker_level": "the attacker's level",
    "defender_level": "the defender's level",
}


class Step(NamedTuple):
    label: str
    about: str
    own: tuple[str, ...]  # the names that it can use, besides the house rules' numbers
    standard: Mapping[object, str]  # for each value of the rule that picks among them
    picked_by: str = ""
    switch: str = ""  # the rule that turns it off

    @property
    def names(self) -> dict[str, str]:
        return {name: MEANINGS[name] for name in self.own}

    def get_default(self, rule_values: Mapping[str, object]) -> str:
        """The formula in play under `rule_values` if there is no custom one."""
        if self.switch and not rule_values[self.switch]:
            return "0"
        return self.standard[rule_values.get(self.picked_by)]


def _of_attack(label: str, about: str, own: str, standard: str | Mapping[object, str], **rest: str) -> Step:
    standards: Mapping[object, str] = {None: standard} if isinstance(standard, str) else standard
    return Step(label, about, (*own.split(), "at", "sides"), standards, **rest)


def _level_steps(levels: str) -> str:
    """Each five levels are worth less than the five before."""
    tiers = [f"resist_tier_{tier + 1} * min(max({levels} - {5 * tier}, 0), 5)" for tier in range(3)]
    return f"({' + '.join(tiers)} + resist_tier_4 * max({levels} - 15, 0))"


STEPS = {
    "total_formula": _of_attack(
        "Total", "The attack's total.", "ob db roll first", "ob + roll - db + attack_bonus"
    ),
    "fumble_formula": _of_attack(
        "Fumble",
        "If this is true, the attack misses.",
        "first fumble_range",
        {"zerker": "first <= fumble_range", "none": "0"},
        picked_by="fumble_rule",
    ),
    "dice_formula": _of_attack(
        "Damage dice",
        "How many are rolled. None is a miss.",
        "total",
        "1 + (total - target_number) // points_per_die",
    ),
    "die_formula": _of_attack("Each die", "What one damage die counts for.", "face", "face"),
    "damage_formula": _of_attack(
        "Damage", "What gets through.", "rolled dice total", "rolled - at * armor_percent // 100"
    ),
    "stun_formula": _of_attack(
        "Stun",
        "In rounds.",
        "damage dice",
        {"damage": "damage // sides", "dice": "dice"},
        picked_by="stun_by",
        switch="stuns",
    ),
    "bleed_formula": _of_attack(
        "Bleeding", "In hits a round.", "damage dice", "dice - 1 if damage > 0 else 0", switch="bleeds"
    ),
    "penalty_formula": _of_attack(
        "Penalty",
        "The amount taken off, with or without a minus sign.",
        "damage dice",
        "damage // penalty_every * penalty_step",
        switch="penalties",
    ),
    "resist_formula": Step(
        "Resistance target",
        "What the defender's roll must reach.",
        ("level_gap", "attacker_level", "defender_level"),
        {
            "simple": "resist_base + level_gap * (resist_step_up if level_gap > 0 else resist_step_down)",
            "tiered": f"resist_base + (1 if level_gap > 0 else -1) * {_level_steps('abs(level_gap)')}",
            "original": f"resist_base + {_level_steps('attacker_level')} - {_level_steps('defender_level')}",
        },
        picked_by="method",
    ),
}


# Each rule that only one standard formula reads, with that formula's name.
FORMULA_BY_PARAMETER = {
    "attack_bonus": "total_formula",
    "points_per_die": "dice_formula",
    "armor_percent": "damage_formula",
    "stun_by": "stun_formula",
    **dict.fromkeys(("penalty_step", "penalty_every"), "penalty_formula"),
    **dict.fromkeys(("method", "resist_base", "resist_step_up", "resist_step_down"), "resist_formula"),
    **{f"resist_tier_{tier}": "resist_formula" for tier in range(1, 5)},
}


def get_formula_conflict(name: str, rule_values: Mapping[str, Any]) -> str:
    """Why a custom formula leaves the rule `name` without effect, or an empty string."""
    formula_name = FORMULA_BY_PARAMETER[name]
    if not rule_values[formula_name]:
        return ""
    texts = (rule_values[step_name] for step_name in STEPS)
    if any(name in names_in(parsed(text)) for text in texts if text):
        return ""
    step = STEPS[formula_name]
    if name == step.picked_by:
        return f"The custom {step.label} formula replaces it."
    return f"The custom {step.label} formula does not contain {name}."
