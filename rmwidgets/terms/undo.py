"""An undo history for the edits to a record. Its owner stores it as JSON."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from .errors import InputError
from .record import Record

MAX_UNDO_STEPS = 50


class UndoStep(NamedTuple):
    """`before` and `after` hold only the fields that the edit changed."""

    label: str
    before: dict[str, Any]
    after: dict[str, Any]


@dataclass(frozen=True)
class UndoHistory:
    steps: tuple[UndoStep, ...] = ()  # oldest first, and ready for `json.dumps`

    @classmethod
    def from_json(cls, data: object) -> UndoHistory:
        """`data` is untrusted. A malformed step is dropped, with the steps before it."""
        steps: list[UndoStep] = []
        for item in data if isinstance(data, list) else ():
            match item:
                case [str(label), dict(before), dict(after)]:
                    steps.append(UndoStep(label, before, after))
                case _:
                    steps.clear()
        return cls(tuple(steps[-MAX_UNDO_STEPS:]))

    def add_step(self, label: str, before: Record, after: Record) -> UndoHistory:
        old_values, new_values = before.values(), after.values()
        names = [name for name in old_values if old_values[name] != new_values[name]]
        if not names:
            return self
        step = UndoStep(
            label, *({name: values[name] for name in names} for values in (old_values, new_values))
        )
        return UndoHistory((*self.steps, step)[-MAX_UNDO_STEPS:])

    def undo_step[R: Record](self, current: R) -> tuple[R, UndoHistory]:
        """Return the previous record and the remaining history.

        Both are unchanged if there is no step, or if its fields have since been changed from elsewhere.
        """
        with suppress(InputError, TypeError):  # stored values may be invalid
            if self.steps and current.but(**self.steps[-1].after) == current:
                return current.but(**self.steps[-1].before), UndoHistory(self.steps[:-1])
        return current, self

    def can_undo(self, current: Record) -> bool:
        return self.undo_step(current)[1] is not self

    def get_button_label(self, current: Record) -> str:
        return f"Undo: {self.steps[-1].label}" if self.can_undo(current) else "Undo"
