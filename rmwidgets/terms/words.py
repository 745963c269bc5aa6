"""Numbers as a player reads them."""

import math
from collections.abc import Iterable

import numpy as np

PRACTICALLY_NEVER = 1e-9


def percent(chance: float) -> str:
    """A chance, shown as 0% or 100% only when it is certain.

    >>> [percent(p) for p in (0, 1e-7, 0.0002, 0.5, 0.7213, 0.9996, 0.9999999, 1)]
    ['0%', '<0.01%', '0.02%', '50%', '72.1%', '99.96%', '>99.99%', '100%']
    """
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.9999 < chance < 1:
        return ">99.99%"
    return _trimmed(100 * chance, 1 if 0.01 <= chance <= 0.99 else 2) + "%"


def sampled(share: float) -> str:
    """A share of simulated trials. What no trial showed is rare, but not impossible."""
    return {0: "never seen", 1: "every trial"}.get(share) or percent(share)  # type: ignore[call-overload]


def number(value: float) -> str:
    """An amount, shown as 0 only when it is.

    >>> [number(x) for x in (7, -2.956, 8.9777, 137.0997, 0.0054, 1e-7, 12345.6, math.inf)]
    ['7', '−2.96', '8.98', '137.1', '0.0054', '<0.0001', '12,346', 'never']
    """
    size = abs(value)
    if math.isinf(value):
        return "never"
    if 0 < size < 0.0001:
        return "<0.0001" if value > 0 else ">−0.0001"
    return _trimmed(value, 4 if size < 0.1 else 2 if size < 100 else 1 if size < 1000 else 0)


def signed(value: float) -> str:
    """A bonus or a penalty.

    >>> signed(25), signed(-5), signed(0)
    ('+25', '−5', '0')
    """
    return "+" + number(value) if value >= 0.0001 else number(value)


def yes_no(value: float) -> str:
    return "yes" if value else "no"


def counted(count: float, one: str, many: str = "") -> str:
    """
    >>> counted(1, "die", "dice"), counted(3, "round")
    ('1 die', '3 rounds')
    """
    return f"{number(count)} {one if number(count) == '1' else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def some_of(items: Iterable[object], most: int = 12) -> str:
    """A list that may be long.

    >>> some_of("ABC"), some_of("ABCD", most=2)
    ('A, B and C', 'A, B and 2 more')
    """
    items = list(items)
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"])


def told_apart(names: Iterable[str]) -> list[str]:
    """
    >>> told_apart(["Orc", "Ann", "Orc"])
    ['Orc (row 1)', 'Ann', 'Orc (row 3)']
    """
    names = list(names)
    return [name if names.count(name) == 1 else f"{name} (row {row})" for row, name in enumerate(names, 1)]


def spoken(name: str) -> str:
    """
    >>> spoken("very_hard")
    'Very hard'
    """
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def _trimmed(value: float, places: int) -> str:
    # Without this rounding, the last bit of a float would settle a tie.
    if type(value) is np.float64 and -1e6 < (plain_value := float(value)) < 1e6:
        rounded = round(plain_value * 1e9) / 1e9  # NumPy's algorithm, without the cost of its `round`
    else:
        rounded = round(value, 9) + 0
    text = f"{rounded:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−") if value else "0"


def does(side: str, verb: str) -> str:
    """
    >>> does("Party", "win"), does("Foes", "win"), does("The boss", "win")
    ('Party wins', 'Foes win', 'The boss wins')
    """
    return f"{side} {verb}" if side.endswith("s") and not side.endswith("ss") else f"{side} {verb}s"
