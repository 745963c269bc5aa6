"""Where dice come from: the table, or a seed. Nothing else in the kit is random."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..terms.errors import InputError, MoreDice, SpareDice, quoted
from ..terms.numbers import IntArray, Ints
from ..terms.words import counted
from .exact import OPENS_HIGH, OPENS_LOW
from .written import Written


class Dice(Protocol):
    def roll(self, count: int, sides: Ints, why: str) -> IntArray:
        """An array of `count` faces. `sides` is one number, or one for each die."""

    def finish(self) -> None:
        """Called when the roll is over."""


class SeededDice:
    def __init__(self, seed: int) -> None:
        # RandomState's stream is frozen, so a link replays the same roll under any NumPy.
        self._random = np.random.RandomState(seed)

    def roll(self, count: int, sides: Ints, why: str = "") -> IntArray:
        return (self._random.random_sample(count) * sides).astype(np.int64) + 1

    def finish(self) -> None:
        pass

    def between(self, low: int, high: int, step: int = 1) -> int:
        # Not by picking from a range, whose length can overflow on a browser's 32 bits.
        return low + step * (int(self.roll(1, (high - low) // step + 1)[0]) - 1)

    def pick[T](self, items: Sequence[T]) -> T:
        return items[self.roll(1, len(items))[0] - 1]


class TypedDice:
    """Faces as a player types them: `00` is 100, `07` is 7, and `0` on a d10 is 10."""

    def __init__(self, text: str) -> None:
        self._faces = re.findall(r"[^\s,;+]+", text)
        self._used = 0

    def roll(self, count: int, sides: Ints, why: str) -> IntArray:
        each = np.broadcast_to(sides, count).tolist()
        typed = self._faces[self._used : self._used + count]
        faces = [_face(text, die) for text, die in zip(typed, each, strict=False)]
        if missing := count - len(faces):
            raise MoreDice("dice", f"Now roll {missing}d{each[-1]} {why}. Type it after the rest.")
        self._used += count
        return np.array(faces, dtype=np.int64)

    def finish(self) -> None:
        if extra := self._faces[self._used :]:
            used = counted(self._used, "die", "dice")
            error = SpareDice(
                "dice", f"Too many dice: this takes {used}, so {quoted(' '.join(extra))} is left over."
            )
            error.used = " ".join(self._faces[: self._used])
            raise error


def _face(text: str, sides: int) -> int:
    if (text, sides) in (("00", 100), ("0", 10)):
        return sides
    if not re.fullmatch("[0-9]{1,3}", text) or not 1 <= int(text) <= sides:
        hint = " Type 00 for 100." if sides == 100 else ""
        raise InputError("dice", f"A d{sides} shows 1 to {sides}, not {quoted(text)}.{hint}")
    return int(text)


class NotedDice:
    """Passes on another source's dice, and notes them so that they can be typed again."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.faces: list[int] = []

    def roll(self, count: int, sides: Ints, why: str) -> IntArray:
        faces = self._source.roll(count, sides, why)
        self.faces += faces.tolist()
        return faces

    def finish(self) -> None:
        self._source.finish()


class Example(str):
    """A lesson's dice. Other rules or inputs may call for more or smaller ones, which a seed supplies."""

    used = ""  # by the last roll that was made with them


class _ExampleDice:
    def __init__(self, example: Example, seed: int) -> None:
        self._example, self._given, self._spare = example, TypedDice(example), SeededDice(seed)
        self._faces: list[str] = []

    def roll(self, count: int, sides: Ints, why: str) -> IntArray:
        return np.array([self._one(each) for each in np.broadcast_to(sides, count).tolist()], np.int64)

    def _one(self, sides: int) -> int:
        try:
            face = int(self._given.roll(1, sides, "")[0])
        except InputError:
            face = int(self._spare.roll(1, sides)[0])
        self._faces.append(f"{face:02}" if sides == 100 else str(face))
        return face

    def finish(self) -> None:
        self._example.used = " ".join(self._faces)


def typed_or_seeded(text: str, seed: int) -> Dice:
    if isinstance(text, Example):
        return _ExampleDice(text, seed)
    return TypedDice(text) if text else SeededDice(seed)


@dataclass(frozen=True)
class Roll:
    """One d100 roll, or many made at once."""

    totals: IntArray
    throws: list[IntArray]  # the first faces, then those of the rolls that went on, and so on

    @property
    def total(self) -> int:
        return int(self.totals.item())

    @property
    def faces(self) -> list[int]:
        return [int(throw.item()) for throw in self.throws]


def roll_d100(dice: Dice, mode: str, why: str, count: int = 1) -> Roll:
    """
    >>> roll_d100(TypedDice("99 96 04"), "both", "").total, roll_d100(TypedDice("04 97 03"), "both", "").total
    (199, -96)
    """
    throws = [dice.roll(count, 100, why)]
    totals = throws[0].copy()
    falls = (totals <= OPENS_LOW) & (mode == "both")
    going = np.flatnonzero(falls | (totals >= OPENS_HIGH) & (mode != "plain"))
    while len(going):
        faces = dice.roll(len(going), 100, f"{why}, as the roll is open-ended")
        totals[going] += np.where(falls[going], -faces, faces)
        throws.append(faces)
        going = going[faces >= OPENS_HIGH]
    return Roll(totals, throws)


@dataclass(frozen=True)
class Thrown:
    """Some written dice, rolled."""

    totals: IntArray  # what each came to
    faces: IntArray  # as they fell: the first faces of all, then those of the dice that exploded
    owners: IntArray  # which of the totals each face went to

    def faces_of(self, index: int) -> list[int]:
        return self.faces[self.owners == index].tolist()


def throw(dice: Dice, kinds: Sequence[Written], which: IntArray, why: str) -> Thrown:
    """Roll `kinds[n]` for each n in `which`.

    >>> throw(TypedDice("6 2 1 1 6 3"), [Written(2, 6, explodes=True)], np.array([0, 0]), "").totals
    array([17,  2])
    """
    count, sides, explodes, bonus = np.array([(k.count, k.faces, k.explodes, k.bonus) for k in kinds]).T
    owners = [np.repeat(np.arange(len(which)), count[which])]
    faces = [dice.roll(len(owners[0]), sides[which[owners[0]]], why)]
    while explodes.any():
        kind = which[owners[-1]]
        again = (faces[-1] == sides[kind]) & (explodes[kind] > 0)
        if not again.any():
            break
        owners.append(owners[-1][again])
        faces.append(dice.roll(len(owners[-1]), sides[kind[again]], "more, as the highest face explodes"))
    every_face, every_owner = np.concatenate(faces), np.concatenate(owners)
    totals = np.bincount(every_owner, every_face, len(which)).astype(np.int64) + bonus[which]
    return Thrown(totals, every_face, every_owner)
