"""A header of a roster, and the rows under it."""

import re
from collections.abc import Iterator, Sequence

from ...terms.errors import quoted
from ...terms.words import listed
from ..rows import Row, Sheet, under_dittos
from ..sheets import HEADER_WITHIN
from .columns import NUMBERING, PER_ATTACK, Column, columns_of, header_score, is_export_header, plain
from .line import FIELDS, NEEDED, Line

TOTAL_LABEL = re.compile(r"(grand|sub|party)?totals?(for|of)?(all|hits|hp|party)?")
STATISTIC_LABEL = re.compile(r"(party)?(sum|averages?|avg|mean|median)")


class Block:
    def __init__(
        self, sheet: str, above: Sequence[Row], header: Row, rows: Sequence[Row], is_stored: bool = False
    ) -> None:
        """In stored text and in an export, a name such as "Ditto", "Total" or "Wolf x3" is literal."""
        self.sheet, self.above, self.header = sheet, above, header
        self._is_literal = is_stored or is_export_header(header)
        text_columns = [n for n, title in enumerate(header.cells) if title in ("name", "side", "attack name")]
        self.rows = list(rows) if is_stored else under_dittos(rows, text_columns if self._is_literal else ())
        self.columns = columns_of(header, above[-1] if above else None, self.rows)
        self.side = ""  # of rows that give none
        self.lines: dict[int, Line] = {}  # by row number
        self.notes: list[str] = []

    def place(self, row: Row) -> str:
        return f"Sheet {quoted(self.sheet)}, row {row.number}" if self.sheet else f"Row {row.number}"

    @property
    def lacks(self) -> list[str]:
        """A stat block gives the DB inside the AT, which only the cells can tell."""
        held = {column.holds for column in self.columns}
        return [FIELDS[name].label for name in NEEDED if name not in held and name != "db"]

    @property
    def has_fighters(self) -> bool:
        """Or is it some other table, such as one of hits by level?"""
        return len(self.lacks) <= 1

    @property
    def fault(self) -> str:
        """What must be settled about its columns before any row counts."""
        start, seen = self.place(self.header), dict[str, str]()
        for column, title in zip(self.columns, self.header.cells, strict=True):
            if column.holds == NUMBERING:
                return f"{start}: {quoted(title)} could be row numbers or counts. Head it “Row” or “Count”."
            if column.holds in seen and column.holds not in ("", *PER_ATTACK):
                both = f"{quoted(seen[column.holds])} and {quoted(title)}"
                return f"{start}: {both} both give the {column.holds.replace('_', ' ')}. Rename one."
            seen[column.holds] = title
        return f"{start}: the header has no column for {listed(self.lacks)}." if self.lacks else ""

    def say(self, index: int, column: Column) -> None:
        self.columns[index] = column
        self.read()

    def mend(self, row: Row) -> None:
        self.rows = [row if each.number == row.number else each for each in self.rows]
        self.read()

    def read(self) -> None:
        self.notes = []
        self.lines, last = {}, None
        for side, row in self._sided():
            line = Line(row, self.header, self.columns, side, self._is_literal)
            is_continuation = self._only_attacks(row)
            if row.is_hidden:
                self.notes.append(f"Ignored row {row.number}, which is hidden.")
                last = last if is_continuation else line
            elif last and is_continuation and last.add_attacks(line):
                self.notes.append(
                    f"Took row {row.number} for another attack of {quoted(last.values['name'])}."
                )
            else:
                self.lines[row.number] = last = line

    def _drop_summary_rows(self, label_columns: Sequence[int]) -> list[Row]:
        """Return the rows except those labeled as a total or an average, such as "Total" or "Foes total"."""
        if self._is_literal:
            return self.rows
        known = {plain(row.cell(index)) for row in self.rows for index in label_columns}
        known |= {"", plain(self.side)}
        rows: list[Row] = []
        for row in reversed(self.rows):
            label = next(filter(None, map(row.cell, label_columns)), "")
            remainder, total_count = TOTAL_LABEL.subn("", plain(label), count=1)
            # "Average" can also name a grade of foe, so it is a summary only below the last fighter.
            if total_count and remainder in known or not rows and STATISTIC_LABEL.fullmatch(plain(label)):
                self.notes.append(f"Ignored row {row.number}, {quoted(label)}, which summarizes other rows.")
            else:
                rows.append(row)
        return rows[::-1]

    def _only_attacks(self, row: Row) -> bool:
        """Some sheets give a fighter a row for each weapon."""
        own = {column.holds for n, column in enumerate(self.columns) if row.cell(n) and n not in row.repeats}
        return "ob" in own and not own & {"name", "side", "hits", "at", "db", "count"}

    def _sided(self) -> Iterator[tuple[str, Row]]:
        """Each fighter's row, with the heading that it stands under."""
        at = {column.holds: n for n, column in enumerate(self.columns) if column.holds}
        used = [n for n, column in enumerate(self.columns) if column.holds not in ("", NUMBERING)]
        rows = self._drop_summary_rows([at.get("name", -1), at.get("side", -1), 0])
        sides = [row.cell(at.get("side", -1)) for row in rows]
        named = list(filter(None, sides))
        said_once = bool(named and sides[0]) and len(set(named)) == len(named)  # as merged cells are saved

        def heading(row: Row) -> str:
            cells = [index for index in {0, *used} if row.cell(index)]
            is_heading = len(cells) == 1 and cells[0] in (0, at.get("name"), at.get("side"))
            return row.cells[cells[0]].rstrip(":") if is_heading and not row.cells[cells[0]].isdigit() else ""

        side = self.side
        for row, own, following in zip(rows, sides, [*rows[1:], None], strict=False):
            if not heading(row) and not any(map(row.cell, used)):
                self.notes.append(f"Ignored row {row.number}, which has nothing in the columns that count.")
            elif not heading(row):
                side = own if own and said_once else side
                if said_once and not own:
                    self.notes.append("An empty Side cell was taken to repeat the side above it.")
                yield side, row
            elif following is None or heading(following) or following.cell(at.get("side", -1)):
                self.notes.append(f"Ignored row {row.number}, which holds only {quoted(heading(row))}.")
            else:
                side = heading(row)
                self.notes.append(
                    f"Took {quoted(side)}, alone in row {row.number}, for the side of those under it."
                )


def blocks_of(sheet: Sheet, is_stored: bool) -> list[Block]:
    """A sheet can hold several tables, each with a header of its own. None, if it has no header."""
    rows = _with_one_row_headers(sheet.rows)
    scores = [header_score(row.cells) for row in rows]
    if not any(scores[:HEADER_WITHIN]):
        return []
    starts = [n for n, score in enumerate(scores) if score >= 3] or [scores.index(max(scores))]
    blocks, above = [], rows[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : end]
        titled = end < len(rows) and body and _title(body[-1])
        own = body[:-1] if titled else body
        blocks.append(Block(sheet.title, above, rows[start], own, is_stored))
        above = body[-1:] if titled else []
    blocks = [block for block in blocks if block.rows] or blocks[-1:]
    # With no side column, a line just above the header heads the first rows, as others head the rest.
    if any(map(_title, [row for block in blocks for row in block.rows[:-1]])) or len(blocks) > 1:
        for before, block in zip([None, *blocks], blocks, strict=False):
            if all(column.holds != "side" for column in block.columns):
                block.side = _title(block.above[-1]) if block.above else _last_side(before)
    return blocks


def _with_one_row_headers(rows: list[Row]) -> list[Row]:
    """Under "Name, Hits, Defense" may come ", , AT, DB". The lower row takes the names that it lacks."""
    found = rows[:1]
    for above, row in zip(rows, rows[1:], strict=False):
        if not row.cell(0) and header_score(row.cells) and header_score(above.cells):
            width = max(len(row.cells), len(above.cells))
            row = Row(row.number, [row.cell(n) or above.cell(n) for n in range(width)])
        found.append(row)
    return found


def _title(row: Row) -> str:
    cells = list(filter(None, row.cells))
    return cells[0].rstrip(":") if len(cells) == 1 and not cells[0].isdigit() else ""


def _last_side(block: Block | None) -> str:
    """A header that is repeated, as at the top of a page, starts no new side."""
    return next(filter(None, map(_title, reversed(block.rows))), block.side) if block else ""
