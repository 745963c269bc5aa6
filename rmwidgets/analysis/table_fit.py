"""How near the simplified attack comes to a user's own attack table, and the constants that come nearest."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ..dice.exact import chance, d100
from ..dice.written import Written
from ..rules.attack import Attack, AttackRule, attack_rule, numbers_in
from ..rules.rulebook import STANDARD, Rulebook
from ..terms.errors import InputError
from ..terms.numbers import Floats, IntArray
from ..terms.words import listed
from ..terms.work import Work
from ..terms.work_cache import CachedWork
from .attacks import attack_figures, known_of, stun_chance
from .hits import Hits, hits
from .wounds import cells, mean

EDGES = np.arange(-50, 151, 10)  # the OB less DB over which the two are compared
DB = 30  # for a formula that takes notice of more than that difference
BONUSES, STEPS, PERCENTS = range(0, 101, 5), range(10, 51), range(0, 151, 10)
DICE = (4, 6, 8, 10, 12, 20)
FITTED_CONSTANTS = ("attack_bonus", "points_per_die", "armor_percent")
TO_DAMAGE = ("total_formula", "fumble_formula", "dice_formula", "die_formula", "damage_formula")


@dataclass(frozen=True)
class AttackTable:
    weapon: str
    ats: tuple[int, ...]  # rising
    lowest: int  # the total of the first row
    hits: tuple[tuple[int, ...], ...]  # a row for each total from `lowest` up, a column for each AT
    criticals: tuple[tuple[str, ...], ...] = ()  # their letters, laid out as the hits are, if it has any
    notes: tuple[str, ...] = field(default=(), compare=False)  # what was ignored in its file

    @property
    def totals(self) -> range:
        return range(self.lowest, self.lowest + len(self.hits))

    def cell(self, total: int, at: int) -> int:
        """The hits. A total past the top uses the top row, and one below the table misses."""
        row, column = self._place(total, at)
        return self.hits[row][column] if row >= 0 else 0

    def critical(self, total: int, at: int) -> str:
        """The letters after the hits, such as "EK", or none."""
        row, column = self._place(total, at)
        return self.criticals[row][column] if row >= 0 and self.criticals else ""

    def _place(self, total: int, at: int) -> tuple[int, int]:
        if at not in self.ats:
            raise InputError("at", f"This table has no AT {at}. It has {listed(self.ats)}.")
        return min(total, self.totals[-1]) - self.lowest, self.ats.index(at)


def table_figures(table: AttackTable, edges: IntArray) -> dict[str, Floats]:
    """For each edge (rows) and AT (columns)."""
    roll = d100("high")
    hits = np.vstack([np.zeros(len(table.ats)), table.hits])
    rows = np.clip(edges[:, None] + roll.values - table.lowest + 1, 0, len(hits) - 1)
    chances = np.array([np.bincount(row, roll.chances, len(hits)) for row in rows])
    critical = np.zeros(hits.shape, bool)
    critical[1:] = np.array(table.criticals or "") != ""
    return {
        "hurt_chance": chance(chances @ (hits > 0), chances @ (hits == 0)),
        "mean_damage": chances @ hits,
        "critical_chance": chance(chances @ critical, chances @ ~critical),
    }


def stun_chances(table: AttackTable, edge: int, size: str, rules: Rulebook) -> Floats:
    """For each of the table's ATs. A stun is the nearest that the simplified rules have to a critical."""
    return np.array([stun_chance(Attack(edge + DB, DB, at, size, fumble_range=0), rules) for at in table.ats])


def rule_figures(table: AttackTable, edges: IntArray, size: str, rules: Rulebook) -> dict[str, Floats]:
    """The simplified attack, over the same grid."""
    edge, at = np.meshgrid(edges, table.ats, indexing="ij")
    # A table keeps its fumbles apart, and no roll is within a range of 0.
    return attack_figures(Attack(edge + DB, DB, at, size, fumble_range=0), rules)


def gap(table: AttackTable, size: str, rules: Rulebook, figure: str = "mean_damage") -> float:
    """The root-mean-square difference between the table and the rules."""
    return _compute_gaps(table, size, rules)[figure]


@lru_cache(maxsize=256)
def _compute_gaps(table: AttackTable, size: str, rules: Rulebook) -> dict[str, float]:
    actual, expected = rule_figures(table, EDGES, size, rules), _compute_reference_figures(table)
    return {
        name: float(np.sqrt(np.mean((actual[name] - expected[name]) ** 2)))
        for name in actual.keys() & expected.keys()
    }


@lru_cache(maxsize=4)
def _compute_reference_figures(table: AttackTable) -> dict[str, Floats]:
    return table_figures(table, EDGES)


@CachedWork
def best_fit(table: AttackTable, size: str, rules: Rulebook) -> Work[Rulebook]:
    """The present constants are kept unless others are nearer."""
    if any(getattr(rules, name) for name in TO_DAMAGE):
        fitted_rules = yield from _one_at_a_time(table, size, rules)
    else:
        # The search replaces these constants, so rulebooks that differ only in them share one result.
        base_rules = rules.but(**{name: getattr(STANDARD, name) for name in FITTED_CONSTANTS})
        fitted_rules = yield from _every_combination(table, size, base_rules)
    return min(rules, fitted_rules, key=lambda candidate: gap(table, size, candidate))


def _one_at_a_time(table: AttackTable, size: str, rules: Rulebook) -> Work[Rulebook]:
    """Under formulas any constant can be anywhere. Move each in turn, for as long as that helps."""
    used = {name for each in TO_DAMAGE for name in numbers_in(each, rules.formula(each))} | {f"{size}_die"}
    tries = {"attack_bonus": BONUSES, "points_per_die": STEPS, "armor_percent": PERCENTS, f"{size}_die": DICE}
    if isinstance(getattr(rules, f"{size}_die"), str):
        used.remove(f"{size}_die")  # dice that the table has written are part of its rule
    changes = [(name, value) for name, values in tries.items() if name in used for value in values]
    least, turn, before = gap(table, size, rules), 0, None
    while rules != before:
        before, turn = rules, turn + 1
        for index, (name, value) in enumerate(changes):
            yield 1 - 0.7 ** (turn - 1 + index / len(changes))
            with suppress(InputError):
                if (apart := gap(table, size, tried := rules.but(**{name: value}))) < least:
                    least, rules = apart, tried
    return rules


@CachedWork
def _every_combination(table: AttackTable, size: str, rules: Rulebook) -> Work[Rulebook]:
    """By the standard formulas, two constants set the hits and two what they do. Each half is tried alone."""
    yield from ()  # CachedWork takes a generator function
    wanted, ats = _compute_reference_figures(table)["mean_damage"], np.array(table.ats)
    edges, row = np.unique(
        np.add.outer(BONUSES, EDGES), return_inverse=True
    )  # the bonus only shifts the edge
    _, known = known_of(Attack(edges[:, None], 0, 1, size, fumble_range=0), rules)
    made = [hits(attack_rule(rules.but(attack_bonus=0, points_per_die=n)), known, len(edges)) for n in STEPS]
    armors = [attack_rule(rules.but(armor_percent=percent)) for percent in PERCENTS]
    candidates = []
    for sides in DICE:
        damage = np.stack([_mean_damage(rule, Written(1, sides), made[0], ats) for rule in armors], axis=1)
        for step, each in zip(STEPS, made, strict=True):
            means = np.tensordot(each.chances, damage[: len(each.dice)], 1)  # [edge, percent, AT]
            # The squared error, expanded so that the largest array is never built.
            errors = (means**2).sum(axis=2)[row].sum(axis=1)
            errors -= 2 * (means @ wanted.T)[row, :, np.arange(len(EDGES))].sum(axis=1)
            bonus, percent = np.unravel_index(errors.argmin(), errors.shape)
            candidates.append((errors.min(), BONUSES[bonus], step, PERCENTS[percent], sides))
    _, *best = min(candidates)
    names = (*FITTED_CONSTANTS, f"{size}_die")
    return rules.but(**dict(zip(names, best, strict=True)))


def _mean_damage(rule: AttackRule, die: Written, made: Hits, ats: IntArray) -> Floats:
    """For each kind of hit (rows) and each AT."""
    found = np.zeros((len(ats), len(made.dice)))
    for kinds, chances, known, _ in cells(rule.wound, die, made, ats):
        found[:, kinds] = mean(np.asarray(known["damage"]), chances)
    return found.T
