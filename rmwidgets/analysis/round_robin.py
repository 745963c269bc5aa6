"""Every fighter of a list against every other, one on one."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..rules.fighter import Fighter
from ..rules.rulebook import Rulebook
from ..terms.numbers import Floats, IntArray
from ..terms.work import Work
from ..terms.work_cache import CachedWork
from .battle import A_WINS, B_WINS, Encounters, simulate

TRIALS, ROUND_LIMIT = 1000, 100


@dataclass(frozen=True)
class Standings:
    shares: Floats  # of their duels that each fighter wins
    lengths: IntArray  # duels that ended in each round; those cut off count at the limit

    @property
    def mean_rounds(self) -> float:
        return float(np.arange(len(self.lengths)) @ self.lengths / self.lengths.sum())


@CachedWork
def round_robin(fighters: tuple[Fighter, ...], rules: Rulebook) -> Work[Standings]:
    """Each pair gets the same dice under any rules, so a rule that changes nothing shows no change."""
    pairs = list(combinations(range(len(fighters)), 2))
    duels = Encounters.of_duels([(fighters[a], fighters[b]) for a, b in pairs])
    tally = yield from simulate(duels, rules, TRIALS, 1, ROUND_LIMIT)
    wins = np.column_stack([tally.share(A_WINS), tally.share(B_WINS)])
    shares = np.bincount(np.ravel(pairs), wins.ravel())
    return Standings(shares / (len(fighters) - 1), tally.lengths.sum(axis=0))
