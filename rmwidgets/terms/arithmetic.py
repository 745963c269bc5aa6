"""Working out a checked formula, for one case or for arrays of them.

The arithmetic is exact. In floats, 90 * 0.7 is just under 63, and would be rounded down to 62.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from .numbers import Ints

HUGE = 2_000_000_000  # two such numbers can be multiplied, and two such products added, in 64 bits
GIVEN = 10_000_000  # no value that is handed in is larger

Known = Mapping[str, Ints]
# A fraction as (top, bottom, a bound on the size of both). A whole number's bottom is the int 1.
Amount = tuple[Any, Any, int]
# Which cases count. It is asked only when some case has gone wrong, as in a branch that is not taken.
Where = Callable[[], Any]
Worker = Callable[[Known, Where], Amount]
IntegerExpression = tuple[Callable[[Known], Any], int]

INTEGER_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class Trouble(Exception):
    def __init__(self, what: str, cases: Any) -> None:
        self.what, self.cases = what, cases


def everywhere() -> bool:
    return True


def refuse(what: str, cases: Any, where: Where) -> None:
    if np.any(cases := cases & where()):
        raise Trouble(what, cases)


def _small(amount: Amount, where: Where) -> Amount:
    top, bottom, size = amount
    if size <= HUGE:
        return amount
    if not _is_one(bottom):
        shared = np.gcd(top, bottom)
        top, bottom = top // shared, bottom // shared
    size = int(max(np.abs(top).max(initial=0), np.max(bottom, initial=1)))
    if size <= HUGE:
        return top, bottom, size
    huge = (np.abs(top) > HUGE) | (bottom > HUGE)
    refuse("makes a huge number", huge, where)
    return np.where(huge, 0, top), np.where(huge, 1, bottom), HUGE


def _is_one(bottom: Any) -> bool:
    return type(bottom) is int and bottom == 1


def _wide(part: Any) -> Any:
    """In a browser NumPy's usual integer has 32 bits, and would overflow in silence."""
    return part if type(part) is int or part.itemsize == 8 else part.astype(np.int64)


def _alike(a: Amount, b: Amount) -> tuple[Any, Any, Any, int]:
    """The two tops over one bottom, that bottom, and a bound on all three."""
    if _is_one(a[1]) and _is_one(b[1]):
        return _wide(a[0]), _wide(b[0]), 1, max(a[2], b[2])
    under_a, under_b = _wide(a[1]), _wide(b[1])
    return _wide(a[0]) * under_b, _wide(b[0]) * under_a, under_a * under_b, a[2] * b[2]


def _sum(add: Callable[[Any, Any], Any], a: Amount, b: Amount, _: Where) -> Amount:
    x, y, bottom, size = _alike(a, b)
    return add(x, y), bottom, 2 * size


def _product(a: Amount, b: Amount, _: Where) -> Amount:
    return _wide(a[0]) * _wide(b[0]), _wide(a[1]) * _wide(b[1]), a[2] * b[2]


def _division(kind: type, a: Amount, b: Amount, where: Where) -> Amount:
    x, y, bottom, size = _alike(a, b)
    if not (y if type(y) is int else np.count_nonzero(y) == y.size):
        refuse("divides by zero", np.equal(y, 0), where)
        y = np.where(y == 0, 1, y)
    if kind is ast.Div:
        return x * _wide(np.sign(y)), np.abs(y), size
    return (x // y, 1, size) if kind is ast.FloorDiv else (x % y, bottom, size)


def _pick(choose: Callable[[Any, Any], Any], a: Amount, b: Amount, _: Where) -> Amount:
    x, y, bottom, size = _alike(a, b)
    return choose(x, y), bottom, size


Join = Callable[[Amount, Amount, Where], Amount]
OPERATORS: dict[type, Join] = {
    ast.Add: partial(_sum, operator.add),
    ast.Sub: partial(_sum, operator.sub),
    ast.Mult: _product,
    **{kind: partial(_division, kind) for kind in (ast.Div, ast.FloorDiv, ast.Mod)},
}
PICKS: dict[str, Join] = {"min": partial(_pick, np.minimum), "max": partial(_pick, np.maximum)}


def exactly(number: float) -> Amount:
    """A decimal is taken as it was written."""
    top, bottom = Fraction(repr(number + 0)).as_integer_ratio()
    return top, bottom, max(abs(top), bottom)


def _joined(join: Join, left: Worker, right: Worker) -> Worker:
    return lambda known, where: _small(join(left(known, where), right(known, where), where), where)


def _either(test: Worker, yes: Worker, no: Worker) -> Worker:
    def work(known: Known, where: Where) -> Amount:
        holds = np.not_equal(test(known, where)[0], 0)
        a, b = yes(known, lambda: where() & holds), no(known, lambda: where() & ~holds)
        x, y, bottom, size = _alike(a, b)
        return _small((np.where(holds, np.asarray(x, np.int64), y), bottom, size), where)

    return work


def _and_or(is_and: bool, left: Worker, right: Worker) -> Worker:
    """As in Python, the answer is one of the two. The left one is worked out only once."""

    def work(known: Known, where: Where) -> Amount:
        amount = left(known, where)
        first: Worker = lambda *_: amount  # noqa: E731
        return (_either(first, right, first) if is_and else _either(first, first, right))(known, where)

    return work


def _compared(first: Worker, links: list[tuple[Callable[[Any, Any], Any], Worker]]) -> Worker:
    def work(known: Known, where: Where) -> Amount:
        left, holds = first(known, where), np.True_
        for compare, next_one in links:
            right = next_one(known, partial(lambda so_far: where() & so_far, holds))
            holds, left = holds & compare(*_alike(left, right)[:2]), right
        return holds.astype(np.int64), 1, 1

    return work


def _changed(change: Callable[[Any], Any], inner: Worker) -> Worker:
    def work(known: Known, where: Where) -> Amount:
        top, bottom, size = inner(known, where)
        return change(top), bottom, size

    return work


def _constant(number: float) -> Worker:
    amount = exactly(number)
    return lambda *_: amount


def _compile_integer(node: ast.expr, numbers: Mapping[str, float]) -> IntegerExpression | None:
    """A function of the variables and a bound on its value, or None if `node` needs a check at run time.

    The bounds are those of the general path, and none exceeds `HUGE`.
    """
    match node:
        case ast.Name(id=name) if name not in numbers:
            return lambda variables: _wide(variables[name]), GIVEN
        case ast.Name() | ast.Constant():
            value, denominator, bound = _get_constant(node, numbers)
            return (lambda _: value, bound) if denominator == 1 and bound <= HUGE else None
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() | ast.Mult() as kind, right=right):
            operation = INTEGER_OPERATORS[type(kind)]
        case ast.BinOp(left=left, op=ast.FloorDiv() | ast.Mod() as kind, right=right):
            if not _get_constant(right, numbers)[0]:
                return None
            operation = INTEGER_OPERATORS[type(kind)]
        case _:
            return None
    if not (first := _compile_integer(left, numbers)) or not (second := _compile_integer(right, numbers)):
        return None
    (get_left, left_bound), (get_right, right_bound) = first, second
    if isinstance(kind, ast.Mult):
        bound = left_bound * right_bound
    else:
        bound = max(left_bound, right_bound) * (2 if isinstance(kind, (ast.Add, ast.Sub)) else 1)
    if bound > HUGE:
        return None
    return lambda variables: operation(get_left(variables), get_right(variables)), bound


def _get_constant(node: ast.expr, numbers: Mapping[str, float]) -> Amount:
    """The value of a literal or of a name in `numbers`. Any other node gives 0 / 0."""
    match node:
        case ast.Constant(value=int() | float() as number):
            return exactly(number)
        case ast.Name(id=name) if name in numbers:
            return exactly(numbers[name])
    return 0, 0, 0


def worker(node: ast.expr, numbers: Mapping[str, float]) -> Worker:
    """`numbers` are the names whose values never change."""
    if isinstance(node, ast.BinOp) and (expression := _compile_integer(node, numbers)):
        evaluate, bound = expression
        return lambda variables, _: (evaluate(variables), 1, bound)

    def of(inner: ast.expr) -> Worker:
        return worker(inner, numbers)

    match node:
        case ast.Constant(value=int() | float() as number):
            return _constant(number)
        case ast.Name(id=name):
            return _constant(numbers[name]) if name in numbers else lambda known, _: (known[name], 1, GIVEN)
        case ast.BinOp():
            return _joined(OPERATORS[type(node.op)], of(node.left), of(node.right))
        case ast.UnaryOp(op=ast.Not()):
            return _compared(of(node.operand), [(operator.eq, _constant(0))])
        case ast.UnaryOp():
            return _changed(operator.neg if isinstance(node.op, ast.USub) else operator.pos, of(node.operand))
        case ast.BoolOp():
            return reduce(partial(_and_or, isinstance(node.op, ast.And)), map(of, node.values))
        case ast.Compare():
            links = zip(node.ops, node.comparators, strict=True)
            return _compared(of(node.left), [(COMPARISONS[type(op)], of(right)) for op, right in links])
        case ast.IfExp():
            return _either(of(node.test), of(node.body), of(node.orelse))
        case ast.Call(func=ast.Name(id="abs")):
            return _changed(abs, of(node.args[0]))
        case ast.Call(func=ast.Name(id=name)):
            return reduce(partial(_joined, PICKS[name]), map(of, node.args))
    raise TypeError(f"{ast.unparse(node)} was not checked.")
