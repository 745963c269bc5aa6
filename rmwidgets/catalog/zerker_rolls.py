"""`zerker`'s fumble save and mounted combat, played with dice."""

from typing import Annotated

from ..dice.sources import roll_d100, typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Throw
from ..kit.result import Answer, Figure
from ..kit.views import Steps
from ..rules import bearing, zerker
from ..rules.base import DIFFICULTY, USUAL_FUMBLE_RANGE
from ..rules.rulebook import Rulebook
from ..rules.simplified import maneuver_needs
from ..telling.attack import Parts
from ..telling.steps import save_steps
from ..terms.inputs import Ob, Ranks, Seeded, Size, Typed, term
from ..terms.words import counted, spoken, yes_no
from .drawn import chain, d100_strip, strike_dice, target_strip
from .played import Maneuver, SavingRanks, play, roll_fumble_save
from .shared import Difficulty, FoeAt, FoeDb, HouseFumbleRange
from .zerker_defense import Lance, Riding


@calculator(
    title="Roll a fumble save",
    figures={
        "total": Figure("Roll"),
        "saves_on": Figure("Saves on or under"),
        "saved": Figure("Saved", yes_no),
    },
    uses=bearing.RANKS,
)
def fumble_save_roll(ranks: Ranks = 6, dice: Typed = "", seed: Seeded = 1, *, rules: Rulebook) -> Answer:
    """The attack was in the fumble range. Here a low roll is good."""
    source = typed_or_seeded(dice, seed)
    roll, needs = roll_fumble_save(source, ranks, rules)
    source.finish()
    saved = roll.total <= needs
    strip = d100_strip(
        "What the d100 brings", lambda face: ("saved", 1) if face <= needs else ("fumble", 0), "both", roll
    )
    return Answer(
        {"total": roll.total, "saves_on": needs, "saved": saved},
        f"It is {'only a miss' if saved else 'a fumble'}. Either way, the round's other attacks are lost.",
        [Steps("Step by step", save_steps(roll, needs)), strip],
    )


@calculator(
    title="Roll a mounted attack",
    figures={"total": Figure("Riding"), "success": Figure("Succeeds", yes_no), "damage": Figure("Damage")},
    uses=(*bearing.MANEUVERS, *bearing.ROLLED),
)
def mounted_roll(
    riding: Riding = 70,
    difficulty: Difficulty = "light",
    ob: Ob = 80,
    lance: Lance = True,
    db: FoeDb = 30,
    at: FoeAt = 8,
    size: Size = "huge",
    stun: Annotated[
        int,
        term("Stun", (0, 12), (0, 100)).but(
            label="Rider's stun", help="A stunned rider only tries to stay on."
        ),
    ] = 0,
    dice: Typed = "",
    seed: Seeded = 1,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    ranks: SavingRanks = 10,
    *,
    rules: Rulebook,
) -> Answer:
    """One pass on horseback. Type the Riding d100, then the attack's, then the damage dice."""
    difficulty = zerker.saddle_difficulty(stun) if stun else difficulty
    source, needs = typed_or_seeded(dice, seed), maneuver_needs(riding, difficulty, rules)
    roll = roll_d100(source, "both", "for Riding")
    tried = Maneuver(roll, needs, rules.target_number)
    parts = Parts([("OB", ob), ("lance", zerker.CHARGING_LANCE if lance else 0)], [("DB", db)])
    blow = play(source, parts, at, size, fumble_range, ranks, rules) if tried.succeeds and not stun else None
    source.finish()
    wins, loses = ("stays on", "falls") if stun else ("attacks", "cannot attack")
    verdict = wins if tried.succeeds else loses
    steps = tried.steps([("Riding", riding), ("difficulty", DIFFICULTY[difficulty])], verdict)
    if stun:
        steps.insert(0, (f"Staying on with {counted(stun, 'round')} of stun", spoken(difficulty).lower()))
    return Answer(
        {"total": tried.total, "success": tried.succeeds, "damage": blow.damage if blow else 0},
        blow.told("The rider") if blow else f"The rider {verdict}.",
        [
            Steps("Riding", steps),
            *([Steps("The attack", blow.steps())] if blow else []),
            target_strip(needs, wins, loses, roll),
            Throw(
                "The dice", [chain("Riding", roll), *(strike_dice(blow.hit, rules, "Attack") if blow else [])]
            ),
        ],
    )
