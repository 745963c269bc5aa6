"""A control for each plain kind of field."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from ..kit.html import words
from ..terms.errors import InputError
from ..terms.fields import Faces, Number, Values
from ..terms.running_total import RunningTotal
from ..terms.words import listed
from .parts import button, html, lean, make, problem, set_class
from .sliders import DecimalSlider, WholeSlider

Changed = Callable[[str, Any], None]


class Control(widgets.Box):
    """Shows one value. It reports only legal changes, and only those that the user made."""

    css = ""
    box: Any  # for the kinds that are typed

    def __init__(self, name: str, field: Any, value: Any, changed: Changed) -> None:
        self.name, self.field, self.value, self._changed = name, field, value, changed
        self._showing = self._refused = self._has_owner_error = False
        self.note = html("rm-note rm-live", words("p", field.help, "rm-help"))
        super().__init__(
            [*self.build(), self.note], **lean(widgets.Box, f"rm-box rm-control rm-input-{name} {self.css}")
        )

    def build(self) -> list[Any]:
        raise NotImplementedError

    def draw(self) -> None:
        """Put the value into the widgets."""

    def see(self, values: Values) -> None:
        """For a control whose choices come from another input."""

    def show(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self._quietly(self.draw)
            if self._refused or self._has_owner_error:
                self.complain()

    def clear_owner_error(self) -> None:
        """Call it when the owner's state changes. An error in the text itself stays true, and so stays."""
        if self._has_owner_error:
            self.complain()

    def complain(self, reason: str = "") -> None:
        """Show a message in place of the help, or go back to the help."""
        self._has_owner_error = False
        if self._refused:  # refused text may stay in its box only while its message does
            self._refused = False
            self._quietly(self.draw)
        self.note.value = problem(reason) or words("p", self.field.help, "rm-help")
        set_class(self, "rm-invalid", reason)
        self.remove_class("rm-refused")

    def prompt(self, text: str) -> None:
        """A phone's keyboard can push the answer off the screen, so what to type next is said here too."""
        self.complain()
        self.note.value = words("p", text, "rm-asks-on rm-comes-up") + self.note.value

    def commit(self, value: Any) -> None:
        self.value = value
        self.complain()
        self._quietly(self.draw)
        self._changed(self.name, value)

    def offer(self, value: Any) -> None:
        """The owner may refuse it, and the control then goes back to what is in use."""
        before = self.value
        try:
            self.commit(value)
        except InputError as error:
            self.show(before)
            self.complain(error.reason)
            self._has_owner_error = True

    def parse_text(self, text: str) -> Any:
        return self.field.parse(self.name, text)

    def typed(self, text: str) -> None:
        before, is_parsed = self.value, False
        try:
            value = self.parse_text(text)
            is_parsed = True
            self.commit(value)
        except InputError as error:  # from the field, or from the owner, who may find that it cannot be used
            self.show(before)
            self._quietly(lambda: self.box.set_trait("value", text))  # it stays, to be mended
            kept = self.field.show(self.value)
            self._refused = False
            self.complain(error.reason + f" Still using {kept}." * (0 < len(kept) < 40))
            self._refused, self._has_owner_error = True, is_parsed
            self.add_class("rm-refused")

    def watch(self, widget: Any, act: Callable[[Any], None]) -> Any:
        widget.observe(lambda change: None if self._showing else act(change.new), "value")
        return widget

    def _quietly(self, act: Callable[[], None]) -> None:
        self._showing = True
        try:
            act()
        finally:
            self._showing = False


class BoxControl(Control):
    """Anything that is typed.

    A running total reports its new total, even for "+12". Its placeholder tells `js/typing.js` the total.
    """

    def build(self) -> list[Any]:
        field = self.field
        digits = isinstance(field, Number) and field.whole and field.limits[0] >= 0
        self._is_total = isinstance(field, RunningTotal)
        self.box = make(
            widgets.Text,
            "rm-typed"
            + " rm-digits" * digits
            + " rm-as-typed" * isinstance(field, Faces)
            + " rm-total" * self._is_total,
            description=field.label,
            value=field.text(self.value),
            placeholder=field.text(self.value) if self._is_total else getattr(field, "example", ""),
            continuous_update=isinstance(field, Faces),
        )
        return [self.watch(self.box, self.typed)]

    def parse_text(self, text: str) -> Any:
        return (
            self.field.parse_edit(self.name, text, self.value) if self._is_total else super().parse_text(text)
        )

    def commit(self, value: Any) -> None:
        if self._is_total and value == self.value:  # a replayed draft must not add a move or an undo step
            self.complain()
            self._quietly(self.draw)
        else:
            super().commit(value)

    def draw(self) -> None:
        text = self.field.text(self.value)
        if self._is_total:
            self.box.placeholder = text
        if self.box.value.split() != text.split():  # leave the spaces of someone who is still typing
            self.box.value = text


class FormulaControl(Control):
    """A box that grows with its text. Its help lists the names that it can use."""

    css = "rm-formula"

    def __init__(self, name: str, field: Any, value: Any, changed: Changed) -> None:
        names = f"It can use {listed(field.names)}."
        super().__init__(name, field.but(help=f"{field.help} {names}"), value, changed)

    def build(self) -> list[Any]:
        self.box = make(
            widgets.Textarea,
            description=self.field.label,
            value=self.value,
            continuous_update=False,
        )
        return [self.watch(self.box, self.typed)]

    def see(self, values: Values) -> None:
        self.box.placeholder = self.field.get_default(values)

    def draw(self) -> None:
        self.box.value = self.value


class SliderControl(BoxControl):
    css = "rm-number"

    def build(self) -> list[Any]:
        kind = WholeSlider if self.field.whole else DecimalSlider
        self.slider = kind(
            self.field, self.name, self._notch(), readout=False, tooltip=None, **lean(kind, "rm-slider")
        )
        return [self.watch(self.slider, self._slid), *super().build()]

    def _notch(self) -> Any:
        """The slider's nearest stop. Given a value between stops, it would round it and send that back."""
        first, step = self.field.usual[0], self.field.step
        notch = round(first + round((self.value - first) / step) * step, 10)
        return min(max(notch, self.field.limits[0]), self.field.limits[1])

    def _slid(self, value: Any) -> None:
        if value != self._notch():
            self.offer(self.field.check(self.name, value))

    def draw(self) -> None:
        self.slider.value = self._notch()
        super().draw()


class ChoiceControl(Control):
    def build(self) -> list[Any]:
        options = [(label, value) for value, label in self.field.options.items()]
        self.menu = make(widgets.Dropdown, description=self.field.label, options=options, value=self.value)
        return [self.watch(self.menu, self.offer)]

    def draw(self) -> None:
        self.menu.value = self.value

    def relabel(self, labels: Mapping[Any, str]) -> None:
        options = tuple((label, value) for value, label in labels.items())
        if options != self.menu.options:
            with self.menu.hold_sync():
                self._quietly(lambda: self.menu.set_trait("options", options))
                self._quietly(self.draw)


class SwitchControl(Control):
    def build(self) -> list[Any]:
        self.tick = make(widgets.Checkbox, description=self.field.label, value=self.value, indent=False)
        return [self.watch(self.tick, self.offer)]

    def draw(self) -> None:
        self.tick.value = self.value


class SeedControl(Control):
    def build(self) -> list[Any]:
        self.note.value = ""
        return [button(self.field.button, lambda: self.commit(new_seed()), "rm-primary")]

    def complain(self, reason: str = "") -> None:
        self.note.value = problem(reason)


def parse_index(text: str, item_count: int) -> int | None:
    """An action's value as an index below `item_count`, or None if it is not one."""
    return next((index for index in range(item_count) if str(index) == text), None)


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)
