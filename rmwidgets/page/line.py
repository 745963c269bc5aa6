"""The page's line to the browser. `js/channel.js` is its other end."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from traitlets import List, Unicode

from . import browser
from .host import Host
from .messages import MESSAGE_SHAPES, Message, MessageError, parse_message


class _Wire(widgets.Widget):
    """A model with no view and no script of its own, so a slow browser has nothing to time out on."""

    wanted = List(Unicode()).tag(sync=True)  # the keys of the browser's storage to tell of


def _loader(wire: str) -> widgets.DOMWidget:
    """Brings our scripts and styles to a host that has not loaded them."""
    from anywidget import AnyWidget

    class Loader(AnyWidget):
        _css = browser.read_styles()
        _esm = browser.read_bundle("anywidget")
        channel_id = Unicode(wire).tag(sync=True)

    return Loader(_dom_classes=["rm-hidden"])


class Line:
    def __init__(self, host: Host) -> None:
        self.id = host.line if host.root else secrets.token_hex(8)  # a JupyterLab window has many lines
        self.is_open = False  # until the browser says hello, what is sent would be lost
        self.wire = _Wire(model_id=self.id)
        self.wire.on_msg(lambda _, message, buffers: self.hear(message, buffers))
        self.carried = [] if host.root else [_loader(self.id)]  # every panel holds these
        self._listeners: dict[str, list[Callable[[Message], None]]] = defaultdict(list)
        self._waiting: list[Callable[[], None]] = []
        self._actions: dict[str, dict[str, Callable[[Message], None]]] = {}  # by id, then by message type
        for message_type in ("action", "upload", "oversized_upload"):
            self.on(message_type, self._dispatch_action)
        self.on("settle", lambda _: self.send("settled"))  # all that was sent before it has been answered

    def on(self, kind: str, listener: Callable[[Message], None]) -> None:
        if kind not in MESSAGE_SHAPES:
            raise ValueError(f"kind {kind!r} has no entry in MESSAGE_SHAPES.")
        self._listeners[kind].append(listener)

    def send(self, kind: str, **values: Any) -> None:
        self.when_open(lambda: self.wire.send({"type": kind, **values}))

    def when_open(self, callback: Callable[[], None]) -> None:
        if self.is_open:
            callback()
        else:
            self._waiting.append(callback)

    def hear(self, raw_message: object, buffers: Sequence[bytes | memoryview] = ()) -> None:
        message = parse_message(raw_message, buffers)
        for listener in self._listeners.get(message["type"], ()):
            listener(message)
        if message["type"] == "hello":
            self.is_open, waiting, self._waiting = True, self._waiting, []
            for callback in waiting:
                callback()

    def action(self, callback: Callable[[str], None]) -> str:
        """Return an id for an element's `data-action`. `callback` gets its value, which can be any string."""
        return self._register_action(action=lambda message: callback(message["value"]))

    def register_upload(
        self, on_upload: Callable[[str, bytes], None], on_oversized: Callable[[], None]
    ) -> str:
        """Return an id for a file input's `data-action`. `on_upload` gets the file's name and content."""
        return self._register_action(
            upload=lambda message: on_upload(message["name"], message["content"]),
            oversized_upload=lambda _: on_oversized(),
        )

    def _register_action(self, **handlers: Callable[[Message], None]) -> str:
        action_id = f"{self.id}_{len(self._actions)}"
        self._actions[action_id] = handlers
        return action_id

    def _dispatch_action(self, message: Message) -> None:
        action_id, message_type = message["action"], message["type"]
        if not (handlers := self._actions.get(action_id)):
            return  # an element of the previous page, on a built site
        if message_type not in handlers:
            raise MessageError(f"Action {action_id} accepts {list(handlers)}, not {message_type!r}.")
        handlers[message_type](message)

    def download(self, name: str, text: str) -> None:
        """A name that ends in .png takes SVG text. A CSV gets the mark that tells Excel it is UTF-8."""
        self.send("file", name=name, text="\ufeff" + text if name.endswith(".csv") else text)

    def notice(self, name: str, text: str) -> None:
        """Say something that stays, until the same name is given no text."""
        self.send("notice", name=name, text=text)
