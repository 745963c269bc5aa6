"""How a table's own rules differ from the standard ones."""

import math
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from ..analysis.attacks import attack_figures
from ..analysis.round_robin import ROUND_LIMIT, Standings, round_robin
from ..dice.exact import d100
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure
from ..kit.views import Curve, Grid
from ..rules import bearing
from ..rules.attack import Attack
from ..rules.base import USUAL_FUMBLE_RANGE
from ..rules.fighter import check_fighter
from ..rules.formulas import STEPS
from ..rules.rivals import fumble_on
from ..rules.rulebook import STANDARD, Rulebook
from ..rules.simplified import resistance_target
from ..terms import inputs
from ..terms.errors import InputError
from ..terms.inputs import SIZES
from ..terms.words import number, percent, sampled, signed
from ..terms.work import Draft, Work, part
from .ready_made import READY

EDGES, ATS = np.arange(-50, 101, 10), np.arange(1, 21)
FIGHTERS = tuple(READY.values())
NOTICED = 0.015  # a change in a fighter's share of wins that is more than the dice's doing
TESTED = "The attack to try it on"
OWN_RULES = (*STEPS, *(f"{size}_die" for size in SIZES))


@calculator(
    title="Your rules against the standard",
    figures={
        "mean_damage": Figure("Damage, your rules"),
        "standard_damage": Figure("Damage, standard"),
        "mean_rounds": Figure("Rounds in a duel, your rules", minor=True),
        "standard_rounds": Figure("Rounds in a duel, standard", minor=True),
    },
    shows_rules=OWN_RULES,
    uses=(*bearing.FIGHTS, *bearing.RESISTING),
)
def rule_change(
    ob: Annotated[int, inputs.OB.but(group=TESTED, help="")] = 75,
    db: Annotated[int, inputs.DB.but(group=TESTED, help="")] = 30,
    at: Annotated[int, inputs.AT.but(group=TESTED, help="")] = 8,
    size: Annotated[str, inputs.SIZE.but(group=TESTED, help="")] = "medium",
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """What your house rules do to damage, to the ready-made fighters, and to the length of a fight."""

    for fighter in FIGHTERS:
        try:
            check_fighter(fighter, rules)
        except InputError as error:  # they have no parry, so only the cap on ranks can reject them
            raise InputError("rank_cap", f"The ready-made fighters cannot duel. {error.reason}") from None
    both = {"Your rules": rules, "Standard": STANDARD}
    ours, usual = (_compute_damage(ob, db, at, size, table) for table in both.values())
    grids = (_compute_damage_by_edge(db, None, size, table) for table in both.values())
    change = np.subtract(*grids).round(9)
    curves = {name: _compute_damage_by_edge(db, at, size, table).copy() for name, table in both.items()}
    edge, title = "OB less DB", f"Change in a {size} weapon's average damage"
    views: list[Any] = [
        Grid(title, edge, "AT", EDGES.tolist(), ATS.tolist(), change, signed, around_zero=True),
        Curve(f"Damage against AT {at}", edge, "Average damage", EDGES.tolist(), curves, here=ob - db),
    ]
    if not change.any():  # a blank map would show nothing
        del views[0]
    figures = {"mean_damage": ours, "standard_damage": usual}
    said = _of_damage(ours, usual, change)
    if resists := bearing.in_force(bearing.RESISTING, rules):
        views.insert(0 if not change.any() else 2, _resisting(both))
    if not all((FIGHTERS, table) in round_robin.results for table in both.values()):
        rounds = {"mean_rounds": math.nan, "standard_rounds": math.nan}
        yield Draft(Answer(figures | rounds, f"{said} The duels are being fought…", views))
    after = yield from part(round_robin(FIGHTERS, rules), 0, 2)
    before = yield from part(round_robin(FIGHTERS, STANDARD), 1, 2)
    said += f" {_of_duels(after, before)}" + (" Resistance rolls change." if resists else "")
    return Answer(
        figures | {"mean_rounds": after.mean_rounds, "standard_rounds": before.mean_rounds},
        said if rules != STANDARD else "These are the standard rules. Pick an example, or type a formula.",
        [
            *views,
            *[_gains(after, before)] * bool((after.shares != before.shares).any()),
            _lengths(after, before),
        ],
    )


def _compute_damage(ob: Any, db: int, at: Any, size: str, rules: Rulebook) -> Any:
    attack = Attack(ob, db, at, size, fumble_on(USUAL_FUMBLE_RANGE, rules))
    return attack_figures(attack, rules)["mean_damage"]


@lru_cache(maxsize=16)
def _compute_damage_by_edge(db: int, at: int | None, size: str, rules: Rulebook) -> Any:
    """The mean damage at each of `EDGES`. If `at` is None, there is a row for each of `ATS`."""
    return _compute_damage(db + EDGES, db, ATS[:, None] if at is None else at, size, rules)


def _of_damage(ours: float, usual: float, change: Any) -> str:
    if math.isclose(ours, usual):
        return "This attack does the same damage as before" + (
            ", but others do not." if change.any() else "."
        )
    way = "more" if ours > usual else "less"
    return f"This attack does {number(abs(ours - usual))} {way} damage on average."


def _of_duels(after: Standings, before: Standings) -> str:
    gains = after.shares - before.shares
    best, worst = FIGHTERS[gains.argmax()].name, FIGHTERS[gains.argmin()].name
    rounds = f"{after.mean_rounds:.1f}", f"{before.mean_rounds:.1f}"
    length = "as long as before" if rounds[0] == rounds[1] else f"{rounds[0]} rounds in place of {rounds[1]}"
    if after.lengths[-1] > 0.01 * after.lengths.sum():
        length += f" (cut off at {ROUND_LIMIT})"
    if gains.max() < NOTICED:
        return f"Duels last {length}, and nobody gains much."
    if gains.min() > -NOTICED:  # the gains come from duels that were drawn
        return f"Duels last {length}. {best} gains most, and nobody loses much."
    return f"Duels last {length}. {best} gains most, and {worst} loses most."


def _gains(after: Standings, before: Standings) -> Curve:
    gains = (100 * (after.shares - before.shares)).round(1)
    order = np.argsort(-gains, kind="stable")
    label = "Change in duels won (points, simulated to ±1.5)"
    names = [FIGHTERS[index].name for index in order]
    title = "Who gains, when each ready-made fighter duels all the others"
    return Curve(title, "Fighter", label, names, {label: gains[order]}, signed, bars=True)


def _lengths(after: Standings, before: Standings) -> Curve:
    over = {"Your rules": after, "Standard": before}
    shares = {name: np.cumsum(each.lengths[:-1]) / each.lengths.sum() for name, each in over.items()}
    last = min(max(int(np.searchsorted(share, 0.98)) for share in shares.values()) + 2, ROUND_LIMIT)
    lines = {name: share[1:last] for name, share in shares.items()}
    return Curve("How long those duels last", "Round", "Over by then", range(1, last), lines, sampled)


def _resisting(both: dict[str, Rulebook]) -> Curve:
    gaps = np.arange(-9, 16)
    lines = {name: d100("both").at_least(resistance_target(gaps, 10, table)) for name, table in both.items()}
    return Curve("A level 10 defender resists", "Level gap", "Chance", gaps.tolist(), lines, percent)
