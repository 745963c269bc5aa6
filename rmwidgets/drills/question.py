"""A practice question, and how an answer to it is marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..terms.errors import InputError
from ..terms.fields import Number
from ..terms.numbers import Ints
from ..terms.words import number

ANSWER = Number("The answer", usual=(-1_000_000, 1_000_000))


@dataclass(frozen=True)
class Verdict:
    correct: bool
    message: str
    marked: bool = True  # False when the answer was no whole number, and so does not count
    slip: str = ""  # the known mistake that gives this answer, if any


@dataclass(frozen=True)
class Question:
    text: str
    answer: int
    hint: str
    steps: Sequence[tuple[str, str]]
    slips: Sequence[tuple[Ints, str]]  # what each known mistake would give, likeliest first

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", int(self.answer))

    def check(self, given: object) -> Verdict:
        try:
            value = ANSWER.check("answer", given)
        except InputError:
            return Verdict(
                False, "Type a whole number, such as 42 or -5. This try does not count.", marked=False
            )
        if value == self.answer:
            return Verdict(True, f"Right: {number(value)}.")
        wrong = f"It is {number(self.answer)}, not {number(value)}."
        if slip := next((slip for result, slip in self.slips if result == value), ""):
            return Verdict(False, f"{wrong} It looks as if you {slip}.", slip=slip)
        worked = (f"{step} → {result}." for step, result in self.steps)
        return Verdict(False, "\n".join([wrong, *worked]))
