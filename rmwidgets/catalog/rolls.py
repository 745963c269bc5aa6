"""The open-ended roll, maneuvers, and where a bonus comes from."""

from typing import Annotated

import numpy as np

from ..dice.exact import d100
from ..dice.sources import roll_d100, typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Throw
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Distribution, Steps
from ..rules import base, bearing
from ..rules.rulebook import Rulebook
from ..rules.simplified import maneuver_needs
from ..telling.steps import added
from ..terms.fields import Choice, Number, Switch
from ..terms.inputs import BONUS, Bonus, Parry, Ranks, Seeded, Typed
from ..terms.words import counted, number, percent, signed, yes_no
from .drawn import chain, d100_strip, target_strip
from .played import Maneuver
from .shared import SUCCESS, Difficulty, Modifier, one_in

MODES = {"both": "Open-ended both ways", "high": "Open-ended upward only", "plain": "A plain d100"}
Mode = Annotated[
    str, Choice("Kind of roll", "Attacks open upward only. Most other rolls open both ways.", MODES)
]
Stunned = Annotated[
    bool, Switch("Stunned", f"A stunned character maneuvers at {signed(base.STUNNED_MANEUVER)}.", folded=True)
]


def _landing(mode: str, needs: int) -> Distribution:
    odds = Distribution.of("Where the roll lands", "Roll", d100(mode), needs)
    return odds.rolling(lambda dice, count: roll_d100(dice, mode, "", count).totals)


@calculator(title="The open-ended roll", figures={"chance": chance_figure("Chance")}, arrays=["target"])
def open_ended(
    target: Annotated[
        int, Number("Target", "The roll to reach or beat.", (-50, 250), (-1000, 1000), stride=5)
    ] = 101,
    mode: Mode = "both",
) -> Answer:
    """The chance that a d100 reaches a target."""
    chance = d100(mode).at_least(target)
    return Answer(
        {"chance": chance},
        lambda: f"The roll is {number(target)} or more {percent(chance)} of the time.{one_in(chance)}",
        lambda: [_landing(mode, target), target_strip(target, "reaches it", "falls short", mode=mode)],
        odds=lambda: d100(mode),
    )


@calculator(title="Roll a d100", figures={"total": Figure("Total"), "rolls": Figure("Dice thrown")})
def open_ended_roll(mode: Mode = "both", dice: Typed = "", seed: Seeded = 1) -> Answer:
    """One open-ended roll, from your dice or the kit's."""
    source = typed_or_seeded(dice, seed)
    roll = roll_d100(source, mode, "for the roll")
    source.finish()
    first, *more = roll.faces
    sign = -1 if roll.total < first else 1
    steps = [(f"Roll {first:02}", number(first))]
    for face, total in zip(more, (first + sign * np.cumsum(more)).tolist(), strict=True):
        steps.append((f"Roll again, and {'add' if sign > 0 else 'subtract'} {face:02}", number(total)))
    return Answer(
        {"total": roll.total, "rolls": len(roll.faces)},
        f"The roll {'opens, and comes to' if more else 'stands at'} {number(roll.total)}.",
        [
            Steps("Step by step", steps),
            d100_strip("What the first d100 does", lambda _: ("stands", 0), mode, roll),
            Throw("The dice", [chain("Roll", roll)]),
        ],
    )


@calculator(
    title="Maneuver odds",
    figures={"chance": SUCCESS, "needs": Figure("Roll needed")},
    arrays=["bonus", "modifier"],
    uses=bearing.MANEUVERS,
)
def maneuver(
    bonus: Bonus = 45,
    difficulty: Difficulty = "medium",
    modifier: Modifier = 0,
    stunned: Stunned = False,
    *,
    rules: Rulebook,
) -> Answer:
    """The chance to pull off a risky action."""
    needs = maneuver_needs(bonus + modifier, difficulty, rules, stunned)
    chance = d100("both").at_least(needs)
    return Answer(
        {"chance": chance, "needs": needs},
        lambda: (
            f"You need to roll {number(needs)} or more, "
            f"and do so {percent(chance)} of the time.{one_in(chance)}"
        ),
        lambda: [_landing("both", needs), target_strip(needs, "succeeds", "fails")],
    )


@calculator(
    title="Roll a maneuver",
    figures={"total": Figure("Total"), "success": Figure("Succeeds", yes_no)},
    uses=bearing.MANEUVERS,
)
def maneuver_roll(
    bonus: Bonus = 45,
    difficulty: Difficulty = "medium",
    dice: Typed = "",
    seed: Seeded = 1,
    modifier: Modifier = 0,
    stunned: Stunned = False,
    *,
    rules: Rulebook,
) -> Answer:
    """One maneuver, step by step."""
    source = typed_or_seeded(dice, seed)
    roll = roll_d100(source, "both", "for the maneuver")
    source.finish()
    needs = maneuver_needs(bonus + modifier, difficulty, rules, stunned)
    tried = Maneuver(roll, needs, rules.target_number)
    verdict = "succeeds" if tried.succeeds else "fails"
    parts = [
        ("bonus", bonus),
        ("difficulty", base.DIFFICULTY[difficulty]),
        ("modifier", modifier),
        ("stun", base.STUNNED_MANEUVER * stunned),
    ]
    return Answer(
        {"total": tried.total, "success": tried.succeeds},
        f"A total of {number(tried.total)} against {rules.target_number}: the maneuver {verdict}.",
        [
            Steps("Step by step", tried.steps(parts, verdict)),
            target_strip(needs, "succeeds", "fails", roll),
            Throw("The dice", [chain("Roll", roll)]),
        ],
    )


def _part(label: str, about: str, usual: tuple[int, int] = (0, 35), folded: bool = False) -> Number:
    return BONUS.but(label=label, help=about, usual=usual, folded=folded)


@calculator(
    title="Build an OB and a DB",
    figures={
        "ob": Figure("OB", signed),
        "db": Figure("DB", signed),
        "rank_bonus": Figure("From ranks", signed),
    },
    uses=bearing.RANKS,
)
def ob_and_db(
    ranks: Ranks = 12,
    stat: Annotated[
        int, _part("Stat bonus", "From the stats that the weapon uses, such as Strength.", (-25, 35))
    ] = 10,
    weapon_bonus: Annotated[int, _part("Weapon bonus", "From a fine or magical weapon.")] = 5,
    quickness: Annotated[
        int, _part("Quickness bonus", "The stat bonus that helps you dodge.", (-25, 35))
    ] = 10,
    shield: Annotated[int, _part("Shield", "What your shield adds to DB.")] = 20,
    parry: Parry = 0,
    other_ob: Annotated[int, _part("Other OB", "Level bonuses, spells and so on.", folded=True)] = 0,
    other_db: Annotated[int, _part("Other DB", "Magic armor, rings, cover and so on.", folded=True)] = 0,
    *,
    rules: Rulebook,
) -> Answer:
    """Where the two numbers of a fighter come from: ranks, stats and gear."""
    base.check_ranks(ranks, rules)
    skill = int(base.rank_bonus(ranks, rules))
    offense = [("Ranks", skill), ("stat", stat), ("weapon", weapon_bonus), ("other", other_ob)]
    base.check_parry(parry, sum(value for _, value in offense))
    offense.append(("parry", -parry))
    defense = [("Quickness", quickness), ("shield", shield), ("other", other_db), ("parry", parry)]
    ob, db = (sum(value for _, value in parts) for parts in (offense, defense))
    span = np.arange((rules.rank_cap if rules.rank_rule == "outlaw" else max(40, ranks)) + 1)
    steps = [
        (counted(ranks, "rank"), signed(skill)),
        (added(offense), f"OB {number(ob)}"),
        (added(defense), f"DB {number(db)}"),
    ]
    return Answer(
        {"ob": ob, "db": db, "rank_bonus": skill},
        f"This fighter attacks with OB {number(ob)} and defends with DB {number(db)}.",
        lambda: [
            Steps("Adding it up", steps),
            Curve(
                "What ranks are worth",
                "Ranks",
                "Bonus",
                span.tolist(),
                {"Bonus": base.rank_bonus(span, rules)},
                signed,
                ranks,
            ),
        ],
    )
