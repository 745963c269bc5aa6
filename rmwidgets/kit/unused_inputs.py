"""Inputs and house rules that have no effect, given the other inputs and rules.

An input with a conflict asks for something that the rules forbid, so a call that names it is rejected.
Any other unused input only describes a fighter or a weapon, and the result lists it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from ..rules.formulas import FORMULA_BY_PARAMETER, get_formula_conflict
from ..rules.rulebook import STANDARD
from ..terms.errors import InputError
from ..terms.fields import Number
from . import links

if TYPE_CHECKING:
    from .calculator import Calculator
    from .result import Setting


def get_conflict(calculator: Calculator, name: str, setting: Setting) -> str:
    """Why another input or rule overrides `name`, or an empty string."""
    if field := calculator.fields.get(name):
        return field.get_conflict(setting.values()) if field.get_conflict else ""
    formula_name = FORMULA_BY_PARAMETER.get(name)
    if formula_name and calculator.declares_rules and formula_name in calculator.uses(setting.inputs):
        return get_formula_conflict(name, setting.rules.values())
    return ""


def reject_conflicts(
    calculator: Calculator, names: Iterable[str], setting: Setting, varied: Iterable[str] = ()
) -> None:
    """Raise if one of `names` differs from its default and is overridden.

    Nothing is rejected if one of the `varied` inputs could lift a conflict.
    """
    settings = [setting]
    for name in varied:
        field = calculator.field(name)
        if not isinstance(field, Number):
            return
        if name in calculator.fields:
            settings += [calculator.changed(setting, {name: limit}) for limit in field.limits]
    for name in names:
        if (reason := get_conflict(calculator, name, setting)) and all(
            get_conflict(calculator, name, other_setting) for other_setting in settings[1:]
        ):
            value = calculator.value(name, setting)
            if value != (calculator.defaults[name] if name in calculator.fields else getattr(STANDARD, name)):
                shown_value = calculator.field(name).show(value)
                raise InputError(name, f"{calculator.label(name)} {shown_value} has no effect. {reason}")


def reject_unused_axes(
    calculator: Calculator, settings: Sequence[Setting], axes: Mapping[str, Sequence[Any]]
) -> None:
    """Raise if an axis has no effect in any of `settings`, at any value of the other axes.

    Beside other axes, only an axis with a conflict is rejected.
    """
    for name in axes:
        if any(calculator.applies(name, setting) for setting in settings):
            continue
        conflict = get_conflict(calculator, name, settings[-1])
        if not conflict and len(axes) > 1:
            continue
        other_axes = {
            other_name: [values[0], values[-1]]
            if isinstance(calculator.field(other_name), Number)
            else values
            for other_name, values in axes.items()
            if other_name != name and other_name in calculator.settable
        }
        cells = (
            calculator.changed(setting, dict(zip(other_axes, values, strict=True)))
            for setting in settings
            for values in product(*other_axes.values())
        )
        if not any(calculator.applies(name, cell) for cell in cells):
            reason = conflict or "These inputs and rules do not use it."
            raise InputError(name, f"Varying {calculator.label(name)} has no effect. {reason}")


def list_unused_inputs(calculator: Calculator, setting: Setting) -> list[str]:
    """The label and value of each changed input or rule that has no effect."""
    defaults = links.filled(calculator.fields, calculator.defaults, setting.inputs)
    values = {name: value for name, value in setting.inputs.items() if value != defaults[name]}
    if calculator.takes_rules:
        values |= {name: value for name, value in setting.rules.changes().items() if name not in defaults}
    return [
        f"{calculator.label(name)} {calculator.field(name).show(value)}"
        for name, value in values.items()
        if not calculator.applies(name, setting)
    ]
