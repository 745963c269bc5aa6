"""Calculators for `tnt`."""

from typing import Annotated, Any

import numpy as np

from ..analysis.tnt_odds import MOST_DICE, pool_chance, save_odds, trigger_chances
from ..dice.sources import typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Throw
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Distribution, Steps
from ..rules import tnt
from ..rules.rulebook import Rulebook
from ..telling.tnt import fate, hurt_steps, roll_steps, save_steps
from ..terms.fields import Number, Values
from ..terms.inputs import DICE, Seeded, term
from ..terms.words import counted, number, percent, yes_no
from .drawn import six_sided
from .shared import SUCCESS

POOL = Number("Dice", "How many six-sided dice the side rolls.", (1, 30), (1, MOST_DICE))
ATTRIBUTE = Number("Attribute", "CON against a critical, or LK against a fumble.", (1, 50), (0, 1000))
ARMOR = Number("Armor", "Comes off the margin of a lost round, but never off spite.", (0, 20), (0, 500))
ADDS, CON, LUCK = (
    term("Adds", (0, 50), (-100, 2000)),
    term("CON", (1, 50), (1, 2000)),
    term("LK", (1, 50), (0, 1000)),
)
YOU, FOE = "Hero", "Foe"
UNRATED_CON = 16
FOES_CON = CON.but(
    help=f"Leave it at 0 for the monster's rating, or {UNRATED_CON} if it has none.",
    usual=(0, 50),
    legal=(0, 2000),
    group=FOE,
    folded=True,
)
SaveLevel = Annotated[int, Number("Level", "The level of the critical, fumble or danger.", (1, 6), (1, 500))]


def _get_rating_conflict(values: Values) -> str:
    return "The monster rating (b_rating) sets it. Set the rating to 0." if values["b_rating"] else ""


@calculator(
    title="Odds of a critical or fumble",
    figures={
        "crit_chance": chance_figure("Critical"),
        "fumble_chance": chance_figure("Fumble"),
        "level_6_chance": chance_figure("Level 6, of either"),
        "trigger_chance": chance_figure("Critical or fumble", minor=True),
    },
    shows_rules=["needs_a_six"],
    uses=("needs_a_six",),
)
def tnt_odds(dice: Annotated[int, POOL] = 4, *, rules: Rulebook) -> Answer:
    """What a pool of d6s triggers, before any saving roll."""
    most = max(dice, 30)
    table = trigger_chances(most, rules.needs_a_six)

    def either(pool: int) -> float:
        return pool_chance(table[:, :, pool], pool, rules.needs_a_six)

    def top(pool: int) -> float:
        # With 31 dice some face must show six times, and with no 6 needed that is certain.
        return pool_chance(table[:, tnt.TOP_LEVEL, pool], pool, rules.needs_a_six or pool <= 30)

    def views() -> list[Any]:
        levels, pools = range(2, min(dice, tnt.TOP_LEVEL) + 1), range(1, most + 1)
        possible = np.where(table[:, levels, dice] > 0, table[:, levels, dice], np.nan)
        by_level = {"Critical": possible[0], "Fumble": possible[1]}
        by_pool = {
            "Critical or fumble": [either(pool) for pool in pools],
            "Level 6": [top(pool) for pool in pools],
        }
        return [
            Curve("By size of pool", "Dice", "Chance", pools, by_pool, percent, dice),
            Curve(
                f"By level, with {counted(dice, 'die', 'dice')}",
                "Level",
                "Chance",
                levels,
                by_level,
                percent,
                bars=True,
            ),
        ][: 2 if levels else 1]

    critical, fumble = table[:, :, dice].sum(axis=1)
    return Answer(
        {
            "crit_chance": critical,
            "fumble_chance": fumble,
            "level_6_chance": top(dice),
            "trigger_chance": either(dice),
        },
        lambda: (
            f"With {counted(dice, 'die', 'dice')}, "
            f"{percent(either(dice))} of rolls bring a critical or a fumble."
        ),
        views,
    )


@calculator(
    title="Saving roll",
    figures={"chance": SUCCESS, "needs": Figure("Dice must total")},
    shows_rules=["edition"],
    uses=("edition",),
)
def saving_roll(
    attribute: Annotated[int, ATTRIBUTE] = 12,
    level: SaveLevel = 1,
    *,
    rules: Rulebook,
) -> Answer:
    """The chance to make a Tunnels & Trolls saving roll."""
    needs = tnt.save_needs(attribute, level, rules)
    chance = save_odds().at_least(needs)
    return Answer(
        {"chance": chance, "needs": needs},
        lambda: (
            f"To reach {tnt.save_target(level)}, the dice must total {needs} or more. "
            f"They do {percent(chance)} of the time."
        ),
        lambda: [Distribution.of("What the dice total", "Dice total", save_odds(), needs)],
    )


@calculator(
    title="Make a saving roll",
    figures={"total": Figure("Total"), "target": Figure("Target"), "made": Figure("Made", yes_no)},
    uses=("edition",),
)
def save_roll(
    attribute: Annotated[int, ATTRIBUTE] = 12,
    level: SaveLevel = 1,
    dice: Annotated[
        str, DICE.but(help="Two dice, and two more after doubles.", example="such as 4 4 2 5")
    ] = "",
    seed: Seeded = 1,
    *,
    rules: Rulebook,
) -> Answer:
    """One Tunnels & Trolls saving roll, step by step."""
    source = typed_or_seeded(dice, seed)
    save = tnt.roll_save(source, attribute, level, rules)
    source.finish()
    total, target = sum(save.faces) + attribute, tnt.save_target(level)
    return Answer(
        {"total": total, "target": target, "made": save.made},
        f"A total of {total} against {target}: the save {'is made' if save.made else 'fails'}.",
        [
            Steps("Step by step", save_steps(save, "attribute")),
            Throw("The dice", [six_sided(f"Dice: {sum(save.faces)}", save.faces)]),
        ],
    )


@calculator(
    title="A Tunnels & Trolls exchange",
    figures={
        "a_damage": Figure("Hero takes"),
        "b_damage": Figure("Foe takes"),
        "a_bleeding": Figure("Hero then bleeds", minor=True),
        "b_bleeding": Figure("Foe then bleeds", minor=True),
        "ally_damage": Figure("Allies take", minor=True),
    },
    uses=("needs_a_six", "edition"),
)
def tnt_exchange(
    a_dice: Annotated[int, POOL.but(group=YOU)] = 4,
    a_adds: Annotated[int, ADDS.but(group=YOU)] = 8,
    b_rating: Annotated[
        int,
        term("Monster rating", (0, 200), (0, 1999)).but(
            help="Gives the foe's dice and adds. Set 0 to type them.", group=FOE
        ),
    ] = 25,
    b_dice: Annotated[
        int,
        POOL.but(group=FOE, when=lambda values: not values["b_rating"], get_conflict=_get_rating_conflict),
    ] = 3,
    b_adds: Annotated[
        int,
        ADDS.but(group=FOE, when=lambda values: not values["b_rating"], get_conflict=_get_rating_conflict),
    ] = 13,
    dice: Annotated[
        str,
        DICE.but(
            help="The hero's dice, the foe's, then any saves. Or press Roll.",
            example="such as 6 4 4 2",
            group="The roll",
        ),
    ] = "",
    seed: Seeded = 1,
    a_armor: Annotated[int, ARMOR.but(group=YOU, folded=True)] = 3,
    a_con: Annotated[int, CON.but(group=YOU, folded=True)] = 14,
    a_luck: Annotated[int, LUCK.but(group=YOU, folded=True)] = 12,
    b_armor: Annotated[int, ARMOR.but(group=FOE, folded=True)] = 0,
    b_con: Annotated[int, FOES_CON] = 0,
    b_luck: Annotated[int, LUCK.but(group=FOE, folded=True)] = 10,
    ally_armor: Annotated[int, ARMOR.but(group="An ally hit by a fumble", folded=True)] = 0,
    *,
    rules: Rulebook,
) -> Answer:
    """One round of combat, through spite, the save, the effect and the bleeding."""
    pool, adds = tnt.monster(b_rating) if b_rating else (b_dice, b_adds)
    source = typed_or_seeded(dice, seed)
    sides = (
        tnt.Side(YOU, a_dice, a_adds, a_armor, a_con, a_luck),
        tnt.Side(FOE, pool, adds, b_armor, b_con or b_rating or UNRATED_CON, b_luck),
    )
    a, b = tnt.exchange(source, *sides, ally_armor, rules)
    source.finish()
    return Answer(
        {
            "a_damage": a.damage,
            "b_damage": b.damage,
            "a_bleeding": a.bleeding,
            "b_bleeding": b.bleeding,
            "ally_damage": a.ally_damage + b.ally_damage,
        },
        lambda: f"{fate(a)} {fate(b)}",
        lambda: [
            Steps("The rolls", roll_steps(a, rules) + roll_steps(b, rules)),
            *(
                Steps(f"What befalls the {own.side.name.lower()}", hurt_steps(own, foe, rules))
                for own, foe in ((a, b), (b, a))
            ),
            Throw(
                "The dice",
                [six_sided(f"{own.side.name}: {number(own.total)} with adds", own.faces) for own in (a, b)],
            ),
        ],
    )
