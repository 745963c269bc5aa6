"""Calculators for `zerker`: the order of blows, fumbles, and attacking more than once."""

from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import fumble_chance, fumble_share, round_damage
from ..dice.exact import d100
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Steps, Table, Timeline, bars
from ..rules import bearing, zerker
from ..rules.attack import Attack
from ..rules.base import check_ranks, past_the_cap
from ..rules.fighter import ATTACKS
from ..rules.rivals import SEVERAL_ATTACKS, fumble_on, saves_fumbles
from ..rules.rulebook import Rulebook
from ..rules.weapons import MISSILES
from ..telling.steps import Step, added
from ..terms import inputs
from ..terms.fields import Choice, Number, Rows, Switch
from ..terms.inputs import FumbleRange, Ob, Parry, Ranks, Size
from ..terms.words import counted, listed, number, percent, signed, spoken
from .segments_combat import order_told
from .shared import NAME, ROUND_DAMAGE, FoeAt, FoeDb, FoldedWeapon, Weapon

ACTIONS = {
    "attack": "Attacks",
    "two_weapons": "Two weapons",
    "instant": "Instant spell",
    "spell": "Casts a spell",
    "cast": "Cast last round",
}
ACTING = Rows(
    "Fighters",
    "The roll is an open-ended d100. The score is the fighter's own.",
    {
        "name": NAME,
        "roll": inputs.D100("Roll", usual=(-500, 1000)),
        "score": inputs.INITIATIVE.but(label="Score"),
        "action": Choice("Action", "", ACTIONS),
        "attacks": ATTACKS,
    },
    ("Fighter", 50, 0, "attack", 1),
    most=12,
    least=1,
)


def _times(initiative: int, attacks: int) -> list[int]:
    return zerker.attack_time(initiative, np.arange(attacks), attacks).tolist()


@calculator(
    title="The order of blows",
    figures={"blows": Figure("Actions this round"), "delayed": Figure("Spells for next round")},
)
def blow_order(
    fighters: Annotated[Any, ACTING] = (
        ("Per Zerker", 70, 50, "attack", 4),
        ("Orc", 62, 20, "two_weapons", 1),
        ("Witch", 85, 15, "instant", 1),
    ),
) -> Answer:
    """Who acts when. The highest goes first, and later attacks divide the total."""
    lanes, delayed = [], 0
    for name, roll, score, action, attacks in fighters:
        times = _times(roll + score, attacks if action in ("attack", "two_weapons") else 1)
        if action == "two_weapons":
            times.append(zerker.left_hand_initiative(roll + score))
        if action in ("instant", "spell") and zerker.spell_delay(action == "instant"):
            name, times, delayed = f"{name} (goes off next round)", [], delayed + 1
        lanes.append((name, times))
    timeline = Timeline("The round", "Initiative", lanes, highest_first=True)
    return Answer({"blows": len(timeline.in_order()), "delayed": delayed}, order_told(timeline), [timeline])


def _fumbling(rules: Rulebook) -> Rulebook:
    """These are Zerker's rules, so its fumbles are played, whatever the table does."""
    return rules if saves_fumbles(rules) else rules.but(fumble_rule="zerker")


def _blow(db: int, at: int, size: str, fumble_range: int, row: int) -> Attack:
    """For a row of the multiple attacks table. The OBs are given apart."""
    return Attack(0, db, at, size, int(zerker.fumble_on(fumble_range, row)))


@calculator(
    title="The fumble save",
    figures={
        "saves_on": Figure("Saves on or under"),
        "save_chance": chance_figure("Save is made"),
        "fumble_chance": chance_figure("Attacks that fumble"),
    },
    uses=("fumble_formula", *bearing.RANKS),
)
def fumble_save(
    ranks: Ranks = 6, weapon: Weapon = "any", fumble_range: FumbleRange = 3, *, rules: Rulebook
) -> Answer:
    """Skill turns most fumbles into plain misses."""
    check_ranks(ranks, rules)
    slips, needs = (
        fumble_share(_blow(0, 1, "medium", fumble_range, 1), _fumbling(rules)),
        int(zerker.fumble_save(ranks, rules)),
    )
    chance, span = fumble_chance(slips, 1, ranks, rules), range(max(ranks, 30) + 1)
    return Answer(
        {"saves_on": needs, "save_chance": d100("both").at_most(needs), "fumble_chance": chance},
        lambda: (
            f"{percent(slips)} of attacks are in the fumble range. After the save, "
            f"{percent(chance)} are fumbles."
        ),
        lambda: [
            Curve(
                "Fumbles, by skill",
                "Ranks",
                "Attacks that fumble",
                span,
                {"Fumbles": [fumble_chance(slips, 1, n, rules) for n in span]},
                percent,
                ranks,
            )
        ],
    )


Aimed = Annotated[
    bool,
    Switch("A missile, just aimed", "The first shot after aiming takes no penalty. No later one is exempt."),
]


@calculator(
    title="Multiple attacks",
    figures={
        "mean_damage": ROUND_DAMAGE,
        "fumble_chance": chance_figure("Rounds with a fumble"),
        "best_attacks": Figure("Best number"),
        "fumble_on": Figure("Fumble range", minor=True),
    },
    uses=(*bearing.DAMAGE, *bearing.RANKS),
)
def multiple_attacks(
    attacks: Annotated[int, ATTACKS] = 2,
    ob: Ob = 100,
    db: FoeDb = 30,
    at: FoeAt = 10,
    size: Size = "medium",
    aimed: Aimed = False,
    weapon: FoldedWeapon = "any",
    ranks: Annotated[int, inputs.RANKS.but(folded=True)] = 12,
    fumble_range: Annotated[int, inputs.FUMBLE_RANGE.but(folded=True)] = 3,
    *,
    rules: Rulebook,
) -> Answer:
    """More attacks mean a penalty on all of them, and many more fumbles."""
    rules, most, rate, remarks = _fumbling(rules), zerker.MOST_ATTACKS, 1.0, past_the_cap(ranks, rules)
    if weapon.endswith("crossbow"):
        kind = "heavy" if weapon == "heavy_crossbow" else "light"
        most, rate = 1, zerker.crossbow_shots(kind, 2, attacks) / 2
        remarks += " It shoots every second round, which halves the damage." if rate < 1 else ""
    if aimed and weapon != "any" and weapon not in MISSILES:
        aimed = False
        remarks += f" A {spoken(weapon).lower()} is no missile, so aiming does not help."
    blows = {n: _blow(db, at, size, fumble_range, n) for n in range(1, most + 1)}
    damage = {
        n: rate
        * float(round_damage([ob + each for each in zerker.attack_penalties(n, aimed)], blow, rules).sum())
        for n, blow in blows.items()
    }
    best, slips = max(damage, key=lambda n: damage[n]), int(zerker.fumble_on(fumble_range, attacks))
    spoiled = "by the fumble formula" if rules.fumble_formula else f"on {slips} or less"
    obs = listed(number(ob + penalty) for penalty in zerker.attack_penalties(attacks, aimed))
    return Answer(
        {
            "mean_damage": damage[attacks],
            "fumble_chance": fumble_chance(fumble_share(blows[attacks], rules), attacks, ranks, rules),
            "best_attacks": best,
            "fumble_on": slips,
        },
        f"{counted(attacks, 'attack')} at OB {obs}, spoiled {spoiled}. This fighter does most with {best}."
        + remarks,
        lambda: [bars("How many is best?", "Attacks", "Average damage a round", damage)],
    )


def two_weapon_steps(right_ob: int, left_ob: int, parry: int, hands: zerker.TwoWeapons) -> list[Step]:
    lower = min(right_ob, left_ob)
    swings = zerker.ATTACK_PENALTIES[hands.row - 1]
    return [
        (f"Both hands use the lower of {number(right_ob)} and {number(left_ob)}", number(lower)),
        (
            "Right: " + added([("", lower), ("parry", -parry), ("extra swings", swings)]),
            f"OB {number(hands.right)}",
        ),
        (
            "Left: " + added([("", hands.right), ("wrong hand", hands.left - hands.right)]),
            f"OB {number(hands.left)}",
        ),
        ("The parry counts once", f"DB {signed(parry)}"),
    ]


SWINGS = Number(
    "Swings",
    "Each swing past one a hand moves both hands down the multiple attacks table.",
    (1, zerker.MOST_ATTACKS),
    folded=True,
)


@calculator(
    title="Two weapons",
    figures={
        "right_attack": Figure("Right hand", signed),
        "left_attack": Figure("Left hand", signed),
        "db_bonus": Figure("To DB", signed),
        "mean_damage": Figure(ROUND_DAMAGE.label, minor=True),
        "one_weapon_damage": Figure("With the right hand alone", minor=True),
        "fumble_on": Figure("Fumble range", minor=True),
    },
    uses=bearing.DAMAGE,
)
def two_weapons(
    right_ob: Annotated[int, inputs.OB.but(label="Right-hand OB")] = 80,
    left_ob: Annotated[int, inputs.OB.but(label="Left-hand OB", help="Before the wrong-hand penalty.")] = 60,
    parry: Parry = 20,
    ambidextrous: Annotated[
        bool, Switch("Ambidextrous", f"Spares the left hand its {signed(zerker.WRONG_HAND)}.")
    ] = False,
    right_swings: Annotated[int, SWINGS.but(label="Right-hand swings")] = 1,
    left_swings: Annotated[int, SWINGS.but(label="Left-hand swings", help="")] = 1,
    initiative: Annotated[
        int, inputs.INITIATIVE.but(label="Initiative total", usual=(0, 200), folded=True)
    ] = 120,
    db: Annotated[int, inputs.DB.but(label="Target's DB", folded=True)] = 30,
    at: Annotated[int, inputs.AT.but(label="Target's AT", folded=True)] = 8,
    size: Annotated[str, inputs.SIZE.but(folded=True)] = "medium",
    fumble_range: Annotated[int, inputs.FUMBLE_RANGE.but(folded=True)] = 3,
    *,
    rules: Rulebook,
) -> Answer:
    """A second weapon brings a second attack, and drags the better hand down to the worse."""
    hands = zerker.two_weapons(right_ob, left_ob, parry, ambidextrous, right_swings, left_swings)
    lanes = [
        ("Right hand", _times(initiative, right_swings)),
        ("Left hand", _times(zerker.left_hand_initiative(initiative), left_swings)),
    ]
    timeline = Timeline("When the blows land", "Initiative", lanes, highest_first=True)
    obs = [hands.right if hand == lanes[0][0] else hands.left for _, hand in timeline.in_order()]
    blow, rules = _blow(db, at, size, fumble_range, hands.row), _fumbling(rules)
    both = round_damage(obs, blow, rules).sum()
    [single] = round_damage([right_ob - parry], _blow(db, at, size, fumble_range, 1), rules)
    return Answer(
        {
            "right_attack": hands.right,
            "left_attack": hands.left,
            "db_bonus": parry,
            "mean_damage": both,
            "one_weapon_damage": single,
            "fumble_on": blow.fumble_range,
        },
        f"The right hand attacks at {signed(hands.right)} and the left at {signed(hands.left)}, "
        f"with {signed(parry)} to DB. "
        f"That is {number(both)} damage a round, against {number(single)} with one weapon.",
        lambda: [Steps("Step by step", two_weapon_steps(right_ob, left_ob, parry, hands)), timeline],
    )


WAYS = ("one", "segments", "zerker", "outlaw")


@calculator(
    title="Three ways to attack several times",
    figures={f"{way}_damage": Figure("One attack" if way == "one" else way.title()) for way in WAYS},
    uses=(*bearing.DAMAGE, *bearing.RANKS),
)
def several_attacks(
    ranks: Ranks = 25,
    ob: Annotated[int, inputs.OB.but(help="For a single attack, with the ranks counted in.")] = 110,
    attacks: Annotated[int, ATTACKS.but(help="For Zerker and Outlaw. Under Segments the ranks decide.")] = 2,
    db: FoeDb = 30,
    at: FoeAt = 10,
    size: Size = "medium",
    fumble_range: Annotated[int, inputs.FUMBLE_RANGE.but(folded=True)] = 3,
    *,
    rules: Rulebook,
) -> Answer:
    """The average damage in a round for one fighter under each rule. Zerker's brings its fumbles along."""
    rows = []
    for way in WAYS:
        table = rules.but(attacks_rule=way, fumble_rule="zerker" if way == "zerker" else rules.fumble_rule)
        obs, slips = (
            [ob + change for change in SEVERAL_ATTACKS[way].changes(attacks, ranks, table)],
            fumble_on(fumble_range, table, attacks),
        )
        damage = float(round_damage(obs, Attack(ob, db, at, size, slips), table).sum())
        in_play = "fumble_range" in table.formula("fumble_formula")
        rows.append((way.title(), ", ".join(map(number, obs)), slips if in_play else "none", damage))
    best = max(rows, key=lambda row: row[3])
    return Answer(
        {f"{way}_damage": row[3] for way, row in zip(WAYS, rows, strict=True)},
        "This fighter does most "
        f"{'with one attack' if best is rows[0] else f'under the {best[0]} rule'}: "
        f"{number(best[3])} damage a round.{past_the_cap(ranks, rules)}",
        [
            bars("The same fighter", "Rule", "Average damage a round", {row[0]: row[3] for row in rows}),
            Table("Attack by attack", ["Rule", "OB of each", "Fumble range", "Damage"], rows),
        ],
    )
