"""`outlaw` gunplay, played with dice."""

from typing import Annotated, Any

from ..dice.sources import roll_d100, typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Throw
from ..kit.result import Answer, Figure
from ..kit.views import Steps
from ..rules import bearing, outlaw
from ..rules.base import USUAL_FUMBLE_RANGE
from ..rules.rulebook import Rulebook
from ..telling.attack import Parts
from ..telling.steps import added, roll_step
from ..terms.fields import Switch
from ..terms.inputs import Ob, Seeded, Size, Typed
from ..terms.words import counted, number, signed, yes_no
from .drawn import chain, strike_dice
from .outlaw_gunplay import GUN, ABonus, BBonus, ReloadSkill, SharpSkill, Shots, check_shots, sharp_strip
from .played import SavingRanks, play
from .shared import FoeAt, FoeDb, HouseFumbleRange

MOST_ROUNDS = 30  # of reloading, which a hopeless hand might never finish


@calculator(
    title="Roll a Quick Draw",
    figures={
        "a_total": Figure("A's total"),
        "b_total": Figure("B's total"),
        "lead": Figure("A's lead", signed),
    },
)
def quick_draw_roll(a_bonus: ABonus = 90, b_bonus: BBonus = 15, dice: Typed = "", seed: Seeded = 1) -> Answer:
    """One showdown. Type A's d100, then B's."""
    source = typed_or_seeded(dice, seed)
    rolls = {who: roll_d100(source, "both", f"for {who}") for who in "AB"}
    source.finish()
    steps, totals = [], []
    for (who, roll), bonus in zip(rolls.items(), (a_bonus, b_bonus), strict=True):
        totals.append(roll.total + bonus)
        steps += [
            roll_step(roll, "both", f"{who} rolls"),
            (added([("Roll", roll.total), ("Quick Draw", bonus)]), number(totals[-1])),
        ]
    lead = totals[0] - totals[1]
    first, clear = "A" if lead > 0 else "B", abs(lead) >= outlaw.CLEAR_LEAD
    drawn = f"{first} draws first, by {abs(lead)}" if lead else "They draw together"
    steps.append(
        (
            f"{drawn}. To shoot first takes a lead of {outlaw.CLEAR_LEAD}",
            f"{first} shoots first" if clear else "together",
        )
    )
    return Answer(
        {"a_total": totals[0], "b_total": totals[1], "lead": lead},
        f"{drawn}, and " + ("shoots before the other can." if clear else "the shots land together."),
        [Steps("Step by step", steps), Throw("The dice", [chain(who, roll) for who, roll in rolls.items()])],
    )


@calculator(
    title="Roll a volley of shots",
    figures={"damage": Figure("Damage in all"), "wounds": Figure("Shots that hurt")},
    uses=bearing.ROLLED,
)
def shots_roll(
    ob: Ob = 70,
    db: FoeDb = 20,
    at: FoeAt = 1,
    size: Size = "medium",
    gun: Annotated[str, GUN] = "any",
    shots: Shots = 2,
    split: Annotated[bool, Switch("Split the OB evenly", "In place of a growing penalty.")] = False,
    dice: Typed = "",
    seed: Seeded = 1,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    ranks: SavingRanks = 10,
    *,
    rules: Rulebook,
) -> Answer:
    """One round of fire. For each shot in turn, type its d100 and then its damage dice."""
    check_shots(gun, shots)
    source, fired = typed_or_seeded(dice, seed), []
    for penalty in outlaw.shot_penalties(shots):
        parts = [("OB", outlaw.split_ob(ob, shots))] if split else [("OB", ob), ("later shot", penalty)]
        fired.append(play(source, Parts(parts, [("DB", db)]), at, size, fumble_range, ranks, rules))
        if fired[-1].save:  # a Zerker fumble loses the rest
            break
    source.finish()
    damage, wounds = sum(shot.damage for shot in fired), sum(shot.damage > 0 for shot in fired)
    lost = f" Shot {len(fired)} is in the fumble range, so the rest are lost." if len(fired) < shots else ""

    def views() -> list[Any]:
        groups = [
            each for n, shot in enumerate(fired, 1) for each in strike_dice(shot.hit, rules, f"Shot {n}")
        ]
        return [
            *(Steps(f"Shot {n}", shot.steps()) for n, shot in enumerate(fired, 1)),
            Throw("The dice", groups),
        ]

    return Answer(
        {"damage": damage, "wounds": wounds},
        f"Of {counted(len(fired), 'shot')}, {wounds or 'none'} hurt, for {damage or 'no'} damage.{lost}",
        views,
    )


@calculator(
    title="Roll a sharp shot",
    figures={
        "total": Figure("Maneuver"),
        "called": Figure("Called shot", yes_no),
        "damage": Figure("Damage"),
    },
    uses=(*bearing.ROLLED, *bearing.SHARP_SHOOTING),
)
def sharp_shooting_roll(
    skill: SharpSkill = 60,
    ob: Ob = 70,
    db: FoeDb = 0,
    at: FoeAt = 1,
    size: Size = "large",
    dice: Typed = "",
    seed: Seeded = 1,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    ranks: SavingRanks = 10,
    *,
    rules: Rulebook,
) -> Answer:
    """One prepared shot. Type the maneuver's d100, then the attack's, then the damage dice."""
    failure, success = outlaw.sharp_thresholds(rules)
    source = typed_or_seeded(dice, seed)
    roll = roll_d100(source, "both", "for the maneuver")
    total = roll.total + skill
    kind = outlaw.sharp_shot(total, rules)
    parts = Parts([("OB", ob), ("Sharp Shooting", skill if kind == "called" else 0)], [("DB", db)])
    shot = None if kind == "no shot" else play(source, parts, at, size, fumble_range, ranks, rules)
    source.finish()
    steps = [
        roll_step(roll, "both"),
        (added([("Roll", roll.total), ("Sharp Shooting", skill)]), number(total)),
        (f"{success} or more is a called shot, and {failure} or less is none", kind),
    ]
    return Answer(
        {"total": total, "called": kind == "called", "damage": shot.damage if shot else 0},
        shot.told(f"The {kind} shot") if shot else "The moment passes, and there is no shot.",
        [
            Steps("The maneuver", steps),
            *([Steps("The shot", shot.steps())] if shot else []),
            sharp_strip(skill, rules, roll),
            Throw(
                "The dice", [chain("Maneuver", roll), *(strike_dice(shot.hit, rules, "Shot") if shot else [])]
            ),
        ],
    )


@calculator(title="Roll a reload", figures={"rounds": Figure("Rounds"), "loaded": Figure("Loaded (%)")})
def reloading_roll(bonus: ReloadSkill = 30, dice: Typed = "", seed: Seeded = 1) -> Answer:
    """One reload. Type a d100 for each round, until the gun is full."""
    source, loaded = typed_or_seeded(dice, seed), 0
    steps, groups = list[tuple[str, str]](), list[Any]()
    while loaded < 100 and len(groups) < MOST_ROUNDS:
        name = f"Round {len(groups) + 1}"
        roll = roll_d100(source, "both", f"for {name.lower()}, with the gun {loaded}% loaded")
        gained = int(outlaw.reload_percent(roll.total + bonus))
        loaded = min(loaded + gained, 100)
        total = f"{added([('roll', roll.total), ('skill', bonus)])} = {number(roll.total + bonus)}"
        steps.append((f"{name}: {total}, which adds {gained}%", f"{loaded}%"))
        groups.append(chain(name, roll))
    source.finish()
    state = "full" if loaded == 100 else f"still only {loaded}% loaded"
    return Answer(
        {"rounds": len(groups), "loaded": loaded},
        f"After {counted(len(groups), 'round')}, the gun is {state}.",
        [Steps("Round by round (an approximation)", steps), Throw("The dice", groups)],
    )
