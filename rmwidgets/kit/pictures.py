"""Views that show a rule at work. They are small, and stand above a result's other views."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..terms.words import listed, number, percent
from .tables import Show, Table


class Band(NamedTuple):
    first: int
    last: int
    label: str
    weight: int  # 0 for a failure, -1 for no outcome yet, and otherwise more for a better one

    @property
    def faces(self) -> str:
        return f"{self.first:02}" if self.first == self.last else f"{self.first:02} to {self.last:02}"


@dataclass(frozen=True)
class Strip:
    """What each face of a die brings, as (label, weight). A band's width is so its chance."""

    title: str
    outcomes: Sequence[tuple[str, int]]
    rolled: int | None = None  # the face to mark
    says: str = ""  # at the marker

    def bands(self) -> list[Band]:
        runs = groupby(enumerate(self.outcomes, 1), lambda face: face[1])
        faces = ((outcome, [face for face, _ in run]) for outcome, run in runs)
        return [Band(run[0], run[-1], *outcome) for outcome, run in faces]

    def table(self) -> Table:
        return Table(self.title, ["Roll", "Result"], [(band.faces, band.label) for band in self.bands()])

    def words(self) -> str:
        marked = f" The roll: {self.says or self.rolled}." if self.rolled else ""
        return "; ".join(f"{band.faces}, {band.label}" for band in self.bands()) + "." + marked


class Die(NamedTuple):
    sides: int
    face: int
    sign: str = ""  # drawn before it: "+" or "−"
    opens: bool = False  # it brings another roll


@dataclass(frozen=True)
class Throw:
    """Dice as they fell, in groups that each have a caption."""

    title: str
    groups: Sequence[tuple[str, Sequence[Die]]]

    def table(self) -> Table:
        rows = [(says, " ".join(f"{die.sign}{die.face}" for die in dice)) for says, dice in self.groups]
        return Table(self.title, ["Roll", "Dice"], rows)

    def words(self) -> str:
        return " ".join(f"{says}: {faces}." for says, faces in self.table().rows)


@dataclass(frozen=True)
class Shares:
    """One bar, cut into two or three parts. The last is what counts, and the one before it was stopped."""

    title: str
    parts: Mapping[str, float]
    show: Show = percent
    pieces: Sequence[int] = ()  # what the whole is made of, such as the faces of its dice

    def table(self) -> Table:
        return Table(self.title, ["Part", "Amount"], list(self.parts.items()), {1: self.show})

    def words(self) -> str:
        return listed(f"{name.lower()} {self.show(amount)}" for name, amount in self.parts.items()) + "."


class Moment(NamedTuple):
    round: int
    left: int  # hits, at the round's end
    bled: int = 0  # in this round
    stunned: bool = False


@dataclass(frozen=True)
class Drain:
    """A fighter's hits, round by round."""

    title: str
    hits: int
    rounds: Sequence[Moment]

    def table(self) -> Table:
        rows = [(each.round, each.left, each.bled, "yes" if each.stunned else "no") for each in self.rounds]
        return Table(self.title, ["Rounds after the wound", "Hits left", "Bled", "Stunned"], rows)

    def words(self) -> str:
        told = (
            f"round {each.round}, {each.left}{', stunned' if each.stunned else ''}" for each in self.rounds
        )
        return f"Hits left of {number(self.hits)}: {'; '.join(told)}."


Picture = Strip | Throw | Shares | Drain
