"""The control for a small table."""

from functools import partial
from typing import Any

from ..kit.html import words
from ..terms.errors import InputError
from ..terms.fields import Rows
from .controls import Changed, Control
from .form import Form
from .parts import box, button, html, set_class


class RowsControl(Control):
    """A line of controls for each row. A line stays with its row, so a late tap cannot hit another."""

    css = "rm-wide"

    def __init__(self, name: str, field: Rows, value: Any, changed: Changed) -> None:
        self._lines: dict[object, tuple[Form, Any]] = {}  # in the order of the rows
        self._rows = box("rm-rows")
        super().__init__(name, field, value, changed)

    def build(self) -> list[Any]:
        self.draw()
        add = button("Add a row", lambda: self._try([*self.value, self.field.blank]))
        return [html("rm-group", words("b", self.field.label)), self._rows, add]

    def draw(self) -> None:
        rows = [dict(zip(self.field.columns, row, strict=True)) for row in self.value]
        self._lines = dict(list(self._lines.items())[: len(rows)])
        for values in rows[len(self._lines) :]:
            key = object()
            form = Form(self.field.columns, values, partial(self._edit, key), compact=True)
            remove = button("Remove", partial(self._remove, key), "rm-quiet")
            self._lines[key] = form, box("rm-line-of", form, remove)
        for (form, _), values in zip(self._lines.values(), rows, strict=True):
            form.show(values)
        # A line that has gone is hidden, since taking it out would rebuild those after it.
        lines = [line for _, line in self._lines.values()]
        for line in self._rows.children:
            set_class(line, "rm-hidden", line not in lines)
        self._rows.children = list(dict.fromkeys([*self._rows.children, *lines]))

    def _edit(self, key: object, changes: dict[str, Any]) -> None:
        rows = dict(zip(self._lines, self.value, strict=True))
        if key in rows:
            rows[key] = dict(zip(self.field.columns, rows[key], strict=True)) | changes
            self._try(list(rows.values()))

    def _remove(self, key: object) -> None:
        rows = [row for each, row in zip(self._lines, self.value, strict=True) if each is not key]
        if len(rows) >= self.field.least:
            self._lines.pop(key, None)
        self._try(rows)

    def _try(self, rows: list[Any]) -> None:
        try:
            value = self.field.check(self.name, rows)
        except InputError as error:
            self.complain(error.reason)
        else:
            self.commit(value)
