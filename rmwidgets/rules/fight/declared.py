"""What is declared as a round opens: each fighter's target, and so how far each parry must stretch."""

from dataclasses import dataclass

import numpy as np

from ...terms.numbers import Bools, IntArray, Ints
from ..base import half_parry
from .lineup import Lineup
from .wounds import Wounds


@dataclass
class Declared:
    target: IntArray  # a cell, or less than 0
    shares: IntArray  # that the fighter's parry is divided into
    stunned: Bools

    @classmethod
    def of(cls, lineup: Lineup, wounds: Wounds, target: IntArray, idle: Bools) -> Declared:
        stunned = wounds.stun > 0
        coming = ((wounds.left > 0) & (target >= 0) & ~(stunned | idle)).nonzero()[0]
        shares = np.zeros(len(target), target.dtype)
        np.add.at(shares, target[coming], lineup.shares_taken[wounds.member[coming]])
        return cls(target, shares, stunned)

    def parry_against(self, lineup: Lineup, wounds: Wounds, attacker: IntArray, target: IntArray) -> IntArray:
        """A parry goes to those who declared on its owner or, if nobody did, to the owner's own target."""
        member = wounds.member[attacker]
        parry = self.whole_parry(lineup, wounds, target) * lineup.in_melee[member]
        if lineup.rules.parry_rule == "whole":
            return parry
        shares = self.shares[target]
        expected = np.where(shares > 0, self.target[attacker] == target, self.target[target] == attacker)
        return parry * expected // np.maximum(np.where(shares > 0, shares, lineup.shares_taken[member]), 1)

    def whole_parry(self, lineup: Lineup, wounds: Wounds, cells: IntArray) -> IntArray:
        """One who starts a round stunned parries with half their OB; one stunned in it, with no more."""
        member = wounds.member[cells]
        ob = lineup.ob[member] + wounds.penalty[cells]
        pool = lineup.leftover[member]
        if lineup.parries:
            for earlier in range(lineup.most_attacks if lineup.several.pools_parry else 1):
                pool = pool + given_up(lineup, member, ob, earlier) * (earlier < lineup.attacks[member])
        half = half_parry(ob)
        pool = np.where(
            wounds.stun[cells] > 0, np.where(self.stunned[cells], half, np.minimum(pool, half)), pool
        )
        return pool * (lineup.in_melee[member] & (wounds.held[cells] == 0))


def given_up(lineup: Lineup, member: IntArray, ob: IntArray, earlier: Ints) -> IntArray:
    """What one attack holds back. Wounds can leave less OB than the parry that was declared."""
    if lineup.several.pools_parry:
        ob = ob + lineup.change[earlier, member]
    return np.minimum(lineup.parry[member], lineup.several.parry_limit(ob))
