"""The kinds of input. Each checks a Python value, and reads and writes the text of a link or a box."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Real
from typing import Any, ClassVar, Self
from unicodedata import normalize

import numpy as np

from .errors import InputError, quoted, refuse_unknown
from .words import listed, number, spoken

Values = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Field:
    label: str
    help: str = ""
    _: KW_ONLY
    when: Callable[[Values], bool] | None = None  # given inputs and rules: does this one apply?
    # Given inputs and rules: why they override this field, or "". An overridden control is disabled.
    get_conflict: Callable[[Values], str] | None = None
    folded: bool = False  # kept under "More options"
    group: str = ""  # a heading over neighbouring controls
    ranked: bool = True  # by What matters, which leaves out how an answer is worked out
    control: ClassVar[str] = "box"  # the name of its control in a page
    linked: ClassVar[bool] = True  # goes into a link
    kept_as: ClassVar[str] = ""  # its key in the browser's storage, for what takes work to enter

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def check(self, name: str, value: Any) -> Any:
        """The value in its one proper form, or an InputError."""
        raise NotImplementedError

    def parse(self, name: str, text: str) -> Any:
        return self.check(name, text)

    def text(self, value: Any) -> str:
        """What `parse` reads back."""
        return str(value)

    def show(self, value: Any) -> str:
        return self.text(value)

    def every(self) -> Iterable[Any] | None:
        """Each legal value in order, for the kinds that can be swept and solved for."""
        return None

    def refusal(self, name: str, accepts: str, value: Any) -> InputError:
        return InputError(name, f"{self.label} must be {accepts}, not {quoted(value)}.")


@dataclass(frozen=True, eq=False)
class Whole(Field):
    """An input with parts that can be varied on their own. A part's name holds a dot."""

    def parts(self, value: Any, inputs: Values, rules: Any) -> list[str]:
        """Those worth offering."""
        raise NotImplementedError

    def part(self, name: str) -> Field:
        raise NotImplementedError

    def part_of(self, value: Any, name: str) -> Any:
        raise NotImplementedError

    def with_parts(self, value: Any, parts: Values) -> Any:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Number(Field):
    control = "slider"
    usual: tuple[float, float] = (0, 100)  # what the slider covers
    legal: tuple[float, float] | None = None  # what may be typed; the usual range if not given
    step: float = 1  # a fraction here makes this a decimal input
    stride: float | None = None  # a change that a player would notice
    names: Mapping[int, str] = field(default_factory=dict)

    @property
    def limits(self) -> tuple[float, float]:
        return self.legal or self.usual

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int)

    def check(self, name: str, value: Any) -> Any:
        low, high = self.limits
        if type(value) is int and low <= value <= high:
            return value
        amount = value
        if isinstance(value, str):
            text = value.strip().replace("−", "-")
            amount = float(text) if re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", text) else None
        if isinstance(amount, Real) and not isinstance(amount, bool) and low <= amount <= high:  # type: ignore[operator]
            if float(amount).is_integer():
                return int(float(amount))
            if not self.whole:
                return float(amount)
        kind = "a whole number" if self.whole else "a number"
        raise self.refusal(name, f"{kind} from {number(low)} to {number(high)}", value)

    def text(self, value: Any) -> str:
        return str(value) if self.whole else np.format_float_positional(value, 10, trim="-")

    def show(self, value: Any) -> str:
        return number(value)

    def between(self, first: float, last: float, step: float) -> Iterable[Any]:
        """The values from first to last, both counted, without building them all at once."""
        steps = range(math.floor(abs(last - first) / step + 1e-9) + 1)
        step = step if last >= first else -step
        return (round(first + i * step, 10) for i in steps)

    def every(self) -> Iterable[Any]:
        return self.between(*self.limits, self.step)


@dataclass(frozen=True, eq=False)
class Choice(Field):
    control = "menu"
    options: Mapping[Any, str] = field(default_factory=dict)  # value: what the player sees
    fills: Callable[[Any], Values] | None = None  # other inputs that picking an option sets
    prompt: Any = None  # the option that stands for nothing picked, if there is one

    def __post_init__(self) -> None:
        if not isinstance(self.options, Mapping):
            object.__setattr__(self, "options", options(self.options))

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, str) and value in self.options:
            return value
        for option in self.options:
            if _plain(option) == _plain(value):
                return option
        raise self.refusal(name, listed(self.options, "or"), value)

    def show(self, value: Any) -> str:
        return "none" if self.prompt is not None and value == self.prompt else self.options[value]

    def every(self) -> Iterable[Any]:
        return [option for option in self.options if self.prompt is None or option != self.prompt]


def options(values: Iterable[Any]) -> dict[Any, str]:
    """Options that are shown by their own names."""
    return {value: spoken(str(value)) for value in values}


def _plain(value: Any) -> str:
    return re.sub(r"[\s_-]+", "_", str(value).strip().lower().lstrip("+"))


@dataclass(frozen=True, eq=False)
class Switch(Field):
    control = "switch"

    def check(self, name: str, value: Any) -> bool:
        if type(value) is bool:
            return value
        text = str(value).strip().lower()
        if text in ("on", "true", "yes", "1", "off", "false", "no", "0"):
            return text in ("on", "true", "yes", "1")
        raise self.refusal(name, "on or off", value)

    def text(self, value: Any) -> str:
        return "on" if value else "off"

    def every(self) -> Iterable[Any]:
        return [False, True]


@dataclass(frozen=True, eq=False)
class Text(Field):
    longest: int = 80
    example: str = ""

    def check(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise self.refusal(name, f"text of at most {self.longest:,} characters", value)
        return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", normalize("NFC", value)).split())


@dataclass(frozen=True, eq=False)
class Faces(Text):
    """Dice typed as they fell. The roll that uses them checks each face against its die."""

    longest: int = 4000

    def check(self, name: str, value: Any) -> str:
        if isinstance(value, (list, tuple)):
            value = " ".join(map(str, value))
        return super().check(name, str(value) if type(value) is int else value)


@dataclass(frozen=True, eq=False)
class Seed(Number):
    """Picks the kit's own dice. A panel shows it as a button that draws a new one."""

    control = "seed"
    usual: tuple[float, float] = (0, 2**32 - 1)
    button: str = "Roll"

    def every(self) -> None:  # type: ignore[override]
        return None


@dataclass(frozen=True, eq=False)
class Numbers(Field):
    """A short list of whole numbers."""

    legal: tuple[int, int] = (0, 500)
    most: int = 20
    example: str = ""

    def check(self, name: str, value: Any) -> tuple[int, ...]:
        items = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value
        if not isinstance(items, (list, tuple, range, np.ndarray)) or len(items) > self.most:
            raise self.refusal(name, f"a list of at most {self.most} numbers", value)
        each = Number(f"Each of “{self.label}”", usual=self.legal)
        return tuple(each.check(name, item) for item in items)

    def text(self, value: Any) -> str:
        return " ".join(map(str, value))


@dataclass(frozen=True, eq=False)
class Rows(Field):
    """A small table. A row is given as a tuple in column order, or as a mapping."""

    control = "rows"
    columns: Mapping[str, Field] = field(default_factory=dict)
    blank: tuple[Any, ...] = ()  # a new row, and the defaults of a short one
    most: int = 20
    least: int = 0

    def __post_init__(self) -> None:
        if len(self.blank) != len(self.columns):
            raise TypeError(f"{self.label}: `blank` needs a value for each column, to make a new row from.")

    def check(self, name: str, value: Any) -> tuple[tuple[Any, ...], ...]:
        if not isinstance(value, (list, tuple)):
            raise self.refusal(name, f"a list of rows of {listed(self.columns)}", value)
        if not self.least <= len(value) <= self.most:
            limit = f"at most {self.most}" if len(value) > self.most else f"at least {self.least}"
            raise InputError(name, f"{self.label}: {limit}, not {len(value)}.")
        try:
            return tuple(self._row(name, row) for row in value)
        except InputError as error:
            raise InputError(name, error.reason) from None

    def _row(self, name: str, row: Any) -> tuple[Any, ...]:
        if isinstance(row, (list, tuple)) and len(row) <= len(self.columns):
            row = dict(zip(self.columns, row, strict=False))
        if not isinstance(row, Mapping):
            raise self.refusal(name, f"rows of {listed(self.columns)}", row)
        refuse_unknown(row, self.columns, "column")
        cells = zip(self.columns.items(), self.blank, strict=True)
        return tuple(column.check(key, row.get(key, blank)) for (key, column), blank in cells)

    def parse(self, name: str, text: str) -> Any:
        try:
            rows = json.loads(text)
        except ValueError, RecursionError:
            raise self.refusal(name, "a list of rows", text) from None
        return self.check(name, rows)

    def text(self, value: Any) -> str:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def show(self, value: Any) -> str:
        return "; ".join(" ".join(map(str, row)) for row in value)
