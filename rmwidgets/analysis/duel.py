"""Exact duels: two fighters, one attack each a round, and damage alone counts."""

from dataclasses import dataclass

import numpy as np

from ..dice.exact import TRACE, chance, lead
from ..rules.attack import Attack, attack_rule
from ..rules.fighter import Fighter
from ..rules.rivals import fumble_on, initiative, several_attacks
from ..rules.rulebook import Rulebook
from ..terms.numbers import Floats, IntArray, Ints
from ..terms.work import Work
from .attacks import damage_odds, known_of
from .hits import same_in
from .wearing_down import WearingDown, wearing_down


@dataclass(frozen=True)
class Duel:
    a_wins: float
    b_wins: float
    both_drop: float
    mean_rounds: float
    by_a: WearingDown
    by_b: WearingDown


def first_blow(a: Fighter, b: Fighter, rules: Rulebook) -> tuple[float, float]:
    """The chance that A's blow lands before B's, and that B's lands before A's."""
    rule = initiative(rules)
    if not (mode := rule.roll):
        return 0.0, 0.0
    a_time, b_time = (int(rule.time(getattr(each, rule.adds), 0, 1)) for each in (a, b))
    return float(lead(mode).at_least(a_time - b_time + 1)), float(lead(mode).at_least(b_time - a_time + 1))


def blow(by: Fighter, on: Fighter, rules: Rulebook, own_parry: Ints, foes_parry: Ints) -> Attack:
    ob, db = by.ob - own_parry * (not by.missile), on.db + foes_parry * (not (by.missile or on.missile))
    return Attack(ob, db, on.at, by.size, fumble_on(by.fumble_range, rules))


def duel(a: Fighter, b: Fighter, rules: Rulebook, parries: tuple[int, int] | None = None) -> Duel:
    """`parries` stand in for the two fighters' own."""
    a_parry, b_parry = parries or (a.parry, b.parry)
    blows = [
        (damage_odds(blow(a, b, rules, a_parry, b_parry), rules), b.hits),
        (damage_odds(blow(b, a, rules, b_parry, a_parry), rules), a.hits),
    ]
    by_a, by_b = (wearing_down(*blow) for blow in blows)
    p, q = by_a.wound_chance, by_b.wound_chance
    if not p or not q:
        return Duel(float(p > 0), float(q > 0), 0, min(by_a.mean, by_b.mean), by_a, by_b)
    # Skip the rounds in which nobody is wounded, however many they are.
    eventful = p + q - p * q
    only_a, only_b, both = p * (1 - q) / eventful, q * (1 - p) / eventful, p * q / eventful
    b_up, a_up = by_a.survives, by_b.survives
    b_falls, a_falls = (np.maximum(-np.diff(up, append=0), 0) for up in (b_up, a_up))
    visits = _visits(len(b_up), len(a_up), only_a, only_b, both)
    a_wins = b_falls @ visits @ (only_a * a_up + both * (a_up - a_falls).clip(0))
    b_wins = (only_b * b_up + both * (b_up - b_falls).clip(0)) @ visits @ a_falls
    together = both * (b_falls @ visits @ a_falls)
    # An open-ended blow can drop anyone, so only one that cannot fail leaves no doubt.
    if all(odds.no_top for odds, _ in blows):
        b_may_last, a_may_last = (odds.at_most(hits - 1) > 0 for odds, hits in blows)
        a_wins, b_wins, together = a_wins + TRACE * a_may_last, b_wins + TRACE * b_may_last, together + TRACE
    a_first, b_first = first_blow(a, b, rules)
    a_wins, b_wins = a_wins + together * a_first, b_wins + together * b_first
    together *= 1 - a_first - b_first
    return Duel(
        float(chance(a_wins, b_wins + together)),
        float(chance(b_wins, a_wins + together)),
        float(chance(together, a_wins + b_wins)),
        float(b_up @ visits @ a_up) / eventful,
        by_a,
        by_b,
    )


def _visits(rows: int, columns: int, only_a: float, only_b: float, both: float) -> Floats:
    """The chance that the fight, if nobody dropped, would pass through each count of wounds dealt."""
    width = columns + 1
    padded = np.zeros((rows + 1) * width)
    padded[width + 1] = 1
    for diagonal in range(3, rows + columns + 1):
        top, bottom = max(1, diagonal - columns), min(rows, diagonal - 1)
        start, stop = top * columns + diagonal, bottom * columns + diagonal + 1
        padded[start:stop:columns] = (
            only_a * padded[start - width : stop - width : columns]
            + only_b * padded[start - 1 : stop - 1 : columns]
            + both * padded[start - width - 1 : stop - width - 1 : columns]
        )
    return padded.reshape(rows + 1, width)[1:, 1:]


def most_parry_of(fighter: Fighter, rules: Rulebook) -> int:
    return 0 if fighter.missile else int(several_attacks(rules).parry_limit(fighter.ob))


def parry_pairs(a: Fighter, b: Fighter, rules: Rulebook) -> tuple[IntArray, IntArray]:
    """The pairs of parries that give different blows, and which of them each pair (A's, B's) is like.

    By the standard total a parry costs its owner what it costs the foe, so only the sum matters.
    """
    own, foes = (most_parry_of(fighter, rules) + 1 for fighter in (a, b))
    pairs = np.indices((own, foes)).reshape(2, -1)
    blows = blow(a, b, rules, *pairs), blow(b, a, rules, *pairs[::-1])
    total = attack_rule(rules).raw_total
    keys = [
        key for each in blows for key in total.summary(known_of(each, rules)[1], without=("roll", "first"))
    ]
    ones, sets = same_in(keys, own * foes)
    return pairs.T[ones], sets.reshape(own, foes)


def wins_by_parry(a: Fighter, b: Fighter, rules: Rulebook) -> Work[Floats]:
    """A's chance of winning, for each parry by A (rows) and each by B (columns)."""
    pairs, like = parry_pairs(a, b, rules)
    wins = np.zeros(len(pairs))
    for index, (own, foes) in enumerate(pairs.tolist()):
        yield index / len(wins)
        wins[index] = duel(a, b, rules, (own, foes)).a_wins
    return wins[like]
