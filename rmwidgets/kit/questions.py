"""The fields in which a page asks its what-if questions."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..terms.fields import Choice, Field, Number, Switch, Text, Values
from .calculator import Calculator
from .solve import adjustable

TOOLS = {"sweep": "Sweep", "compare": "Compare", "solve": "Solve", "matters": "What matters"}
NOTHING = "nothing"


def usual_values(field: Field) -> str:
    if not isinstance(field, Number):
        return ", ".join(map(field.text, field.every() or ()))
    low, high = field.usual
    step = field.stride or field.step
    step *= -(-int((high - low) / step) // 50) or 1
    return f"{field.text(low)} to {field.text(high)}" + f" by {field.text(step)}" * (step != 1)


def typed_values(field: Field, name: str, text: str) -> Iterable[Any]:
    """
    >>> list(typed_values(Number("OB"), "ob", "0 to 20 by 10")), typed_values(Number("OB"), "ob", "15, 20")
    ([0, 10, 20], ['15', '20'])
    """
    span = re.fullmatch(r"(\S+?) ?(?:to|\.\.|–|(?<=\d)-) ?(\S+)(?: (?:by|step) (\S+))?", text, re.IGNORECASE)
    if not span or not isinstance(field, Number) or re.search(r"d\d", text, re.IGNORECASE):
        return re.findall(r"[^\s,;]+", text)
    step = Number("The step", usual=(field.step if field.whole else 0.001, 1e6), step=field.step)
    return field.between(
        field.parse(name, span[1]), field.parse(name, span[2]), step.parse(name, span[3] or str(field.step))
    )


class Questions:
    def __init__(self, calculator: Calculator, figures: Sequence[str], parts: Sequence[str] = ()) -> None:
        self.calculator, self.parts = calculator, parts
        names = dict.fromkeys([*calculator.fields, *parts, *calculator.settable])
        self.inputs = {name: self._label(name) for name in names if adjustable(calculator.field(name))}
        in_sight = (n for n, f in calculator.fields.items() if isinstance(f, Number) and not f.folded)
        first = next((name for name in (*in_sight, *self.inputs) if name in self.inputs), NOTHING)
        self.tools = TOOLS if self.inputs else {"compare": TOOLS["compare"]}
        self.fields = self._fields(figures)
        self.start = {
            "tool": next(iter(self.tools)),
            "figure": figures[0],
            **{"x": first, "x_values": self.usual(first), "y": NOTHING, "y_values": "", "draw": "map"},
            **{"unknown": first, "reach": "at_least", "goal": "50", "end": "least", "rules_too": False},
        }

    def _label(self, name: str) -> str:
        return "House rule: " * (
            name not in self.calculator.fields and name not in self.parts
        ) + self.calculator.label(name)

    def usual(self, name: str) -> str:
        return usual_values(self.calculator.field(name)) if name in self.inputs else ""

    def _fields(self, figures: Sequence[str]) -> dict[str, Field]:
        def under(*tools: str) -> Any:
            return lambda values: values["tool"] in tools

        def two(values: Values) -> bool:
            return values["tool"] == "sweep" and values["y"] != NOTHING

        labels = {name: self.calculator.figure(name).label for name in figures}
        values = Text("Over", "Such as “0 to 150 by 5”, or a list such as “15, 20”.", 600)
        second = {NOTHING: "Nothing else", **self.inputs}
        return {
            "tool": Choice("Tool", "", self.tools),
            "figure": Choice("Figure", "", labels, when=under("sweep", "solve", "matters")),
            "x": Choice("Vary", "", self.inputs, lambda x: {"x_values": self.usual(x)}, when=under("sweep")),
            "x_values": values.but(when=under("sweep")),
            "y": Choice(
                "And also vary", "", second, lambda y: {"y_values": self.usual(y)}, when=under("sweep")
            ),
            "y_values": values.but(when=two, help=""),
            "draw": Choice("Draw as", "", {"map": "A heat map", "lines": "A family of lines"}, when=two),
            "reach": Choice(
                "Must be", "", {"at_least": "At least", "at_most": "At most"}, when=under("solve")
            ),
            "goal": Text("Goal", "Give a chance in percent, such as 50.", when=under("solve")),
            "unknown": Choice("By changing", "", self.inputs, when=under("solve")),
            "end": Choice(
                "Find",
                "",
                {"least": "The least that does it", "greatest": "The greatest"},
                when=under("solve"),
            ),
            "rules_too": Switch("Try the house rules too", when=under("matters")),
        }
