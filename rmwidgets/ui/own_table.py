"""The control for a user's own attack table."""

from typing import Any

import ipywidgets as widgets

from ..catalog.own_table import MADE_UP
from ..files.attack_table import BadCell, MissingArmorTypes, TableFile
from ..files.sheets import ENDINGS
from ..kit.html import notes_html, scrolling, tag, words
from ..terms.errors import InputError
from ..terms.inputs import ARMOR
from ..terms.words import counted
from .kept import NONE_OF_THEM, KeptControl
from .parts import box, button, entry, html, make, set_class, upload


class TableControl(KeptControl):
    def build(self) -> list[Any]:
        self._read, self._mending = html("rm-shown"), box("rm-review rm-hidden")
        self._weapons = self.watch(
            make(widgets.Dropdown, "rm-hidden", description="Weapon in the file"), self._try
        )
        self._quietly(self.draw)
        buttons = (
            upload("Upload a table", ENDINGS, self._open, self.complain),
            button("Use the made-up one", lambda: self.use(MADE_UP)),
            self.undo,
        )
        return [self._mending, self._weapons, self._read, self.shelf_parts, box("rm-buttons", *buttons)]

    def draw(self) -> None:
        super().draw()
        table = self.value
        about = f"{counted(len(table.ats), 'armor type')}, totals {table.lowest} to {table.totals[-1]}"
        notes = tag("div", notes_html(table.notes), "rm-note")
        self._read.value = words("b", table.weapon) + words("p", about) + notes
        self._mending.add_class("rm-hidden")

    def _open(self, _: str, data: bytes) -> None:
        self._load_file(TableFile(data))

    def _load_file(self, file: TableFile) -> None:
        self._mending.add_class("rm-hidden")
        try:
            names = list(file.weapons())
        except InputError as error:
            self.complain(error.reason)
            if isinstance(error, MissingArmorTypes):
                self._show_armor_menus(file, error)
            return
        self._file = file
        self._quietly(lambda: self._weapons.set_trait("options", [NONE_OF_THEM, *names]))
        set_class(self._weapons, "rm-hidden", len(names) == 1)
        if len(names) == 1:
            self._try("")
        else:
            self.complain(f"The file holds {len(names)} tables. Pick a weapon.")

    def _try(self, weapon: str) -> None:
        if weapon == NONE_OF_THEM:
            return
        try:
            table = self._file.table(weapon)
        except InputError as error:
            self.complain(error.reason)
            self._mending.add_class("rm-hidden")
            if isinstance(error, BadCell):
                self._offer_to_mend(error, weapon)
        else:
            self.bring(table.weapon, table)

    def _show_armor_menus(self, file: TableFile, error: MissingArmorTypes) -> None:
        options = [("Ignore it", 0), *((f"AT {at}: {ARMOR[at]}", at) for at in ARMOR)]
        menus = {
            column: make(widgets.Dropdown, description=error.header.cell(column)[:30], options=options)
            for column in error.columns
        }

        def apply_armor_types() -> None:
            ats = [menu.value for menu in menus.values() if menu.value]
            if len(ats) < 2 or len(set(ats)) < len(ats):
                return self.complain("Pick different armor types for two or more columns.")
            for column, menu in menus.items():
                title = f"AT {menu.value}" if menu.value else error.header.cell(column)
                file.mend((error.sheet, error.header.number, column), title)
            self._load_file(file)

        self._mending.children = [
            html("rm-comes-up", words("b", "Which armor type is each column?")),
            box("rm-compact", *menus.values()),
            button("Read the table", apply_armor_types, "rm-primary"),
        ]
        self._mending.remove_class("rm-hidden")

    def _offer_to_mend(self, bad: BadCell, weapon: str) -> None:
        column, typed = bad.place[2], entry("It should be")
        near = dict.fromkeys([0, *range(max(column - 2, 0), min(column + 3, len(bad.row.cells)))])
        head = "".join(tag("th", words("span", bad.header.cell(n))) for n in near)
        cells = "".join(
            tag("td", words("mark" if n == column else "span", bad.row.cell(n) or "–")) for n in near
        )

        def mend() -> None:
            self._file.mend(bad.place, typed.value)
            self._try(weapon)

        self._mending.children = [
            html(value=scrolling(tag("tr", head) + tag("tr", cells), "The row in doubt")),
            box("rm-buttons rm-submits", typed, button("Mend this cell", mend, "rm-primary")),
        ]
        self._mending.remove_class("rm-hidden")
