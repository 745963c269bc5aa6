"""A simulation's dice. A d100 or a handful of damage dice is one draw from its exact odds."""

from functools import cache, lru_cache

import numpy as np

from ..dice.drawing import Tables, luck
from ..dice.exact import Odds, d100, flat
from ..rules.attack import Attack, AttackRule, attack_rule, harm_of
from ..rules.fight.lineup import Lineup
from ..rules.fight.wounds import Harm
from ..terms.arithmetic import Known
from ..terms.numbers import IntArray, Ints
from .dice_limits import check_simulation_size
from .hits import rolls
from .wounds import die_odds

HANDFUL = 12  # more dice than this take several draws
USES = 128  # for each attack's key: its own, then one for each further handful


@cache
def _attack_rolls() -> Tables:
    first, roll, chances = rolls(by_first=True)
    return Tables([(roll << 7 | first, chances)], bits=15)


@cache
def _d100(mode: str) -> Tables:
    return Tables([(d100(mode).values, d100(mode).chances)], bits=15)


def quick_d100(mode: str, keys: IntArray, use: Ints) -> IntArray:
    return _d100(mode).draw(luck(keys, use * USES)[0])


@lru_cache(maxsize=8)
def _handfuls(dice: tuple[Odds, ...]) -> Tables:
    sums = []
    for die in dice:
        sums.append(flat(0, 0))
        for _ in range(HANDFUL):
            sums.append(sums[-1] + die)
    return Tables([(each.values, each.chances) for each in sums], bits=10)


class QuickDice:
    def __init__(self, lineup: Lineup) -> None:
        self._rule: AttackRule = attack_rule(lineup.rules)
        kinds = {
            (size, at): die_odds(self._rule.wound, self._rule.kinds[size], at)
            for size in sorted(set(lineup.size.tolist()))
            for at in sorted(set(lineup.at.tolist()))
        }
        dice = tuple(dict.fromkeys(kinds.values()))
        check_simulation_size(dice, {self._rule.kinds[size] for size, _ in kinds}, HANDFUL, lineup.rules)
        self._handfuls = _handfuls(dice)
        self._no_dice = np.zeros(
            (len(self._rule.kinds), 21), np.int64
        )  # each die's first table, by size and AT
        for kind, die in kinds.items():
            self._no_dice[kind] = dice.index(die) * (HANDFUL + 1)
        self._first_at = int(lineup.at[0])

    def roll(self, attack: Attack, keys: IntArray, use: Ints) -> Harm:
        rule, size = self._rule, np.asarray(attack.size)
        for_roll, for_damage = luck(keys, use * USES)
        both = _attack_rolls().draw(for_roll)
        known = {**attack.known, "sides": rule.sides[size], "first": both & 127, "roll": both >> 7}
        fumbled = np.greater(rule.fumble(known), 0, out=np.empty(len(keys), bool))
        known["total"] = rule.total(known, lambda: ~fumbled)
        known["dice"] = count = rule.dice(known, lambda: ~fumbled) * ~fumbled
        tables = self._tables(size, known)
        known["rolled"] = rolled = self._handfuls.draw(for_damage, tables + np.minimum(count, HANDFUL))
        more, handfuls = (count > HANDFUL).nonzero()[0], 1
        while len(more):
            again = luck(keys[more], np.broadcast_to(use, len(keys))[more] * USES + handfuls)[0]
            rest, handfuls = count[more] - handfuls * HANDFUL, handfuls + 1
            rolled[more] += self._handfuls.draw(again, tables[more] + np.minimum(rest, HANDFUL))
            more = more[rest > HANDFUL]
        return Harm(*harm_of(rule, known, count > 0), fumbled)

    def _tables(self, size: IntArray, known: Known) -> IntArray:
        if "at" in self._rule.die.names:
            return self._no_dice[size, known["at"]]
        return self._no_dice[:, self._first_at][size]
