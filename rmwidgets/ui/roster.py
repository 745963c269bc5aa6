"""The control for a roster."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import ipywidgets as widgets

from ..catalog.ready_made import CHARACTERS, ENCOUNTERS, READY
from ..files.roster.draft import Draft, Roster
from ..files.roster.export import cell_of, roster_csv
from ..files.sheets import ENDINGS
from ..kit.html import action_button, notes_html, table_html
from ..kit.views import Table
from ..page.page import page
from ..rules.fighter import (
    MOST_FIGHTERS,
    Fighter,
    assign_party,
    find_party,
    list_sides,
    named_apart,
    off_default,
    one_spelling,
)
from ..terms.errors import InputError, quoted
from ..terms.fields import Values
from ..terms.running_total import create_editor_fields, settled
from ..terms.words import counted, told_apart
from .form import Form
from .kept import KeptControl
from .parts import Fold, box, button, html, make, upload
from .roster_review import Review

ALWAYS_SHOWN = ("name", "side", "hits", "at", "db", "ob", "size")
EDITOR_FIELDS = create_editor_fields(
    {name: field for name, field in Fighter.fields().items() if name != "is_party"}
)


class RosterControl(KeptControl):
    css = "rm-wide"
    _party_override = ""  # the form's `party` input, which a link or a call can set

    def build(self) -> list[Any]:
        self._table, self._notes = html("rm-shown"), html("rm-note")
        self._form: Form | None = None
        self._players, self._toggle = html("rm-players"), page().line.action(self._plays_or_not)
        self._review = Review(self._take)
        self._party_menu = self.watch(make(widgets.Dropdown, description="The party"), self._select_party)
        self._party_menu.add_class("rm-shown")
        self._quietly(self.draw)
        buttons = (
            upload("Upload", ENDINGS, self._read, self.complain),
            button("Download CSV", self._download, "rm-shown rm-saves"),
            self.undo,
        )
        editor = Fold("Edit the fighters", self._editor)
        players = Fold("Who plays", lambda: [self._players])
        for fold in (players, editor):
            fold.add_class("rm-shown")
        return [
            self._table,
            self._notes,
            self._party_menu,
            self.shelf_parts,
            self._menu("Start from", ENCOUNTERS, lambda name: self.use(ENCOUNTERS[name])),
            box("rm-buttons", *buttons),
            Fold("Paste from a spreadsheet", self._paster),
            self._review,
            players,
            editor,
        ]

    def see(self, values: Values) -> None:
        if values.get("party", "") != self._party_override:
            self._party_override = values["party"]
            self._quietly(self._draw_party_menu)

    def commit(self, value: Any) -> None:
        """The new roster carries its own party, so the override is cleared."""
        if self._party_override:
            self._changed("party", "")
        super().commit(value)

    def _get_sides(self) -> tuple[str, str]:
        """Return the names of the party and its foes, with a default for a side that has no fighters."""
        sides = list_sides(self.value)
        overrides = [side for side in sides if side.casefold() == self._party_override.casefold()]
        party = next(iter(overrides), None) or find_party(self.value)
        party = party or (sides[0] if len(sides) > 1 else Fighter.side)
        return party, next(side for side in (*sides, "Foes", "Enemies") if side != party)

    def _draw_party_menu(self) -> None:
        party = self._get_sides()[0]
        options = tuple(dict.fromkeys([*list_sides(self.value), party]))
        if self._party_menu.options != options:
            self._party_menu.options = options
        self._party_menu.value = party

    def _select_party(self, side: str) -> None:
        self._change(self.value, side)

    def draw(self) -> None:
        super().draw()
        self._draw_party_menu()
        self._notes.value = ""
        fields = {
            name: field.label.removeprefix("Weapon ").capitalize() if " " in field.label else field.label
            for name, field in EDITOR_FIELDS.items()
            if name in ALWAYS_SHOWN or off_default(self.value, name)
        }
        order = sorted(fields, key=lambda name: name not in ALWAYS_SHOWN)
        rows = [[cell_of(fighter, name) for name in order] for fighter in self.value]
        self._table.value = table_html(Table(self.field.label, [fields[name] for name in order], rows))
        playing = {each.name for each in self.value}
        self._players.value = "".join(
            action_button(f"{c.name}, {c.weapon.lower()}", self._toggle, c.name, pressed=c.name in playing)
            for c in CHARACTERS
        )
        if self._form:
            index = min(self._who.index or 0, len(self.value) - 1)
            self._who.options = list(zip(told_apart(each.name for each in self.value), count()))
            self._who.index = index
            self._form.show(self.value[index].values())
            self._form.complain()  # a message may have been about another fighter

    def _menu(self, label: str, names: Any, pick: Any) -> widgets.Dropdown:
        """A menu that acts, and then goes back to its prompt."""
        menu = make(widgets.Dropdown, description=label, options=["Pick one…", *names])

        def picked(name: str) -> None:
            if name in names:
                pick(name)
                menu.index = 0

        return self.watch(menu, picked)

    def _editor(self) -> list[Any]:
        self._who = self.watch(make(widgets.Dropdown, description="Fighter"), self._pick)
        self._form = Form(EDITOR_FIELDS, self.value[0].values(), self._edit, compact=True)
        self._quietly(self.draw)
        copy = button("Add a copy", lambda: self._add(self.value[self._who.index]))
        add = self._menu("Add a ready-made fighter", READY, lambda name: self._add(self._on_its_side(name)))
        buttons = box("rm-buttons", copy, button("Remove", lambda: self._replace([])))
        return [box("rm-form rm-about-one", self._who, self._form), buttons, add]

    def _paster(self) -> list[Any]:
        area = make(
            widgets.Textarea,
            "rm-draft rm-paste",
            description="Rows, with their header",
            continuous_update=False,
        )

        def read() -> None:
            try:
                self._read("Pasted roster", area.value)
            except InputError as error:
                self.complain(error.reason)

        return [area, button("Read these rows", read)]

    def _edit(self, changes: dict[str, Any]) -> None:
        fighter = self.value[self._who.index]
        edited = fighter.but(**settled(EDITOR_FIELDS, fighter.values(), changes))
        if "name" in changes and any(
            each.name == edited.name for each in self.value if each is not self.value[self._who.index]
        ):
            raise InputError("name", f"There is already a fighter called {quoted(edited.name)}.")
        others = [each for n, each in enumerate(self.value) if n != self._who.index]
        self._replace(one_spelling([*others, edited])[-1:])

    def _pick(self, _: int) -> None:
        self._quietly(self.draw)

    def _replace(self, fighters: list[Fighter]) -> None:
        index = self._who.index
        edited = [*self.value[:index], *fighters, *self.value[index + 1 :]]
        party, sides = self._get_sides()[0], list_sides(edited)
        if fighters and self.value[index].side == party and party not in sides and len(sides) > 1:
            party = fighters[0].side  # the party's last fighter has moved, which renames the party
        self._change(edited, party)

    def _plays_or_not(self, name: str) -> None:
        if name not in [character.name for character in CHARACTERS]:
            return
        rest = [each for each in self.value if each.name != name]
        if len(rest) == len(self.value):
            hero = self._on_its_side(name)
            after = max((n + 1 for n, each in enumerate(rest) if each.side == hero.side), default=0)
            rest.insert(after, hero)
        self._change(rest)

    def _on_its_side(self, name: str) -> Fighter:
        """Heroes join the party and monsters its foes, whatever those are called."""
        party, foes = self._get_sides()
        return READY[name].but(side=party if READY[name].side == Fighter.side else foes)

    def _add(self, fighter: Fighter) -> None:
        self._change((*self.value, named_apart(fighter, self.value)))
        self._who.index = len(self.value) - 1

    def _download(self) -> None:
        fighters = assign_party(self.value, self._get_sides()[0]) if self._party_override else self.value
        page().line.download(f"{self.kept_name or 'roster'}.csv", roster_csv(fighters))

    def _read(self, name: str, data: bytes | str) -> None:
        sides = list(dict.fromkeys([*self._get_sides(), *list_sides(self.value)]))
        self._review.show(name, Draft(data), sides)
        self.complain()

    def _take(self, name: str, roster: Roster, adding: bool) -> None:
        fighters, notes = list(self.value if adding else ()), [f"Read {counted(len(roster), 'fighter')}."]
        if len(fighters) + len(roster) > MOST_FIGHTERS:
            total = len(fighters) + len(roster)
            raise InputError(
                self.name, f"That makes {total:,} fighters. A roster holds {MOST_FIGHTERS}, so pick fewer."
            )
        for fighter in roster:
            fighters.append(named_apart(fighter, fighters))
            if fighters[-1].name != fighter.name:
                notes.append(f"Another {quoted(fighter.name)} joins as {quoted(fighters[-1].name)}.")
        if adding:
            party = self._get_sides()[0]
            party = party if party in list_sides(self.value) else find_party(roster) or party
            self._edited(assign_party(one_spelling(fighters), party))
        else:
            self.bring(name, tuple(fighters))
        self._notes.value = notes_html([*notes, *roster.notes])

    def _change(self, fighters: Sequence[Fighter], party: str = "") -> None:
        """Apply an edit. The party stays the same, in any order of `fighters`, unless `party` is given."""
        try:
            self._edited(self.field.check(self.name, assign_party(fighters, party or self._get_sides()[0])))
        except InputError as error:
            self.complain(error.reason)

    def _edited(self, fighters: tuple[Fighter, ...]) -> None:
        source = next((name for name, ready in ENCOUNTERS.items() if ready == self.value), "Roster")
        self.edit(fighters, f"{source}, edited")
