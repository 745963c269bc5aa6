"""What a calculator's function answers, and what its caller gets."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

from ..dice.exact import Odds
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.words import number, percent, sampled, signed, spoken
from . import links
from .cells import result_html
from .unused_inputs import list_unused_inputs
from .views import Show, View

if TYPE_CHECKING:
    from .calculator import Calculator


@dataclass(frozen=True)
class Figure:
    label: str
    show: Show = number
    minor: bool = False  # shown under the headline, and smaller

    @property
    def is_chance(self) -> bool:
        return self.show in (percent, sampled)

    def text(self, value: float) -> str:
        return "–" if math.isnan(value) else self.show(value)

    def change(self, difference: float) -> str:
        if not math.isfinite(difference):
            return "–"
        return f"{signed(100 * difference)} points" if self.is_chance else signed(difference)


def chance_figure(label: str, minor: bool = False) -> Figure:
    return Figure(label, percent, minor)


def undeclared_figure(name: str) -> Figure:
    return Figure(spoken(name), percent if "chance" in name else number)


@dataclass(frozen=True)
class Answer:
    """The words and views may be functions, so that a sweep never pays for them."""

    figures: Mapping[str, Any]
    says: str | Callable[[], str] = ""
    views: Sequence[View] | Callable[[], Sequence[View]] = ()
    labels: Mapping[str, str] = field(default_factory=dict)  # for figures whose label depends on the inputs
    suggests: Rulebook | None = None  # house rules that a panel offers to take on
    odds: Callable[[], Odds] | None = None  # of the amount that the answer is about
    shows: Mapping[str, Show] = field(default_factory=dict)  # for figures that may be simulated


@dataclass(frozen=True)
class Setting:
    """Checked inputs, and the rules to use."""

    inputs: Mapping[str, Any]
    rules: Rulebook

    def values(self) -> dict[str, Any]:
        return {**self.rules.values(), **self.inputs}


class Result:
    def __init__(self, calculator: "Calculator", setting: Setting, answer: Answer) -> None:
        self.calculator, self.setting, self.answer = calculator, setting, answer
        self.inputs, self.rules, self.suggests = setting.inputs, setting.rules, answer.suggests
        self.figures: dict[str, float] = {name: plain(value) for name, value in answer.figures.items()}

    @cached_property
    def sentence(self) -> str:
        says = self.answer.says
        return says() if callable(says) else says

    @cached_property
    def views(self) -> Sequence[View]:
        views = self.answer.views
        return views() if callable(views) else views

    @cached_property
    def odds(self) -> Odds:
        """The exact odds of what it is about, such as an attack's damage."""
        if not self.answer.odds:
            raise InputError(self.calculator.name, "This calculator has figures, but no odds of one amount.")
        return self.answer.odds()

    @property
    def rules_used(self) -> list[str]:
        """The house rules that made a difference to it, in words."""
        return self.calculator.rules_used(self.setting)

    @property
    def unused_inputs(self) -> list[str]:
        """The changed inputs and house rules that had no effect on it, in words."""
        return list_unused_inputs(self.calculator, self.setting)

    @property
    def link(self) -> str | None:
        """The address of this result, from the server's root. Only the kit's own calculators have a page."""
        calculator = self.calculator
        if not calculator.has_page:
            return None
        params = links.explicit(
            calculator.fields, links.changed(calculator.fields, calculator.defaults, self.inputs)
        )
        return links.address(calculator.name, params | links.rule_params(self.rules))

    def figure(self, name: str) -> Figure:
        figure = self.calculator.figure(name)
        label, show = self.answer.labels.get(name, figure.label), self.answer.shows.get(name, figure.show)
        return replace(figure, label=label, show=show)

    def shown(self, name: str) -> str:
        return self.figure(name).text(self.figures.get(name, math.nan))

    def __repr__(self) -> str:
        lines = [f"  {self.figure(name).label}: {self.shown(name)}" for name in self.figures]
        if unused_inputs := self.unused_inputs:
            lines.append(f"No effect here: {'; '.join(unused_inputs)}.")
        return "\n".join([self.sentence or self.calculator.title, *lines])

    def _repr_html_(self) -> str:
        return result_html(self)


def plain(value: Any) -> float:
    """A Python int or float, from whatever a function returned."""
    value = value.item() if hasattr(value, "item") else value
    if not isinstance(value, Real):
        raise TypeError(f"A figure must be a number, not {value!r}. Put words in an Answer's sentence.")
    return int(value) if isinstance(value, int) else float(value)
