"""Who the fighters are: the numbers that a fight does not change."""

from collections.abc import Sequence

import numpy as np

from ...terms.inputs import SIZES
from ...terms.numbers import IntArray
from .. import segments, zerker
from ..fighter import Fighter, check_fighter
from ..rivals import fumble_on, initiative, numbers_read, several_attacks
from ..rulebook import Rulebook


class Lineup:
    """Each array has an entry for each fighter. Trials can differ in which of them take part."""

    def __init__(self, fighters: Sequence[Fighter], rules: Rulebook) -> None:
        for fighter in fighters:
            check_fighter(fighter, rules)
        self.fighters, self.rules = tuple(fighters), rules
        self.several, self.initiative = several_attacks(rules), initiative(rules)
        self.hits, self.at, self.db, self.ob = map(self.column, ("hits", "at", "db", "ob"))
        self.size = np.array([SIZES.index(each.size) for each in fighters])
        self.in_melee = 1 - self.column("missile")
        self.parry = self.column("parry") * self.in_melee
        self.fumble_range = np.array([fumble_on(each.fumble_range, rules, each.attacks) for each in fighters])
        self.fumble_save = np.asarray(zerker.fumble_save(self.column("ranks"), rules))
        self.quickness = self.column(self.initiative.adds or "speed")
        changes = [self.several.changes(each.attacks, each.ranks, rules) for each in fighters]
        self.attacks = np.array([len(each) for each in changes])
        self.most_attacks = int(self.attacks.max())
        # A row for each of a round's attacks.
        self.change = np.array([each + [0] * (self.most_attacks - len(each)) for each in changes]).T
        pools = self.several.pools_parry
        self.leftover = np.array(
            [segments.leftover_parry(each.ranks, rules) if pools else 0 for each in fighters]
        )
        self.shares_taken = (self.attacks if pools else 1) * self.in_melee  # of a foe's parry
        self.parries = bool(self.parry.any() or self.leftover.any())

    def column(self, name: str) -> IntArray:
        return np.array([getattr(fighter, name) for fighter in self.fighters], np.int64)

    def if_played(self, name: str) -> IntArray:
        """A number that counts only under some house rules."""
        return self.column(name) * (name in numbers_read(self.rules))
