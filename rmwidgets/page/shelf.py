"""Things of one kind that the browser keeps under names: rosters, attack tables, earlier fights."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any
from zlib import crc32

from ..terms.errors import InputError, quoted
from ..terms.fields import Text
from .storage import Storage

NAME = Text("Name", longest=60)


class Shelf:
    """Each has a key of its own, so neither damage nor a second tab can touch the others."""

    def __init__(
        self, storage: Storage, kind: str, parse: Callable[[str], Any], write: Callable[[Any], str]
    ) -> None:
        self.kind, self.items = kind, dict[str, Any]()
        self.first_name = f"My {kind}"  # it has the bare key, where version 1 kept its only one
        self._storage, self._parse, self._write = storage, parse, write
        self._last, self._texts = f"last:{kind}", dict[str, str | None]()
        self._listeners: list[Callable[[], None]] = []
        storage.follow(self._last, lambda: None)
        storage.follow(kind, self._read)

    @property
    def known(self) -> bool:
        return self._storage.knows(self.kind)

    def follow(self, listener: Callable[[], None]) -> None:
        """Call back once the shelf is known, and whenever another tab changes it."""
        self._listeners.append(listener)
        if self.known:
            listener()

    def name_of(self, value: Any) -> str | None:
        return next((name for name, kept in self.items.items() if kept == value), None)

    def add(self, name: str, value: Any) -> str:
        """Keep it beside the others, and return the name that it got."""
        if known := self.name_of(value):
            return known
        stem = NAME.check("name", name[: NAME.longest - 5]) or self.first_name
        numbered = (stem if n == 1 else f"{stem} {n}" for n in count(1))
        name = next(each for each in numbered if each not in self.items)
        self.put(name, value)
        return name

    def put(self, name: str, value: Any) -> None:
        if name in self.items:
            marks = [*self._former()[-200:], [self._mark(self.items[name]), name]]
            self._storage.keep_in_tab(f"former:{self.kind}", json.dumps(marks))
        self._keep({name: value})

    def successor(self, value: Any) -> Any:
        """What a kept one has become since this tab edited it, or None. Back can bring up the old one."""
        mark = self._mark(value)
        names = [name for each, name in self._former() if each == mark]
        return self.items.get(names[-1]) if names and not self.name_of(value) else None

    def _former(self) -> list[list[Any]]:
        return json.loads(self._storage.tab.get(f"former:{self.kind}", "[]"))

    def _mark(self, value: Any) -> int:
        return crc32(self._write(value).encode())

    def rename(self, old: str, new: str) -> str:
        new = NAME.check("name", new)
        if not new:
            raise InputError("name", "Give it a name.")
        if new != old and new in self.items:
            raise InputError("name", f"You already have one called {quoted(new)}.")
        self._keep({old: None} | {new: self.items[old]})
        return new

    def remove(self, name: str) -> None:
        self._keep({name: None})

    def take_in_hand(self, value: Any) -> None:
        """This is what the tab's next page opens with. A kept one is also where a new tab starts."""
        name = self.name_of(value)
        self._storage.keep_in_tab(self.kind, f"kept:{name}" if name else f"text:{self._write(value)}")
        if name and self._storage.text(self._last) != name:
            self._storage.keep({self._last: name})

    def in_hand(self) -> Any:
        """None if there is nothing."""
        how, _, held = self._storage.tab.get(self.kind, "").partition(":")
        if how == "text":
            try:
                return self._parse(held)
            except InputError:
                self._storage.keep_in_tab(self.kind, "")  # it was only a copy of a link or a ready-made one
        names = (held, self._storage.text(self._last), self.first_name)
        return next((self.items[name] for name in names if name in self.items), None)

    def _key(self, name: str) -> str:
        return self.kind if name == self.first_name else f"{self.kind}:{name}"

    def _keep(self, values: dict[str, Any]) -> None:
        texts = {name: None if value is None else self._write(value) for name, value in values.items()}
        self._texts |= texts
        self.items = {name: each for name, each in sorted((self.items | values).items()) if each is not None}
        self._storage.keep({self._key(name): text for name, text in texts.items()})

    def _read(self) -> None:
        items = {}
        for key in self._storage.keys(self.kind):
            name, text = key.removeprefix(self.kind)[1:] or self.first_name, self._storage.text(key)
            if name in self.items and self._texts[name] == text:
                items[name] = self.items[name]
            elif (value := self._storage.read(key, self._parse, quoted(name))) is not None:
                items[name], self._texts[name] = value, text
        self.items = dict(sorted(items.items()))
        for listener in self._listeners:
            listener()
