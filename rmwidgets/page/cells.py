"""Running a notebook's cell with no kernel."""

import ast
from typing import Any


def last_value(source: str, names: dict[str, Any]) -> Any:
    """Run a cell, and return what a notebook would show under it.

    >>> last_value("ob = 70\\nob + 5", {}), last_value("75;", {})
    (75, None)
    """
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    shown = cell.body.pop() if isinstance(last, ast.Expr) and not source.rstrip().endswith(";") else None
    exec(compile(cell, "<cell>", "exec"), names)
    return (
        eval(compile(ast.Expression(shown.value), "<cell>", "eval"), names)
        if isinstance(shown, ast.Expr)
        else None
    )
