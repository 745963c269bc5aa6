"""A calculator is one declaration. Its checks, link, panel and what-if tools all follow from it."""

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..rules.bearing import EVERY_RULE, in_force
from ..rules.rulebook import STANDARD, Rulebook, checked_rules
from ..terms.errors import InputError, refuse_unknown
from ..terms.fields import Field, Values, Whole
from ..terms.words import spoken
from ..terms.work import Work, redrafted
from . import frames, links
from .declaration import declared_inputs, manual, signature
from .progress import with_progress
from .result import Answer, Figure, Result, Setting, undeclared_figure
from .unused_inputs import get_conflict, reject_conflicts

if TYPE_CHECKING:
    from pandas import DataFrame

Uses = tuple[str, ...] | Callable[[Values], tuple[str, ...]]


class Calculator:
    def __init__(
        self,
        function: Callable[..., Any],
        title: str = "",
        figures: Mapping[str, Figure] | None = None,
        arrays: Iterable[str] = (),
        shows_rules: Iterable[str] = (),
        uses: Uses = EVERY_RULE,
        opens_on: Mapping[str, str] | None = None,
        simulates: Callable[[Values], int] = lambda _: False,
    ) -> None:
        self.function, self.name = function, function.__name__
        self.title = title or spoken(self.name)
        self.about = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
        self.fields, self.defaults = declared_inputs(function)
        self._plain = {name for name, field in self.fields.items() if not getattr(field, "fills", None)}
        self.figures = dict(figures or {})
        self.arrays, self.shows_rules = frozenset(arrays), tuple(shows_rules)
        self.opens_on, self._uses = dict(opens_on or {}), uses
        self.simulates = simulates
        self.declares_rules = uses is not EVERY_RULE
        self._whole = next(((n, f) for n, f in self.fields.items() if isinstance(f, Whole)), None)
        self.has_page = False  # the catalog gives its own calculators one
        self.takes_rules = "rules" in inspect.signature(function).parameters
        rules = Rulebook.fields() if self.takes_rules else {}
        self.settable: dict[str, Field] = self.fields | {
            n: f for n, f in rules.items() if n not in self.fields
        }

        self.__name__, self.__doc__ = self.name, manual(self)

    @cached_property
    def __signature__(self) -> inspect.Signature:
        """What Shift-Tab and an editor show."""
        return signature(self)

    def __repr__(self) -> str:
        inputs = ", ".join(f"{name}={self.fields[name].show(value)}" for name, value in self.defaults.items())
        return f"<calculator {self.name}({inputs})>"

    def __call__(self, *values: Any, **given: Any) -> Result:
        """Any input can be given by name, and so can any house rule."""
        if len(values) > len(self.fields) or given.keys() & list(self.fields)[: len(values)]:
            raise InputError(self.name, f"Give each input once. They are: {', '.join(self.fields)}.")
        arguments = dict(zip(self.fields, values, strict=False)) | given
        setting = self.setting(arguments)
        reject_conflicts(self, arguments, setting)
        return Result(self, setting, with_progress(self.answer(setting), self.title))

    def setting(self, given: Values, start: Setting | None = None) -> Setting:
        """Check what was given, and take the rest from the start or the defaults."""
        given = dict(given)
        rules = checked_rules(given.pop("rules", start.rules if start else STANDARD))
        fields = self.settable if self.takes_rules else Rulebook.fields() | self.fields
        if parts := {name: self.field(name) for name in given if self._is_part(name)}:
            fields = fields | parts
        refuse_unknown(given, fields if self.takes_rules or given.keys() <= fields.keys() else self.fields)
        checked = {name: fields[name].check(name, value) for name, value in given.items()}
        return self.changed(Setting(start.inputs if start else self.defaults, rules), checked)

    def changed(self, setting: Setting, checked: Values) -> Setting:
        if checked.keys() <= self._plain:  # most of a sweep's cells, so it is kept short
            return Setting({**setting.inputs, **checked}, setting.rules)
        inputs = {name: value for name, value in checked.items() if name in self.fields}
        parts = {name: value for name, value in checked.items() if self._is_part(name)}
        rules = setting.rules.but(**{n: v for n, v in checked.items() if n not in inputs and n not in parts})
        inputs = links.filled(self.fields, setting.inputs, inputs) | inputs
        if self._whole:
            key, whole = self._whole
            inputs[key] = whole.with_parts(inputs[key], parts)
        return Setting(inputs, rules)

    def _is_part(self, name: str) -> bool:
        return self._whole is not None and "." in name

    def parts(self, setting: Setting) -> list[str]:
        """What can be varied inside an input, such as "Ogre.hits" in a roster."""
        return (
            self._whole[1].parts(setting.inputs[self._whole[0]], setting.inputs, setting.rules)
            if self._whole
            else []
        )

    def field(self, name: str) -> Field:
        """Of an input, a part of one, or a house rule."""
        if self._whole and self._is_part(name):
            return self._whole[1].part(name)
        if name not in self.settable:
            refuse_unknown([name], self.settable)
        return self.settable[name]

    def value(self, name: str, setting: Setting) -> Any:
        if self._whole and self._is_part(name):
            return self._whole[1].part_of(setting.inputs[self._whole[0]], name)
        return setting.values()[name]

    def answer(self, setting: Setting) -> Work[Answer]:
        answer = self.function(**setting.inputs, **({"rules": setting.rules} if self.takes_rules else {}))
        if isinstance(answer, Generator):
            answer = yield from answer
        if isinstance(answer, Result):
            return answer.answer
        if isinstance(answer, Answer):
            return answer
        return Answer(answer if isinstance(answer, Mapping) else {self.name: answer})

    def work(self, setting: Setting) -> Work[Result]:
        made = partial(Result, self, setting)
        return made((yield from redrafted(self.answer(setting), made)))

    def figure(self, name: str) -> Figure:
        return self.figures.get(name) or undeclared_figure(name)

    def label(self, name: str) -> str:
        """An input's label, with its group where two inputs share one, as two fighters' OBs do."""
        field = self.field(name)
        shared = sum(other.label == field.label for other in self.fields.values()) > 1
        return (
            f"{field.group}'s {field.label}"
            if shared and name in self.fields and field.group
            else field.label
        )

    def applies(self, name: str, setting: Setting) -> bool:
        when = self.field(name).when
        return (when is None or when(setting.values())) and not get_conflict(self, name, setting)

    def uses(self, inputs: Values) -> Iterable[str]:
        """The house rules that bear on it, in the terms of `rules.bearing`."""
        if not self.takes_rules:
            return ()
        return self._uses(inputs) if callable(self._uses) else self._uses

    def rules_used(self, setting: Setting, other_sizes: Iterable[str] = ()) -> list[str]:
        """The house rules that make a difference here, or with a weapon of `other_sizes`, in words."""
        rules, inputs = setting.rules, setting.inputs
        if self.takes_rules and not self.declares_rules:  # nothing is known of a user's own function
            return rules.described(rules.changes())
        return rules.described(in_force(self.uses(inputs), rules, [*inputs.values(), *other_sizes]))

    def described(self, setting: Setting, brief: bool = False) -> dict[str, str]:
        """Each input that applies, by its label. A brief one leaves out what is folded away and unchanged."""
        return {
            self.label(name): field.text(value)
            if field.control == "roster" and not brief
            else field.show(value)
            for name, field in self.fields.items()
            if self.applies(name, setting)
            and (value := setting.inputs[name]) not in ("", ())
            and not (brief and field.folded and value == self.defaults[name])
        }

    def sweep(self, **given: Any) -> "DataFrame":
        """Give a list or range for each input or rule to vary. There is a row for each combination."""
        return frames.sweep(self, given)

    def solve(self, unknown: str, /, *, at_most: bool = False, greatest: bool = False, **given: Any) -> Any:
        """The least legal value of an input or rule at which a figure reaches a goal, or None.

        Name the figure with its goal, as in `solve("ob", mean_damage=15)`. The figure must be at
        least the goal, unless `at_most`. With `greatest`, the greatest such value is returned.

        For a simulated figure, a number comes with a `sentence` that says how far the search and the
        simulation can be trusted. None means that every legal value was tried.
        """
        return frames.solve(self, unknown, given, at_most, greatest)

    def compare(self, *settings: Values | Rulebook, **shared: Any) -> "DataFrame":
        """Figures for each setting, with their differences from the first. Shared inputs can be swept."""
        return frames.compare(self, settings, shared)

    def what_matters(self, figure: str, /, **given: Any) -> "DataFrame":
        """The change in a figure for one step of each input, largest first."""
        return frames.what_matters(self, figure, given)

    def widget(self, **given: Any) -> Any:
        """The live panel, starting from these values."""
        from ..ui.panel import Panel

        return Panel(self, given)


def calculator(
    function: Callable[..., Any] | None = None,
    /,
    *,
    title: str = "",
    figures: Mapping[str, Figure] | None = None,
    arrays: Iterable[str] = (),
    shows_rules: Iterable[str] = (),
    uses: Uses = EVERY_RULE,
    opens_on: Mapping[str, str] | None = None,
    simulates: Callable[[Values], int] = lambda _: False,
) -> Any:
    """Declare a function as a calculator.

    Every input needs a default. The function returns a number, a mapping of figures or an `Answer`,
    and is handed the Rulebook if it has an input called `rules`. `arrays` names the inputs that it
    accepts as NumPy arrays, and `shows_rules` the house rules that its panel offers as controls.
    `uses` names the house rules that bear on it, and `opens_on` a slow one's first what-if question.
    `simulates` gives, from the inputs, the number of trials behind a simulated answer, or False for an
    exact one. True stands for the input called `trials`. `solve` takes its margin of error from it.

    >>> @calculator
    ... def edge(ob=75, db=30):
    ...     return ob - db
    >>> edge(ob=90).figures
    {'edge': 60}
    """

    def declare(function: Callable[..., Any]) -> Calculator:
        return Calculator(function, title, figures, arrays, shows_rules, uses, opens_on, simulates)

    return declare(function) if function else declare
