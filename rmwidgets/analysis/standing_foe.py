"""One attack a round at a foe who neither strikes nor parries, with stun and bleeding. It is simulated."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..rules.attack import Attack, attack_rule
from ..rules.base import AGAINST_STUNNED, drops
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.numbers import Floats, IntArray
from ..terms.work import Work
from .attacks import known_of, likely_hits
from .dice_limits import attribute_dice_limit
from .wounds import cells

TRIALS, SEED = 20_000, 1
MOST_STEPS = 5000


@dataclass(frozen=True)
class Blows:
    """The exact odds of every blow that does something."""

    up_to: Floats  # the chances, added up
    results: IntArray  # damage, stun and bleeding (rows) of each

    @property
    def chance(self) -> float:
        return min(float(self.up_to[-1]), 1) if len(self.up_to) else 0

    @cached_property
    def _padded_results(self) -> IntArray:
        return np.pad(self.results, ((0, 0), (0, 1)))

    def drawn(self, shares: Floats) -> IntArray:
        """A share past `chance` is a blow that does nothing."""
        return self._padded_results.take(self.up_to.searchsorted(shares, "right"), axis=1)


@attribute_dice_limit
def blows(attack: Attack, rules: Rulebook) -> Blows:
    rule, (die, known) = attack_rule(rules), known_of(attack, rules)
    made, chances, results = likely_hits(rule, known), [np.zeros(0)], [np.zeros((3, 0), np.int64)]
    for kinds, table, cell, where in cells(rule.wound, die, made, np.array([attack.at])):
        effects = (rule.effects[name](cell, where) for name in ("stun", "bleed"))
        *wound, each = np.broadcast_arrays(cell["damage"], *effects, made.chances[0, kinds, None] * table)
        counts = (each > 1e-13 * each.max()) & (sum(wound) > 0)
        chances.append(each[counts])
        results.append(np.array([values[counts] for values in wound]))
    return Blows(np.cumsum(np.concatenate(chances)), np.concatenate(results, axis=1))


def rounds_to_drop(attack: Attack, hits: int, rules: Rulebook) -> Work[Floats | None]:
    """The round in which the foe drops, for each trial, in order. None if damage is all that matters."""
    plain, opened = (blows(replace(attack, ob=attack.ob + bonus), rules) for bonus in (0, AGAINST_STUNNED))
    if not plain.results[1:].any():
        return None
    if not (plain.results[::2].any() or opened.results[::2].any()):
        return np.full(TRIALS, np.inf)
    random, ended = np.random.default_rng(SEED), []
    going, rounds = np.arange(TRIALS), np.zeros(TRIALS)
    taken, stun, bleed = np.zeros((3, TRIALS), np.int64)
    for _ in range(MOST_STEPS):
        yield 1 - len(going) / TRIALS
        # A trial gets the same dice whatever the others do, so a curve through a sweep is smooth.
        shares, waits = random.random((2, TRIALS)).take(going, axis=1)
        quiet, stunned = (stun == 0) & (bleed == 0), stun > 0
        # While nothing wears off or bleeds, skip to the next blow that does something.
        if plain.chance < 1:
            rounds += quiet * np.floor(np.log1p(-waits) / np.log1p(-plain.chance))
        wound = plain.drawn(np.where(quiet, shares * plain.chance, shares))
        wound[:, stunned] = opened.drawn(shares[stunned])
        rounds, taken = rounds + 1, taken + wound[0] + bleed
        stun, bleed = stun + wound[1] - stunned, bleed + wound[2]
        up = ~drops(taken, hits)
        ended.append(rounds[~up])
        going, rounds, taken, stun, bleed = going[up], rounds[up], taken[up], stun[up], bleed[up]
        if not len(going):
            return np.sort(np.concatenate(ended))
    raise InputError("effects", "This foe is stunned for thousands of rounds unhurt. Count damage alone.")
