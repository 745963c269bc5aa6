"""What `solve` found, and how much of it is established."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..terms.fields import Field, Number
from ..terms.words import counted, listed, number, percent

MAX_LISTED_VALUES = 4


@dataclass(frozen=True)
class Solution:
    value: Any  # None if no value that was tried reaches the goal
    untried_count: int = 0  # legal values that precede `value` in the search order and were skipped
    margin: float | None = None  # of the figure at `value`: None if it is exact, and 0 if unknown
    tied_values: Sequence[Any] = ()  # the other values tried whose figure is within `margin` of it

    def describe_result(
        self, label: str, field: Field, goal_text: str, greatest: bool, is_chance: bool
    ) -> str:
        """`label` and `field` are the unknown's. `goal_text` is such as “A wins” at least 70%."""
        skipped_text = counted(self.untried_count, "value")
        if self.value is None:
            if not self.untried_count:
                return f"No legal value of {label} makes {goal_text}."
            return (
                f"None of the simulated values of {label} makes {goal_text}. "
                f"The search skipped {skipped_text} between ones that are far from that goal."
            )
        subject, end = f"{label} {field.show(self.value)}", "greatest" if greatest else "least"
        if self.untried_count:
            text = (
                f"{subject} makes {goal_text}, and no {'higher' if greatest else 'lower'} value that was "
                f"simulated does ({skipped_text} skipped)."
            )
        else:
            text = f"{subject} is the {end} that makes {goal_text}."
        if isinstance(field, Number) and self.value == field.limits[greatest]:
            text += " That is the end of its range, so try looking from the other end."
        return text + self._describe_margin(field, is_chance)

    def _describe_margin(self, field: Field, is_chance: bool) -> str:
        if self.margin is None:
            return ""
        if not self.margin:
            return " The figure is simulated, so other values may do as well."
        text = f" The simulation is good to about ±{(percent if is_chance else number)(self.margin)}"
        if not self.tied_values:
            return f"{text}."
        if isinstance(field, Number) and len(self.tied_values) > MAX_LISTED_VALUES:
            low, high = map(field.show, (min(self.tied_values), max(self.tied_values)))
            others = f"{len(self.tied_values)} other values between {low} and {high}"
        else:
            others = listed(map(field.show, self.tied_values), "or")
        return f"{text}, so it cannot tell {field.show(self.value)} from {others}."


class _Estimate:
    """Mixin for a number whose `repr` adds `sentence`. As text and in arithmetic it is the plain number."""

    sentence = ""

    def __str__(self) -> str:
        return super().__repr__()

    def __repr__(self) -> str:
        return f"{self}  # {self.sentence}"


class IntEstimate(_Estimate, int):
    pass


class FloatEstimate(_Estimate, float):
    pass


def attach_sentence(value: Any, sentence: str) -> Any:
    """A number as an estimate with this `sentence`. Any other value is returned unchanged."""
    if type(value) not in (int, float):
        return value
    estimate = IntEstimate(value) if isinstance(value, int) else FloatEstimate(value)
    estimate.sentence = sentence
    return estimate
