"""Small building blocks for panels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import PurePath
from typing import Any

import ipywidgets as widgets

from ..files.source import MOST_BYTES, too_big
from ..kit.html import words
from ..page.page import page
from ..terms.errors import InputError, MoreDice


@cache
def _shared(kind: type) -> Any:
    return kind()


forget_shared = _shared.cache_clear  # for a kernel that closes all its widgets, and goes on to another page


def lean(kind: type, css: str = "") -> dict[str, Any]:
    """Arguments for a widget that the stylesheet styles.

    Sharing one layout and one style cuts a page's widgets, and so its opening time, to a third.
    """
    style = {"style": _shared(kind.style.klass)} if hasattr(kind, "style") else {}
    return {"layout": _shared(widgets.Layout), "_dom_classes": css.split(), **style}


def make(kind: Any, css: str = "", **traits: Any) -> Any:
    return kind(**lean(kind, css), **traits)


def box(css: str, *children: Any) -> widgets.Box:
    return make(widgets.Box, f"rm-box {css}", children=children)


def html(css: str = "", value: str = "") -> widgets.HTML:
    return make(widgets.HTML, css, value=value)


def button(label: str, act: Callable[[], None], css: str = "") -> widgets.Button:
    made = make(widgets.Button, css, description=label)
    made.on_click(lambda _: act())
    return made


def entry(label: str, example: str = "") -> widgets.Text:
    """A box that is read when a button is pressed."""
    return make(widgets.Text, "rm-typed", description=label, placeholder=example, continuous_update=False)


def tabs(options: Mapping[str, str], value: str, choose: Callable[[str], None]) -> widgets.ToggleButtons:
    made = make(
        widgets.ToggleButtons,
        "rm-tabs",
        options=[(label, key) for key, label in options.items()],
        value=value,
    )
    made.observe(lambda change: choose(change.new), "value")
    return made


def set_class(widget: widgets.DOMWidget, name: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def problem(text: str) -> str:
    return words("p", text, "rm-problem")


def refusal(error: InputError) -> str:
    """Asking for more dice is a prompt, and no fault."""
    return words("p", error.reason, "rm-prompt") if isinstance(error, MoreDice) else problem(error.reason)


class Card(widgets.Box):
    """The outside of every panel. Its classes tell the browser which line it is on."""

    children: Sequence[Any]
    _dom_classes: tuple[str, ...]
    is_personal = False  # what it shows depends on what the browser keeps

    def __init__(self, css: str, *children: Any) -> None:
        self.page = page()
        line = self.page.line
        super().__init__(
            [*children, *line.carried], _dom_classes=f"rm rm-box rm-panel rm-line-id-{line.id} {css}".split()
        )

    def hold(self, *children: Any) -> None:
        self.children = (*children, *self.page.line.carried)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Fold(widgets.Box):
    """A section that is not even built until it is opened."""

    children: Sequence[Any]

    def __init__(
        self, title: str, build: Callable[[], Iterable[Any]], toggled: Callable[[], None] = lambda: None
    ) -> None:
        self.is_open, self._build, self._toggled = False, build, toggled
        self.button = button(title, self._toggle, "rm-fold-button")
        super().__init__([self.button], **lean(widgets.Box, "rm-box rm-fold"))

    @property
    def is_built(self) -> bool:
        return len(self.children) > 1

    def _toggle(self) -> None:
        self.unfold(not self.is_open)
        self._toggled()

    def unfold(self, wanted: bool = True) -> None:
        self.is_open = wanted
        if wanted and not self.is_built:
            self.children = [self.button, box("rm-fold-body", *self._build())]
        set_class(self, "rm-open", wanted)


def upload(
    label: str,
    accept: str,
    read: Callable[[str, bytes], None],
    complain: Callable[[str], None],
    most: int = MOST_BYTES,
) -> widgets.HTML:
    """A file picker. `read` gets the file's name, without its ending, and its content."""

    def reject_oversized() -> None:
        complain(too_big(most))

    def handle_upload(file_name: str, content: bytes) -> None:
        if len(content) > most:
            return reject_oversized()
        try:
            read(PurePath(file_name).stem, content)
        except InputError as error:
            complain(error.reason)

    action_id = page().line.register_upload(handle_upload, reject_oversized)
    picker = f'type="file" accept="{accept}" data-most="{most}" data-action="{action_id}"'
    return html("rm-picker", f'<label class="rm-upload">{escape(label)}<input {picker}></label>')
