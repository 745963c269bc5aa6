"""The base game and the simplified rules, in our words."""

import re

from ...dice.exact import OPENS_HIGH, OPENS_LOW
from ...rules import base, outlaw, segments, zerker
from ...rules.attack import CAP, formula
from ...rules.formulas import MEANINGS, STEPS
from ...rules.rulebook import Rulebook
from ...terms.inputs import SIZES
from ...terms.words import listed, signed, spoken

PLAIN = {"ob", "db", "at", "roll", "total"}  # names that a player knows already
SIGNS = {"//": "// divides and rounds down", "%": "% gives the remainder"}
MISSES_IF = "An attack fumbles, and misses, if"


def _open_ended(rules: Rulebook) -> list[str]:
    return [
        f"Roll d100. On {OPENS_HIGH} to 100, roll again and add.",
        f"On 01 to {OPENS_LOW:02}, roll again and subtract. Attacks never do this.",
        f"Either way, keep rolling for as long as the newest roll is {OPENS_HIGH} to 100.",
    ]


def _maneuver(rules: Rulebook) -> list[str]:
    return [
        f"Add an open-ended roll, your bonus and the difficulty. {rules.target_number} or more succeeds.",
        "Difficulty: "
        + ", ".join(f"{spoken(n).lower()} {signed(v)}" for n, v in base.DIFFICULTY.items())
        + ".",
    ]


def _ranks(rules: Rulebook) -> list[str]:
    first, second, third = base.RANK_TIERS
    untrained = f"With no ranks at all, you are at {signed(base.UNSKILLED)}."
    if rules.rank_rule == "outlaw":
        return [f"Every rank gives +{base.FLAT_RANK}, up to {rules.rank_cap} ranks.", untrained]
    return [
        f"Your first ten ranks give +{first} each, the next ten +{second} each, "
        f"and the next ten +{third} each.",
        f"Any more give {signed(rules.late_rank_bonus)} each (unverified). {untrained}",
    ]


def _parry(rules: Rulebook) -> list[str]:
    several = "is divided among them" if rules.parry_rule == "divided" else "counts in full against each"
    return [
        f"To parry, move points from your OB to your DB for the round. Against several foes it {several}."
    ]


def _own(name: str, rules: Rulebook, lead: str = "") -> str:
    """A table's formula, with the words that a player needs to read it. Empty if it has none."""
    if not getattr(rules, name):
        return ""
    own = formula(name, rules)
    text, keys = (
        own.written(),
        [f"“{each}” is {MEANINGS[each]}" for each in MEANINGS if each in own.names - PLAIN],
    )
    keys += [meaning for sign, meaning in SIGNS.items() if sign in text]
    rounding = ", rounded down" if re.search(r"(?<!/)/(?!/)|\d\.\d", text) else ""
    if own.negated:
        lead, rounding = "", rounding and ", rounded toward 0"
    return f"{lead or f'{STEPS[name].label} ='} {text}{rounding}." + (
        f" Here {listed(keys)}." if keys else ""
    )


def _attack(rules: Rulebook) -> list[str]:
    target, step = rules.target_number, rules.points_per_die
    bonus = (
        f" {'+' if rules.attack_bonus > 0 else '−'} {abs(rules.attack_bonus)}" if rules.attack_bonus else ""
    )
    total = _own("total_formula", rules) or f"Total = OB + roll − DB{bonus}."
    if not rules.dice_formula:
        total += f" A total of {target} or more is a hit."
    if rules.cap_total:
        total += f" A total never counts above {CAP}."
    dice = (
        f"A hit rolls one damage die, and one more for each full {step} above {target}: "
        f"two at {target + step}, three at {target + 2 * step}."
    )
    if rules.dice_formula:
        dice = f"{_own('dice_formula', rules)} No dice is a miss."
    sizes = (
        "The weapon's size sets the die: " + ", ".join(f"{size} {rules.die(size)}" for size in SIZES) + "."
    )
    if any(rules.die(size).explodes for size in SIZES):
        sizes += " With !, a die that shows its highest face is rolled again and added."
    armor = "the target's AT"
    if rules.armor_percent != 100:
        armor = f"{rules.armor_percent}% of the target's AT, rounded down,"
    damage = _own("damage_formula", rules) or f"Add up the dice, then take off {armor} once."
    if rules.die_formula:
        damage = f"{_own('die_formula', rules, 'Each die counts for')} None counts below 0. {damage}"
    fumbles = _fumble(rules) if rules.fumble_rule == "zerker" else [_own("fumble_formula", rules, MISSES_IF)]
    return [total, dice, sizes, f"{damage} Damage is never below 0.", *filter(None, fumbles)]


def _fumble(rules: Rulebook) -> list[str]:
    spoiled = "An unmodified roll within the weapon's fumble range misses, and loses"
    if rules.fumble_formula:
        spoiled = f"{_own('fumble_formula', rules, MISSES_IF)} That loses"
    return [
        f"{spoiled} the round's other attacks. Roll open-ended: at or under your rank bonus, it is no fumble."
    ]


def _wounds(rules: Rulebook) -> list[str]:
    by_damage = "divide the damage after armor by the die's sides, rounding down, for the rounds of stun"
    stun = "one round for each die rolled" if rules.stun_by == "dice" else by_damage
    bleeding = "Bleeding: if any damage got through, one hit a round for each die after the first."
    penalty = (
        f"Penalty: {signed(-rules.penalty_step)} for each full {rules.penalty_every} damage after armor."
    )
    lines = {
        _own("stun_formula", rules, "Stun, in rounds =") or f"Stun: {stun}.": rules.stuns,
        _own("bleed_formula", rules, "Bleeding, in hits a round =") or bleeding: rules.bleeds,
        _own("penalty_formula", rules, "Penalty: take off") or penalty: rules.penalties,
    }
    return [line for line, played in lines.items() if played] or ["Wounds only take hits away."]


def _wounded(rules: Rulebook) -> list[str]:
    lines = {
        f"Stunned, you cannot attack, you parry with at most half your OB, and you maneuver at "
        f"{signed(base.STUNNED_MANEUVER)}. Attacks on you get +{base.AGAINST_STUNNED}. "
        "One round of stun passes for each round in which you lose your action.": rules.stuns,
        "In each fight you ignore as many rounds of stun as your level.": rules.stuns
        and rules.stun_rule == "outlaw",
        "Bleeding adds up. Take it at the end of each round, from the round after the wound.": rules.bleeds,
        "Penalties add up, and come off your OB and your maneuvers.": rules.penalties,
        "You drop when the damage that you have taken reaches your hits.": True,
        "A Fate point re-rolls the attack that would drop you.": rules.fate_rule == "segments",
    }
    return [line for line, played in lines.items() if played]


def _resistance(rules: Rulebook) -> list[str]:
    tiers = rules.resist_tier_1, rules.resist_tier_2, rules.resist_tier_3, rules.resist_tier_4
    steps = (
        f"{tiers[0]} for each of the first five, {tiers[1]} for the next five, "
        f"{tiers[2]} for the next five, then {tiers[3]}"
    )
    method = {
        "simple": f"Add {rules.resist_step_up} for each level that the attacker is higher, "
        f"or take off {rules.resist_step_down} for each level that the defender is.",
        "tiered": f"Count the levels between the two: {steps}. Add that if the attacker is higher, "
        "or else take it off.",
        "original": f"Count each side's own levels: {steps}. Add the attacker's count, "
        "and take off the defender's.",
    }[rules.method]
    return [
        "The defender resists when an open-ended roll plus their bonus equals or beats the target.",
        _own("resist_formula", rules, "The target =")
        or f"The target starts at {rules.resist_base}. {method}",
    ]


def _round(rules: Rulebook) -> list[str]:
    order = {
        "simultaneous": "Everyone's blows land at the same time, so two fighters can drop each other.",
        "segments": "Roll a plain d100 and add your weapon's speed. The lowest acts first, "
        f"and each later attack comes {segments.NEXT_ATTACK} on.",
        "zerker": "Roll open-ended and add your initiative. The highest acts first, "
        "and later attacks divide that total.",
    }[rules.initiative_rule]
    attacks = {
        "one": "Each fighter makes one attack a round.",
        "segments": f"From 20 ranks, each {segments.RANKS_PER_ATTACK} give one attack, "
        "at what those ranks are worth.",
        "zerker": "With two to six attacks, "
        f"all take {listed(map(signed, zerker.ATTACK_PENALTIES[1:]), 'or')}.",
        "outlaw": f"Attacks after the first take {listed(map(signed, outlaw.shot_penalties(4)[1:]))}, "
        "and so on.",
    }[rules.attacks_rule]
    return [order, attacks]


STATED = {
    "open_ended": ("The open-ended roll", _open_ended),
    "maneuver": ("Maneuvers", _maneuver),
    "ranks": ("Ranks", _ranks),
    "parry": ("Parrying", _parry),
    "attack": ("Attacks", _attack),
    "wounds": ("What a wound does", _wounds),
    "wounded": ("Fighting on, wounded", _wounded),
    "resistance": ("Resistance rolls", _resistance),
    "round": ("A round", _round),
    "fumble": ("Fumbles", _fumble),
}
