"""What was read from a roster file, to check, mend and pick from before it is used."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import ipywidgets as widgets

from ..files.roster.block import Block
from ..files.roster.columns import NUMBERING, Column
from ..files.roster.draft import Draft, Key, Roster
from ..files.roster.line import CONDITIONS, FIELDS, WHOLE_ROW, Line
from ..files.rows import Row
from ..kit.html import action_button, notes_html, scrolling, tag, words
from ..page.page import page
from ..rules.fighter import IN_HAND, Fighter, assign_party, find_party, list_sides, one_spelling
from ..terms.errors import InputError
from ..terms.words import counted, listed
from .kept import NONE_OF_THEM
from .parts import Fold, box, button, entry, html, lean, make, problem, set_class

PAGE = 12  # rows on show at once
MOST_HEADERS = 10  # whose columns have menus
BESTIARY = 40  # with more rows than this and no sides, nobody wants them all in one fight
SHOWN = {"side": "Side", "hits": "Hits", "at": "AT", "db": "DB", "ob": "Attacks", "level": "Level"}
MEANINGS = {
    "Ignore it": Column(),
    **{field.label: Column(name) for name, field in FIELDS.items()},
    "OB, missile": Column("ob", "missile"),
}


class Review(widgets.Box):
    children: Sequence[Any]

    def __init__(self, take: Callable[[str, Roster, bool], None]) -> None:
        """`take` gets a name, the fighters, and whether to add them to those in use. It may refuse."""
        super().__init__(**lean(widgets.Box, "rm-box rm-review rm-hidden"))
        self._take = take
        self._keys: dict[str, Key] = {}  # of the current lines, by the value of their buttons
        self._toggling, self._opening = page().line.action(self._toggle), page().line.action(self._open_row)

    def show(self, name: str, draft: Draft, sides: Sequence[str]) -> None:
        """`sides` are those in use, the party's first."""
        self._name, self._draft, self._first = name, draft, 0
        sideless = any("side" not in line.values for line in draft.lines.values())
        self._bestiary = sideless and len(draft.lines) > BESTIARY
        self._picked: set[Key] = set() if self._bestiary else set(draft.lines)
        self._summary, self._table, self._message = html("rm-live rm-comes-up"), html(), html("rm-live")
        self._notes, self._row = html("rm-note"), box("rm-line-of rm-hidden")
        self._find = make(widgets.Text, "rm-as-typed", description="Find", placeholder="part of a name")
        self._find.observe(lambda _: self._turn(-self._first), "value")
        self._only = make(widgets.Dropdown, description="Show", options=["All", "Picked", "Doubtful"])
        self._only.observe(lambda _: self._turn(-self._first), "value")
        self._earlier, self._later = (
            button("Earlier", lambda: self._turn(-PAGE)),
            button("Later", lambda: self._turn(PAGE)),
        )
        options = list(dict.fromkeys([*sides, Fighter.side, "Foes"]))
        self._side = make(
            widgets.Dropdown,
            description="Those with no side join",
            options=options,
            index=int(self._bestiary),
        )
        self._side.observe(lambda _: self._draw(), "value")
        self._party = make(widgets.Dropdown, description="Which side is the party?", options=[NONE_OF_THEM])
        self._leave_out = button("Leave out the doubtful rows", self._unpick_doubtful)
        columns = Fold("Say what a column is", self._column_menus)
        columns.unfold(any(block.fault for block in draft.blocks))
        picks = (
            button("Pick all", partial(self._pick_all, True)),
            button("Pick none", partial(self._pick_all, False)),
        )
        long = len(draft.lines) > PAGE
        self.children = [
            self._summary,
            *([box("rm-buttons", self._find, self._only)] if long else []),
            self._table,
            self._row,
            box("rm-buttons", *([self._earlier, self._later, *picks] if long else []), self._leave_out),
            columns,
            self._side,
            self._party,
            self._notes,
            self._message,
            box(
                "rm-buttons",
                button(
                    "Use as the roster", partial(self._use, False), "" if self._bestiary else "rm-primary"
                ),
                button("Add to the roster", partial(self._use, True), "rm-primary" if self._bestiary else ""),
                button("Close" if self._bestiary else "Cancel", self._close),
            ),
        ]
        self._editing: tuple[Block, Row, dict[int, Any]] | None = None
        self._draw()
        self.remove_class("rm-hidden")

    def _close(self) -> None:
        self._keys = {}
        self.add_class("rm-hidden")

    def _use(self, adding: bool) -> None:
        if "rm-hidden" in self._dom_classes:
            return
        self._mend()
        try:
            if not self._picked:
                raise InputError("", "Pick at least one row.")
            roster = self._draft.roster(self._picked & self._draft.lines.keys(), self._side.value)
            if not adding and len(sides := list_sides(roster)) > 1:
                if self._party.value == NONE_OF_THEM:
                    raise InputError("party", f"Pick which side is the party: {listed(sides, 'or')}.")
                roster[:] = assign_party(roster, self._party.value)
            self._take(self._name, roster, adding)
        except InputError as error:
            self._message.value = problem(error.reason)
            return
        if self._bestiary:  # it stays open, to pick more
            self._pick_all(False)
        else:
            self._close()

    def _found(self) -> dict[Key, Line]:
        text, only = self._find.value.strip().casefold(), self._only.value
        return {
            key: line
            for key, line in self._draft.lines.items()
            if text in str(line.values.get("name", "")).casefold()
            and (only == "All" or (key in self._picked if only == "Picked" else line.doubts))
        }

    def _turn(self, rows: int) -> None:
        self._first = max(self._first + rows, 0)
        self._draw()

    def _toggle(self, value: str) -> None:
        if key := self._keys.get(value):
            self._picked ^= {key}
            self._draw()

    def _pick_all(self, wanted: bool) -> None:
        self._picked = self._picked | self._found().keys() if wanted else set()
        self._draw()

    def _unpick_doubtful(self) -> None:
        self._picked -= {key for key, line in self._draft.lines.items() if line.doubts}
        self._draw()

    def _draw(self) -> None:
        lines, found = self._draft.lines, self._found()
        picked = [line for key, line in lines.items() if key in self._picked]
        self._keys = {_format_key(key): key for key in lines}
        self._draw_party_menu(picked)
        doubtful = sum(bool(line.doubts) for line in picked)
        self._first = min(self._first, max(len(found) - 1, 0) // PAGE * PAGE)
        state = f"{counted(len(lines), 'row')}, {len(picked)} picked" + (
            f", {doubtful} in doubt." if doubtful else "."
        )
        faults = [block.fault for block in self._draft.blocks if block.fault]
        self._summary.value = (
            words("b", f"Read from {self._name}")
            + words("p", f"{state} Tap a name to mend its row.")
            + "".join(problem(f"{fault} Or say below what each column is.") for fault in faults)
        )
        head = tag("tr", "".join(words("th", title) for title in ("Use", "Name", *SHOWN.values())))
        rows = [
            self._row_html(key, line) for key, line in list(found.items())[self._first : self._first + PAGE]
        ]
        self._table.value = scrolling(tag("thead", head) + tag("tbody", "".join(rows)), "What was read")
        self._earlier.disabled, self._later.disabled = not self._first, self._first + PAGE >= len(found)
        self._notes.value, self._message.value = notes_html(self._draft.notes(picked)), ""
        set_class(self._leave_out, "rm-hidden", not doubtful or faults)
        set_class(self._side, "rm-hidden", all("side" in line.values for line in lines.values()))

    def _draw_party_menu(self, lines: Sequence[Line]) -> None:
        """Offer the sides of `lines`. One is preselected only if the file determines the party."""
        sideless = Fighter(side=self._side.value)
        fighters = [line.fighter if "side" in line.values else sideless for line in lines if line.fighter]
        fighters = one_spelling(fighters)
        options, selection = (NONE_OF_THEM, *list_sides(fighters)), self._party.value
        if self._party.options != options:
            self._party.options = options
            self._party.value = (
                selection if selection in options[1:] else find_party(fighters) or NONE_OF_THEM
            )
            if len(options) < 3:  # the only side is no choice to preserve once a second is picked
                self._party.value = NONE_OF_THEM
        set_class(self._party, "rm-hidden", len(options) < 3)

    def _row_html(self, key: Key, line: Line) -> str:
        value, picked = _format_key(key), key in self._picked
        name = line.values.get("name", f"Row {key[1]}") + (f" × {line.count}" if line.count > 1 else "")
        cells = [
            tag(
                "td",
                action_button(
                    "✓" if picked else "+", self._toggling, value, pressed=picked, says=f"Use {name}"
                ),
            ),
            tag("td", action_button(name, self._opening, value, "rm-quiet")),
        ]
        for field in SHOWN:
            column = line.column_of(field)
            if field not in line.values and column in line.doubts and column != WHOLE_ROW:
                cells.append(tag("td", words("mark", line.row.cell(column)[:30] or "?")))
            elif field == "ob":
                cells.append(tag("td", _attacks(line)))
            elif field == "hits":
                cells.append(tag("td", words("span", line.values.get(field, "–")) + _format_conditions(line)))
            else:
                cells.append(
                    tag(
                        "td",
                        words("span", line.values.get(field, self._side.value if field == "side" else "–")),
                    )
                )
        row = tag("tr", "".join(cells), "" if picked else "rm-left-out")
        if line.doubts and not self._draft.blocks[key[0]].fault:
            row += tag("tr", f'<td colspan="{len(cells)}">{problem(self._draft.doubt(key))}</td>', "rm-doubt")
        return row

    def _open_row(self, value: str) -> None:
        if not (key := self._keys.get(value)):
            return
        self._mend()
        if not (line := self._draft.lines.get(key)):
            return
        block, boxes = self._draft.blocks[key[0]], {}
        shifted = WHOLE_ROW in line.doubts
        for n in range(max(len(block.columns), len(line.row.cells))):
            if shifted or n < len(block.columns) and block.columns[n].holds:
                boxes[n] = entry(block.header.cell(n)[:40] or f"Column {n + 1}")
                boxes[n].value = line.row.cell(n)
                set_class(boxes[n], "rm-doubted", n in line.doubts)
        done = button("Mend this row", self._mend, "rm-primary")
        form = box("rm-compact", *boxes.values())
        self._row.children = [
            html(value=words("b", block.place(line.row))),
            box("rm-submits rm-comes-up", form, done),
        ]
        self._editing = block, line.row, boxes
        self._row.remove_class("rm-hidden")

    def _mend(self) -> None:
        """Take in what is typed in the open row, if there is one."""
        if not self._editing:
            return
        (block, row, boxes), self._editing = self._editing, None
        for column, each in boxes.items():
            if each.value != row.cell(column):
                row = row.mended(column, each.value)
        block.mend(row)
        self._row.add_class("rm-hidden")
        self._draw()

    def _column_menus(self) -> list[Any]:
        """Headers that are alike share their menus. Those that cannot be read come first."""
        alike: dict[tuple[str, ...], list[Block]] = {}
        for block in sorted(self._draft.blocks, key=lambda block: not block.fault):
            alike.setdefault(tuple(block.header.cells), []).append(block)
        menus = [
            box(
                "rm-compact",
                *(self._menu(blocks, n) for n, title in enumerate(titles) if title or _sample(blocks[0], n)),
            )
            for titles, blocks in islice(alike.items(), MOST_HEADERS)
        ]
        if len(alike) > MOST_HEADERS:
            said = f"These are {MOST_HEADERS} of the file's {len(alike)} headers. Mend the rest in the file."
            menus.append(html("rm-note", words("p", said)))
        return menus

    def _menu(self, blocks: list[Block], index: int) -> Any:
        now = blocks[0].columns[index]
        label = (
            "Pick one…" if now.holds == NUMBERING else FIELDS[now.holds].label if now.holds else "Ignore it"
        )
        options = MEANINGS if now in MEANINGS.values() else {label: now} | MEANINGS | {label: now}
        title = blocks[0].header.cell(index)[:30] or f"Column {index + 1}"
        menu = make(widgets.Dropdown, description=title, options=list(options.items()), value=now)

        def said(change: Any) -> None:
            before = self._draft.lines.keys()
            for block in blocks:
                block.say(index, change.new)
            if not self._bestiary:  # a row that was a heading, or empty, may now be a fighter's
                self._picked |= self._draft.lines.keys() - before
            self._draw()

        menu.observe(said, "value")
        return box("", menu, html("rm-note", words("p", _sample(blocks[0], index))))


def _format_key(key: Key) -> str:
    return f"{key[0]} {key[1]}"


def _format_conditions(line: Line) -> str:
    return "".join(
        words("div", f"{name} {line.values[name]}") for name in CONDITIONS if line.values.get(name)
    )


def _sample(block: Block, column: int) -> str:
    return ", ".join([row.cell(column)[:16] for row in block.rows if row.cell(column)][:3])


def _attacks(line: Line) -> str:
    in_hand = [[line.values[name] for name in IN_HAND]] if "ob" in line.values else []
    return "".join(
        words("div", f"{name} {ob} {size}{' missile' if missile else ''}")
        for name, ob, size, missile in (*in_hand, *line.values.get("other_attacks", ()))
    )
