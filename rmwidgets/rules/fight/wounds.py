"""What a fight does to its fighters."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from ...terms.numbers import Bools, IntArray
from .lineup import Lineup


class Harm(NamedTuple):
    """What some blows came to."""

    damage: IntArray
    stun: IntArray
    bleed: IntArray
    penalty: IntArray  # 0 or less
    fumbled: Bools


@dataclass
class Wounds:
    member: IntArray  # each cell's place in the lineup
    left: IntArray  # hits; a fighter with none has dropped
    stun: IntArray
    bleed: IntArray
    penalty: IntArray
    held: IntArray
    fate_points: IntArray
    stun_allowance: IntArray  # rounds of stun that can still be ignored

    @classmethod
    def at_the_start(cls, lineup: Lineup, member: IntArray) -> Wounds:
        brought = (lineup.column(name) for name in ("stun", "bleed", "penalty", "held"))
        played = (lineup.if_played(name) for name in ("fate_points", "level"))
        return cls(
            member, *(each[member] for each in (lineup.hits - lineup.column("taken"), *brought, *played))
        )

    def only(self, cells: IntArray) -> Wounds:
        arrays = (getattr(self, each.name) for each in fields(self))
        return Wounds(*(array.take(cells) for array in arrays))
