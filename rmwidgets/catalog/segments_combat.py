"""Calculators for `segments`: the round, attacks by ranks, and Fate points."""

from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import damage_odds
from ..dice.exact import d100, lead
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Steps, Table, Timeline, bars
from ..rules import bearing, segments
from ..rules.attack import Attack
from ..rules.base import USUAL_FUMBLE_RANGE, check_split, past_the_cap
from ..rules.rivals import fumble_on
from ..rules.rulebook import Rulebook
from ..rules.simplified import resistance_target
from ..rules.weapons import WEAPONS
from ..telling.steps import Step, faces_text
from ..terms import inputs
from ..terms.errors import InputError
from ..terms.fields import Choice, Number, Numbers, Rows, Switch, Values, options
from ..terms.words import counted, listed, number, percent, spoken
from .resisting import DefenderLevel
from .shared import NAME, HouseFumbleRange, weapon_picker

ARMED = Choice("Weapon", "", {name: f"{spoken(name)} ({weapon.speed})" for name, weapon in WEAPONS.items()})
ATTACKS = Number("Attacks", usual=(1, 10))
TIMED = Rows(
    "Fighters",
    "Each rolls a plain d100. The weapon's speed is in brackets.",
    {
        "name": NAME,
        "weapon": ARMED,
        "roll": inputs.D100("d100", usual=(1, 100)),
        "modifier": inputs.MODIFIER,
        "attacks": ATTACKS,
    },
    ("Fighter", "broadsword", 50, 0, 1),
    most=12,
    least=1,
)


def order_told(timeline: Timeline) -> str:
    """Who goes first, allowing for a tie."""
    acts = timeline.in_order()
    if not acts:
        return "Nothing goes off in this round."
    first = list(dict.fromkeys(name for time, name in acts if time == acts[0][0]))
    return (
        f"{listed(first)} {'acts first' if len(first) == 1 else 'act first, together'}, "
        f"at {number(acts[0][0])}."
    )


@calculator(
    title="A round in segments", figures={"first": Figure("First blow at"), "last": Figure("Last blow at")}
)
def segment_timeline(
    fighters: Annotated[Any, TIMED] = (
        ("Jarrvid", "dagger", 50, 5, 2),
        ("Orc", "scimitar", 42, 0, 1),
        ("Troll", "war_mattock", 61, 0, 1),
    ),
) -> Answer:
    """Who strikes when. The lowest acts first, and ties land together."""
    lanes = [
        (name, [int(segments.attack_time(roll + modifier, WEAPONS[weapon].speed, k)) for k in range(attacks)])
        for name, weapon, roll, modifier, attacks in fighters
    ]
    timeline = Timeline("The round", "Segment", lanes)
    acts = timeline.in_order()
    return Answer({"first": acts[0][0], "last": acts[-1][0]}, order_told(timeline), [timeline])


@calculator(
    title="Weapon speeds", figures={"speed": Figure("Speed"), "faster": Figure("Weapons that are faster")}
)
def weapon_speeds(
    weapon: Annotated[
        str, Choice("Weapon", "The lower its speed, the sooner it strikes.", options(WEAPONS))
    ] = "broadsword",
) -> Answer:
    """Every weapon's speed, with the size and fumble range that the kit fills in for it."""
    speed = WEAPONS[weapon].speed
    rows = sorted(((spoken(name), *each) for name, each in WEAPONS.items()), key=lambda row: row[1])
    return Answer(
        {"speed": speed, "faster": sum(each.speed < speed for each in WEAPONS.values())},
        f"{spoken(weapon)} strikes between segments {segments.attack_time(1, speed)} and "
        f"{segments.attack_time(100, speed)}.",
        [Table("All the weapons", ["Weapon", "Speed", "Size (ours)", "Fumble range"], rows)],
    )


@calculator(
    title="Who strikes first?",
    figures={
        "a_first": chance_figure("A first"),
        "b_first": chance_figure("B first"),
        "together": chance_figure("Together"),
    },
)
def first_strike(
    a_weapon: Annotated[str, weapon_picker("a_").but(group="Fighter A")] = "any",
    a_speed: Annotated[int, inputs.SPEED.but(group="Fighter A")] = 20,
    b_weapon: Annotated[str, weapon_picker("b_").but(group="Fighter B")] = "any",
    b_speed: Annotated[int, inputs.SPEED.but(group="Fighter B")] = 50,
    a_modifier: Annotated[
        int,
        inputs.MODIFIER.but(label="A's modifier", help="Added to A's total, so less is sooner.", folded=True),
    ] = 0,
    b_modifier: Annotated[
        int,
        inputs.MODIFIER.but(label="B's modifier", help="Added to B's total, so less is sooner.", folded=True),
    ] = 0,
) -> Answer:
    """The exact chance that one weapon lands before another."""
    slower = segments.attack_time(a_modifier, a_speed) - segments.attack_time(b_modifier, b_speed)
    a_first, b_first = lead("plain").at_least(slower + 1), lead("plain").at_least(1 - slower)
    gaps = np.arange(-100, 101)
    line = {"A first": lead("plain").at_least(gaps + 1)}
    return Answer(
        {
            "a_first": a_first,
            "b_first": b_first,
            "together": lead("plain").chances[lead("plain").values == slower].sum(),
        },
        lambda: f"A strikes first in {percent(float(a_first))} of rounds.",
        lambda: [
            Curve(
                "What speed is worth",
                "How much slower A is",
                "Chance that A is first",
                gaps.tolist(),
                line,
                percent,
                slower,
            )
        ],
    )


def pool_steps(
    ranks: int, other: int, percent_held: int, rules: Rulebook
) -> tuple[list[int], int, list[Step]]:
    """Each attack's OB after its parry, the parry pool, and the arithmetic."""
    full = [worth + other for worth in segments.attack_worths(ranks, rules)]
    held = [int(segments.parry_from(ob, percent_held)) for ob in full]
    leftover = segments.leftover_parry(ranks, rules)
    steps = [
        (f"Attack {k}: OB {number(ob)}, less {h} to parry", f"OB {number(ob - h)}")
        for k, (ob, h) in enumerate(zip(full, held, strict=True), 1)
    ]
    steps.append(
        (
            f"Parry pool: {faces_text(held)}" + f" + {leftover} from leftover ranks" * bool(leftover),
            str(sum(held) + leftover),
        )
    )
    return [ob - h for ob, h in zip(full, held, strict=True)], sum(held) + leftover, steps


@calculator(
    title="Attacks and the parry pool",
    figures={
        "attacks": Figure("Attacks"),
        "parry_pool": Figure("Parry pool"),
        "db_per_attack": Figure("DB against each"),
    },
    uses=bearing.RANKS,
)
def segment_attacks(
    ranks: inputs.Ranks = 29,
    parry_percent: Annotated[
        int, Number("Parry (%)", "How much of each attack's OB to parry with.", (0, 50), stride=5)
    ] = 50,
    db: inputs.Db = 75,
    incoming: Annotated[
        int, Number("Incoming attacks", "The pool is split evenly over these.", (1, 6), (1, 100))
    ] = 3,
    other_bonus: Annotated[
        int,
        inputs.BONUS.but(label="Other OB", help="Stats and gear. They apply to every attack.", folded=True),
    ] = 0,
    split: Annotated[
        Any,
        Numbers(
            "Your own split",
            "Points of the pool against each attack, in place of an even split.",
            (0, 5000),
            100,
            "such as 30 14",
            folded=True,
        ),
    ] = (),
    *,
    rules: Rulebook,
) -> Answer:
    """Each ten ranks give an attack, and each attack can feed one pool of parry."""
    obs, pool, steps = pool_steps(ranks, other_bonus, parry_percent, rules)
    check_split("split", split, pool, "parry pool")
    if split and len(split) != incoming:
        raise InputError(
            "split", f"Give {counted(incoming, 'number')}, one for each incoming attack, not {len(split)}."
        )
    dbs = [db + share for share in split or [pool // incoming]]
    share = f"your split of {listed(split)}" if split else f"{pool} ÷ {incoming}, rounded down"
    steps.append((f"DB {number(db)} + {share}", f"DB {listed(map(number, dbs))}"))
    even = {count: db + pool // count for count in range(1, 7)}
    return Answer(
        {"attacks": len(obs), "parry_pool": pool, "db_per_attack": min(dbs)},
        f"{counted(len(obs), 'attack')} at OB {listed(map(number, obs))}, "
        f"and DB {listed(map(number, dbs))} against {counted(incoming, 'attack')}."
        + past_the_cap(ranks, rules),
        [Steps("Step by step", steps), bars("With an even split", "Incoming attacks", "DB", even)],
        labels={"db_per_attack": "Lowest DB"} if len(set(dbs)) > 1 else {},
    )


def _threat(kind: str) -> Any:
    def applies(values: Values) -> bool:
        return values["threat"] == kind

    return applies


@calculator(
    title="What a Fate point buys",
    figures={"without": chance_figure("Survives without"), "with_fate": chance_figure("With Fate points")},
    uses=lambda inputs: bearing.DAMAGE if inputs["threat"] == "attack" else bearing.RESISTING,
)
def fate_point(
    points: Annotated[int, inputs.FATE_POINTS] = 1,
    threat: Annotated[
        str, Choice("Threat", "What would kill.", {"attack": "A blow", "spell": "A deadly spell or poison"})
    ] = "attack",
    hits: Annotated[int, inputs.HITS.but(label="Hits left", when=_threat("attack"))] = 15,
    ob: Annotated[int, inputs.OB.but(label="Attacker's OB", when=_threat("attack"))] = 90,
    db: Annotated[int, inputs.DB.but(when=_threat("attack"))] = 30,
    at: Annotated[int, inputs.AT.but(when=_threat("attack"))] = 8,
    size: Annotated[str, inputs.SIZE.but(when=_threat("attack"))] = "large",
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    level_gap: Annotated[int, inputs.LEVEL_GAP.but(when=_threat("spell"))] = 5,
    bonus: Annotated[int, inputs.BONUS.but(when=_threat("spell"))] = 10,
    defender_level: DefenderLevel = 10,
    in_sight: Annotated[
        bool,
        Switch(
            "Yourself, or a friend in plain sight",
            "A friend must clearly need help, and magical sight does not count.",
            folded=True,
        ),
    ] = True,
    *,
    rules: Rulebook,
) -> Answer:
    """The chance to live through one deadly roll, when each point buys a re-roll."""
    if points and not in_sight:
        raise InputError("in_sight", "A Fate point only helps someone whom you can see with your own eyes.")
    if threat == "attack":
        safe = damage_odds(Attack(ob, db, at, size, fumble_on(fumble_range, rules)), rules).at_most(hits - 1)
    else:
        safe = float(d100("both").at_least(resistance_target(level_gap, defender_level, rules) - bonus))
    lives = segments.survival(safe, points)
    return Answer(
        {"without": safe, "with_fate": lives},
        lambda: (
            f"With {counted(points, 'Fate point')} to spend, "
            f"the chance to live goes from {percent(safe)} to {percent(lives)}."
        ),
        lambda: [
            bars(
                "Surviving",
                "Fate points",
                "Chance",
                {n: segments.survival(safe, n) for n in range(max(points, 4) + 1)},
                percent,
            )
        ],
    )


@calculator(title="Game time", figures={"seconds": Figure("Seconds"), "turns": Figure("Turns")})
def game_time(
    rounds: Annotated[int, Number("Rounds", "How long the action runs.", (1, 60), (0, 10_000))] = 6,
) -> Answer:
    """Rounds as seconds and turns."""
    seconds, turns = rounds * segments.SECONDS_PER_ROUND, rounds / segments.ROUNDS_PER_TURN
    steps = [
        (f"{rounds} × {segments.SECONDS_PER_ROUND} seconds", number(seconds)),
        (f"{rounds} ÷ {segments.ROUNDS_PER_TURN} rounds a turn", number(turns)),
    ]
    return Answer(
        {"seconds": seconds, "turns": turns},
        f"That is {counted(seconds, 'second')}, or {counted(turns, 'turn')}.",
        [Steps("Step by step", steps)],
    )
