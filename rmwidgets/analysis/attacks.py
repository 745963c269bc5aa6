"""Exact odds of attacks: the kinds of hit, and then what each does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..dice.exact import TRACE, Odds, any_of, chance, d100
from ..dice.written import Written
from ..rules import zerker
from ..rules.attack import Attack, AttackRule, attack_rule
from ..rules.formulas import MOST_DICE
from ..rules.rivals import saves_fumbles
from ..rules.rulebook import Rulebook
from ..terms.arithmetic import Known
from ..terms.errors import InputError
from ..terms.numbers import Floats, IntArray, Ints
from .dice_limits import attribute_dice_limit
from .hits import FIRSTS, Hits, alike, hits
from .wounds import cells, mean, means

FIGURES = ("hit_chance", "hurt_chance", "mean_damage", "mean_stun", "mean_bleed", "mean_penalty")
ATTACKS_AT_ONCE = 100
FAR_ROLL = 20_000  # past all that the exact odds follow, to ask what is possible at all
NEGLIGIBLE = 1e-14  # of the chance to hit


def known_of(attack: Attack, rules: Rulebook) -> tuple[Written, dict[str, Ints]]:
    die = rules.die(str(attack.size))
    return die, {**attack.known, "sides": die.sides}


@attribute_dice_limit
def attack_figures(attack: Attack, rules: Rulebook) -> dict[str, Any]:
    """An attack's chances and means. With arrays for its OB, DB or AT, each figure is such an array."""
    rule, (die, known) = attack_rule(rules), known_of(attack, rules)
    if not any(isinstance(value, np.ndarray) for value in known.values()):
        sums = _sums(rule, die, hits(rule, known, 1), np.array([attack.at]))[:, 0, 0].tolist()
        return _figures(rule, die, known, sums)
    ob, db, at = np.broadcast_arrays(attack.ob, attack.db, attack.at)
    flat = {"ob": ob.ravel(), "db": db.ravel(), "at": at.ravel()}
    ones, sets = alike(rule, known | flat, ob.size)
    found = np.empty((8, ob.size))
    for start, end in _batches(rule, flat["at"][ones]):
        members = np.flatnonzero((start <= sets) & (sets < end))
        ats, column = np.unique(flat["at"][members], return_inverse=True)
        columns = {name: values[ones[start:end], None] for name, values in flat.items()}
        table = _sums(rule, die, hits(rule, known | columns, end - start), ats)
        found[:, members] = table[:, column, sets[members] - start]
    return _figures(rule, die, known, found.reshape(8, *ob.shape))


def _batches(rule: AttackRule, ats: IntArray) -> Iterator[tuple[int, int]]:
    """Where the AT changes the dice, a batch holds one AT, so that a total makes one kind of hit."""
    cuts = (np.flatnonzero(np.diff(ats)) + 1).tolist() if "at" in rule.dice.names else []
    edges = [0, *cuts, len(ats)]
    for first, last in zip(edges, edges[1:], strict=False):
        for start in range(first, last, ATTACKS_AT_ONCE):
            yield start, min(start + ATTACKS_AT_ONCE, last)


def _sums(rule: AttackRule, die: Written, made: Hits, ats: IntArray) -> Floats:
    """The chances to hit and to miss, then each of the wound's means: for each AT, and each attack."""
    hit = made.chances.sum(axis=1)
    made = _without_the_faintest(made, hit)
    table = np.empty((8, len(ats), len(hit)))
    table[0], table[1], table[2:] = hit, made.misses, means(rule.wound, die, made, ats) @ made.chances.T
    return table


def _without_the_faintest(made: Hits, hit: Floats) -> Hits:
    """The longest open-ended chains bring most of the dice, and change no digit of a figure."""
    felt = np.flatnonzero((made.chances > NEGLIGIBLE * hit[:, None]).any(axis=0))
    kept = slice(felt[0], felt[-1] + 1) if len(felt) else slice(0)
    return Hits(
        made.dice[kept], None if made.total is None else made.total[kept], made.chances[:, kept], made.misses
    )


def likely_hits(rule: AttackRule, attack: Known) -> Hits:
    made = hits(rule, attack, 1)
    return _without_the_faintest(made, made.chances.sum(axis=1))


def _figures(rule: AttackRule, die: Written, known: Known, sums: Any) -> dict[str, Any]:
    hit, missed, hurt, unhurt, damage, stun, bleed, penalty = sums
    if not (hurt if isinstance(hurt, float) else hurt.all()):
        dice, worst = far_out(rule, die, known)
        hit, hurt = hit + TRACE * (dice > 0), hurt + TRACE * (worst > 0)
    figures = chance(hit, missed), chance(hurt, unhurt + missed), damage, stun, bleed, 0 - penalty
    return dict(zip(FIGURES, figures, strict=True))


def far_out(rule: AttackRule, die: Written, attack: Known) -> tuple[Ints, Ints]:
    """The dice and the damage of a freak roll, which tell "practically never" from "never"."""
    known = {**attack, "first": 100, "roll": FAR_ROLL, "face": FAR_ROLL // 10 if die.explodes else die.sides}
    try:
        known["total"] = rule.total(known)
        known["dice"] = dice = _dice_or_the_most(rule, known) * (rule.fumble(known) == 0)
        known["rolled"] = dice * rule.die(known, lambda: dice > 0)
        return dice, rule.damage(known, lambda: dice > 0) * (dice > 0)
    except InputError:  # it has gone past a limit, so it has none of its own
        return 1, 10**9


def _dice_or_the_most(rule: AttackRule, known: Known) -> Ints:
    try:
        return rule.dice(known)
    except InputError:  # the damage may have a ceiling, even where the dice have none
        return MOST_DICE


@attribute_dice_limit
def damage_odds(attack: Attack, rules: Rulebook) -> Odds:
    rule, (die, known) = attack_rule(rules), known_of(attack, rules)
    made = likely_hits(rule, known)
    chances = made.misses
    for kinds, table, cell, _ in cells(rule.wound, die, made, np.array([attack.at])):
        damage, weights = np.asarray(cell["damage"])[0], made.chances[0, kinds]
        shares = weights @ table if len(damage) == 1 else weights[:, None] * table
        more = np.bincount(damage.ravel(), shares.ravel(), len(chances)).astype(float)
        more[: len(chances)] += chances
        chances = more
    chances = chances[: np.flatnonzero(chances)[-1] + 1]
    return Odds(0, chances, no_top=bool(far_out(rule, die, known)[1] >= len(chances)))


@attribute_dice_limit
def stun_chance(attack: Attack, rules: Rulebook) -> float:
    """The chance of at least one round of stun."""
    rule, (die, known) = attack_rule(rules), known_of(attack, rules)
    made = likely_hits(rule, known)
    return sum(
        float(made.chances[0, kinds] @ mean(rule.effects["stun"](cell, where) > 0, chances)[0])
        for kinds, chances, cell, where in cells(rule.wound, die, made, np.array([attack.at]))
    )


def fumble_share(attack: Attack, rules: Rulebook) -> float:
    """The chance that an attack is spoiled by its first d100."""
    fumbles = attack_rule(rules).fumble({**known_of(attack, rules)[1], "first": FIRSTS})
    return float(np.mean(fumbles > 0))


def round_damage(obs: list[int], attack: Attack, rules: Rulebook) -> Floats:
    """The mean damage of a round's attacks at these OBs. A Zerker fumble loses the attacks after it."""
    return _compute_round_damage(tuple(obs), attack, rules).copy()


@lru_cache(maxsize=512)
def _compute_round_damage(obs: tuple[int, ...], attack: Attack, rules: Rulebook) -> Floats:
    each = attack_figures(replace(attack, ob=np.array(obs)), rules)["mean_damage"]
    goes_on = 1 - fumble_share(attack, rules) if saves_fumbles(rules) else 1.0
    return each * goes_on ** np.arange(len(obs))


def fumble_chance(share: float, attacks: int, ranks: int, rules: Rulebook) -> float:
    """The chance that a round holds a fumble that is not saved."""
    return any_of(share, attacks) * d100("both").at_least(int(zerker.fumble_save(ranks, rules)) + 1)


def best_split(by_share: list[Floats]) -> list[int]:
    """Given each foe's mean damage by share of a parry, the shares that leave the least in all."""
    points = np.arange(len(by_share[0]))
    rest = points[:, None] - points
    least, picks = by_share[0], []
    for damage in by_share[1:]:
        totals = np.where(rest >= 0, least[rest] + damage, np.inf)
        least = totals.min(axis=1)
        picks.append(totals.argmin(axis=1))
    left, split = int(points[-1]), []
    for pick in reversed(picks):
        split.append(int(pick[left]))
        left -= split[-1]
    return [left, *reversed(split)]
