"""Where what a cell prints or displays goes: under the cell, or into an Output widget."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

Output = dict[str, Any]
REPRS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
}
FAILURE_OUTPUT = {"output_type": "stream", "name": "stderr", "text": "This could not be worked out.\n"}
_catchers: list[list[Output]] = []


def display(*values: Any, **_: Any) -> None:
    for value in values:
        _add({"output_type": "display_data", "data": _bundle(value), "metadata": {}})


def clear_output(wait: bool = False) -> None:
    if _catchers:
        _catchers[-1].clear()


def _add(output: Output) -> None:
    if _catchers:
        _catchers[-1].append(output)


def _bundle(value: Any) -> dict[str, Any]:
    if hasattr(type(value), "_repr_mimebundle_"):
        found = value._repr_mimebundle_(include=None, exclude=None)
        return found[0] if isinstance(found, tuple) else found
    shown = {kind: getattr(value, name)() for kind, name in REPRS.items() if hasattr(type(value), name)}
    texts = {
        kind: base64.b64encode(x).decode() if isinstance(x, bytes) else x for kind, x in shown.items() if x
    }
    return {"text/plain": repr(value), **texts}


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        if _catchers and _catchers[-1] and (last := _catchers[-1][-1]).get("name") == "stdout":
            _catchers[-1][-1] = last | {"text": last["text"] + text}
        else:
            _add({"output_type": "stream", "name": "stdout", "text": text})
        return len(text)


@contextmanager
def catching(outputs: list[Output]) -> Iterator[None]:
    _catchers.append(outputs)
    try:
        with redirect_stdout(_Printed()):
            yield
    finally:
        _catchers.pop()


def catch_in_output_widgets() -> None:
    """With a real kernel, the front end does this by the ids of messages."""
    from ipywidgets import Output as Widget

    held: list[tuple[Any, list[Output]]] = []

    def enter(widget: Any) -> None:
        outputs = list(widget.outputs)
        held.append((catching(outputs), outputs))
        held[-1][0].__enter__()

    def leave(widget: Any, error_type: type[BaseException] | None, *_: Any) -> None:
        caught, outputs = held.pop()
        caught.__exit__(None, None, None)
        widget.outputs = (*outputs, FAILURE_OUTPUT) if error_type else tuple(outputs)

    Widget.__enter__, Widget.__exit__ = enter, leave
