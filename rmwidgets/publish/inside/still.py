"""A widget as plain HTML, with the classes that its live view has. It shows until Python is awake."""

from html import escape
from typing import Any

import ipywidgets as widgets

from ...kit.html import tag, words
from ...ui.panel import Panel
from ...ui.parts import Card


def still(widget: Any) -> str:
    if isinstance(widget, Panel):
        widget.finish()
    css = [name for name in getattr(widget, "_dom_classes", ()) if not name.startswith("rm-line-id-")]
    if "rm-hidden" in css:
        return ""
    if isinstance(widget, Card) and widget.is_personal:
        css.append("rm-personal")
    if isinstance(widget, widgets.Button):
        return _button(widget.description, " ".join(css))
    kind, inner = _inside(widget)
    return tag("div", inner, escape(" ".join(["jupyter-widgets", kind, *css]))) if kind else ""


def _button(label: str, css: str) -> str:
    return f'<button class="jupyter-widgets jupyter-button {escape(css)}" disabled>{escape(label)}</button>'


def _inside(widget: Any) -> tuple[str, str]:
    if isinstance(widget, widgets.Box):
        return "widget-box", "".join(map(still, widget.children))
    if isinstance(widget, widgets.HTML):
        value = widget.value.replace("<button ", "<button disabled ").replace("<input ", "<input disabled ")
        return "widget-html", tag("div", value, "widget-html-content")
    if isinstance(widget, widgets.ToggleButtons):
        buttons = (
            _button(label, "mod-active" if label == widget.label else "") for label in widget._options_labels
        )
        return "widget-toggle-buttons", tag("div", "".join(buttons))
    name = getattr(widget, "description", "")
    label, named = words("label", name, "widget-label"), f'aria-label="{escape(name)}"'
    if isinstance(widget, widgets.Checkbox):
        tick = f'<input type="checkbox"{" checked" if widget.value else ""}>{escape(name)}'
        return "widget-checkbox", tag("label", tick, "widget-label-basic")
    if isinstance(widget, widgets.Dropdown):
        options = (
            f"<option{' selected' if text == widget.label else ''}>{escape(text)}</option>"
            for text in widget._options_labels
        )
        return "widget-dropdown", f'{label}<select {named} autocomplete="off">{"".join(options)}</select>'
    if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
        span = f'min="{widget.min}" max="{widget.max}" step="{widget.step}" value="{widget.value}"'
        return "widget-slider", f'{label}<input type="range" {named} {span} autocomplete="off">'
    if isinstance(widget, widgets.Text | widgets.Textarea):
        named += f' placeholder="{escape(widget.placeholder)}" autocomplete="off"'
        if isinstance(widget, widgets.Textarea):
            return "widget-textarea", f"{label}<textarea {named}>{escape(widget.value)}</textarea>"
        return "widget-text", f'{label}<input type="text" {named} value="{escape(widget.value)}">'
    return "", ""
