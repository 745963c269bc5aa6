"""A result's views on a page, with the ways to read them and to take them away."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import ipywidgets as widgets
import numpy as np

from ..dice.sources import SeededDice
from ..files.sheets import to_csv
from ..kit.html import action_button, chart_image, view_html
from ..kit.pictures import Drain, Picture
from ..kit.views import READINGS, Chart, Curve, Distribution, Grid, Table, View, in_order
from ..page.page import page
from .controls import new_seed
from .parts import html, lean, set_class, tabs

EVERY_READING = {**READINGS, "table": "Table"}
HANDFUL = 100
Source = Callable[[bool], dict[str, str]]  # given whether to be brief


class Views(widgets.Box):
    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called when the user picks another way to read the chart."""
        self.reading, self._changed = "exactly", changed
        self._views: Sequence[View] = ()
        self._before = self._after = ""
        self._stale, self._wanted = False, ""  # a download waits for the answer that is being worked out
        self._action = page().line.action(self._download)
        self._html, self._rolling = html(), page().line.action(self._roll_more)
        self.lead, self.leads = html("rm-lead"), False  # its owner puts the lead where it stays in sight
        self._piles: dict[int, np.ndarray] = {}  # by the index of their view
        self._tabs: dict[int, widgets.ToggleButtons] = {}  # by how many readings they offer
        super().__init__([self._html], **lean(widgets.Box, "rm-box rm-views"))

    def show(
        self, views: Sequence[View], before: str = "", after: str = "", source: Source = lambda brief: {}
    ) -> None:
        """`source` gives the inputs and house rules that a download records."""
        if views is not self._views:
            self._piles = {}
        self._views, self._before, self._after, self._source = views, before, after, source
        if any(isinstance(view, Distribution) for view in views):
            options = EVERY_READING
        else:
            options = (
                {"exactly": "Chart", "table": "Table"}
                if any(isinstance(v, Chart | Drain) for v in views)
                else {}
            )
        drawn, leading = {index: self._drawn(index, view) for index, view in in_order(views)}, self._leading()
        self.lead.value = "".join(drawn.pop(index) for index in leading) if views else self.lead.value
        set_class(self.lead, "rm-vacant", not views)
        self._html.value = before + "".join(drawn.values()) + after
        if options and len(options) not in self._tabs:
            self._tabs[len(options)] = tabs(
                options, self.reading if self.reading in options else "exactly", self._read
            )
        self.children = [self._html, *([self._tabs[len(options)]] if options else [])]
        self._stale, wanted, self._wanted = False, self._wanted, ""
        for each in (self, self.lead):
            each.remove_class("rm-stale")
        if wanted:
            self._download(wanted)

    def go_stale(self) -> None:
        self._stale = True
        for each in (self, self.lead):
            each.add_class("rm-stale")

    def _leading(self) -> list[int]:
        """Those that stay on screen with the controls: two pictures, or else one chart."""
        if not self.leads or self.reading == "table":
            return []
        pictures = [index for index, view in enumerate(self._views) if isinstance(view, Picture)]
        return (
            pictures[:2] or [index for index, view in enumerate(self._views) if isinstance(view, Chart)][:1]
        )

    def _drawn(self, index: int, view: View) -> str:
        kinds = {"csv": "CSV"} if isinstance(view, Chart | Table) else {}
        kinds |= {"png": "Image"} if isinstance(view, Chart) else {}
        buttons = "".join(
            f'<button data-action="{self._action}" value="{index}.{kind}" aria-label="Download as '
            f'{label}">↓ {label}</button>'
            for kind, label in kinds.items()
        )
        rolling = ""
        if isinstance(view, Distribution) and view.roll and self.reading == "exactly":
            view = replace(view, pile=self._piles[index]) if index in self._piles else view
            rolling = action_button(
                f"Roll {HANDFUL} more" if index in self._piles else f"Roll {HANDFUL}", self._rolling, index
            )
        return view_html(view, self.reading, f'<span class="rm-downloads">{buttons}</span>') + rolling

    def _roll_more(self, value: str) -> None:
        """`value` comes from the browser, and is ignored unless it is the index of a view with a roll."""
        for index, view in enumerate(self._views):
            if value == str(index) and isinstance(view, Distribution) and view.roll and not self._stale:
                before = self._piles.get(index, view.pile)
                rolled = view.roll(SeededDice(new_seed()), HANDFUL)
                self._piles[index] = rolled if before is None else np.append(before, rolled)
                self.show(self._views, self._before, self._after, self._source)

    def _read(self, reading: str) -> None:
        self.reading = reading
        if not self._stale:
            self.show(self._views, self._before, self._after, self._source)
        self._changed()
        page().address.write()

    def _download(self, value: str) -> None:
        """`value` comes from the browser, and is ignored unless it is that of a download button."""
        if self._stale:
            self._wanted = value
            return
        for index, view in enumerate(self._views):
            stem = re.sub(r"[^a-z0-9]+", "-", view.title.lower()).strip("-")[:60] or "chart"
            if value == f"{index}.png" and isinstance(view, Chart):
                caption = ", ".join(f"{label}: {text}" for label, text in self._source(True).items())
                image = chart_image(view, self.reading if self.reading in READINGS else "exactly", caption)
                page().line.download(f"{stem}.png", image)
            elif value == f"{index}.csv" and isinstance(view, Chart | Table):
                csv_text = _csv(view.table(), _get_figure_column(view) | self._source(False))
                page().line.download(f"{stem}.csv", csv_text)


def _get_figure_column(view: Chart | Table) -> dict[str, str]:
    """A column that names the figure, for a view whose own column headers do not."""
    if isinstance(view, Grid):
        return {"Figure": view.title}
    if isinstance(view, Curve) and view.y_label not in view.lines:
        return {"Figure": view.title if view.y_label in view.title else f"{view.title}: {view.y_label}"}
    return {}


def _csv(table: Table, source: dict[str, str]) -> str:
    """What it came from goes in further columns, so that the file stays one table. Long text stands once."""
    source = {f"{label} (fixed)" if label in table.columns else label: text for label, text in source.items()}
    repeated = [text if len(text) <= 200 else "" for text in source.values()]
    rows = [[*row, *(repeated if index else source.values())] for index, row in enumerate(table.rows)]
    return to_csv(
        [[*table.columns, *source], *([cell if cell == cell else "" for cell in row] for row in rows)]
    )
