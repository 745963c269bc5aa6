"""The simplified attack: its odds, one roll of it, and what its wounds do."""

import math
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import attack_figures, damage_odds
from ..dice.sources import Dice, typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Drain, Moment, Shares
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Distribution, Steps, View
from ..rules import base, bearing
from ..rules.attack import strike
from ..rules.fighter import MISSILE
from ..rules.rulebook import Rulebook
from ..telling.attack import Parts
from ..terms import inputs
from ..terms.fields import Number, Switch
from ..terms.inputs import At, Db, Hits, Ob, Seeded, Size, Typed, term
from ..terms.numbers import IntArray
from ..terms.words import PRACTICALLY_NEVER, counted, number, percent, signed
from .drawn import attack_strip, strike_pictures
from .played import SavingRanks, play, swing
from .shared import EFFECTS, MEAN_DAMAGE, FoldedWeapon, HouseFumbleRange, Modifier, create_parry_field

OwnParry = Annotated[
    int,
    create_parry_field().but(
        label="Attacker's parry", help="OB that the attacker holds back to parry with.", folded=True
    ),
]
FoeParry = Annotated[
    int,
    inputs.PARRY.but(label="Target's parry", help="OB that the target has moved to their DB.", folded=True),
]
FoeStunned = Annotated[
    bool,
    Switch("Target is stunned", f"Attacks on a stunned target get +{base.AGAINST_STUNNED}.", folded=True),
]
Missile = Annotated[bool, MISSILE.but(folded=True)]
NO_PARRY = " It is a missile, so no parry counts."


def _parts(
    ob: Any, db: Any, parry: Any, target_parry: Any, modifier: Any, stunned: bool, missile: bool
) -> Parts:
    if missile:
        parry, target_parry = 0 * parry, 0 * target_parry
    base.check_parry(parry, ob)
    opening = base.AGAINST_STUNNED if stunned else 0
    return Parts(
        [("OB", ob), ("own parry", -parry), ("modifier", modifier), ("stunned target", opening)],
        [("DB", db), ("their parry", target_parry)],
    )


@calculator(
    title="Attack odds",
    figures={
        "hit_chance": chance_figure("Chance to hit"),
        "hurt_chance": chance_figure("Chance to hurt"),
        "mean_damage": MEAN_DAMAGE,
        "mean_stun": Figure("Average stun", minor=True),
        "mean_bleed": Figure("Average bleeding", minor=True),
        "mean_penalty": Figure("Average penalty", minor=True),
    },
    arrays=["ob", "db", "at", "parry", "target_parry", "modifier"],
    uses=bearing.ATTACKS,
)
def attack(
    ob: Ob = 75,
    db: Db = 30,
    at: At = 8,
    size: Size = "medium",
    weapon: FoldedWeapon = "any",
    parry: OwnParry = 0,
    target_parry: FoeParry = 0,
    modifier: Modifier = 0,
    target_stunned: FoeStunned = False,
    fumble_range: HouseFumbleRange = base.USUAL_FUMBLE_RANGE,
    missile: Missile = False,
    *,
    rules: Rulebook,
) -> Answer:
    """How often one swing hits, how often it gets through the armor, and how much it does."""
    blow = swing(
        _parts(ob, db, parry, target_parry, modifier, target_stunned, missile), at, size, fumble_range, rules
    )
    figures = attack_figures(blow, rules)

    def says() -> str:
        hurts = figures["hurt_chance"]
        start = f"The attack hits {percent(figures['hit_chance'])} of the time"
        if hurts < PRACTICALLY_NEVER:
            return f"{start}, and {'practically never' if hurts else 'never'} gets through AT {at}."
        return f"{start}. It gets through AT {at} on {percent(hurts)} of swings."

    def roll(dice: Dice, count: int) -> IntArray:
        return strike(dice, replace(blow, ob=np.full(count, blow.ob)), rules).wound.damage

    def views() -> list[View]:
        hits, hurts = figures["hit_chance"], figures["hurt_chance"]
        stopped = hits - hurts if hits - hurts > 1e-12 else 0
        damage = Distribution.of("Damage from one swing", "Damage", damage_odds(blow, rules), 1)
        return [
            damage.rolling(roll, from_mark=True),
            attack_strip(blow, rules),
            Shares("How a swing ends", {"Miss": 1 - hits, "Stopped by armor": stopped, "Hurt": hurts}),
        ]

    return Answer(figures, lambda: says() + NO_PARRY * missile, views, odds=lambda: damage_odds(blow, rules))


@calculator(
    title="Roll an attack",
    figures={
        "total": Figure("Total"),
        "damage_dice": Figure("Damage dice"),
        "damage": Figure("Damage"),
        "stun": Figure("Rounds of stun", minor=True),
        "bleed": Figure("Bleeding", minor=True),
        "penalty": Figure("Penalty", minor=True),
    },
    uses=bearing.ROLLED,
)
def attack_roll(
    ob: Ob = 75,
    db: Db = 30,
    at: At = 8,
    size: Size = "medium",
    dice: Typed = "",
    seed: Seeded = 1,
    weapon: FoldedWeapon = "any",
    parry: OwnParry = 0,
    target_parry: FoeParry = 0,
    modifier: Modifier = 0,
    target_stunned: FoeStunned = False,
    fumble_range: HouseFumbleRange = base.USUAL_FUMBLE_RANGE,
    ranks: SavingRanks = 10,
    missile: Missile = False,
    effects: Annotated[bool, EFFECTS.but(folded=True)] = True,
    *,
    rules: Rulebook,
) -> Answer:
    """One attack, step by step. Type the d100 first, then the damage dice."""
    parts = _parts(ob, db, parry, target_parry, modifier, target_stunned, missile)
    rules = rules if effects else rules.but(stuns=False, bleeds=False, penalties=False)
    source = typed_or_seeded(dice, seed)
    blow = play(source, parts, at, size, fumble_range, ranks, rules)
    source.finish()
    wound = blow.hit.wound
    return Answer(
        {"total": wound.total[0], "damage_dice": wound.dice[0]}
        | {n: getattr(wound, n)[0] for n in ("damage", "stun", "bleed", "penalty")},
        lambda: blow.told("The attack") + NO_PARRY * missile,
        lambda: [Steps("Step by step", blow.steps()), *strike_pictures(blow.attack, blow.hit, rules)],
    )


@calculator(
    title="Fighting on, wounded",
    figures={
        "rounds_to_drop": Figure("Rounds to bleed out"),
        "ob_left": Figure("OB after the penalty", signed),
        "most_parry": Figure("Most parry now"),
        "maneuver_change": Figure("On maneuvers now", signed, minor=True),
    },
    uses=("stuns", "bleeds", "penalties"),
)
def wounds(
    hits: Hits = 70,
    taken: Annotated[int, Number("Damage taken", "All the damage so far.", (0, 200), (0, 5000))] = 29,
    stun: Annotated[int, term("Stun", (0, 10), (0, 100))] = 2,
    bleed: Annotated[int, term("Bleeding", (0, 20), (0, 500))] = 6,
    penalty: Annotated[int, term("Penalty", (-60, 0), (-500, 0), 5)] = -10,
    ob: Ob = 75,
    *,
    rules: Rulebook,
) -> Answer:
    """What stun, bleeding and a penalty mean for the fighter who has them."""
    stun, bleed, penalty = stun * rules.stuns, bleed * rules.bleeds, penalty * rules.penalties
    left, weakened = hits - taken, ob + penalty
    rounds = base.rounds_to_bleed_out(left, bleed)
    acts = f"loses the next {counted(stun, 'action')}" if stun else f"attacks at OB {number(weakened)}"
    bleeds = f"bleeds out in {counted(rounds, 'round')}" if bleed else "is not bleeding"
    return Answer(
        {
            "rounds_to_drop": rounds,
            "ob_left": weakened,
            "most_parry": base.half_parry(weakened) if stun else base.most_parry(weakened),
            "maneuver_change": penalty + base.STUNNED_MANEUVER * bool(stun),
        },
        f"With {counted(left, 'hit')} left, the fighter {acts}, and {bleeds}."
        if left > 0
        else "The fighter has dropped.",
        lambda: [Drain("If nobody binds the wound", hits, _draining(left, bleed, stun, rounds))],
    )


def _draining(left: int, bleed: int, stun: int, rounds: float) -> list[Moment]:
    """A long wait is shown in strides."""
    last = max(stun + 1, 6) if math.isinf(rounds) else int(rounds)
    shown = sorted({*range(0, last, math.ceil(max(last, 1) / 20)), last})
    lefts = [max(left - bleed * n, 0) for n in shown]
    return [
        Moment(n, now, before - now, 0 < n <= stun)
        for n, now, before in zip(shown, lefts, [lefts[0], *lefts], strict=False)
    ]
