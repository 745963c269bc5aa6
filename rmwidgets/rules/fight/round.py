"""One round: who can strike, at what, and what comes of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...terms.numbers import Bools, IntArray, Ints
from .. import outlaw
from ..attack import Attack
from ..base import AGAINST_STUNNED
from ..rivals import saves_fumbles
from .declared import Declared, given_up
from .lineup import Lineup
from .targeting import NOBODY, pick_targets
from .wounds import Harm, Wounds


class Blows(NamedTuple):
    """Attacks that land at one moment."""

    attacker: IntArray  # a cell
    target: IntArray
    earlier: Ints  # attacks by the same fighter before this one
    ob: IntArray  # after wounds and the rule for several attacks
    parry: Ints  # what the attacker holds back
    opening: IntArray  # the bonus against a stunned target
    db: IntArray
    guard: IntArray  # the target's parry against this attack
    at: IntArray
    size: IntArray
    fumble_range: IntArray

    @property
    def attack(self) -> Attack:
        ob = self.ob - self.parry + self.opening
        return Attack(ob, self.db + self.guard, self.at, self.size, self.fumble_range)

    def only(self, which: IntArray) -> Blows:
        return Blows._make(each[which] if isinstance(each, np.ndarray) else each for each in self)


Roller = Callable[[Blows, int], Harm]  # the second is how many Fate points have been spent on these blows


@dataclass
class Battlefield:
    """Where the fight is fought: the sides, and how each picks its targets."""

    lineup: Lineup
    on_b: Bools  # for each row
    targeting: str
    orders: IntArray | None = None  # for one trial: the targets that a GM has picked

    def targets(self, left: IntArray, trials: IntArray | None = None) -> IntArray:
        """Everyone's target as a cell, in these trials or all. An order holds while its target stands."""
        grid = left.reshape(len(self.on_b), -1)
        count = grid.shape[1]
        rows = pick_targets(grid if trials is None else grid[:, trials], self.on_b, self.targeting)
        if self.orders is not None:
            obeyed = (self.orders != NOBODY) & (left[self.orders] > 0)
            rows[obeyed] = self.orders[obeyed, None]
        return rows * count + (np.arange(count) if trials is None else trials)  # less than 0 for nobody


@dataclass
class Round:
    field: Battlefield
    wounds: Wounds
    declared: Declared
    aim: IntArray  # the target now, which may not be the declared one
    done: Bools  # makes no more attacks in this round
    lost_action: Bools
    fresh_bleed: IntArray  # from this round's wounds, which do not bleed yet

    @classmethod
    def open(cls, field: Battlefield, wounds: Wounds, done: Bools | None = None) -> Round:
        target, nobody = field.targets(wounds.left).ravel(), np.zeros(len(wounds.left), bool)
        done = nobody.copy() if done is None else done
        declared = Declared.of(field.lineup, wounds, target, done | (wounds.held > 0))
        return cls(field, wounds, declared, target.copy(), done, nobody, np.zeros(len(target), target.dtype))

    def seeing(self, wounds: Wounds) -> Round:
        """The same round, with the fighters as they were just before this moment."""
        return replace(self, wounds=wounds)

    def able(self, cells: IntArray | slice) -> Bools:
        """Whose turn can be played. One who is stunned or held loses their action."""
        wounds = self.wounds
        up = (wounds.left[cells] > 0) & ~self.done[cells]
        stopped = (wounds.stun[cells] | wounds.held[cells]) > 0
        self.lost_action[cells] |= up & stopped
        return up & ~stopped

    def blows(self, attacker: IntArray, earlier: Ints) -> Blows:
        """For those who are able. One with no foe left makes none."""
        lineup, wounds, target = self.field.lineup, self.wounds, self.aim[attacker]
        if (lapsed := (wounds.left[target] <= 0) | (target < 0)).any():
            target[lapsed] = self._turn_on_another(attacker[lapsed])
            facing = np.flatnonzero(target >= 0)
            attacker, target = attacker[facing], target[facing]
            earlier = earlier[facing] if isinstance(earlier, np.ndarray) else earlier
        by, on = wounds.member[attacker], wounds.member[target]
        ob, exposed = lineup.ob[by] + wounds.penalty[attacker], wounds.stun[target] > 0
        guard = np.zeros(len(ob), ob.dtype)
        can_parry = exposed | ((lineup.parry | lineup.leftover) > 0)[on] if lineup.parries else exposed
        if len(met := can_parry.nonzero()[0]):
            guard[met] = self.declared.parry_against(lineup, wounds, attacker[met], target[met])
        return Blows(
            attacker=attacker,
            target=target,
            earlier=earlier,
            ob=ob + lineup.change[earlier, by] if lineup.most_attacks > 1 else ob,
            parry=given_up(lineup, by, ob, earlier) if lineup.parries else 0,
            opening=AGAINST_STUNNED * exposed,
            db=lineup.db[on],
            guard=guard,
            at=lineup.at[on],
            size=lineup.size[by],
            fumble_range=lineup.fumble_range[by],
        )

    def _turn_on_another(self, attacker: IntArray) -> IntArray:
        row, trial = np.divmod(attacker, len(self.aim) // len(self.field.on_b))
        self.aim[attacker] = fresh = self.field.targets(self.wounds.left, trial)[row, np.arange(len(row))]
        return fresh

    def land(self, blows: Blows, roll: Roller) -> None:
        """A Fate point re-rolls a blow that would drop its owner."""
        wounds = self.wounds
        if not np.count_nonzero(wounds.fate_points):
            return self._suffer(blows, roll(blows, 0))
        for wave in _one_at_a_time(blows, wounds.fate_points[blows.target] > 0):
            spent = 0
            while len(wave.target):
                harm, left = roll(wave, spent), wounds.left[wave.target]
                saved = (left > 0) & (harm.damage >= left) & (wounds.fate_points[wave.target] > 0)
                self._suffer(wave, Harm._make(each * ~saved for each in harm))
                wave, spent = wave.only(np.flatnonzero(saved)), spent + 1
                wounds.fate_points[wave.target] -= 1

    def _suffer(self, blows: Blows, harm: Harm) -> None:
        wounds, target = self.wounds, blows.target
        np.subtract.at(wounds.left, target, harm.damage)
        np.add.at(wounds.penalty, target, harm.penalty)
        np.add.at(self.fresh_bleed, target, harm.bleed)
        if np.count_nonzero(wounds.stun_allowance):
            before = wounds.stun[target]
            np.add.at(wounds.stun, target, harm.stun)
            ignored = outlaw.stun_ignored(wounds.stun[target] - before, wounds.stun_allowance[target])
            wounds.stun[target] -= ignored
            wounds.stun_allowance[target] -= ignored
        else:
            np.add.at(wounds.stun, target, harm.stun)
        if saves_fumbles(self.field.lineup.rules):
            self.done[blows.attacker[harm.fumbled]] = True

    def end(self) -> IntArray:
        """Older wounds bleed, and stun and holding wear off. Returns what each fighter bled."""
        wounds = self.wounds
        bled = wounds.bleed * (wounds.left > 0)
        wounds.left -= bled
        wounds.bleed += self.fresh_bleed
        wounds.stun -= self.lost_action & (wounds.stun > 0)
        if np.count_nonzero(wounds.held):
            wounds.held -= self.lost_action & (wounds.held > 0)
        return bled


def _one_at_a_time(blows: Blows, guarded: Bools) -> Iterator[Blows]:
    """In waves, of which each holds at most one blow at any one target who has Fate points."""
    waiting = np.arange(len(guarded))
    while len(waiting):
        first = np.full(int(blows.target.max()) + 1, len(guarded))
        np.minimum.at(first, blows.target[waiting], waiting)
        now = ~guarded[waiting] | (first[blows.target[waiting]] == waiting)
        yield blows.only(waiting[now])
        waiting = waiting[~now]
