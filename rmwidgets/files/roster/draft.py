"""A roster file as it was read, doubts and all, before anything is made of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from ...rules.fighter import Fighter, one_spelling
from ...terms.errors import InputError, quoted
from ...terms.words import counted, some_of
from ..rows import MOST_ROWS, Sheet
from ..sheets import HEADER_WITHIN, read_sheets
from .block import Block, blocks_of
from .columns import header_score
from .line import WHOLE_ROW, Line

NO_HEADER = (
    "No header row was found. It needs columns for name, hits, AT, DB and OB, in a CSV, TSV or xlsx file."
)
WORTH_SAYING = (
    "side",
    "level",
    "ranks",
    "parry",
    "attacks",
    "initiative",
    "speed",
    "fumble_range",
    "fate_points",
)
Key = tuple[int, int]  # of a line: its block's index, and its row's number


class Roster(list[Fighter]):
    """The fighters of a file. `notes` tells of all that was ignored, renamed or assumed."""

    def __init__(self, fighters: Iterable[Fighter] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(fighters)
        self.notes = list(notes)


class Draft:
    def __init__(self, data: bytes | str, as_kept: bool = False) -> None:
        """Text that the kit itself kept is taken to the letter, repeated names included."""
        sheets, hidden = read_sheets(data, "fighters", header_score)
        self._as_kept, self._hidden = as_kept, hidden
        found = {sheet.title: blocks_of(sheet, is_stored=as_kept) for sheet in sheets}
        whole = {
            title: blocks for title, blocks in found.items() if any(each.has_fighters for each in blocks)
        }
        meant = whole or dict([max(found.items(), key=lambda sheet: len(sheet[1]), default=("", []))])
        self._unread = [sheet.title for sheet in sheets if sheet.rows and sheet.title not in meant]
        self.blocks = [block for blocks in meant.values() for block in blocks]
        self.has_header = bool(self.blocks)
        if not self.blocks:
            self.blocks = [self._guessed(sheets)]
        for block in self.blocks:
            if len(meant) == 1:
                block.sheet = ""
            elif all(column.holds != "side" for column in block.columns):
                block.side = block.side or block.sheet
            block.read()

    def _guessed(self, sheets: Sequence[Sheet]) -> Block:
        """Take the first of the fullest rows for a header, so that its user can say what each column is."""
        rows = max((sheet.rows for sheet in sheets), key=len, default=[])
        widths = [sum(map(bool, row.cells)) for row in rows[:HEADER_WITHIN]]
        if max(widths, default=0) < 4 or (start := widths.index(max(widths))) + 1 == len(rows):
            raise InputError("fighters", self._no_header())
        return Block("", rows[:start], rows[start], rows[start + 1 :])

    def _no_header(self) -> str:
        return NO_HEADER + (
            f" The hidden sheet {quoted(self._hidden[0])} was not read." if self._hidden else ""
        )

    @property
    def lines(self) -> dict[Key, Line]:
        return {(n, row): line for n, block in enumerate(self.blocks) for row, line in block.lines.items()}

    def doubt(self, key: Key) -> str:
        block, line = self.blocks[key[0]], self.blocks[key[0]].lines[key[1]]
        for column, reason in line.doubts.items():
            where = "" if column == WHOLE_ROW else f", column {quoted(block.header.cell(column))}"
            return f"{block.place(line.row)}{where}: {reason}"
        return ""

    def roster(self, keys: Iterable[Key] | None = None, side: str = "") -> Roster:
        """Of all its lines, or of these. `side` is for those who have none."""
        lines = self.lines
        chosen = lines if keys is None else {key: lines[key] for key in sorted(keys)}
        self._refuse_doubts(chosen, picked=keys is not None)
        fighters = [
            line.fighter.but(side=side) if side and "side" not in line.values else line.fighter
            for line in chosen.values()
            if line.fighter
            for _ in range(line.count)
        ]
        copied = {line.values["name"] for line in chosen.values() if line.count > 1}
        roster = Roster(one_spelling(fighters), self.notes(chosen.values()))
        if copied or not self._as_kept:
            roster[:], renamed = numbered(roster)
            said = [f"Numbered {n} fighters called {quoted(name)}." for name, n in renamed.items()]
            roster.notes = [*said, *roster.notes]  # what changes a fighter comes before what was ignored
        return roster

    def _refuse_doubts(self, chosen: dict[Key, Line], picked: bool) -> None:
        for n, block in enumerate(self.blocks):
            if block.fault and (not picked or any(key[0] == n for key in chosen)):
                raise InputError("fighters", block.fault if self.has_header or picked else self._no_header())
        if doubts := [self.doubt(key) for key, line in chosen.items() if line.doubts]:
            more = f" {counted(len(doubts) - 1, 'more row')} cannot be read." if doubts[1:] else ""
            raise InputError("fighters", doubts[0] + more)
        if not chosen:
            raise InputError(
                "fighters", f"There are no fighters under the header in row {self.blocks[0].header.number}."
            )
        if sum(line.count for line in chosen.values()) > MOST_ROWS:
            raise InputError("fighters", f"The counts take the roster past {MOST_ROWS:,} fighters.")
        sheets: dict[tuple[str, str], str] = {}
        for (n, _), line in chosen.items():
            name, sheet = line.values["name"], self.blocks[n].sheet
            if (first := sheets.setdefault((name, line.values.get("side", "")), sheet)) != sheet:
                both = f"The sheets {quoted(first)} and {quoted(sheet)} both hold {quoted(name)}"
                raise InputError("fighters", f"{both}, and could each be meant. Keep one of them.")

    def notes(self, lines: Iterable[Line]) -> list[str]:
        lines = list(lines)
        notes = [f"Ignored the hidden sheet {quoted(title)}." for title in self._hidden]
        notes += [f"Ignored the sheet {quoted(title)}, which holds no roster." for title in self._unread]
        for block in self.blocks:
            notes += [
                f"Ignored row {row.number}, which is above the header."
                for row in block.above
                if sum(cell[:1].isdigit() for cell in row.cells) >= 2
            ]
            notes += [
                f"Ignored the column {quoted(title)}{', ' if column.why else ''}{column.why}."
                for column, title in zip(block.columns, block.header.cells, strict=True)
                if title and not column.holds
            ]
            notes += [
                f"Ignored column {n + 1}, which has no header."
                for n, column in enumerate(block.columns)
                if not column.holds
                and not block.header.cell(n)
                and any(each.row.cell(n) for each in block.lines.values())
            ]
            notes += block.notes
        if unused := list(dict.fromkeys(quoted(text) for line in lines for text in line.unused)):
            notes.append(f"Among the attacks, made no use of {some_of(unused, 8)}.")
        fields = Fighter.fields()
        if lacking := [name for name in WORTH_SAYING if any(name not in line.values for line in lines)]:
            defaults = ", ".join(f"{fields[name].label} {getattr(Fighter, name)}" for name in lacking)
            notes.insert(0, f"Defaults used where the file gives none: {defaults}.")
        return list(dict.fromkeys(notes))


def numbered(fighters: Sequence[Fighter]) -> tuple[list[Fighter], dict[str, int]]:
    """Each with a name of their own, and how many had shared each name."""
    shared = {name: n for name, n in Counter(each.name for each in fighters).items() if n > 1}
    taken, numbers = {each.name for each in fighters}, {name: count(1) for name in shared}
    found = []
    for fighter in fighters:
        name = fighter.name
        while fighter.name in shared and name in taken:
            name = f"{fighter.name[:74]} {next(numbers[fighter.name])}"
        taken.add(name)
        found.append(fighter if name == fighter.name else fighter.but(name=name))
    return found, shared
