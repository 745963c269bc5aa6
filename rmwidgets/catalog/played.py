"""An attack, a fumble save or a maneuver, rolled and told, for every calculator that plays one."""

from typing import Annotated, NamedTuple

from ..dice.sources import Dice, Roll, roll_d100
from ..rules import base, zerker
from ..rules.attack import Attack, Strike, strike
from ..rules.rivals import fumble_on, saves_fumbles
from ..rules.rulebook import Rulebook
from ..telling.attack import Parts, strike_outcome, strike_steps
from ..telling.steps import Step, added, roll_step, save_steps
from ..terms import inputs
from ..terms.words import number

SavingRanks = Annotated[int, inputs.RANKS.but(when=lambda values: values["fumble_rule"] == "zerker")]


class Played(NamedTuple):
    attack: Attack
    hit: Strike
    parts: Parts
    save: list[Step]  # against a Zerker fumble
    rules: Rulebook

    @property
    def damage(self) -> int:
        return int(self.hit.wound.damage[0])

    def steps(self) -> list[Step]:
        return strike_steps(self.hit, self.parts, self.rules) + self.save

    def told(self, subject: str) -> str:
        saved = "".join(f" The save makes it {verdict}." for _, verdict in self.save[1:])
        return f"{subject} {strike_outcome(self.hit, self.rules)}.{saved}"


def swing(parts: Parts, at: int, size: str, fumble_range: int, rules: Rulebook) -> Attack:
    ob, db = (sum(value for _, value in each) for each in parts)
    return Attack(ob, db, at, size, fumble_on(fumble_range, rules))


def play(
    dice: Dice, parts: Parts, at: int, size: str, fumble_range: int, ranks: int, rules: Rulebook
) -> Played:
    attack = swing(parts, at, size, fumble_range, rules)
    hit, save = strike(dice, attack, rules), []
    if hit.fumbled[0] and saves_fumbles(rules):
        save = save_steps(*roll_fumble_save(dice, ranks, rules))
    return Played(attack, hit, parts, save, rules)


def roll_fumble_save(dice: Dice, ranks: int, rules: Rulebook) -> tuple[Roll, int]:
    """The roll, and the highest one that saves."""
    base.check_ranks(ranks, rules)
    return roll_d100(dice, "both", "to save against the fumble"), int(zerker.fumble_save(ranks, rules))


class Maneuver(NamedTuple):
    roll: Roll
    needs: int  # the least roll that succeeds
    target: int

    @property
    def succeeds(self) -> bool:
        return self.roll.total >= self.needs

    @property
    def total(self) -> int:
        return self.target + self.roll.total - self.needs

    def steps(self, parts: list[tuple[str, int]], verdict: str) -> list[Step]:
        return [
            roll_step(self.roll, "both"),
            (added([("Roll", self.roll.total), *parts]), number(self.total)),
            (f"It takes {self.target} or more", verdict),
        ]
