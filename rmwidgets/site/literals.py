"""The strings that a notebook's code uses, which may name files."""

import ast


def list_string_literals(tree: ast.AST) -> list[str]:
    """A string that is a statement of its own is a docstring or a comment, and is excluded.

    >>> list_string_literals(ast.parse("'old.png'\\nshow('new.png')  # or 'other.png'"))
    ['new.png']
    """
    nodes = list(ast.walk(tree))
    statements = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in statements
    ]
