"""Dice as players write them: `2d6`, `d8+1`, `d10!`."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..terms.errors import InputError, quoted
from ..terms.fields import Number
from .exact import Odds, flat

TERM = re.compile(r"([+-]?)(?:(\d{0,4})d(\d{1,4}|%)(!?)|(\d{1,6}))(?=[+-]|$)")
FAINT = 1e-16  # an exploding die is followed until a longer run is less likely than this
MOST_IN_A_DIE, MOST_ADDED = 10, 50
MOST_FACES = 100_000  # in `odds`: the dice times their sides


@dataclass(frozen=True)
class Written:
    count: int
    faces: int
    explodes: bool = False  # a die that shows its highest face is rolled again, and added
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count if self.count > 1 else ''}d{self.faces}{'!' if self.explodes else ''}{bonus}"

    @property
    def sides(self) -> int:
        """The most that it comes to without exploding."""
        return self.count * self.faces + self.bonus

    def times(self, count: int) -> str:
        """
        >>> [written(die).times(3) for die in ("d10", "d10!", "2d6", "d8+1")]
        ['3d10', '3d10!', '3 × 2d6', '3 × (d8+1)']
        """
        if self.bonus:
            return f"{count} × ({self})"
        return f"{count}{self}" if self.count == 1 else f"{count} × {self}"

    def odds(self) -> Odds:
        one = flat(1, self.faces)
        if self.explodes:
            runs = math.ceil(math.log(FAINT) / -math.log(self.faces))
            chances = np.repeat(float(self.faces) ** -np.arange(1, runs + 1), self.faces)
            chances[self.faces - 1 :: self.faces] = 0
            one = Odds(1, chances, no_top=True)
        return self.count @ one + self.bonus


def _terms(text: str) -> list[tuple[int, Written | int]] | None:
    """Each with its sign. None if this is not dice."""
    text = re.sub(r" ?([+-]) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))
    text = re.sub(r"^(\d*d\d+)([+-]\d+)!$", r"\1!\2", text)  # d8+1! is d8!+1
    found = list(TERM.finditer(text))
    if not found or "".join(term[0] for term in found) != text:
        return None
    terms: list[tuple[int, Written | int]] = []
    for sign, count, faces, explodes, constant in (term.groups() for term in found):
        if constant:
            terms.append((int(f"{sign}1"), int(constant)))
        else:
            die = Written(int(count or 1), 100 if faces == "%" else int(faces), bool(explodes))
            if die.count < 1 or die.faces < 2:
                return None
            terms.append((int(f"{sign}1"), die))
    return terms


def odds(dice: str) -> Odds:
    """The exact odds of dice such as "3d6+2", "d20 - d4" or "2d10!".

    >>> round(odds("3d6+2").mean(), 6), round(odds("2d6").at_least(10), 6)
    (12.5, 0.166667)
    """
    if not isinstance(dice, str) or len(dice) > 200 or not (terms := _terms(dice)):
        raise InputError("dice", f"Write dice as players do, such as 3d6+2 or d10!, not {quoted(dice)}.")
    if sum(term.sides for _, term in terms if isinstance(term, Written)) > MOST_FACES:
        raise InputError("dice", f"That is too many dice: they can have {MOST_FACES:,} faces in all.")
    total = flat(0, 0)
    for sign, term in terms:
        each = term.odds() if isinstance(term, Written) else term
        total = total + each if sign > 0 else total - each
    return total


@lru_cache(maxsize=256)
def written(die: int | str) -> Written | None:
    """One kind of die and a bonus, from a number of sides or from text."""
    if isinstance(die, int):
        return Written(1, die)
    match _terms(die):
        case [(1, Written() as dice)]:
            return dice
        case [(1, Written() as dice), (sign, int() as bonus)]:
            return Written(dice.count, dice.faces, dice.explodes, sign * bonus)
    return None


@dataclass(frozen=True, eq=False)
class DamageDie(Number):
    """A number of sides, or written dice. One plain die is always held as its number."""

    control = "box"
    example: str = "such as 10, 2d6 or d10!"

    def check(self, name: str, value: Any) -> int | str:
        if not isinstance(value, str) or "d" not in value.lower():
            try:
                return super().check(name, value)
            except InputError:
                pass
        elif len(value) < 40 and (die := written(value)):
            if die.count > MOST_IN_A_DIE or abs(die.bonus) > MOST_ADDED:
                limits = f"at most {MOST_IN_A_DIE} dice, and {MOST_ADDED} added or taken off"
                raise InputError(name, f"{self.label} can be {limits}. {quoted(value)} is too many.")
            if die.sides < 1:
                raise InputError(name, f"{self.label}: {quoted(value)} never comes to as much as 1.")
            if die.faces <= self.limits[1]:
                return die.faces if die == Written(1, die.faces) else str(die)
        sides = f"{self.limits[0]} to {self.limits[1]} sides"
        raise self.refusal(name, f"a die of {sides}, written like 10, 2d6, d8+1 or d10!", value)

    def show(self, value: Any) -> str:
        return str(written(value))
