"""A page: its parts, put together for one host."""

from functools import partial

from ..terms.fields import Field
from .address import Address
from .host import Host
from .line import Line
from .shelf import Shelf
from .storage import Storage
from .table_rules import TableRules


class Page:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.line = Line(host)
        self.storage = Storage(self.line)
        self.rules = TableRules(host.rules, self.storage)
        self.address = Address(host, self.line, self.storage, self.rules)
        self.has_a_panel = False
        self._shelves: dict[str, Shelf] = {}

    def shelf(self, field: Field) -> Shelf:
        """Where the values of a kept kind of input are."""
        kind = field.kept_as
        if kind not in self._shelves:
            self._shelves[kind] = Shelf(self.storage, kind, partial(field.parse, kind), field.text)
        return self._shelves[kind]


_page: Page | None = None


def open_page(host: Host) -> Page:
    """Widgets made from now on belong to a new page."""
    global _page
    _page = Page(host)
    return _page


def page() -> Page:
    """A kernel serves one page, or one notebook."""
    return _page or open_page(Host.found())
