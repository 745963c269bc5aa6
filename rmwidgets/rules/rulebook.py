"""A table's house rules: every constant, switch and choice, in one frozen value."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated

from ..dice.written import DamageDie, Written, written
from ..terms.errors import InputError, quoted, refuse_unknown
from ..terms.fields import Choice, Number, Switch
from ..terms.formula_text import FormulaText
from ..terms.record import Record
from .formulas import STEPS, get_formula_conflict

ATTACKS, WOUNDS, RESISTING = "Attacks and maneuvers", "Wounds", "Resistance rolls"
COMPETING, OTHER = "Where the rule sets compete", "Skills, Outlaw and Tunnels & Trolls"
OWN = "Rules of your own"
# What each set plays where the sets compete. It leaves the rest of those at the standard.
PRESETS = {
    "segments": ("initiative_rule", "attacks_rule", "fate_rule"),
    "zerker": ("initiative_rule", "attacks_rule", "fumble_rule"),
    "outlaw": ("attacks_rule", "rank_rule", "stun_rule"),
}


def _die(size: str) -> Number:
    about = "A number of sides, or dice such as 2d6, d8+1 or d10!, which explodes."
    return DamageDie(f"{size.title()} die", about, (2, 20), (2, 50), group=ATTACKS)


@cache
def number_names() -> tuple[str, ...]:
    return tuple(name for name, field in Rulebook.fields().items() if isinstance(field, Number))


def _formula(name: str) -> FormulaText:
    step = STEPS[name]
    label = f"{step.label} formula"
    return FormulaText(label, step.about, step.names, number_names, step.get_default, group=OWN)


def _tier(levels: str) -> Number:
    about = "What each of these levels is worth to the tiered and original methods."
    return Number(f"Step for {levels}", about, (0, 10), (0, 50), group=RESISTING)


def _rival(label: str, about: str, **options: str) -> Choice:
    return Choice(label, about, options, group=COMPETING)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rulebook(Record):
    """
    >>> Rulebook(points_per_die=15)
    Rulebook(points_per_die=15)
    """

    target_number: Annotated[
        int,
        Number(
            "Target number",
            "The total that an attack or a maneuver must reach.",
            (51, 151),
            (1, 300),
            stride=5,
            group=ATTACKS,
        ),
    ] = 101
    attack_bonus: Annotated[
        int,
        Number(
            "Attack bonus",
            "Added to every attack.",
            (0, 100),
            (-100, 200),
            stride=5,
            group=ATTACKS,
            get_conflict=partial(get_formula_conflict, "attack_bonus"),
        ),
    ] = 50
    points_per_die: Annotated[
        int,
        Number(
            "Points per die",
            "How far above the target number each extra damage die comes.",
            (5, 50),
            (5, 200),
            get_conflict=partial(get_formula_conflict, "points_per_die"),
            group=ATTACKS,
        ),
    ] = 20
    tiny_die: Annotated[int | str, _die("tiny")] = 6
    small_die: Annotated[int | str, _die("small")] = 8
    medium_die: Annotated[int | str, _die("medium")] = 10
    large_die: Annotated[int | str, _die("large")] = 12
    huge_die: Annotated[int | str, _die("huge")] = 20
    armor_percent: Annotated[
        int,
        Number(
            "AT counts (%)",
            "How much of the AT comes off the damage, rounded down.",
            (0, 200),
            (0, 300),
            stride=10,
            get_conflict=partial(get_formula_conflict, "armor_percent"),
            group=ATTACKS,
        ),
    ] = 100
    cap_total: Annotated[
        bool,
        Switch("Cap attacks at 150", "The published tables end at 150; the text has no cap.", group=ATTACKS),
    ] = False

    stuns: Annotated[bool, Switch("Wounds stun", "Optional in the text.", group=WOUNDS)] = True
    bleeds: Annotated[bool, Switch("Wounds bleed", "Optional in the text.", group=WOUNDS)] = True
    penalties: Annotated[bool, Switch("Wounds give penalties", "Optional in the text.", group=WOUNDS)] = True
    stun_by: Annotated[
        str,
        Choice(
            "A round of stun for",
            "The text's “full die of damage” can be read either way.",
            {"damage": "each die's worth of damage", "dice": "each die rolled"},
            get_conflict=partial(get_formula_conflict, "stun_by"),
            group=WOUNDS,
        ),
    ] = "damage"
    penalty_step: Annotated[
        int,
        Number(
            "Penalty step",
            "What each step of damage takes off.",
            (0, 20),
            (0, 100),
            group=WOUNDS,
            get_conflict=partial(get_formula_conflict, "penalty_step"),
        ),
    ] = 5
    penalty_every: Annotated[
        int,
        Number(
            "Damage per step",
            "The damage that makes one step.",
            (1, 30),
            (1, 200),
            group=WOUNDS,
            get_conflict=partial(get_formula_conflict, "penalty_every"),
        ),
    ] = 10

    method: Annotated[
        str,
        Choice(
            "Resistance method",
            "How levels set the target of a resistance roll.",
            {"simple": "Simple", "tiered": "Tiered", "original": "Original"},
            get_conflict=partial(get_formula_conflict, "method"),
            group=RESISTING,
        ),
    ] = "simple"
    resist_base: Annotated[
        int, Number("Base target", "The target between equal levels.", (0, 100), (0, 200), group=RESISTING)
    ] = 50
    resist_step_up: Annotated[
        int,
        Number(
            "Step up", "Simple method: per level that the attacker leads.", (0, 10), (0, 50), group=RESISTING
        ),
    ] = 3
    resist_step_down: Annotated[
        int,
        Number(
            "Step down",
            "Simple method: per level that the defender leads.",
            (0, 10),
            (0, 50),
            group=RESISTING,
        ),
    ] = 2
    resist_tier_1: Annotated[int, _tier("levels 1 to 5")] = 5
    resist_tier_2: Annotated[int, _tier("levels 6 to 10")] = 3
    resist_tier_3: Annotated[int, _tier("levels 11 to 15")] = 2
    resist_tier_4: Annotated[int, _tier("levels past 15")] = 1

    initiative_rule: Annotated[
        str,
        _rival(
            "Initiative",
            "Who strikes first in a fight.",
            simultaneous="All at once",
            segments="Segments: lowest first",
            zerker="Zerker: highest first",
        ),
    ] = "simultaneous"
    attacks_rule: Annotated[
        str,
        _rival(
            "Several attacks",
            "How a fighter gets more than one attack in a round.",
            one="One only",
            segments="Segments: one per ten ranks",
            zerker="Zerker: a penalty on all",
            outlaw="Outlaw: a growing penalty",
        ),
    ] = "one"
    fumble_rule: Annotated[
        str, _rival("Fumbles", "Whether a very low roll spoils the attack.", none="None", zerker="Zerker")
    ] = "none"
    rank_rule: Annotated[
        str,
        _rival(
            "Rank bonus",
            "What ranks are worth.",
            standard="Standard: diminishing",
            outlaw="Outlaw: a flat +5",
        ),
    ] = "standard"
    stun_rule: Annotated[
        str,
        _rival(
            "Stun",
            "Whether stun can be ignored.",
            rolled="As rolled",
            outlaw="Outlaw: ignore a round per level",
        ),
    ] = "rolled"
    fate_rule: Annotated[
        str,
        _rival("Fate points", "Whether a dropping blow can be re-rolled.", none="None", segments="Segments"),
    ] = "none"
    parry_rule: Annotated[
        str,
        _rival(
            "Parry against several",
            "How far a parry stretches in a fight.",
            divided="Zerker: divided among the foes",
            whole="Whole against each foe",
        ),
    ] = "divided"

    late_rank_bonus: Annotated[
        float,
        Number("Ranks past 30", "What each is worth. Unverified.", (0, 2), (0, 5), step=0.1, group=OTHER),
    ] = 0.5
    rank_cap: Annotated[
        int,
        Number(
            "Outlaw rank cap",
            "The most ranks in a skill. The GM can lift it.",
            (15, 40),
            (1, 100),
            group=OTHER,
        ),
    ] = 15
    sharp_success: Annotated[
        int,
        Number(
            "Called shot on",
            "The Sharp Shooting total that succeeds. Unverified.",
            (76, 151),
            (1, 300),
            group=OTHER,
        ),
    ] = 111
    sharp_failure: Annotated[
        int,
        Number(
            "No shot up to",
            "A Sharp Shooting total that loses the shot. Unverified.",
            (0, 100),
            (0, 300),
            group=OTHER,
        ),
    ] = 75
    sharp_on_target_number: Annotated[
        bool,
        Switch(
            "Called shot on the target number", "Treat Sharp Shooting like any other maneuver.", group=OTHER
        ),
    ] = False
    needs_a_six: Annotated[
        bool,
        Switch("T&T triggers need a 6", "Off, a match alone brings a critical or a fumble.", group=OTHER),
    ] = True
    edition: Annotated[
        str,
        Choice(
            "T&T edition",
            "Sets the dice that always fail a saving roll.",
            {"7.5": "7.5: a 3 always fails", "5.5": "5.5: a 3 or 4 always fails"},
            group=OTHER,
        ),
    ] = "7.5"

    total_formula: Annotated[str, _formula("total_formula")] = ""
    fumble_formula: Annotated[str, _formula("fumble_formula")] = ""
    dice_formula: Annotated[str, _formula("dice_formula")] = ""
    die_formula: Annotated[str, _formula("die_formula")] = ""
    damage_formula: Annotated[str, _formula("damage_formula")] = ""
    stun_formula: Annotated[str, _formula("stun_formula")] = ""
    bleed_formula: Annotated[str, _formula("bleed_formula")] = ""
    penalty_formula: Annotated[str, _formula("penalty_formula")] = ""
    resist_formula: Annotated[str, _formula("resist_formula")] = ""

    def die(self, size: str) -> Written:
        """The damage die of a weapon of this size."""
        die = written(getattr(self, f"{size}_die"))
        assert die
        return die

    def number(self, name: str) -> float:
        """What a rule stands for in a formula."""
        value = getattr(self, name)
        return self.die(name.removesuffix("_die")).sides if isinstance(value, str) else value

    def formula(self, name: str) -> str:
        """The one in force: the table's own, or the standard one. Its switch can turn either off."""
        refuse_unknown([name], STEPS, "formula")
        step = STEPS[name]
        if step.switch and not getattr(self, step.switch):
            return "0"
        return getattr(self, name) or step.standard[getattr(self, step.picked_by, None)]

    def playing(self, rule_set: str) -> Rulebook:
        """With all of one set's choices, where the sets compete.

        >>> Rulebook(points_per_die=15, fate_rule="segments").playing("zerker").changes()
        {'points_per_die': 15, 'initiative_rule': 'zerker', 'attacks_rule': 'zerker', 'fumble_rule': 'zerker'}
        """
        refuse_unknown([rule_set], PRESETS, "rule set")
        rivals = {name: getattr(STANDARD, name) for names in PRESETS.values() for name in names}
        return self.but(**rivals | dict.fromkeys(PRESETS[rule_set], rule_set))

    def changes(self, base: Rulebook | None = None) -> dict[str, object]:
        """The rules that differ from another rulebook, or from the standard one."""
        return {name: v for name, v in self.values().items() if v != getattr(base or STANDARD, name)}

    def described(self, names: Iterable[str]) -> list[str]:
        fields = self.fields()
        return [f"{fields[name].label}: {fields[name].show(getattr(self, name))}" for name in names]

    def __repr__(self) -> str:
        return f"Rulebook({', '.join(f'{name}={value!r}' for name, value in self.changes().items())})"


STANDARD = Rulebook()


def checked_rules(rules: object) -> Rulebook:
    if not isinstance(rules, Rulebook):
        raise InputError("rules", f"The rules must be a Rulebook, not {quoted(rules)}.")
    return rules
