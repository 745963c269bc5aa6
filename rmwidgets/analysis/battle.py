"""Side against side, simulated many times over."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..dice.drawing import luck
from ..rules.fight.lineup import Lineup
from ..rules.fight.round import Battlefield, Blows, Round
from ..rules.fight.wounds import Harm, Wounds
from ..rules.fighter import Fighter
from ..rules.rivals import saves_fumbles
from ..rules.rulebook import Rulebook
from ..terms.numbers import Bools, Floats, IntArray, Ints
from ..terms.work import Draft, Work
from .quick_dice import QuickDice, quick_d100

CELLS_AT_ONCE = 64_000  # fighters times trials; more would not stay in the processor's cache
A_WINS, B_WINS, BOTH_DROP, UNDECIDED = range(4)
SAVE, INITIATIVE, USES = 62, 63, 64  # a blow's lower uses are its rolls: one, and one for each Fate point
MOST_ATTACKS = 16


@dataclass(frozen=True)
class Encounters:
    """Fights that are simulated together, with the same dice. In each, a row is always on the same side."""

    rosters: Sequence[Sequence[Fighter | None]]  # None leaves a row empty
    on_b: Sequence[bool]
    targeting: str = "spread"
    flee_at: tuple[int, int] = (100, 100)  # the percentage of each side whose dropping makes the rest run
    stun_allowances: Sequence[int] | None = None  # for each row, if some has been used up
    acted: Sequence[bool] = ()  # for each row, if some have had their turn in the first round

    @classmethod
    def of_duels(cls, pairs: Sequence[tuple[Fighter, Fighter]]) -> Encounters:
        return cls(pairs, (False, True))


@dataclass
class Tally:
    """Counts over the trials so far. Each array's first axis is the encounter."""

    trials: int
    endings: IntArray  # by outcome, and by the round that it came in; those cut off count at the limit
    dropped: IntArray  # by row
    a_loses_someone: IntArray  # who was standing at the start
    fumbles: Floats

    def share(self, outcome: int) -> Floats:
        return self.endings[:, outcome].sum(axis=1) / self.trials

    @property
    def lengths(self) -> IntArray:
        return self.endings.sum(axis=1)

    @property
    def mean_rounds(self) -> Floats:
        return self.lengths @ np.arange(self.endings.shape[2]) / self.trials

    def margin(self, *shares: float) -> float:
        """The farther end of the 95% Wilson interval, which stays honest near 0 and 100%."""
        share = min(shares, key=lambda each: abs(each - 0.5))
        spread = 1.96**2 / self.trials
        centre = (share + spread / 2) / (1 + spread)
        return abs(centre - share) + math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)


def simulate(
    encounters: Encounters, rules: Rulebook, trials: int, seed: int, round_limit: int, draft_after: int = 0
) -> Work[Tally]:
    """With `draft_after`, the tally of that many trials is offered as a draft."""
    _keep_memory_at_hand()
    arena = _Arena(encounters, rules, seed, round_limit)
    count, rows = arena.members.shape
    batch = max(CELLS_AT_ONCE * (4 if arena.lineup.initiative.roll else 1) // (count * rows), 1)
    while (start := arena.tally.trials) < trials:
        drafting = start < draft_after < trials
        stop = draft_after if drafting else trials
        size = math.ceil((stop - start) / math.ceil((stop - start) / batch))
        for share in arena.fight(np.arange(start, start + size)):
            yield (start + size * share) / trials
        if drafting and arena.tally.trials == draft_after:
            yield Draft(arena.tally, draft_after / trials)
    return arena.tally


def _keep_memory_at_hand() -> None:
    """Half of a simulation's time would go on handing arrays back to the system, and asking for them again.

    glibc stops that for sizes below the largest block that it has seen freed (see mallopt's manual).
    """
    np.empty(16 << 20, np.uint8)


class _Arena:
    def __init__(self, encounters: Encounters, rules: Rulebook, seed: int, round_limit: int) -> None:
        places = {each: 0 for roster in encounters.rosters for each in roster if each}
        places = {fighter: index for index, fighter in enumerate(places)}
        self.members = np.array(
            [[places[each] if each else -1 for each in roster] for roster in encounters.rosters]
        )
        self.lineup = Lineup(list(places), rules)
        self.field = Battlefield(self.lineup, np.array(encounters.on_b), encounters.targeting)
        self.dice, self.encounters, self.seed, self.limit = (
            QuickDice(self.lineup),
            encounters,
            seed,
            round_limit,
        )
        count, rows = self.members.shape
        endings, dropped = np.zeros((count, 4, round_limit + 1), np.int64), np.zeros((count, rows), np.int64)
        self.tally = Tally(0, endings, dropped, np.zeros(count, np.int64), np.zeros(count))
        self.began = (self.members >= 0) & (self.lineup.hits > self.lineup.column("taken"))[self.members]
        self.sides = np.flatnonzero(~self.field.on_b), np.flatnonzero(self.field.on_b)
        # A side fights on while more of it than this are standing.
        self.too_few = [
            (self.members[:, side] >= 0).sum(axis=1) * (100 - percent) // 100
            for side, percent in zip(self.sides, encounters.flee_at, strict=True)
        ]

    def fight(self, trials: IntArray) -> Iterator[float]:
        """Play these trials of every encounter to their end. Yields how far it has come."""
        count, rows = self.members.shape
        which = np.tile(np.arange(count), len(trials))  # each column's encounter
        members = self.members[which].T.ravel()
        wounds = Wounds.at_the_start(self.lineup, np.maximum(members, 0))
        wounds.left[members < 0] = 0
        if self.encounters.stun_allowances is not None:
            wounds.stun_allowance = np.repeat(np.array(self.encounters.stun_allowances, np.int64), len(which))
        high, low = luck((np.repeat(trials, count) << 8 | np.arange(rows)[:, None]).ravel(), self.seed << 30)
        keys, columns = high << 31 ^ low, len(which)
        for number in range(self.limit + 1):
            if number:
                acted = (
                    np.repeat(self.encounters.acted, len(which))
                    if number == 1 and self.encounters.acted
                    else None
                )
                yield from self._play(
                    Round.open(self.field, wounds, acted), keys, which, number, 1 - len(which) / columns
                )
            going = self._count_ended(wounds, which, number)
            if not len(going):
                break
            if len(going) < len(which):
                cells = (np.arange(rows)[:, None] * len(which) + going).ravel()
                wounds, keys, which = wounds.only(cells), keys[cells], which[going]
        self.tally.trials += len(trials)

    def _play(
        self, round: Round, keys: IntArray, which: IntArray, number: int, ended: float
    ) -> Iterator[float]:
        def use(earlier: Ints, what: int) -> Ints:
            return (number * MOST_ATTACKS + earlier) * USES + what

        def roll(blows: Blows, spent: int) -> Harm:
            harm = self.dice.roll(blows.attack, keys[blows.attacker], use(blows.earlier, spent))
            if np.count_nonzero(harm.fumbled):
                slipped = blows.attacker[harm.fumbled]
                if saves_fumbles(self.lineup.rules):
                    save = quick_d100("both", keys[slipped], use(0, SAVE))
                    slipped = slipped[save > self.lineup.fumble_save[round.wounds.member[slipped]]]
                np.add.at(self.tally.fumbles, which[slipped % len(which)], 1.0)
            return harm

        for attacker, earlier in self._moments(round, keys, use(0, INITIATIVE)):
            yield max(ended, (number - 1) / self.limit)
            if not len(attacker):
                continue
            blows = round.blows(attacker, earlier)
            if saves_fumbles(self.lineup.rules) and isinstance(earlier, np.ndarray):
                for group in _split_tied_attacks(blows, round.done):
                    round.land(group, roll)
            else:
                round.land(blows, roll)
        round.end()

    def _moments(self, round: Round, keys: IntArray, use: Ints) -> Iterator[tuple[IntArray, Ints]]:
        """Who strikes at each moment of the round in turn, and how many attacks each has made before."""
        lineup, member = self.lineup, round.wounds.member
        if not lineup.initiative.roll:
            for nth in range(lineup.most_attacks):
                if nth:
                    round.done |= lineup.attacks[member] == nth
                yield round.able(slice(None)).nonzero()[0], nth
            return
        totals = quick_d100(lineup.initiative.roll, keys, use) + lineup.quickness[member]
        attacks, earlier = lineup.attacks[member], np.arange(lineup.most_attacks)[:, None]
        making = (earlier < attacks) & (round.wounds.left > 0)
        times = lineup.initiative.time(totals, earlier, attacks) + 0 * earlier
        for slots in _in_turn(times.reshape(-1, len(keys) // len(self.field.on_b)), making):
            before, cells = np.divmod(slots, len(keys)) if lineup.most_attacks > 1 else (None, slots)
            able = round.able(cells)
            yield cells[able], 0 if before is None else before[able]

    def _count_ended(self, wounds: Wounds, which: IntArray, number: int) -> IntArray:
        """Tally the trials that are over, and return the rest."""
        standing = wounds.left.reshape(-1, len(which)) > 0
        up = [standing[side].sum(axis=0, dtype=np.uint8) for side in self.sides]
        a_stays, b_stays = (count > least[which] for count, least in zip(up, self.too_few, strict=True))
        goes_on = a_stays & b_stays & (number < self.limit)
        if len(over := (~goes_on).nonzero()[0]):
            a_up, b_up, a_stays, b_stays = up[0][over] > 0, up[1][over] > 0, a_stays[over], b_stays[over]
            # A side with nobody left to run from holds the field. If both run, nothing is decided.
            a_holds, b_holds = a_stays | a_up & ~b_up, b_stays | b_up & ~a_up
            outcome = np.where(a_holds != b_holds, b_holds * B_WINS, np.where(a_up, UNDECIDED, BOTH_DROP))
            self._add(which[over], outcome, number, ~standing[:, over])
        return goes_on.nonzero()[0]

    def _add(self, which: IntArray, outcome: IntArray, number: int, down: Bools) -> None:
        tally, (count, rows) = self.tally, self.members.shape
        tally.endings[:, :, number] += np.bincount(which * 4 + outcome, minlength=4 * count).reshape(count, 4)
        cells = which * rows + np.arange(rows)[:, None]
        tally.dropped += np.bincount(cells[down], minlength=count * rows).reshape(count, rows)
        lost = (down[self.sides[0]] & self.began.T[self.sides[0]][:, which]).any(axis=0)
        tally.a_loses_someone += np.bincount(which[lost], minlength=count)


def _split_tied_attacks(blows: Blows, done: Bools) -> Iterator[Blows]:
    """Split one moment's attacks into groups with at most one attack per attacker, in attack order.

    A Zerker initiative of 0 or less puts all of a fighter's attacks at one moment, and a fumble still
    cancels the later ones. `done` is read again after each group has landed.
    """
    while len(blows.attacker):
        first_index = np.full(len(done), MOST_ATTACKS, np.int64)
        np.minimum.at(first_index, blows.attacker, blows.earlier)
        is_first = blows.earlier == first_index[blows.attacker]
        yield blows if np.all(is_first) else blows.only(np.flatnonzero(is_first))
        blows = blows.only(np.flatnonzero(~is_first & ~done[blows.attacker]))


def _in_turn(times: IntArray, making: Bools) -> list[IntArray]:
    """The places in `times` of every trial's first moment, then of its second, and so on. Ties share one."""
    slots, trials = times.shape
    never = 2**14
    timed = np.where(making.reshape(times.shape), times + never // 2, never).astype(np.int32) << 12
    ordered = np.sort((timed | np.arange(slots, dtype=np.int32)[:, None]).T, axis=1)
    time, moment = ordered >> 12, np.zeros(ordered.shape, np.int16)
    np.cumsum(time[:, 1:] != time[:, :-1], axis=1, out=moment[:, 1:])
    moment[time == never] = slots
    places = ((ordered & 4095).astype(np.int64) * trials + np.arange(trials)[:, None]).ravel()
    counts = np.bincount(moment.ravel(), minlength=slots + 1)[:slots]
    ends = np.cumsum(counts[counts > 0])
    return np.split(places[np.argsort(moment.ravel(), kind="stable")], ends)[:-1]
