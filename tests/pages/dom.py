"""Widgets and their HTML as one element tree, with a small subset of CSS selectors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html.parser import HTMLParser

import ipywidgets as widgets

VOID_TAGS = {"br", "col", "hr", "img", "input", "wbr"}
SELECTOR_PART = r"([.]?)([\w-]+)|\[([\w-]+)(?:=([\w-]+))?\]"


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str | None]
    is_visible: bool
    children: list[Element | str] = field(default_factory=list, repr=False)
    widget: widgets.Widget | None = field(default=None, repr=False)

    def iterate_descendants(self) -> Iterator[Element]:
        stack = self.children[::-1]
        while stack:
            if isinstance(child := stack.pop(), Element):
                yield child
                stack += child.children[::-1]

    def get_text(self, include_hidden: bool = False) -> str:
        """Like `textContent`, it puts no separator between elements. Whitespace is normalized."""
        return " ".join(self._join_text(include_hidden).split())

    def _join_text(self, include_hidden: bool) -> str:
        if not (self.is_visible or include_hidden):
            return ""
        return "".join(
            child if isinstance(child, str) else child._join_text(include_hidden) for child in self.children
        )

    def matches_selector(self, selector: str) -> bool:
        """`selector` is a compound of `tag`, `.class`, `[attribute]` and `[attribute=value]`."""
        for dot, name, attribute, value in _parse_selector(selector):
            if attribute:
                is_match = attribute in self.attributes and value in ("", self.attributes[attribute])
            else:
                is_match = name in self.attributes.get("class", "").split() if dot else name == self.tag
            if not is_match:
                return False
        return True


@cache
def _parse_selector(selector: str) -> list[tuple[str, str, str, str]]:
    if not re.fullmatch(f"(?:{SELECTOR_PART})+", selector):
        raise ValueError(f"selector must consist of a tag, classes and attributes, not {selector!r}.")
    return re.findall(SELECTOR_PART, selector)


class _TreeBuilder(HTMLParser):
    def __init__(self, is_visible: bool) -> None:
        super().__init__()
        self.open_elements = [Element("div", {}, is_visible)]

    def handle_starttag(self, tag, attributes):
        parent = self.open_elements[-1]
        parent.children.append(element := Element(tag, dict(attributes), parent.is_visible))
        if tag not in VOID_TAGS:
            self.open_elements.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID_TAGS:
            assert self.open_elements.pop().tag == tag, f"</{tag}> does not close the innermost element."

    def handle_data(self, data):
        self.open_elements[-1].children.append(data)


@lru_cache(maxsize=500)
def parse_html(html: str, is_visible: bool = True) -> Element:
    builder = _TreeBuilder(is_visible)
    builder.feed(html)
    builder.close()
    return builder.open_elements[0]


def _is_hidden(classes: tuple[str, ...], parent_classes: tuple[str, ...]) -> bool:
    """The stylesheets' rules for hidden widgets, collapsed sections and the Reset of an unchanged rule."""
    return (
        "rm-hidden" in classes
        or ("rm-fold-body" in classes and "rm-open" not in parent_classes)
        or ("rm-reset" in classes and "rm-changed" not in parent_classes)
    )


def render_widget(widget, parent_classes: tuple[str, ...] = (), is_visible: bool = True) -> Element:
    classes = widget._dom_classes
    is_visible = is_visible and not _is_hidden(classes, parent_classes)
    if isinstance(widget, widgets.Box):
        children = [render_widget(child, classes, is_visible) for child in widget.children]
    elif isinstance(widget, widgets.HTML):
        children = [parse_html(widget.value, is_visible)]
    else:
        children = _render_control(widget, is_visible)
    return Element("div", {"class": " ".join(classes)}, is_visible, children)


def _render_control(widget, is_visible: bool) -> list[Element | str]:
    def create_element(tag, attributes, *children):
        disabled = {"disabled": None} if widget.disabled else {}
        return Element(tag, attributes | disabled, is_visible, list(children), widget)

    label = {"aria-label": widget.description}
    match widget:
        case widgets.Button():
            return [create_element("button", {}, widget.description)]
        case widgets.ToggleButtons():
            return [create_element("button", {}, text) for text in widget._options_labels]
        case widgets.Dropdown():
            options = (create_element("option", {}, text) for text in widget._options_labels)
            return [widget.description, create_element("select", label, *options)]
        case widgets.Textarea():
            return [widget.description, create_element("textarea", label)]
        case widgets.Text() | widgets.Checkbox():
            return [widget.description, create_element("input", label)]
        case widgets.IntSlider() | widgets.FloatSlider():
            return [widget.description, create_element("div", {"role": "slider"})]
    raise TypeError(f"widget must be a type that render_widget supports, not {type(widget).__name__}.")
