"""A calculator's inputs: read from its function's signature, and told to `help` and to editors."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAliasType, get_args, get_origin, get_type_hints

from ..rules.rulebook import STANDARD
from ..terms.errors import InputError
from ..terms.fields import Choice, Field, Number, Switch, Text, options
from ..terms.inputs import BY_NAME
from ..terms.words import listed, number, spoken

if TYPE_CHECKING:
    from .calculator import Calculator


def declared_inputs(function: Callable[..., Any]) -> tuple[dict[str, Field], dict[str, Any]]:
    """Each input's field, and its default."""
    hints = get_type_hints(function, include_extras=True)
    fields, defaults = {}, {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "rules":
            continue
        if parameter.default is parameter.empty:
            raise TypeError(f"{function.__name__}: give “{name}” a default, for its control to start from.")
        fields[name] = _field(name, hints.get(name), parameter.default)
        defaults[name] = fields[name].check(name, parameter.default)
    return fields, defaults


def _field(name: str, hint: Any, default: Any) -> Field:
    while True:
        if isinstance(hint, TypeAliasType):
            hint = hint.__value__
        elif get_origin(hint) is Annotated and not isinstance(get_args(hint)[-1], Field):
            base, *metadata, _ = get_args(hint)  # another library's metadata
            hint = Annotated[base, *metadata] if metadata else base
        else:
            break
    label = spoken(name)
    if get_origin(hint) is Annotated:
        field = get_args(hint)[-1]
        if get_args(hint)[0] is float and isinstance(field, Number) and field.whole:
            return field.but(step=_fine_step(field.usual[1] - field.usual[0]))
        return field
    if get_origin(hint) is Literal:
        return Choice(label, options=options(get_args(hint)))
    if name in BY_NAME and type(default) in (int, str) and hint is not float:
        with suppress(InputError):  # a default that the usual control refuses means something else
            BY_NAME[name].check(name, default)
            return BY_NAME[name]
    if isinstance(default, bool):
        return Switch(label)
    if isinstance(default, str):
        return Text(label)
    if isinstance(default, (int, float)):
        return _number(label, default, decimal=hint is float or isinstance(default, float))
    raise TypeError(f"Annotate “{name}” with a field, such as Annotated[int, rm.Number(...)].")


def _number(label: str, default: float, decimal: bool) -> Number:
    """A slider to a round number past twice the default. A positive default means never negative."""
    twice = 2 * abs(default) or 10
    unit = 10 ** math.floor(math.log10(twice))
    reach = next(unit * size for size in (1, 2, 5, 10) if unit * size >= twice)
    reach = reach if decimal else max(reach, 10)
    low = 0 if default > 0 else -reach
    return Number(label, "", (low, reach), (50 * low, 50 * reach), _fine_step(reach) if decimal else 1)


def _fine_step(span: float) -> float:
    return 10.0 ** (math.floor(math.log10(span)) - 2)


def signature(calculator: Calculator) -> inspect.Signature:
    kinds = inspect.Parameter
    inputs = [
        kinds(name, kinds.POSITIONAL_OR_KEYWORD, default=value) for name, value in calculator.defaults.items()
    ]
    if calculator.takes_rules:
        inputs += [
            kinds("rules", kinds.KEYWORD_ONLY, default=STANDARD),
            kinds("house_rules", kinds.VAR_KEYWORD),
        ]
    return inspect.Signature(inputs)


def manual(calculator: Calculator) -> str:
    lines = [inspect.getdoc(calculator.function) or calculator.title, "", "Inputs:"]
    for name, field in calculator.fields.items():
        about = " ".join(filter(None, [f"{calculator.label(name)}.", field.help, _accepts(field)]))
        lines.append(f"    {name}: {about}")
    if calculator.takes_rules:
        lines.append("    rules: A Rulebook. Any house rule can also be given by name.")
    if calculator.figures:
        lines += ["", "Figures:", *(f"    {name}: {each.label}" for name, each in calculator.figures.items())]
    return "\n".join(lines)


def _accepts(field: Field) -> str:
    if isinstance(field, Number):
        return f"From {number(field.limits[0])} to {number(field.limits[1])}."
    if isinstance(field, Choice) and len(field.options) < 12:
        return f"One of {listed(map(repr, field.options), 'or')}."
    return ""
