"""Finds elements of a headless page, reads them, and acts on them as a user does."""

from collections.abc import Callable

import ipywidgets as widgets

from .dom import Element


class Locator:
    """A lazy query. A read or an action uses its first match, and fails if there is none."""

    def __init__(self, tab, description: str, list_elements: Callable[[], list[Element]]) -> None:
        self._tab, self._description, self._list_elements = tab, description, list_elements

    def __repr__(self) -> str:
        return f"<{self._description}>"

    def _derive_locator(self, description, transform) -> Locator:
        description = f"{self._description} {description}"
        return Locator(self._tab, description, lambda: transform(self._list_elements()))

    def _filter_elements(self, description, predicate) -> Locator:
        return self._derive_locator(description, lambda elements: list(filter(predicate, elements)))

    def _find_descendants(self, selector: str) -> Locator:
        def list_matches(elements):
            descendants = (child for element in elements for child in element.iterate_descendants())
            return [child for child in descendants if child.matches_selector(selector)]

        return self._derive_locator(selector, list_matches)

    def find_all(self, selector: str) -> Locator:
        """Hidden elements match too. A space in `selector` is the descendant combinator."""
        compound, _, remainder = selector.partition(" ")
        locator = self._find_descendants(compound)
        return locator.find_all(remainder) if remainder else locator

    def find_by_label(self, label: str) -> Locator:
        return self.find_all("[aria-label]")._filter_elements(
            repr(label), lambda element: element.is_visible and label in element.attributes["aria-label"]
        )

    def find_box(self, name: str) -> Locator:
        return self.find_all(f".rm-input-{name} input")

    def filter_by_text(self, text: str, exact: bool = False) -> Locator:
        """The visible matches whose `aria-label`, or else whose text, contains or equals `text`."""

        def is_match(element):
            name = element.attributes.get("aria-label") or element.get_text()
            return element.is_visible and (text == name if exact else text in name)

        return self._filter_elements(repr(text), is_match)

    def pick_match(self, index: int) -> Locator:
        return self._derive_locator(f"#{index}", lambda elements: elements and [elements[index]])

    def list_matches(self) -> list[Locator]:
        return [Locator(self._tab, self._description, [element].copy) for element in self._list_elements()]

    def count_matches(self) -> int:
        return len(self._list_elements())

    def get_element(self) -> Element:
        elements = self._list_elements()
        assert elements, f"No element matches {self!r}."
        return elements[0]

    def get_text(self, include_hidden: bool = False) -> str:
        return self.get_element().get_text(include_hidden)

    def list_texts(self) -> list[str]:
        return [element.get_text() for element in self._list_elements()]

    def get_value(self):
        """A control's value, or a menu's selected label."""
        widget = self.get_element().widget
        return widget.label if isinstance(widget, widgets.Dropdown) else widget.value

    def get_figure(self, name: str) -> str:
        return self.find_all(f"[data-figure={name}]").get_text()

    def _get_enabled_element(self) -> Element:
        element = self.get_element()
        assert element.is_visible, f"{self!r} is hidden."
        assert "disabled" not in element.attributes, f"{self!r} is disabled."
        return element

    def set_value(self, value: str | bool) -> None:
        """Commit a box's text, set a checkbox, or select the option with the label `value`."""
        widget = self._get_enabled_element().widget
        is_menu = isinstance(widget, widgets.Dropdown | widgets.ToggleButtons)
        with self._tab.run_action():
            widget.set_state({"index": widget._options_labels.index(value)} if is_menu else {"value": value})

    def enter_text(self, name: str, text: object) -> None:
        self.find_box(name).set_value(str(text))

    def select_option(self, name: str, label: str) -> None:
        self.find_all(f".rm-input-{name} select").set_value(label)

    def click_element(self) -> None:
        element = self._get_enabled_element()
        if isinstance(element.widget, widgets.ToggleButtons):
            return self.set_value(element.get_text())
        with self._tab.run_action() as line:
            if element.widget:
                # `Button.click` would log a handler's exception, and not raise it.
                for handler in element.widget._click_handlers.callbacks:
                    handler(element.widget)
            else:
                action, value = element.attributes["data-action"], element.attributes.get("value", "")
                line.hear({"type": "action", "action": action, "value": value})

    def press_button(self, name: str, exact: bool = False) -> None:
        self.find_all("button").filter_by_text(name, exact).click_element()

    def upload_file(self, label: str, data: bytes, name: str = "file.csv") -> None:
        picker = self.find_all(".rm-upload").filter_by_text(label, exact=True).find_all("input")
        action = picker._get_enabled_element().attributes["data-action"]
        with self._tab.run_action() as line:
            line.hear({"type": "upload", "action": action, "name": name}, [data])

    def import_roster(self, data: bytes, name: str = "file.csv") -> None:
        self.upload_file("Upload", data, name)
        self.press_button("Use as the roster")

    def download_file(self, button_name: str) -> bytes:
        self._tab.browser.downloads.clear()
        self.press_button(button_name)
        [data] = self._tab.browser.downloads
        return data
