"""The page's address, which holds all that another browser needs to show the same."""

import json
from itertools import count
from typing import Protocol, cast
from urllib.parse import parse_qsl

from ..kit import links
from ..kit.links import Params
from .host import Host
from .line import Line
from .messages import Message, has_shape
from .storage import Storage
from .table_rules import TableRules

TRACKING = ("utm_", "fbclid", "gclid", "token")  # what other sites add to a link, and Jupyter's login
LEFT_OUT, MOST_LEFT_OUT = "left-out", 6
TOO_MUCH = (
    "This is too much for a link, so the address leaves part of it out. "
    "To share a long roster or a table of your own, send its file too."
)


class Linked(Protocol):
    """Something whose values are kept in the address."""

    def params(self) -> Params: ...

    def restore(self, params: Params) -> None: ...


class Address:
    def __init__(self, host: Host, line: Line, storage: Storage, rules: TableRules) -> None:
        self._served, self._line, self._storage, self._rules = host.served, line, storage, rules
        self._owners: dict[str, Linked] = {}
        self._params: Params = {}
        self._cut = False
        self.is_shared = False  # it came from outside, with values: so it must show what its sender saw
        self.is_return = False  # by Back, Forward or a reload
        self._open(_params(host.query))
        rules.on_choice = lambda: self.write(chosen=True)
        line.on("hello", self._hello)
        line.on("reset_rules", lambda _: rules.reset())

    def link(self, name: str, owner: Linked) -> None:
        """Keep an owner's values in the address, under its name. The name "" means bare parameters."""
        prefixes = (f"{name}{n if n > 1 else ''}." for n in count(1))
        prefix = next(each for each in prefixes if each not in self._owners) if name else ""
        self._owners[prefix] = owner
        owner.restore(_own(prefix, self._params))

    def write(self, chosen: bool = False) -> None:
        """`chosen` says that the user has just changed the house rules."""
        if not self._served:
            return
        whole = {k: v for k, v in self._params.items() if not k.startswith((links.RULES, *self._owners))}
        for prefix, owner in self._owners.items():
            whole |= links.prefixed(prefix, owner.params())
        whole |= self._rules.params()
        short = self.shortened(whole)
        self._line.send("address", query=links.query(short))
        self._tell_rules(chosen)
        if self._cut != (cut := any(links.is_left_out(text) for text in short.values())):
            self._cut = cut
            self._line.notice("left-out", TOO_MUCH if self._cut else "")

    def shortened(self, params: Params) -> Params:
        """The tab keeps the latest values that an address could not, so that a reload still has them."""
        # The browser appends the page's rules to a link, and Share appends their base.
        appended = {links.BASE: links.format_base(self._rules.base)} | self._rules.params()
        reserved_length = len(links.query({name: appended[name] for name in appended.keys() - params.keys()}))
        short = links.shortened(params, reserved_length)
        if values := {short[name]: text for name, text in params.items() if short[name] != text}:
            older = [each for each in self._left_out().items() if each[0] not in values]
            self._storage.keep_in_tab(LEFT_OUT, json.dumps(dict(older[-MOST_LEFT_OUT:]) | values))
        return short

    def _left_out(self) -> Params:
        """If the stored text is malformed, each value that it held gets the error for a missing one."""
        values = self._storage.read_tab_json(LEFT_OUT)
        return cast(Params, values) if has_shape(values, Params) else {}

    def _tell_rules(self, chosen: bool) -> None:
        words = "; ".join(self._rules.now.described(self._rules.now.changes(self._rules.host_rules)))
        self._line.send("rules", query=links.query(self._rules.params()), words=words, chosen=chosen)
        # The House rules section shows these errors too, but it is usually off screen.
        reasons = " ".join(error.reason for error in self._rules.errors)
        self._line.notice("rule-errors", reasons and f"A house rule cannot be used. {reasons}")

    def _hello(self, message: Message) -> None:
        if not self._served:
            return
        # It can differ from what the kernel was told: by the tab's house rules, or in a preheated kernel.
        given = _params(message["query"])
        left_out = self._left_out()
        params = {
            name: left_out.get(text, text) if links.is_left_out(text) else text
            for name, text in given.items()
        }
        self.is_shared, self.is_return = message["shared"], message["returned"]
        self._open(params)
        self._tell_rules(chosen=False)
        if params != given:
            self._line.when_open(self.write)

    def _open(self, params: Params) -> None:
        before, self._params = self._params, params
        if links.under(links.RULES, params) != links.under(links.RULES, before):
            self._rules.restore(params)
        for prefix, owner in self._owners.items():
            if _own(prefix, params) != _own(prefix, before):
                owner.restore(_own(prefix, params))


def _params(query: str) -> Params:
    pairs = parse_qsl(query.lstrip("?"), keep_blank_values=True)
    return {name: text for name, text in pairs if not name.startswith(TRACKING)}


def _own(prefix: str, params: Params) -> Params:
    return links.without_rules(links.under(prefix, params))
