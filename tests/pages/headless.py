"""A headless host: it runs a page's cells in this process, with no kernel, browser or JavaScript."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import ipywidgets as widgets

from rmwidgets.page.cells import last_value
from rmwidgets.site.pages import Site

from ..ui.fake_browser import FakeBrowser
from .dom import Element, parse_html, render_widget
from .locator import Locator

NOTEBOOK_DIRECTORY = Path(__file__).parents[2] / "notebooks"
CALCULATOR_FAILURE_TEXT = "could not work"  # `ui/runner.py` shows it in place of an exception


@cache
def load_site() -> Site:
    return Site(NOTEBOOK_DIRECTORY, "/")


class HeadlessTab(Locator):
    """A tab, and the locator of its whole page.

    The JavaScript's decisions are not modeled. The caller says whether a URL is `shared`, and puts any house
    rules in it.
    """

    def __init__(self, local_storage: dict[str, str | None], visitor_tabs: list[HeadlessTab]) -> None:
        super().__init__(self, "page", lambda: [self._document])
        self.browser, self._visitor_tabs = FakeBrowser(local_storage), visitor_tabs
        visitor_tabs.append(self)

    @property
    def url(self) -> str:
        return self._path + self.browser.query

    @property
    def query(self) -> str:
        """Percent-decoded."""
        return unquote(self.browser.query)

    def go_to(self, url: str, *, shared: bool = False, returned: bool = False) -> None:
        self._path, separator, query = url.partition("?")
        self.browser.query = separator + query
        self._outputs = self.browser.load_page(self._run_cells, shared=shared, returned=returned)
        self._synchronize_tabs()

    def reload_page(self, *, shared: bool = False) -> None:
        self.go_to(self.url, shared=shared, returned=True)

    def follow_link(self, name: str) -> None:
        """A link in the page, or else the menu's link to the page with the title `name`."""
        link = self.find_all("a[href]").filter_by_text(name)
        if link.count_matches():
            return self.go_to(urlsplit(link.get_element().attributes["href"])._replace(fragment="").geturl())
        [route] = [sheet.route for sheet in load_site().notebooks.values() if name in sheet.title]
        self.go_to(f"/{route}")

    def open_second_tab(self, *, shared: bool = False) -> HeadlessTab:
        tab = HeadlessTab(self.browser.local_storage, self._visitor_tabs)
        tab.go_to(self.url, shared=shared)
        return tab

    def build_all_panels(self) -> None:
        for panel in self.find_all(".rm-unbuilt").list_matches():
            action = panel.get_element().attributes["class"].partition("rm-unbuilt-")[2].split()[0]
            with self.run_action() as line:
                line.hear({"type": "action", "action": action, "value": ""})

    def read_storage(self) -> dict[str, str]:
        return {key: text for key, text in self.browser.local_storage.items() if text is not None}

    @contextmanager
    def run_action(self):
        """Yield the tab's channel. On exit, every tab of this visitor is up to date."""
        with self._activate_page():
            yield self.browser.page.line
        self._synchronize_tabs()

    def _activate_page(self):
        """A kernel has one page, in a global. Here the tabs share a process."""
        return patch("rmwidgets.page.page._page", self.browser.page)

    def _run_cells(self) -> list[object]:
        variables = {"__name__": "__main__"}
        cells = load_site().find(self._path.strip("/")).cells
        outputs = (last_value(cell.code, variables) if cell.code else cell.prose for cell in cells)
        return [output for output in outputs if output is not None]

    def _publish_storage(self) -> bool:
        with self._activate_page():
            return self.browser.publish_storage()

    def _synchronize_tabs(self) -> None:
        while any(tab._publish_storage() for tab in self._visitor_tabs):
            pass  # a tab's answer to a snapshot can be another write
        for tab in self._visitor_tabs:
            tab._document = Element("main", {}, True, [_render_output(output) for output in tab._outputs])
            assert CALCULATOR_FAILURE_TEXT not in tab.get_text()


def _render_output(output) -> Element:
    if isinstance(output, widgets.Widget):
        return render_widget(output)
    return parse_html(str(output) if isinstance(output, str) else output._repr_html_())


def open_page(url: str, *, shared: bool = False, storage: dict[str, str] | None = None) -> HeadlessTab:
    """Open `url` as a new visitor, whose localStorage holds `storage`."""
    tab = HeadlessTab(dict(storage or {}), [])
    tab.go_to(url, shared=shared)
    return tab
