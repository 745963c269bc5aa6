"""Simulated battles."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

import numpy as np

from ..analysis.battle import A_WINS, B_WINS, BOTH_DROP, UNDECIDED, Encounters, Tally, simulate
from ..dice.exact import Odds
from ..files.roster.input import Fighters
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure
from ..kit.views import Curve, Distribution, View, bars
from ..rules import bearing
from ..rules.fight.targeting import TARGETING
from ..rules.fighter import MOST_FIGHTERS, Fighter, kind_of, off_default, several, two_sides
from ..rules.rivals import numbers_read
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError, quoted
from ..terms.fields import Number, Text, Values
from ..terms.inputs import SEED
from ..terms.words import counted, does, listed, number, percent, sampled, some_of, told_apart
from ..terms.work import Work, redrafted
from .ready_made import AMBUSH
from .shared import Effects, down_by_round

MOST_TRIALS = 200_000
DRAFT_CELLS = 100_000  # fighters times trials; about a tenth of a second
ROSTER = Fighters("Fighters")
PARTY = Text(
    "Party override",
    "The side that the answers are for. Leave it empty for the roster's party.",
    when=lambda values: bool(values.get("party")),
)
TRIALS = Number(
    "Trials",
    "More fights narrow the margin of error.",
    (100, 20_000),
    (1, MOST_TRIALS),
    stride=1000,
    folded=True,
    ranked=False,
)
ROUND_LIMIT = Number(
    "Round limit",
    "A fight still going by then is undecided.",
    (10, 1000),
    (1, 5000),
    stride=10,
    folded=True,
    ranked=False,
)
FLEE = Number(
    "",
    "When this much of the side has dropped, the rest run. At 100 nobody does.",
    (5, 100),
    (1, 100),
    stride=25,
    folded=True,
)

Roster = Annotated[tuple[Fighter, ...], ROSTER]
Targeting = Annotated[str, TARGETING]
RoundLimit = Annotated[int, ROUND_LIMIT]
Reseed = Annotated[int, SEED.but(button="Run with new dice")]
Party = Annotated[str, PARTY]
PartyFlees = Annotated[int, FLEE.but(label="The party flees at (%)")]
FoesFlee = Annotated[int, FLEE.but(label="The foes flee at (%)")]


def _played(rules: Rulebook, effects: bool) -> Rulebook:
    return rules if effects else rules.but(stuns=False, bleeds=False, penalties=False)


def _brought(fighters: Sequence[Fighter], effects: bool) -> Sequence[Fighter]:
    return fighters if effects else [each.but(stun=0, bleed=0, penalty=0) for each in fighters]


def fight_rules(inputs: Values) -> tuple[str, ...]:
    idle = () if inputs["effects"] else (*bearing.EFFECTS, "stun_rule")
    return tuple(name for name in bearing.FIGHTS if name not in idle)


def idle_columns(fighters: Sequence[Fighter], rules: Rulebook) -> str:
    """A sentence on what the roster gives that these house rules make no use of."""
    optional = ("attacks", "fate_points", "initiative", "speed", "fumble_range")
    unread = (name for name in optional if name not in numbers_read(rules))
    idle = [Fighter.fields()[name].label for name in unread if off_default(fighters, name)]
    archers = [fighter.name for fighter in fighters if fighter.missile and fighter.parry]
    rules_note = f" The house rules make no use of the roster's {listed(idle)}." * bool(idle)
    parry_note = f" No parry counts with a missile weapon in hand: {some_of(archers, 3)}." * bool(archers)
    return rules_note + parry_note


def _share(label: str, minor: bool = False) -> Figure:
    return Figure(label, sampled, minor)


def _margin(label: str) -> Figure:
    return Figure(label, lambda margin: f"±{percent(margin)}", minor=True)


@calculator(
    title="A battle",
    figures={
        "a_wins": _share("The party wins"),
        "b_wins": _share("The foes win"),
        "mean_rounds": Figure("Rounds, on average", minor=True),
        "both_drop": _share("All drop", minor=True),
        "undecided": _share("Undecided", minor=True),
        "a_loses_someone": _share("The party loses someone"),
        "a_margin": _margin("Margin for the party (95%)"),
        "b_margin": _margin("Margin for the foes (95%)"),
        "mean_fumbles": Figure("Fumbles a fight", minor=True),
    },
    uses=fight_rules,
    simulates=lambda _: True,
    opens_on={"figure": "a_loses_someone"},
)
def battle(
    fighters: Roster = AMBUSH,
    targeting: Targeting = "spread",
    effects: Effects = True,
    seed: Reseed = 1,
    trials: Annotated[int, TRIALS] = 2000,
    round_limit: RoundLimit = 500,
    party: Party = "",
    party_flees_at: PartyFlees = 100,
    foes_flee_at: FoesFlee = 100,
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """Will this encounter kill the party? The same fight is played out many times."""
    sides = two_sides(fighters, party)
    on_b = [each.side == sides[1] for each in fighters]
    encounter = Encounters([_brought(fighters, effects)], on_b, targeting, (party_flees_at, foes_flee_at))
    answer = partial(_battle_answer, fighters, sides, idle_columns(fighters, rules))
    work = simulate(
        encounter, _played(rules, effects), trials, seed, round_limit, DRAFT_CELLS // len(fighters)
    )
    return answer((yield from redrafted(work, answer)))


def _battle_answer(fighters: Sequence[Fighter], sides: tuple[str, str], aside: str, tally: Tally) -> Answer:
    (a, b), trials, counts = sides, tally.trials, tally.endings[0].sum(axis=1)
    cut_off = f" {number(counts[UNDECIDED])} ended undecided." * bool(counts[UNDECIDED])
    won = f"{a} won {number(counts[A_WINS])} and {b} won {number(counts[B_WINS])}"
    shares = counts / trials

    def views() -> list[View]:
        dropped = dict(
            zip(told_apart(each.name for each in fighters), tally.dropped[0] / trials, strict=True)
        )
        return [
            bars("Who drops", "Fighter", "Share of fights", dropped, sampled),
            lengths_chart("How long it lasted", tally),
            beaten_chart(tally, a, b),
        ]

    return Answer(
        {
            "a_loses_someone": tally.a_loses_someone[0] / trials,
            "a_wins": shares[A_WINS],
            "b_wins": shares[B_WINS],
            "mean_rounds": tally.mean_rounds[0],
            "both_drop": shares[BOTH_DROP],
            "undecided": shares[UNDECIDED],
            "a_margin": tally.margin(shares[A_WINS]),
            "b_margin": tally.margin(shares[B_WINS]),
            "mean_fumbles": tally.fumbles[0] / trials,
        },
        f"Of {counted(trials, 'simulated fight')}, {won}.{cut_off}{aside}",
        views,
        labels={
            "a_wins": does(a, "win"),
            "b_wins": does(b, "win"),
            "a_loses_someone": f"{does(a, 'lose')} someone",
        },
    )


def lengths_chart(title: str, tally: Tally) -> Distribution:
    first = int(not tally.lengths[0, 0])  # a side that starts down is beaten in no rounds at all
    lengths = np.trim_zeros(tally.lengths[0, first:], "b") / tally.trials
    return Distribution.of(title, "Rounds", Odds(first, lengths, no_top=True))


def beaten_chart(tally: Tally, a: str, b: str) -> Curve:
    endings = tally.endings[0] / tally.trials

    def standing(beaten: int) -> Any:
        down = np.cumsum(endings[beaten] + endings[BOTH_DROP])
        return lambda rounds: 1 - down[np.minimum(rounds, len(down) - 1)]

    last = int(np.searchsorted(np.cumsum(endings.sum(axis=0)), 0.995))
    return down_by_round({a: standing(B_WINS), b: standing(A_WINS)}, last, sampled)


@calculator(
    title="How many can they take?",
    figures={"safe_count": Figure("Foes they can take"), "even_count": Figure("Foes at even odds or better")},
    uses=fight_rules,
    simulates=lambda _: True,
    opens_on={"x": "wanted", "x_values": "50, 70, 90, 99"},
)
def how_many(
    fighters: Roster = AMBUSH,
    foe: Annotated[str, Text("Which foe", "A foe's name. Leave it empty for the first.")] = "",
    most: Annotated[
        int, Number("Up to", "The most of that foe to try.", (1, 20), (1, 100), ranked=False)
    ] = 10,
    wanted: Annotated[
        int,
        Number(
            "Wanted chance (%)", "How sure of winning the party wants to be.", (50, 99), (1, 99), stride=5
        ),
    ] = 90,
    targeting: Targeting = "spread",
    effects: Effects = True,
    seed: Reseed = 1,
    trials: Annotated[int, TRIALS] = 500,
    round_limit: RoundLimit = 500,
    party: Party = "",
    party_flees_at: PartyFlees = 100,
    foes_flee_at: FoesFlee = 100,
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """The party against more and more copies of one foe."""
    side, _ = two_sides(fighters, party)
    fighters = tuple(_brought(fighters, effects))
    heroes, enemy = (
        [f for f in fighters if f.side == side],
        _select_foe(foe, [f for f in fighters if f.side != side]),
    )
    if len(heroes) + most > MOST_FIGHTERS:
        raise InputError("most", f"With the party, that is more than the limit of {MOST_FIGHTERS} fighters.")
    copies, counts = several(enemy, most), range(1, most + 1)
    encounters = Encounters(
        [[*heroes, *copies[:count], *[None] * (most - count)] for count in counts],
        [False] * len(heroes) + [True] * most,
        targeting,
        (party_flees_at, foes_flee_at),
    )

    def answer(tally: Tally) -> Answer:
        wins = tally.share(A_WINS)
        safe, even = (int(np.cumprod(wins >= goal).sum()) for goal in (wanted / 100, 0.5))
        lines: dict[str, Any] = {"Wins": wins, "Nobody drops": 1 - tally.a_loses_someone / tally.trials}
        if tally.share(UNDECIDED).any():
            lines["Undecided"] = tally.share(UNDECIDED)
        return Answer(
            {"safe_count": safe, "even_count": even},
            f"{side} can take {'at least ' * (safe == most)}{safe} like {enemy.name} and win {wanted}% "
            f"of the time. Each point is simulated, and good to ±{percent(tally.margin(*wins))}.",
            [
                Curve(
                    f"{side} against {enemy.name}",
                    "Number of foes",
                    "Share of fights",
                    counts,
                    lines,
                    sampled,
                )
            ],
        )

    draft = max(DRAFT_CELLS // (most * len(encounters.on_b)), 10)
    work = simulate(encounters, _played(rules, effects), trials, seed, round_limit, draft)
    return answer((yield from redrafted(work, answer)))


def _select_foe(name: str, foes: list[Fighter]) -> Fighter:
    """Match `name` to a full name, then to the name that copies share, then to a prefix of only one such."""
    query = name.casefold()
    matches = [foe for foe in foes if foe.name.casefold() == query]
    matches += [foe for foe in foes if kind_of(foe).casefold() == query]
    if not matches:
        matches = [foe for foe in foes if kind_of(foe).casefold().startswith(query)]
        kinds = list(dict.fromkeys(map(kind_of, matches)))
        if query and len(kinds) > 1:
            raise InputError("foe", f"{quoted(name)} matches {some_of(kinds)}. Give one name in full.")
    if not matches:
        raise InputError(
            "foe", f"No foe is called {quoted(name)}. There are {some_of(foe.name for foe in foes)}."
        )
    if not (standing := [foe for foe in matches if foe.taken < foe.hits]):
        raise InputError("foe", f"{matches[0].name} starts down, so copies would be no test.")
    return standing[0]
