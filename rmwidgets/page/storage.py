"""What the browser keeps, as this page knows it. `js/storage-sync.js` is the other end.

Other tabs write there too. The browser counts the times that it has told of a key, and refuses a write
that was made before the latest telling. So a stale page never overwrites what it has not seen.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..terms.errors import InputError
from .line import Line, Message

Change = Callable[[], str | None]  # works out a key's new text from what is kept now


@dataclass
class _Item:
    text: str | None = None
    edition: int = 0
    # Each write since the telling, with the way to make it again if the browser has refused it.
    writes: list[Change | None] = field(default_factory=list)


def is_under(key: str, kind: str) -> bool:
    return key == kind or key.startswith(f"{kind}:")


class Storage:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._items: dict[str, _Item] = {}
        self._known: set[str] = set()
        self._followers: list[tuple[str, Callable[[], None]]] = []
        self.tab: dict[str, str] = {}  # what only this tab keeps, until it is closed
        line.on("hello", self._hello)
        line.on("kept", self._hear)

    def follow(self, kind: str, heard: Callable[[], None]) -> None:
        """Call back once the keys of this kind are known, and whenever another tab changes one."""
        self._followers.append((kind, heard))
        if self.knows(kind):
            heard()
        elif kind not in self._line.wire.wanted:
            self._line.wire.wanted = [*self._line.wire.wanted, kind]

    def knows(self, kind: str) -> bool:
        return kind in self._known

    def keys(self, kind: str) -> list[str]:
        return [key for key, item in self._items.items() if is_under(key, kind) and item.text is not None]

    def text(self, key: str) -> str | None:
        return self._items.get(key, _Item()).text

    def read[T](self, key: str, parse: Callable[[str], T], what: str) -> T | None:
        """What cannot be read is set aside, so that nothing overwrites it."""
        text = self.text(key)
        try:
            return None if text is None else parse(text)
        except InputError as error:
            self.set_aside(key, f"{what} could not be read. {error.reason}")
            return None

    def set_aside(self, key: str, why: str, rest: str | None = None) -> None:
        """The browser offers the key's text as a download. `rest` is what could be saved of it."""
        self._write({key: rest}, None, aside=why)

    def keep(self, texts: Mapping[str, str | None]) -> None:
        """All of these or none. None removes a key. If another tab has just changed one, that tab wins."""
        self._write(texts, None)

    def change(self, key: str, change: Change) -> None:
        """Like `keep`, but a change that crosses another tab's is made again on top of it."""
        self._write({key: change()}, change)

    def read_tab_json(self, key: str) -> object:
        """None if the key is absent, or if its text is not JSON."""
        try:
            return json.loads(self.tab.get(key, "null"))
        except ValueError, RecursionError:
            return None

    def keep_in_tab(self, key: str, text: str) -> None:
        if self.tab.get(key) != text:
            self.tab[key] = text
            self._line.send("keep_in_tab", key=key, text=text)

    def _write(self, texts: Mapping[str, str | None], again: Change | None, aside: str = "") -> None:
        items = {key: self._items.setdefault(key, _Item()) for key in texts}
        for key, item in items.items():
            item.text = texts[key]
            item.writes.append(again)
        editions = {key: item.edition for key, item in items.items()}
        self._line.send("keep", texts=dict(texts), editions=editions, aside=aside)

    def _hello(self, message: Message) -> None:
        self.tab = dict(message["tab"])
        if self._line.is_open:  # JupyterLab was reloaded, and counts afresh
            self._items, self._known = {}, set()

    def _hear(self, message: Message) -> None:
        for key, (text, edition, accepted) in message["items"].items():
            refused = self._items.get(key, _Item()).writes[accepted:]
            self._items[key] = _Item(text, edition)
            for again in refused:
                if again:
                    self.change(key, again)
        new, self._known = set(message["kinds"]) - self._known, self._known | set(message["kinds"])
        for kind, heard in list(self._followers):
            if kind in new or any(is_under(key, kind) for key in message["items"]):
                heard()
