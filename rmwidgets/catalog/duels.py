"""Duels, and the best parry."""

from typing import Annotated, Any

import numpy as np

from ..analysis import duel as duels
from ..analysis.battle import A_WINS, B_WINS, BOTH_DROP, UNDECIDED, Encounters, Tally, simulate
from ..analysis.parrying import ROUND_LIMIT, SHARP, Splits, exact_splits, simulated_splits
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Grid, View, bars
from ..rules import bearing
from ..rules.base import check_ranks
from ..rules.fighter import Fighter, check_fight_parry
from ..rules.rivals import numbers_read
from ..rules.rulebook import Rulebook
from ..terms import inputs
from ..terms.errors import InputError
from ..terms.fields import Field, Values
from ..terms.words import PRACTICALLY_NEVER, counted, percent, sampled
from ..terms.work import Work, redrafted
from .battles import beaten_chart, lengths_chart
from .shared import Effects, create_parry_field, fumbles_played, waiting, weapon_picker

TRIALS, FIRST_TRIALS = 20_000, 4000
FUMBLES = inputs.FUMBLE_RANGE.but(when=fumbles_played)
SPEED = inputs.SPEED.but(when=lambda values: values["initiative_rule"] == "segments")
SCORE = inputs.INITIATIVE.but(when=lambda values: values["initiative_rule"] == "zerker")
MISSILE = Fighter.fields()["missile"].but(folded=True)


def _if_read(name: str) -> Field:
    """A fighter's number that counts only in a full fight, under some house rules."""

    def when(values: Values) -> bool:
        rules = Rulebook(
            **{rule: values[rule] for rule in ("attacks_rule", "fumble_rule", "fate_rule", "stun_rule")}
        )
        return values["effects"] and name in numbers_read(rules)

    return Fighter.fields()[name].but(when=when)


def _get_attacks_conflict(values: Values) -> str:
    if not values["effects"]:
        return "With effects off, each fighter makes one attack a round."
    if values["attacks_rule"] == "segments":
        return "Under the Segments rule for several attacks, the ranks set the number of attacks."
    if values["attacks_rule"] == "one":
        return "The rule for several attacks (attacks_rule) is “one”. It must be “zerker” or “outlaw”."
    return ""


RANKS, FATE, LEVEL = map(_if_read, ("ranks", "fate_points", "level"))
ATTACKS = _if_read("attacks").but(get_conflict=_get_attacks_conflict)


def _a(field: Field) -> Field:
    return field.but(group="Fighter A")


def _b(field: Field) -> Field:
    return field.but(group="Fighter B", help="")


def _fighter(prefix: str, rules: Rulebook, *, ob: int, parry: int = 0, **numbers: Any) -> Fighter:
    parry = 0 if numbers["missile"] else parry
    check_fight_parry(parry, ob, rules, f"{prefix}parry")
    try:
        check_ranks(numbers["ranks"], rules)
    except InputError as error:
        raise InputError(f"{prefix}ranks", error.reason) from None
    return Fighter(prefix[0].upper(), ob=ob, parry=parry, **numbers)


def _uses(*exact: str) -> Any:
    return lambda inputs: bearing.FIGHTS if inputs["effects"] else (*bearing.DAMAGE, *exact)


@calculator(
    title="A duel",
    figures={
        "a_wins": chance_figure("A wins"),
        "b_wins": chance_figure("B wins"),
        "both_drop": chance_figure("Both drop"),
        "mean_rounds": Figure("Rounds, on average", minor=True),
    },
    uses=_uses("initiative_rule"),
    simulates=lambda inputs: TRIALS if inputs["effects"] else False,
    opens_on={"x_values": "0 to 150 by 10"},
)
def duel(
    a_ob: Annotated[int, _a(inputs.OB)] = 75,
    a_db: Annotated[int, _a(inputs.DB)] = 25,
    a_at: Annotated[int, _a(inputs.AT)] = 13,
    a_size: Annotated[str, _a(inputs.SIZE)] = "medium",
    a_hits: Annotated[int, _a(inputs.HITS)] = 70,
    a_parry: Annotated[int, _a(create_parry_field("a_"))] = 0,
    a_fumble_range: Annotated[int, _a(FUMBLES)] = 3,
    a_speed: Annotated[int, _a(SPEED)] = 50,
    a_initiative: Annotated[int, _a(SCORE)] = 0,
    b_ob: Annotated[int, _b(inputs.OB)] = 60,
    b_db: Annotated[int, _b(inputs.DB)] = 30,
    b_at: Annotated[int, _b(inputs.AT)] = 8,
    b_size: Annotated[str, _b(inputs.SIZE)] = "large",
    b_hits: Annotated[int, _b(inputs.HITS)] = 80,
    b_parry: Annotated[int, _b(create_parry_field("b_"))] = 0,
    b_fumble_range: Annotated[int, _b(FUMBLES)] = 3,
    b_speed: Annotated[int, _b(SPEED)] = 50,
    b_initiative: Annotated[int, _b(SCORE)] = 0,
    a_weapon: Annotated[str, _a(weapon_picker("a_").but(folded=True))] = "any",
    b_weapon: Annotated[str, _b(weapon_picker("b_").but(folded=True))] = "any",
    effects: Effects = True,
    a_missile: Annotated[bool, _a(MISSILE)] = False,
    a_ranks: Annotated[int, _a(RANKS)] = 10,
    a_attacks: Annotated[int, _a(ATTACKS)] = 1,
    a_fate_points: Annotated[int, _a(FATE)] = 0,
    a_level: Annotated[int, _a(LEVEL)] = 1,
    b_missile: Annotated[bool, _b(MISSILE)] = False,
    b_ranks: Annotated[int, _b(RANKS)] = 10,
    b_attacks: Annotated[int, _b(ATTACKS)] = 1,
    b_fate_points: Annotated[int, _b(FATE)] = 0,
    b_level: Annotated[int, _b(LEVEL)] = 1,
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """Two fighters trade blows until one drops, by every rule of a fight."""
    a = _fighter(
        "a_",
        rules,
        ob=a_ob,
        db=a_db,
        at=a_at,
        size=a_size,
        hits=a_hits,
        parry=a_parry,
        fumble_range=a_fumble_range,
        speed=a_speed,
        initiative=a_initiative,
        missile=a_missile,
        ranks=a_ranks,
        attacks=a_attacks,
        fate_points=a_fate_points,
        level=a_level,
    )
    b = _fighter(
        "b_",
        rules,
        ob=b_ob,
        db=b_db,
        at=b_at,
        size=b_size,
        hits=b_hits,
        parry=b_parry,
        fumble_range=b_fumble_range,
        speed=b_speed,
        initiative=b_initiative,
        missile=b_missile,
        ranks=b_ranks,
        attacks=b_attacks,
        fate_points=b_fate_points,
        level=b_level,
    )
    if not effects:
        return _exact_duel(a, b, rules)
    work = simulate(Encounters.of_duels([(a, b)]), rules, TRIALS, 1, ROUND_LIMIT, FIRST_TRIALS)
    return _simulated_duel((yield from redrafted(work, _simulated_duel)))


def _simulated_duel(tally: Tally) -> Answer:
    a, b, both, going = (float(tally.share(each)[0]) for each in (A_WINS, B_WINS, BOTH_DROP, UNDECIDED))
    rounds, outcomes = float(tally.mean_rounds[0]), {"A wins": a, "Both drop": both, "B wins": b}
    cut_off = (
        f" {percent(going)} were cut off after round {ROUND_LIMIT}, and count as that long. "
        "Damage alone has no such limit." * bool(going)
    )
    return Answer(
        {"a_wins": a, "b_wins": b, "both_drop": both, "mean_rounds": rounds},
        f"From {counted(tally.trials, 'simulated duel')}, good to ±{percent(tally.margin(a, b))}. "
        f"They last {counted(rounds, 'round')} on average.{cut_off}",
        lambda: [
            beaten_chart(tally, "A", "B"),
            lengths_chart("How long it lasts", tally),
            bars("How it ends", "Outcome", "Chance", outcomes, sampled),
        ],
        shows=dict.fromkeys(("a_wins", "b_wins", "both_drop"), sampled),
    )


def _exact_duel(a: Fighter, b: Fighter, rules: Rulebook) -> Answer:
    odds = duels.duel(a, b, rules)

    def says() -> str:
        hurts = max(odds.by_a.wound_chance, odds.by_b.wound_chance)
        if not hurts:
            return "Neither can hurt the other, so the duel never ends."
        length = (
            "but it would practically never end"
            if hurts < PRACTICALLY_NEVER
            else f"which last {counted(odds.mean_rounds, 'round')} on average"
        )
        return f"A wins {percent(odds.a_wins)} of duels, {length}. That is exact, for damage alone."

    outcomes = {"A wins": odds.a_wins, "Both drop": odds.both_drop, "B wins": odds.b_wins}
    return Answer(
        {name: getattr(odds, name) for name in ("a_wins", "b_wins", "both_drop", "mean_rounds")},
        says,
        lambda: [
            *waiting("How long it lasts", "Rounds", odds.by_a, odds.by_b),
            bars("How it ends", "Outcome", "Chance", outcomes, percent),
        ],
    )


@calculator(
    title="The best parry",
    figures={
        "best_parry": Figure("Best parry"),
        "best_chance": chance_figure("A then wins"),
        "safest_parry": Figure("Safest parry"),
        "safest_chance": chance_figure("Safest wins at least", minor=True),
        "no_parry_chance": chance_figure("With no parry", minor=True),
    },
    uses=_uses("initiative_rule", "attacks_rule"),
    simulates=lambda inputs: SHARP if inputs["effects"] else False,
    opens_on={"figure": "best_chance", "x": "a_ob", "x_values": "60 to 120 by 20"},
)
def best_parry(
    a_ob: Annotated[int, _a(inputs.OB)] = 80,
    a_db: Annotated[int, _a(inputs.DB)] = 30,
    a_at: Annotated[int, _a(inputs.AT)] = 14,
    a_size: Annotated[str, _a(inputs.SIZE)] = "medium",
    a_hits: Annotated[int, _a(inputs.HITS)] = 75,
    a_fumble_range: Annotated[int, _a(FUMBLES)] = 3,
    a_speed: Annotated[int, _a(SPEED)] = 50,
    a_initiative: Annotated[int, _a(SCORE)] = 0,
    b_ob: Annotated[int, _b(inputs.OB)] = 70,
    b_db: Annotated[int, _b(inputs.DB)] = 10,
    b_at: Annotated[int, _b(inputs.AT)] = 4,
    b_size: Annotated[str, _b(inputs.SIZE)] = "large",
    b_hits: Annotated[int, _b(inputs.HITS)] = 160,
    b_parry: Annotated[int, _b(create_parry_field("b_"))] = 0,
    b_fumble_range: Annotated[int, _b(FUMBLES)] = 3,
    b_speed: Annotated[int, _b(SPEED)] = 50,
    b_initiative: Annotated[int, _b(SCORE)] = 0,
    effects: Effects = True,
    a_missile: Annotated[bool, _a(MISSILE)] = False,
    a_ranks: Annotated[int, _a(RANKS)] = 10,
    a_attacks: Annotated[int, _a(ATTACKS)] = 1,
    a_fate_points: Annotated[int, _a(FATE)] = 0,
    a_level: Annotated[int, _a(LEVEL)] = 1,
    b_missile: Annotated[bool, _b(MISSILE)] = False,
    b_ranks: Annotated[int, _b(RANKS)] = 10,
    b_attacks: Annotated[int, _b(ATTACKS)] = 1,
    b_fate_points: Annotated[int, _b(FATE)] = 0,
    b_level: Annotated[int, _b(LEVEL)] = 1,
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """A's chance of winning a duel for every split of OB, and the split whose worst case is best."""
    a = _fighter(
        "a_",
        rules,
        ob=a_ob,
        db=a_db,
        at=a_at,
        size=a_size,
        hits=a_hits,
        fumble_range=a_fumble_range,
        speed=a_speed,
        initiative=a_initiative,
        missile=a_missile,
        ranks=a_ranks,
        attacks=a_attacks,
        fate_points=a_fate_points,
        level=a_level,
    )
    b = _fighter(
        "b_",
        rules,
        ob=b_ob,
        db=b_db,
        at=b_at,
        size=b_size,
        hits=b_hits,
        parry=b_parry,
        fumble_range=b_fumble_range,
        speed=b_speed,
        initiative=b_initiative,
        missile=b_missile,
        ranks=b_ranks,
        attacks=b_attacks,
        fate_points=b_fate_points,
        level=b_level,
    )
    work = (simulated_splits if effects else exact_splits)(a, b, rules)
    return _parry_answer((yield from redrafted(work, lambda draft: _parry_answer(draft, b.parry))), b.parry)


def _parry_answer(splits: Splits, b_parry: int) -> Answer:
    against, show = splits.against, sampled if splits.margin else percent
    best = max(against, key=against.__getitem__)
    says = (
        f"Against this foe, A does best to parry with {best}. Whatever B does, "
        f"a parry of {splits.safest} wins at least {percent(splits.safest_chance)}."
    )
    if splits.margin:
        close = [parry for parry, chance in against.items() if chance >= against[best] - splits.margin]
        says += f" Simulated, and good to ±{percent(splits.margin)}."
        says += f" Parries from {close[0]} to {close[-1]} are within that of the best." * (len(close) > 1)

    def views() -> list[View]:
        own, foes = np.array(splits.own), np.array(splits.foes)
        worst = np.interp(list(against), own, splits.grid.min(axis=1))
        lines: dict[str, Any] = {
            f"If B parries {b_parry}": list(against.values()),
            "Against B's best reply": worst,
        }
        rows, columns = (np.arange(0, count, -(-count // 25)) for count in splits.grid.shape)
        cells = splits.grid[np.ix_(rows, columns)].T
        return [
            Curve("Every split", "A's parry", "Chance that A wins", list(against), lines, show),
            Grid(
                "A's chance, as both parry",
                "A's parry",
                "B's parry",
                own[rows].tolist(),
                foes[columns].tolist(),
                cells,
                show,
            ),
        ]

    return Answer(
        {
            "best_parry": best,
            "best_chance": against[best],
            "safest_parry": splits.safest,
            "safest_chance": splits.safest_chance,
            "no_parry_chance": against[0],
        },
        says,
        views,
        shows=dict.fromkeys(("best_chance", "safest_chance", "no_parry_chance"), show),
    )
