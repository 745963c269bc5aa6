"""A number that play adds to, such as damage taken. Typed with a sign, it is a change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .fields import Field, Number, Values

TOTAL = "now"
MAX_CHANGE = 10**7
# Splits "36+12" and "+5+5" before each sign that follows a digit.
TERM_BOUNDARY = re.compile(r"(?<=[0-9])\s*(?=[-+–−])")


class Change(int):
    """So much more, or less."""


class ChangedTotal(int):
    """The total that a `Change` gave. `RunningTotal.after` applies `change` to a newer total instead."""

    change: Change


@dataclass(frozen=True, eq=False)
class RunningTotal(Field):
    amount: Number = Number("")

    @classmethod
    def of(cls, amount: Number) -> RunningTotal:
        return cls(amount.label, "A signed number adds or takes off.", amount)

    def check(self, name: str, value: Any) -> int:
        """Text with a leading sign is a `Change`. A total may be followed by changes.

        >>> damage = RunningTotal.of(Number("Damage"))
        >>> [damage.check("", text) for text in ("36", "36+12", "36 + 12 - 3")]
        [36, 48, 45]
        """
        if isinstance(value, Change | ChangedTotal):
            return value
        if not isinstance(value, str):
            return self.amount.check(name, value)
        first, *rest = TERM_BOUNDARY.split(value.strip().lower())
        if first.startswith(tuple("+-–−")):
            return Change(sum(self._parse_change(name, term) for term in (first, *rest)))
        total = self.amount.check(name, first.removeprefix(TOTAL).strip())
        for term in rest:
            total = self.after(name, total, self._parse_change(name, term))
        return total

    def _parse_change(self, name: str, term: str) -> Change:
        size = Number(f"A change to {self.label}", usual=(0, MAX_CHANGE)).check(name, term[1:])
        return Change(size if term[0] == "+" else -size)

    def parse_edit(self, name: str, text: str, current_total: int) -> int:
        """The new total, once `text` is typed into a box that holds `current_total`."""
        value = self.parse(name, text)
        if not isinstance(value, Change):
            return value
        total = ChangedTotal(self.after(name, current_total, value))
        total.change = value
        return total

    def text(self, value: Any) -> str:
        """A total below 0 is marked as one, since a sign alone would make it a change."""
        return f"{TOTAL} −{-value}" if value < 0 else str(int(value))

    def show(self, value: Any) -> str:
        return self.amount.show(value)

    def after(self, name: str, before: int, value: int) -> int:
        """Taking off more than there is leaves none.

        >>> damage = RunningTotal.of(Number("Damage"))
        >>> [damage.after("", 12, value) for value in (Change(5), Change(-20), 5)]
        [17, 0, 5]
        """
        if isinstance(value, ChangedTotal):
            value = value.change
        if not isinstance(value, Change):
            return value
        (low, high), total = self.amount.limits, before + value
        return self.amount.check(name, max(total, 0) if low == 0 else min(total, 0) if high == 0 else total)


def create_editor_fields(fields: Mapping[str, Field]) -> dict[str, Field]:
    """Make a signed entry relative, except for a bonus such as OB, whose value is written with a sign."""
    return {
        name: RunningTotal.of(field)
        if isinstance(field, Number) and (field.limits[0] >= 0 or field.limits[1] <= 0)
        else field
        for name, field in fields.items()
    }


def settled(fields: Mapping[str, Field], before: Values, changes: Values) -> dict[str, Any]:
    """The changes, with each signed one turned into the new total."""
    return {
        name: field.after(name, before[name], value)
        if isinstance(field := fields.get(name), RunningTotal)
        else value
        for name, value in changes.items()
    }
