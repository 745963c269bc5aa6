"""Sliders that cover the usual range, and stretch to any legal value."""

from typing import Any

import ipywidgets as widgets
from traitlets import validate

from ..page.page import page
from ..terms import inputs
from ..terms.errors import InputError
from ..terms.fields import Number


class _Stretching:
    def __init__(self, field: Number, name: str, value: Any, **traits: Any) -> None:
        self._field, self._name, self._label = field, name, traits.pop("description", field.label)
        value = field.check(name, value)
        low, high = traits.pop("min", field.usual[0]), traits.pop("max", field.usual[1])
        traits = {
            "step": field.step,
            "tooltip": field.help or None,
            "description": self._described(value),
            **traits,
        }
        super().__init__(value=value, min=min(low, value), max=max(high, value), **traits)  # type: ignore[call-arg]
        if field.names:
            self.observe(lambda change: self.set_trait("description", self._described(change.new)), "value")  # type: ignore[attr-defined]

    def _described(self, value: int) -> str:
        return f"{self._label}: {self._field.names[value]}" if value in self._field.names else self._label

    def _stretch(self: Any, value: Any) -> Any:
        value = self._field.check(self._name, value)
        self.min, self.max = min(self.min, value), max(self.max, value)
        return value


class WholeSlider(_Stretching, widgets.IntSlider):
    @validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        return self._stretch(proposal["value"])


class DecimalSlider(_Stretching, widgets.FloatSlider):
    @validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        return float(self._stretch(round(proposal["value"], 10)))


def _named(field: Number, name: str, value: int, traits: dict[str, Any]) -> widgets.IntSlider:
    slider = WholeSlider(field, name, value, **traits)

    def typed(text: str) -> None:
        try:
            slider.value = field.parse(name, text)
        except InputError as error:
            page().line.send("tell", text=error.reason)
        # Typing changed the readout's text, and only a change of its format redraws it.
        shown, slider.readout_format = slider.readout_format, ".0f"
        slider.readout_format = shown

    for css in (
        "rm-slider",
        "rm-bare",
        f"rm-line-id-{page().line.id}",
        f"rm-action-{page().line.action(typed)}",
    ):
        slider.add_class(css)
    return slider


def ob_slider(value: int = 75, **traits: Any) -> widgets.IntSlider:
    """A slider for the offensive bonus."""
    return _named(inputs.OB, "ob", value, traits)


def db_slider(value: int = 30, **traits: Any) -> widgets.IntSlider:
    """A slider for the defensive bonus."""
    return _named(inputs.DB, "db", value, traits)


def at_slider(value: int = 8, **traits: Any) -> widgets.IntSlider:
    """A slider for the armor type, which names the armor."""
    return _named(inputs.AT, "at", value, traits)


def level_gap_slider(value: int = 0, **traits: Any) -> widgets.IntSlider:
    """A slider for the attacker's level minus the defender's."""
    return _named(inputs.LEVEL_GAP, "level_gap", value, traits)
