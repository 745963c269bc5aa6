"""Controls for a set of fields. Each is built only when it first comes into view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

import ipywidgets as widgets

from ..kit.html import words
from ..terms.errors import InputError, MoreDice
from ..terms.fields import Choice, Faces, Field, Seed, Values
from .controls import Control
from .parts import Fold, box, html, lean, problem, set_class

# By the name that a kind of field gives. They are loaded when needed, since some hold forms themselves.
CONTROLS = {
    "box": "controls:BoxControl",
    "slider": "controls:SliderControl",
    "formula": "controls:FormulaControl",
    "menu": "controls:ChoiceControl",
    "switch": "controls:SwitchControl",
    "seed": "controls:SeedControl",
    "rows": "rows:RowsControl",
    "roster": "roster:RosterControl",
    "table": "own_table:TableControl",
}


class Form(widgets.Box):
    def __init__(
        self,
        fields: Mapping[str, Field],
        values: Values,
        changed: Callable[[dict[str, Any]], None],
        compact: bool = False,
        more: str = "More options",
        opened: Callable[[], None] = lambda: None,
    ) -> None:
        """`changed` is given the values that the user changed. The owner then calls `show`.

        A compact form is a grid of boxes, with no sliders and no help. `more` names the fold.
        """
        self.fields = {name: field.but(help="") for name, field in fields.items()} if compact else fields
        self.values, self._changed, self._sliders = values, changed, not compact
        self.controls: dict[str, Control] = {}
        self._headings: dict[tuple[str, bool], Any] = {}
        self._conflict_notes: dict[str, widgets.HTML] = {}
        self._loose: Any = None  # for a message that belongs to no control in sight
        self._more: Any = None
        self._fold = (
            Fold(more, self._more_options, opened) if any(f.folded for f in fields.values()) else None
        )
        super().__init__(self._laid_out(), **lean(widgets.Box, "rm-box rm-form" + " rm-compact" * compact))

    def show(self, values: Values) -> None:
        """`values` may hold more than the fields, for them to tell whether they apply."""
        self.values = values
        for name, control in self.controls.items():
            control.show(values[name])
        self.children = self._laid_out()
        if self._more:
            self._more.children = self._section(folded=True)

    def reveal(self, names: Iterable[str]) -> None:
        """Open "More options" if one of these is under it."""
        if self._fold and any(name in self.fields and self.fields[name].folded for name in names):
            self._fold.unfold()

    def complain(self, errors: Sequence[InputError] = ()) -> None:
        """Show these messages, and no others, each by its control."""
        prompts = {error.name: error.reason for error in errors if isinstance(error, MoreDice)}
        reasons = {error.name: error.reason for error in errors if error.name not in prompts}
        self.reveal(reasons)
        for name, control in self.controls.items():
            control.complain(reasons.pop(name, "") if self.is_applicable(name) else "")
            if name in prompts:
                control.prompt(prompts[name])
        if reasons or self._loose:
            self._loose = self._loose or html("rm-live rm-loose")
            self._loose.value = "".join(map(problem, reasons.values()))
            self.children = self._laid_out()

    def is_applicable(self, name: str) -> bool:
        when = self.fields[name].when
        return when is None or when(self.values)

    def _laid_out(self) -> list[Any]:
        # The message comes last, and is styled first: the browser rebuilds all that follows a new child.
        if self._fold:
            more = any(field.folded and self.is_applicable(name) for name, field in self.fields.items())
            set_class(self._fold, "rm-hidden", not more)
        return [part for part in (*self._section(folded=False), self._fold, self._loose) if part]

    def _more_options(self) -> list[Any]:
        self._more = box("rm-form", *self._section(folded=True))
        return [self._more]

    def _section(self, folded: bool) -> list[Any]:
        parts, group = [], ""
        for name, field in _by_group(self.fields):
            if field.folded != folded or not self.is_applicable(name):
                continue
            if field.group and field.group != group:
                group = field.group
                if (group, folded) not in self._headings:
                    self._headings[group, folded] = html("rm-group", words("b", group))
                parts.append(self._headings[group, folded])
            if name not in self.controls:
                kind = _control_for(field, self._sliders)
                self.controls[name] = kind(name, field, self.values[name], self._picked)
            self.controls[name].see(self.values)
            if field.get_conflict:
                self._show_conflict(name, field.get_conflict(self.values))
            parts.append(self.controls[name])
        return parts

    def _show_conflict(self, name: str, reason: str) -> None:
        """Disable the control and show `reason` under it, or enable it if `reason` is empty."""
        control = self.controls[name]
        if name not in self._conflict_notes:
            if not reason:
                return
            self._conflict_notes[name] = html("rm-note")
            control.children = [*control.children, self._conflict_notes[name]]
        self._conflict_notes[name].value = words("p", reason and f"No effect. {reason}")
        set_class(self._conflict_notes[name], "rm-hidden", not reason)
        for child in control.children:
            if child.has_trait("disabled") and not isinstance(child, widgets.Button):
                child.disabled = bool(reason)

    def _picked(self, name: str, value: Any) -> None:
        field, changes = self.fields[name], {name: value}
        if isinstance(field, Choice) and field.fills:
            changes |= {key: fill for key, fill in field.fills(value).items() if key in self.fields}
        if isinstance(field, Seed):  # the kit's own roll replaces any typed dice
            changes |= {key: "" for key, each in self.fields.items() if isinstance(each, Faces)}
        self._changed(changes)


def _by_group(fields: Mapping[str, Field]) -> list[tuple[str, Field]]:
    """A new input goes last in its function, so that old calls still work. Here it joins its group."""
    first = {field.group or name: n for n, (name, field) in reversed(list(enumerate(fields.items())))}
    return sorted(fields.items(), key=lambda item: first[item[1].group or item[0]])


def _control_for(field: Field, sliders: bool) -> type[Control]:
    name = "box" if field.control == "slider" and not sliders else field.control
    return resolve_name(f"{__package__}.{CONTROLS[name]}")
