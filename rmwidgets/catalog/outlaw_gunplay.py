"""Calculators for `outlaw`: shooting, drawing and reloading."""

from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import attack_figures, round_damage
from ..analysis.wearing_down import wearing_down
from ..dice.exact import d100, lead
from ..dice.sources import Roll
from ..kit.calculator import calculator
from ..kit.pictures import Strip
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Distribution, Table, bars
from ..rules import bearing, outlaw
from ..rules.attack import Attack
from ..rules.base import USUAL_FUMBLE_RANGE, check_split
from ..rules.rivals import fumble_on
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.fields import Choice, Number, Numbers, Switch
from ..terms.inputs import BONUS, OB, Ob, Size
from ..terms.words import counted, listed, number, percent, signed, spoken
from .drawn import d100_strip
from .outlaw_character import QUALITY
from .shared import MEAN_DAMAGE, FoeAt, FoeDb, HouseFumbleRange, waiting

GUNS = {
    "any": "Any gun",
    **{gun: f"{spoken(gun)} ({shots} shots)" for gun, shots in outlaw.GUN_SHOTS.items()},
}
GUN = Choice(
    "Gun",
    "Sets how many shots a round allows.",
    GUNS,
    lambda gun: {"shots": outlaw.GUN_SHOTS[gun]} if gun != "any" else {},
)
Shots = Annotated[int, Number("Shots", "Fired with one hand in one round.", (1, 6), (1, 20))]
SharpSkill = Annotated[int, BONUS.but(label="Sharp Shooting", help="The bonus in that skill.")]
ABonus = Annotated[int, BONUS.but(label="A's Quick Draw")]
BBonus = Annotated[int, BONUS.but(label="B's Quick Draw")]
ReloadSkill = Annotated[int, BONUS.but(label="Reload skill")]


def check_shots(gun: str, shots: int) -> None:
    if shots > outlaw.GUN_SHOTS.get(gun, shots):
        raise InputError(
            "shots", f"A {spoken(gun)} fires {outlaw.GUN_SHOTS[gun]} shots a round, not {shots}."
        )


def sharp_strip(skill: int, rules: Rulebook, roll: Roll | None = None) -> Strip:
    def outcome(face: int) -> tuple[str, int]:
        kind = outlaw.sharp_shot(face + skill, rules)
        return kind, ("no shot", "normal", "called").index(kind)

    return d100_strip("What the maneuver brings", outcome, "both", roll)


@calculator(
    title="Shots in a round",
    figures={
        "mean_damage": Figure("Firing on: average damage"),
        "split_damage": Figure("With a split OB"),
        "last_ob": Figure("Last shot's OB", signed, minor=True),
    },
    uses=bearing.DAMAGE,
)
def outlaw_shots(
    ob: Ob = 70,
    db: FoeDb = 20,
    at: FoeAt = 1,
    size: Size = "medium",
    gun: Annotated[str, GUN] = "any",
    shots: Shots = 2,
    quality: Annotated[int, QUALITY.but(folded=True)] = 0,
    split: Annotated[
        Any,
        Numbers(
            "Your own split",
            "The OB for each shot, in place of an even split.",
            example="such as 50 20",
            folded=True,
        ),
    ] = (),
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    *,
    rules: Rulebook,
) -> Answer:
    """Firing on at a growing penalty, against declaring a split of the OB."""
    check_shots(gun, shots)
    ob += quality
    check_split("split", split, ob, "OB")
    if split and len(split) != shots:
        raise InputError("split", f"Give {counted(shots, 'number')}, one for each shot, not {len(split)}.")
    ways = {
        "Firing on": [ob + penalty for penalty in outlaw.shot_penalties(shots)],
        "Split": list(split) or [outlaw.split_ob(ob, shots)] * shots,
    }
    shot = Attack(ob, db, at, size, fumble_on(fumble_range, rules))
    damage = {way: round_damage(obs, shot, rules) for way, obs in ways.items()}
    firing, divided = (float(each.sum()) for each in damage.values())
    verdict = (
        "Both ways do the same"
        if np.isclose(firing, divided)
        else f"{'Firing on' if firing > divided else 'The split'} does more"
    )
    return Answer(
        {"mean_damage": firing, "split_damage": divided, "last_ob": ways["Firing on"][-1]},
        lambda: (
            f"Firing on gives OB {listed(map(number, ways['Firing on']))}. "
            f"A split gives {listed(map(number, ways['Split']))}. {verdict}."
        ),
        lambda: [Curve("Shot by shot", "Shot", "Average damage", range(1, shots + 1), damage, bars=True)],
    )


@calculator(
    title="A gun in each hand",
    figures={
        "mean_damage": Figure("Both hands"),
        "main_damage": Figure("Main hand"),
        "off_damage": Figure("Off hand"),
    },
    uses=bearing.DAMAGE,
)
def off_hand(
    ob: Annotated[int, OB.but(label="Main-hand OB")] = 70,
    off_ob: Annotated[int, OB.but(label="Off-hand OB", help="The off hand is a skill of its own.")] = 40,
    db: FoeDb = 20,
    at: FoeAt = 1,
    size: Size = "medium",
    out_of_sight: Annotated[
        int,
        Number(
            "GM's penalty",
            "For the off hand, when the two targets are not both in sight.",
            (-50, 0),
            (-200, 0),
            stride=5,
        ),
    ] = 0,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    *,
    rules: Rulebook,
) -> Answer:
    """Each hand attacks at its own full OB."""
    main, off = round_damage(
        [ob, off_ob + out_of_sight], Attack(ob, db, at, size, fumble_on(fumble_range, rules)), rules
    )
    return Answer(
        {"mean_damage": main + off, "main_damage": main, "off_damage": off},
        lambda: (
            f"The off hand shoots at OB {number(off_ob + out_of_sight)}, "
            f"and adds {number(off)} damage to an average round."
        ),
        lambda: [bars("Hand by hand", "Hand", "Average damage", {"Main": main, "Off": off})],
    )


@calculator(
    title="Sharp Shooting",
    figures={
        "called_chance": chance_figure("Called shot"),
        "normal_chance": chance_figure("Normal shot"),
        "no_shot_chance": chance_figure("No shot"),
        "mean_damage": Figure(MEAN_DAMAGE.label, minor=True),
        "plain_damage": Figure("Just shooting", minor=True),
    },
    shows_rules=["sharp_on_target_number"],
    uses=(*bearing.DAMAGE, *bearing.SHARP_SHOOTING),
)
def sharp_shooting(
    skill: SharpSkill = 60,
    ob: Ob = 70,
    db: FoeDb = 0,
    at: FoeAt = 1,
    size: Size = "large",
    prepared: Annotated[int, Number("Rounds of preparation", usual=(0, 6), legal=(0, 100), folded=True)] = 2,
    unaware: Annotated[bool, Switch("The target is unaware", folded=True)] = True,
    still: Annotated[bool, Switch("The target is nearly still", folded=True)] = True,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    *,
    rules: Rulebook,
) -> Answer:
    """A maneuver first, which may add its bonus to the shot, or lose the shot."""
    outlaw.check_sharp_shot(prepared, unaware, still)
    failure, success = outlaw.sharp_thresholds(rules)
    roll = d100("both")
    called, lost = float(roll.at_least(success - skill)), float(roll.at_most(failure - skill))
    normal = float(roll.chances[(roll.values + skill > failure) & (roll.values + skill < success)].sum())
    shots = Attack(np.array([ob + skill, ob]), db, at, size, fumble_on(fumble_range, rules))
    aimed, plain = attack_figures(shots, rules)["mean_damage"]
    mean = called * aimed + normal * plain
    return Answer(
        {
            "called_chance": called,
            "normal_chance": normal,
            "no_shot_chance": lost,
            "mean_damage": mean,
            "plain_damage": plain,
        },
        lambda: (
            f"Trying it averages {number(mean)} damage, against {number(plain)} for just shooting. "
            f"A called shot adds {signed(skill)}."
        ),
        lambda: [
            bars(
                "How the maneuver ends",
                "Outcome",
                "Chance",
                {"No shot": lost, "Normal": normal, "Called": called},
                percent,
            ),
            sharp_strip(skill, rules),
        ],
    )


@calculator(
    title="Quick Draw",
    figures={
        "a_first": chance_figure("A shoots first"),
        "b_first": chance_figure("B shoots first"),
        "together": chance_figure("Together"),
        "a_draws": chance_figure("A draws first", minor=True),
        "b_draws": chance_figure("B draws first", minor=True),
    },
    arrays=["a_bonus", "b_bonus"],
)
def quick_draw(
    a_bonus: ABonus = 90,
    b_bonus: BBonus = 15,
) -> Answer:
    """Drawing first is easy. Getting the shot in before the other's is not."""
    edge, odds = a_bonus - b_bonus, lead("both")
    a_first, b_first = odds.at_least(outlaw.CLEAR_LEAD - edge), odds.at_least(outlaw.CLEAR_LEAD + edge)
    together = odds.at_least(abs(edge) - outlaw.CLEAR_LEAD + 1) - np.minimum(a_first, b_first)
    return Answer(
        {
            "a_first": a_first,
            "b_first": b_first,
            "together": together,
            "a_draws": odds.at_least(1 - edge),
            "b_draws": odds.at_least(1 + edge),
        },
        lambda: (
            f"A's shot lands before B can fire {percent(a_first)} of the time. "
            f"Both fire together {percent(together)} of the time."
        ),
        lambda: [Distribution.of("A's total less B's", "A's lead", odds + edge, outlaw.CLEAR_LEAD)],
    )


@calculator(
    title="Reloading",
    figures={
        "mean_rounds": Figure("Rounds, on average"),
        "one_round_chance": chance_figure("Done in one round"),
    },
)
def reloading(bonus: ReloadSkill = 30) -> Answer:
    """How many rounds a reload takes. This approximates a table that the kit does not ship."""
    each = (d100("both") + bonus).map(outlaw.reload_percent)
    wait = wearing_down(each, 100)
    rows = [(f"{outlaw.RELOAD_OFFSET + share} or more", f"{share}%") for share in range(10, 101, 10)]
    return Answer(
        {"mean_rounds": wait.mean, "one_round_chance": each.at_least(100)},
        lambda: f"Half the time the gun is ready within {counted(wait.tries_for(0.5), 'round')}.",
        lambda: [
            *waiting("How long it takes", "Rounds", wait),
            Table("What a round adds (an approximation)", ["Roll + skill", "Reloaded"], rows),
        ],
    )
