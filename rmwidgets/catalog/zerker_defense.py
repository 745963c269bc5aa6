"""Calculators for `zerker`: parrying, aiming, crossbows, mounts and items."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import attack_figures, best_split
from ..dice.exact import d100
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Steps, Table, bars
from ..rules import bearing, zerker
from ..rules.attack import Attack
from ..rules.base import check_parry, most_parry
from ..rules.fighter import ATTACKS
from ..rules.rivals import fumble_on
from ..rules.rulebook import Rulebook
from ..rules.simplified import maneuver_needs
from ..telling.steps import added
from ..terms import inputs
from ..terms.fields import Choice, Number, Rows, Switch, Text, options
from ..terms.inputs import At, Db, Ob, Parry, term
from ..terms.words import counted, number, percent, signed, spoken
from .drawn import target_strip
from .shared import DIFFICULTIES, NAME, Difficulty, HouseFumbleRange


@calculator(
    title="A parrying weapon",
    figures={
        "db_bonus": Figure("To DB", signed),
        "attacks": Figure("Weapons that can attack"),
        "ob_left": Figure("OB left", signed),
    },
)
def parrying_weapon(
    ob: Annotated[int, inputs.OB.but(help="With two weapons, the lower of the two.")] = 60,
    parry: Parry = 60,
    other_hand: Annotated[
        str,
        Choice(
            "Other hand",
            "What it holds.",
            {"weapon": "An ordinary weapon", "parrying": "A second parrying weapon", "nothing": "Nothing"},
        ),
    ] = "weapon",
) -> Answer:
    """A main gauche, sai or swordbreaker adds a little to DB, and more in a full parry."""
    bonus = zerker.parrying_weapon_bonus(ob, parry)
    full = bonus == zerker.FULL_PARRYING_WEAPON
    attacks = (other_hand != "nothing") + (not full)
    span = range(int(most_parry(ob)) + 1)
    line = {"To DB": [points + zerker.parrying_weapon_bonus(ob, points) for points in span]}
    limit = "It cannot attack" + f", but the other hand can, at OB {number(ob - parry)}" * bool(attacks)
    return Answer(
        {"db_bonus": parry + bonus, "attacks": attacks, "ob_left": ob - parry},
        f"The weapon adds {bonus} to a parry of {parry}. {limit if full else 'It can still attack'}.",
        [Curve("DB gained", "Parry", "To DB", span, line, signed, parry)],
    )


FOES = Rows(
    "Foes",
    "Give each its share of your parry, before initiative is rolled.",
    {"name": NAME, "ob": inputs.OB, "size": inputs.SIZE.but(label="Size"), "parry": inputs.PARRY},
    ("Foe", 50, "medium", 0),
    most=8,
    least=1,
)


@lru_cache(maxsize=32)
def _compute_damage_by_share(attack: Attack, max_share: int, rules: Rulebook) -> Any:
    """The mean damage of `attack` against each parry from 0 to `max_share`."""
    return attack_figures(replace(attack, db=attack.db + np.arange(max_share + 1)), rules)["mean_damage"]


@calculator(
    title="Dividing a parry",
    figures={
        "mean_damage": Figure("You take, a round"),
        "best_damage": Figure("With the best split"),
        "ob_left": Figure("OB left", signed),
    },
    uses=bearing.DAMAGE,
)
def divide_parry(
    ob: Ob = 80,
    db: Db = 20,
    at: At = 13,
    foes: Annotated[Any, FOES] = (("Orc chief", 80, "large", 25), ("Goblin", 40, "small", 25)),
    fumble_range: HouseFumbleRange = 3,
    *,
    rules: Rulebook,
) -> Answer:
    """One parry must be shared among all the foes that it is meant to stop."""
    total = sum(share for *_, share in foes)
    check_parry(total, ob, "foes")
    slips = fumble_on(fumble_range, rules)
    by_share = [
        _compute_damage_by_share(Attack(foe_ob, db, at, size, slips), total, rules)
        for _, foe_ob, size, _ in foes
    ]
    best = best_split(by_share)
    yours, theirs = (
        [means[share] for means, share in zip(by_share, split, strict=True)]
        for split in ([f[3] for f in foes], best)
    )
    names = [foe[0] for foe in foes]
    rows = [(name, foe[3], db + foe[3], share) for name, foe, share in zip(names, foes, best, strict=True)]
    return Answer(
        {"mean_damage": sum(yours), "best_damage": sum(theirs), "ob_left": ob - total},
        f"With {total} points of parry split this way, "
        f"you take {number(sum(yours))} damage in an average round.",
        [
            Curve(
                "Damage from each foe",
                "Foe",
                "Average damage",
                names,
                {"Your split": yours, "Best split": theirs},
                bars=True,
            ),
            Table("The split", ["Foe", "Your parry", "DB", "Best parry"], rows),
        ],
    )


@calculator(
    title="Defense while aiming",
    figures={
        "db": Figure("DB while aiming", signed),
        "usual_db": Figure("Usual DB", signed),
        "move": Figure("Movement"),
    },
)
def aiming(
    quickness: Annotated[
        int,
        inputs.BONUS.but(
            label="Quickness bonus", help="The part of DB that comes from dodging.", usual=(0, 60)
        ),
    ] = 20,
    parry: Parry = 0,
    other_db: Annotated[
        int, inputs.DB.but(label="Other DB", help="Armor, magic and cover, which aiming leaves alone.")
    ] = 10,
    base_rate: Annotated[
        int,
        Number(
            "Base movement rate", "How far the character walks in a round.", (10, 120), (0, 1000), stride=5
        ),
    ] = 60,
) -> Answer:
    """Aiming a bow or a bolt spell leaves little attention for anything else."""
    active, move = zerker.while_aiming(quickness + parry), zerker.aiming_move(base_rate)
    usual = quickness + parry + other_db
    steps = [
        (f"What aiming leaves of {added([('Quickness', quickness), ('parry', parry)])}", signed(active)),
        (added([("", active), ("other DB", other_db)]), f"DB {number(active + other_db)}"),
        (f"Movement: {base_rate} ÷ 12", number(move)),
    ]
    return Answer(
        {"db": active + other_db, "usual_db": usual, "move": move},
        f"While aiming, DB is {number(active + other_db)} in place of {number(usual)}, "
        "with no acrobatic or tumbling evasion.",
        [Steps("Step by step", steps)],
    )


CROSSBOWS = {"light": "Light", "heavy": "Heavy", "self_reloading": "Self-reloading"}


@calculator(
    title="Crossbows", figures={"shots": Figure("Shots"), "ob_penalty": Figure("Penalty on each", signed)}
)
def crossbow(
    kind: Annotated[
        str, Choice("Crossbow", "A heavy one takes a whole round to reload.", CROSSBOWS)
    ] = "heavy",
    rounds: Annotated[int, Number("Rounds", "Starting with the crossbow loaded.", (1, 12), (1, 100))] = 6,
    attacks: Annotated[int, ATTACKS.but(label="Shots a round")] = 1,
) -> Answer:
    """How many bolts a crossbow gets off."""
    shots, span = zerker.crossbow_shots(kind, rounds, attacks), range(1, rounds + 1)
    return Answer(
        {"shots": shots, "ob_penalty": zerker.attack_penalties(attacks)[-1]},
        f"A {CROSSBOWS[kind].lower()} crossbow makes {counted(shots, 'shot')} in {counted(rounds, 'round')}.",
        [bars("Shots so far", "Round", "Shots", {n: zerker.crossbow_shots(kind, n, attacks) for n in span})],
    )


Riding = Annotated[int, inputs.BONUS.but(label="Riding", help="The bonus in that skill.")]
Lance = Annotated[bool, Switch("Charging with a lance", f"Adds {zerker.CHARGING_LANCE} to OB.")]


@calculator(
    title="Mounted combat",
    figures={
        "attack_ob": Figure("Attack at", signed),
        "attack_chance": chance_figure("Gets to attack"),
        "stays_chance": chance_figure("Stays on if stunned"),
    },
    uses=bearing.MANEUVERS,
)
def mounted(
    riding: Riding = 70,
    difficulty: Difficulty = "light",
    ob: Ob = 80,
    lance: Lance = True,
    stun: Annotated[
        int,
        term("Stun", (1, 12), (1, 100)).but(
            label="Rounds of stun", help="If the rider is stunned. More makes staying on harder."
        ),
    ] = 2,
    saddle: Annotated[
        str,
        Choice(
            "Difficulty of staying on",
            "The scale by rounds of stun is unverified, so you can set your own.",
            {"by_stun": "By rounds of stun", **DIFFICULTIES},
            folded=True,
        ),
    ] = "by_stun",
    *,
    rules: Rulebook,
) -> Answer:
    """A rider must make a Riding maneuver to attack on the move, and another to stay on when stunned."""

    def makes(level: str) -> float:
        return float(d100("both").at_least(maneuver_needs(riding, level, rules)))

    staying = zerker.saddle_difficulty(stun) if saddle == "by_stun" else saddle
    attack_ob = ob + zerker.CHARGING_LANCE * lance
    return Answer(
        {"attack_ob": attack_ob, "attack_chance": makes(difficulty), "stays_chance": makes(staying)},
        lambda: (
            f"The rider gets to attack {percent(makes(difficulty))} of the time, with no penalty for moving. "
            f"With {counted(stun, 'round')} of stun, staying on is {spoken(staying).lower()}."
        ),
        lambda: [
            bars(
                "Staying in the saddle (unverified)",
                "Rounds of stun",
                "Chance",
                {n: makes(zerker.saddle_difficulty(n)) for n in range(1, 11)},
                percent,
            ),
            target_strip(maneuver_needs(riding, difficulty, rules), "attacks", "cannot attack"),
        ],
    )


KINDS = {**options(zerker.ARMOR_SLOTS), "other": "Not armor", "stacking": "Not armor, but stacks"}
ITEMS = Rows(
    "Items",
    "Armor goes in its slot. Helm covers caps and hats; breastplate covers jackets and shirts.",
    {
        "name": Text("Item", longest=40),
        "kind": Choice("Kind", "", KINDS),
        "bonus": inputs.DB.but(label="Bonus"),
    },
    ("Item", "other", 5),
    most=30,
)


@calculator(
    title="DB from items", figures={"db": Figure("To DB", signed), "wasted": Figure("Does not count")}
)
def item_db(
    items: Annotated[Any, ITEMS] = (
        ("Fine helm", "helm", 5),
        ("Elven cloak", "cloak", 10),
        ("Ring", "other", 15),
        ("Necklace", "other", 10),
    ),
) -> Answer:
    """Bonuses on real armor add up. Of other items, only the best counts."""
    counts = zerker.items_that_count(items)
    db = sum(bonus for (*_, bonus), counts_here in zip(items, counts, strict=True) if counts_here)
    steps = [
        (f"{name} ({KINDS[kind].lower()})", signed(bonus) if here else "outdone")
        for (name, kind, bonus), here in zip(items, counts, strict=True)
    ]
    return Answer(
        {
            "db": db,
            "wasted": sum(max(bonus, 0) for (*_, bonus), here in zip(items, counts, strict=True) if not here),
        },
        f"These items add {signed(db)} to DB.",
        [Steps("Item by item", steps)],
    )
