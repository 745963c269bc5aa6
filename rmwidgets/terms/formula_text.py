"""A formula as a user types it. It comes from strangers' links, so it is parsed and never run as code."""

import ast
import math
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from .arithmetic import COMPARISONS, HUGE, OPERATORS, exactly
from .errors import InputError, quoted
from .fields import Field, Values
from .words import listed

LONGEST = 200
STANDARD_WORD = "standard"
FUNCTIONS = ("min", "max", "abs")
ALLOWED = "numbers, + - * / // %, comparisons, and, or, not, “x if c else y”, min, max and abs"
# What a phone's keyboard, or a printed sheet, puts for the plain signs.
SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
HINTS = {
    r"\b\d*d\d": "Dice such as 2d6 go in a weapon size's die, not in a formula.",
    r"(?<![<>=!])=(?!=)": "Write only what comes after the equals sign. To compare, write ==.",
    r"\bif\b(?!.*\belse\b)|^if\b": "Write a choice as “x if c else y”.",
    r"\d ?\(|\d ?(?!(?:if|else|and|or)\b)[a-z_]": "To multiply, write *.",
}
# Python would not read these as a player means them.
PERCENTAGE = re.compile(
    r"(?<![\w.])(?P<amount>\d+\.?\d*|\.\d+|\w+_percent)%(?!\d)"
    r"(?: ?(?:of |\* ?)?(?!(?:if|else|and|or|of)\b)(?P<operand>[a-z_]\w*\b(?! ?\()))?"
)
HUNDRED = re.compile(r"(?<![\w.])00(?![\w.])")
LEADING_ZEROS = re.compile(r"(?<![\w.])0+(?=\d)")  # as a d100 shows 05


@dataclass(frozen=True, eq=False)
class FormulaText(Field):
    """Empty means the standard rule."""

    control = "formula"
    names: Mapping[str, str] = field(default_factory=dict)  # its own, each with what it means
    numbers: Any = tuple  # gives the further names that every formula can use
    get_default: Callable[[Values], str] = lambda _: ""  # the formula in play while this field is empty

    def check(self, name: str, value: Any) -> str:
        if value == "":
            return ""
        if not isinstance(value, (str, int, float)):
            raise self.refusal(name, "a formula", value)
        text = " ".join(str(value)[: 20 * LONGEST].translate(SIGNS).lower().split())
        if len(text) > LONGEST or len(str(value)) > 20 * LONGEST:
            raise InputError(name, f"{self.label}: a formula can have at most {LONGEST} characters.")
        if text in ("", STANDARD_WORD):
            return ""
        try:
            self._check_names(names_in(parsed(text)))
        except ValueError as error:
            raise InputError(name, f"{self.label}: {error}") from None
        return text

    def _check_names(self, used: frozenset[str]) -> None:
        known = [*self.names, *self.numbers()]
        for name in sorted(used.difference(known)):
            near = get_close_matches(name, self.names, 1) or get_close_matches(name, known, 1)
            hint = f" Did you mean “{near[0]}”?" if near else ""
            raise ValueError(
                f"there is no {quoted(name)} here.{hint} It can use {listed(self.names)}, "
                f"and the house rules' numbers: {listed(self.numbers())}."
            )

    def show(self, value: Any) -> str:
        return value or STANDARD_WORD


@lru_cache(maxsize=256)
def parsed(text: str) -> ast.expr:
    """The formula's tree, or a ValueError that says what is wrong with it."""
    if odd := re.search(r"[^a-z0-9_ .,()+*/%<>=!-]|\*\*", text):
        raise ValueError(f"{quoted(odd[0])} has no place in a formula, which can hold {ALLOWED}.")
    if percentage := PERCENTAGE.search(text):
        amount = percentage["amount"]
        factor = f"{amount} / 100" if amount.isidentifier() else f"{(Decimal(amount) / 100).normalize():f}"
        hint = f"{factor} * {percentage['operand']}" if percentage["operand"] else factor
        raise ValueError(
            f"% is the remainder operator, not a percentage. For {quoted(percentage[0])}, write {hint}. "
            "For a remainder, put a space before the %."
        )
    if HUNDRED.search(text):
        raise ValueError("“00” could be either 0 or 100. A d100 that shows 00 is 100.")
    python = re.sub(r"\b(true|false)\b", lambda word: word[0].title(), LEADING_ZEROS.sub("", text))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(python, mode="eval").body
    except SyntaxError, RecursionError, MemoryError:
        hint = next((hint for sign, hint in HINTS.items() if re.search(sign, text)), "")
        if text.count("(") != text.count(")"):
            hint = "Its brackets do not pair up."
        raise ValueError(
            f"{quoted(text)} cannot be read. {hint or 'A number or a sign is missing.'}"
        ) from None
    _check(tree)
    return tree


def _check(node: ast.expr) -> None:
    match node:
        case ast.Constant(value=int() | float() as number):
            if abs(number) > HUGE or math.isinf(number):
                raise ValueError(f"it holds a huge number. The most is {HUGE:,}.")
            if exactly(number)[2] > HUGE:
                raise ValueError(f"{number} has too many digits. Write a fraction, such as 1 / 3.")
        case ast.Name():
            pass
        case ast.BinOp() if type(node.op) in OPERATORS:
            pass
        case ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
            pass
        case ast.Compare() if all(type(op) in COMPARISONS for op in node.ops):
            pass
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in FUNCTIONS:
            if (len(node.args) != 1) if name == "abs" else (len(node.args) < 2):
                raise ValueError(f"{name} takes {'one number' if name == 'abs' else 'two or more numbers'}.")
        case _:
            raise ValueError(
                f"{quoted(ast.unparse(node))} has no place in a formula, which can hold {ALLOWED}."
            )
    for inner in operands(node):
        _check(inner)


def operands(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.Call):
        return node.args
    return [inner for inner in ast.iter_child_nodes(node) if isinstance(inner, ast.expr)]


def names_in(node: ast.expr) -> frozenset[str]:
    if isinstance(node, ast.Name):
        return frozenset([node.id])
    return frozenset().union(*map(names_in, operands(node)))
