"""The browser's end of a page's channel, for one tab: its storage, query, notices and downloads."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rmwidgets.page.host import Host
from rmwidgets.page.page import open_page
from rmwidgets.page.storage import is_under
from rmwidgets.rules.rulebook import STANDARD, Rulebook

ALL_WRITES = sys.maxsize  # the accepted write count: only `storage-sync.js` rejects a write


@dataclass
class FakeBrowser:
    local_storage: dict[str, str | None] = field(default_factory=dict)  # None is a removed key
    tab_storage: dict[str, str] = field(default_factory=dict)
    query: str = ""
    quarantined: dict[str, str] = field(default_factory=dict)
    quarantine_reasons: list[str] = field(default_factory=list)
    notices: dict[str, str] = field(default_factory=dict)
    downloads: list[bytes] = field(default_factory=list)

    def load_page[T](
        self,
        create_panel: Callable[[], T],
        host_rules: Rulebook = STANDARD,
        *,
        shared: bool = False,
        returned: bool = True,
    ) -> T:
        """Open a page with the widgets of `create_panel`. `shared` and `returned` are fields of `hello`."""
        query = self.query
        self.page = open_page(Host(served=True, root="/", query=query, line="test", rules=host_rules))
        self.page.line.wire.send = self._handle_message
        self.notices, self._published_kinds, self._published_texts = {}, [], {}
        panel = create_panel()
        hello = {"query": query, "shared": shared, "returned": returned, "tab": dict(self.tab_storage)}
        self.page.line.hear({"type": "hello", **hello})
        self.publish_storage()
        return panel

    def publish_storage(self) -> bool:
        """Send the page its new subscriptions and the keys that others have changed. False if none."""
        kinds = list(self.page.line.wire.wanted)
        changed_texts = {
            key: text
            for key, text in self.local_storage.items()
            if text != self._published_texts.get(key) and any(is_under(key, kind) for kind in kinds)
        }
        if not changed_texts and kinds == self._published_kinds:
            return False
        self._published_kinds = kinds
        self._published_texts |= changed_texts
        items = {key: [text, 1, ALL_WRITES] for key, text in changed_texts.items()}
        self.page.line.hear({"type": "kept", "kinds": kinds, "items": items})
        return True

    def _handle_message(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "keep":
                if message["aside"]:
                    self.quarantined |= {key: self.local_storage[key] for key in message["texts"]}
                    self.quarantine_reasons.append(message["aside"])
                self.local_storage |= message["texts"]
                self._published_texts |= message["texts"]
            case "keep_in_tab":
                self.tab_storage[message["key"]] = message["text"]
            case "address":
                self.query = message["query"]
            case "notice":
                self.notices[message["name"]] = message["text"]
            case "file":
                self.downloads.append(message["text"].encode())
