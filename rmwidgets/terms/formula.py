"""A formula that is ready to be worked out, and to be shown with its numbers put in."""

import ast
import re
from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np

from .arithmetic import Known, Trouble, Where, Worker, everywhere, refuse, worker
from .errors import InputError
from .formula_text import names_in, operands, parsed
from .numbers import IntArray, Ints
from .words import listed, number

MOST = 1_000_000


class Formula:
    def __init__(
        self,
        name: str,
        label: str,
        text: str,
        numbers: Mapping[str, float],
        signed: bool,
        most: int = MOST,
        negated: bool = False,
        error_name: str = "",
    ) -> None:
        """Errors name the input `error_name`, or else `name`.

        If `negated`, the value changes sign before it is rounded. Unless `signed`, a result below 0 is 0.
        """
        self.name, self.label, self.numbers = name, label, numbers
        self.negated, self._error_name = negated, error_name or name
        self._tree, self._signed, self._most = parsed(text), signed, most
        self.names = names_in(self._tree).difference(numbers)
        self._work = worker(self._tree, numbers)
        self._parts: dict[tuple[str, ...], list[Worker]] = {}

    def __call__(self, known: Known, where: Where = everywhere) -> IntArray:
        """Rounded down. The result has only the axes of the values that the formula uses."""
        try:
            result = self._rounded(known, where)
            if not self._signed:
                result = np.maximum(result, 0)
            sizes = np.abs(result) if self._signed else result
            if np.count_nonzero(sizes > self._most):
                refuse(f"comes to more than the limit of {self._most:,}", sizes > self._most, where)
                result = np.where(sizes > self._most, 0, result)
        except Trouble as trouble:
            raise self._refusal(trouble, known) from None
        return result

    def before_the_floor(self, known: Known) -> int:
        """For one case that has been worked out: what it came to, even if that is below 0."""
        return int(self._rounded(known, everywhere).item())

    def compute_signs(self, variables: Known) -> IntArray:
        """The sign of the unrounded value in each case. A case that would raise gets an arbitrary sign."""
        return np.sign(self._work(variables, lambda: False)[0])

    def _rounded(self, known: Known, where: Where) -> IntArray:
        top, bottom, _ = self._work(known, where)
        if self.negated:
            top = -top
        return np.asarray(top if type(bottom) is int and bottom == 1 else top // bottom, np.int64)

    def _refusal(self, trouble: Trouble, known: Known) -> InputError:
        names = sorted(self.names)
        cases, *values = np.broadcast_arrays(trouble.cases, *(known[name] for name in names))
        first = int(np.argmax(cases))
        when = listed(
            f"{name} is {number(each.flat[first])}" for name, each in zip(names, values, strict=True)
        )
        return InputError(self._error_name, f"{self.label} {trouble.what}{f' when {when}' if when else ''}.")

    def summary(self, known: Known, without: tuple[str, ...]) -> list[Ints]:
        """All that the formula takes from its other names. Cases that agree in these need only one answer.

        For `ob + roll - db` without `roll`, that is `ob - db`.
        """
        if without not in self._parts:
            parts = _parts(self._tree, frozenset(without))
            self._parts[without] = [
                worker(part, self.numbers) for part in parts if names_in(part) & self.names
            ]
        try:
            halves: list[Any] = [
                half for work in self._parts[without] for half in work(known, everywhere)[:2]
            ]
        except Trouble:  # perhaps in a branch that is never taken
            halves = [known[name] for name in self.names.difference(without)]
        return [half for half in halves if np.ndim(half)]

    def written(self, known: Mapping[str, Any] | None = None) -> str:
        """With the house rules' numbers put in, and these too."""
        values = {**self.numbers, **(known or {})}

        def filled(word: re.Match[str]) -> str:
            if word[0] not in values:
                return word[0]
            text = f"{np.asarray(values[word[0]]).item():.12g}"
            return f"({text})" if text.startswith("-") and word.start() else text

        text = re.sub(r"\b[a-z_]\w*", filled, ast.unparse(self._tree))
        return text.replace("*", "×").replace("-", "−").replace("<=", "≤").replace(">=", "≥")


def _parts(node: ast.expr, without: frozenset[str]) -> list[ast.expr]:
    """The largest parts that use none of these names. In a sum, all such terms make one part."""
    if not names_in(node) & without:
        return [node]
    terms = _terms(node, ast.Add())
    if len(terms) == 1:
        return [part for inner in operands(node) for part in _parts(inner, without)]
    free = [(sign, term) for sign, term in terms if not names_in(term) & without]
    start: ast.expr = ast.Constant(0)
    together = reduce(lambda so_far, each: ast.BinOp(so_far, *each), free, start)
    return [together, *(part for each in terms if each not in free for part in _parts(each[1], without))]


def _terms(node: ast.expr, sign: ast.operator) -> list[tuple[ast.operator, ast.expr]]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        turned = ast.Add() if isinstance(sign, type(node.op)) else ast.Sub()
        return _terms(node.left, sign) + _terms(node.right, turned)
    return [(sign, node)]
