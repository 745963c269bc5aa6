"""A user's own attack table: a column for each AT, and a row for each total or range of totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..analysis.table_fit import AttackTable
from ..terms.errors import InputError, quoted
from ..terms.fields import Field
from ..terms.words import some_of
from .rows import Row, Sheet, cause, under_dittos
from .sheets import HEADER_WITHIN, read_sheets, to_csv
from .source import Source, content
from .table_layout import HIGHEST_TOTAL, MIN_TOP_TOTAL, Layout, header_score, layouts, totals

NO_HITS = re.compile(r"[-–—.]*|[FX]\**|miss|fumble", re.IGNORECASE)
HITS = re.compile(
    r"(?:([0-9]{1,3})(?:[.,]0{1,2})?[ /-]?([A-Z](?: ?[A-Z]){0,2})?|([A-E][A-Z]?))\**", re.IGNORECASE
)
NO_HEADER = "No header row was found. It needs two or more armor types, over a row for each total."
THRESHOLDS = (
    "This looks like a table of thresholds, which gives the total that each result needs. That is not read. "
    "Bring one with a row for each total, and the hits in its cells."
)
NOT_ATTACK_TABLE = (
    f"An attack table's totals reach {MIN_TOP_TOTAL} or more, and its hits rise with them. "
    "This looks like a grid of levels or a table of thresholds, which is not read."
)
Place = tuple[str, int, int]  # a sheet's title, a row's number and a column


class BadCell(InputError):
    """A page lets its user mend it."""

    def __init__(self, sheet: str, header: Row, row: Row, column: int, reason: str) -> None:
        super().__init__("table", f"Row {row.number}: {reason}")
        self.place, self.header, self.row = (sheet, row.number, column), header, row


class MissingArmorTypes(InputError):
    """A header names its columns in words. A page lets its user give each an AT."""

    def __init__(self, sheet: str, header: Row, columns: list[int]) -> None:
        titles = some_of(quoted(header.cell(column)) for column in columns)
        location = f"Sheet {quoted(sheet)}, row {header.number}" if sheet else f"Row {header.number}"
        super().__init__("table", f"{location}: the columns {titles} need armor types from 1 to 20.")
        self.sheet, self.header, self.columns = sheet, header, columns


@dataclass
class Part:
    """Rows of one weapon, under one header."""

    sheet: str
    layout: Layout
    rows: list[Row] = field(default_factory=list)

    def bad(self, row: Row, column: int, reason: str) -> BadCell:
        return BadCell(self.sheet, self.layout.header, row, column, reason)


def read_table(source: Source, weapon: str = "") -> AttackTable:
    """Read a CSV, TSV or xlsx file. If it holds several weapons' tables, name one."""
    return TableFile(content(source, "table")).table(weapon)


class TableFile:
    def __init__(self, data: bytes | str) -> None:
        self._sheets, self._hidden = read_sheets(data, "table", header_score)
        self._mended: dict[Place, str] = {}

    def mend(self, place: Place, text: str) -> None:
        self._mended[place] = text

    def weapons(self) -> dict[str, list[Part]]:
        found: dict[str, list[Part]] = {}
        sheets, has_other_grid = list(map(self._as_mended, self._sheets)), False
        for sheet in sheets:
            for name, parts in _by_weapon(sheet).items():
                if _is_other_grid(parts):
                    has_other_grid = True
                else:
                    found[f"{name} ({sheet.title})" if name in found else name] = parts
        if found:
            return found
        if any(map(_by_critical, sheets)):
            raise InputError("table", THRESHOLDS)
        for sheet in sheets:
            _check_armor_types(sheet)
        hidden = f" The hidden sheet {quoted(self._hidden[0])} was not read." if self._hidden else ""
        raise InputError("table", (NOT_ATTACK_TABLE if has_other_grid else NO_HEADER) + hidden)

    def table(self, weapon: str = "") -> AttackTable:
        found = self.weapons()
        meant = [name for name in found if weapon.casefold() in ("", name.casefold())]
        if len(meant) != 1:
            names = some_of(map(quoted, found))
            raise InputError("weapon", f"The file holds tables for {names}. Name one of them as `weapon`.")
        return _table(meant[0], found[meant[0]])

    def _as_mended(self, sheet: Sheet) -> Sheet:
        rows = {row.number: row for row in under_dittos(sheet.rows)}
        for (title, number, column), text in self._mended.items():
            if title == sheet.title:
                rows[number] = rows[number].mended(column, text)
        return Sheet(sheet.title, list(rows.values()))


def _by_weapon(sheet: Sheet) -> dict[str, list[Part]]:
    found: dict[str, dict[int, Part]] = {}
    for layout, rows in layouts(sheet):
        name = layout.weapon
        for row in rows:
            name = " ".join(row.cell(layout.names).split())[:80] or name
            parts = found.setdefault(name, {})
            parts.setdefault(layout.header.number, Part(sheet.title, layout)).rows.append(row)
    return {name: list(parts.values()) for name, parts in found.items()}


def _is_other_grid(parts: list[Part]) -> bool:
    """Detect a grid of other numbers by its low row labels, or by values that fall in every column."""
    rows = []
    for part in parts:
        for row in part.rows:
            cells = [row.cell(column) for column in part.layout.ats.values()]
            if covered := totals("-".join(filter(None, map(row.cell, part.layout.totals)))):
                rows.append((covered[-1], cells))
            elif any(map(HITS.fullmatch, cells)):
                return False  # `_rows` reports the bad total
    if not rows:
        return False
    (_, bottom_cells), (top_total, top_cells) = min(rows), max(rows)
    pairs = zip(bottom_cells, top_cells, strict=False)
    falls = all(
        bottom.isdecimal() and re.fullmatch(r"-?\d+", top) and float(bottom) > float(top)
        for bottom, top in pairs
    )
    return top_total < MIN_TOP_TOTAL or falls


def _check_armor_types(sheet: Sheet) -> None:
    """Raise MissingArmorTypes if words head the columns of hits beside a column of totals."""
    for header, row in pairwise(sheet.rows[:HEADER_WITHIN]):
        total_column = next((index for index, cell in enumerate(row.cells) if totals(cell)), -1)
        columns = [index for index, title in enumerate(header.cells) if title and index != total_column]
        if total_column < 0 or len(columns) < 2:
            continue
        has_word_titles = all(header.cell(column)[0].isalpha() for column in columns)
        hits_count = sum(
            bool(HITS.fullmatch(cell) or NO_HITS.fullmatch(cell)) for cell in map(row.cell, columns)
        )
        reaches_top = any(
            max(totals(line.cell(total_column)), default=0) >= MIN_TOP_TOTAL for line in sheet.rows
        )
        if has_word_titles and hits_count >= 2 and reaches_top:
            raise MissingArmorTypes(sheet.title, header, columns)
        return


def _by_critical(sheet: Sheet) -> bool:
    """Are its rows or its columns headed by the criticals A to E?"""
    letters = {
        found[1].upper()
        for row in sheet.rows[:HEADER_WITHIN]
        for cell in row.cells
        if (found := re.fullmatch(r"(?:(?:crit\w*|min)[ _]?)?([A-E])(?:[ _]?(?:crit\w*|min))?", cell, re.I))
    }
    return len(letters) >= 3 or any("threshold" in " ".join(row.cells).lower() for row in sheet.rows[:5])


def _table(weapon: str, parts: list[Part]) -> AttackTable:
    cells: dict[tuple[int, int], tuple[int, str]] = {}
    notes = [note for part in parts for note in part.layout.notes]
    for part in parts:
        for row, covered in _rows(part, notes):
            for at, column in part.layout.ats.items():
                cell = _cell(part, row, at, column)
                if again := [total for total in covered if (total, at) in cells]:
                    raise part.bad(row, part.layout.totals[0], f"the total {again[0]} already has a row.")
                cells |= {(total, at): cell for total in covered}
    if not cells:
        raise InputError(
            "table", f"Row {parts[0].layout.header.number}: there are no totals under this header."
        )
    ats = sorted({at for _, at in cells})
    span = range(min(cells)[0], max(cells)[0] + 1)
    if gaps := [total for total in span for at in ats if (total, at) not in cells]:
        raise InputError(
            "table", f"No row covers the total {gaps[0]}. A row can be a range, such as 148-150."
        )
    hits = tuple(tuple(cells[total, at][0] for at in ats) for total in span)
    letters = tuple(tuple(cells[total, at][1] for at in ats) for total in span)
    criticals = letters if any(map(any, letters)) else ()
    return AttackTable(weapon, tuple(ats), span[0], hits, criticals, tuple(dict.fromkeys(notes)))


def _rows(part: Part, notes: list[str]) -> Iterator[tuple[Row, range]]:
    layout = part.layout
    if layout.fault:
        raise part.bad(layout.header, *layout.fault)
    for row in part.rows:
        column = next((each for each in layout.totals if each in row.flaws), layout.totals[0])
        text = "-".join(filter(None, map(row.cell, layout.totals)))
        hits = [row.cell(each) for each in layout.ats.values()]
        covered = totals(text)
        if stray := [n for n in layout.unheaded(row) if HITS.fullmatch(row.cell(n))]:
            raise part.bad(row, stray[0], f"{quoted(row.cell(stray[0]))} has no armor type above it.")
        if column in row.flaws:
            raise part.bad(row, column, row.flaws[column])
        if covered:
            if not part.sheet and any(hits) and len(row.cells) <= max(layout.ats.values()):
                notes.append(f"Row {row.number} is short, and the cells that it lacks count as no hits.")
            yield row, covered
        elif re.search(r"\bUM\b", text, re.IGNORECASE):
            notes.append(f"Ignored row {row.number}, which is for an unmodified roll.")
        elif text[:1].isdigit() and "XX" not in text.upper() or any(HITS.fullmatch(cell) for cell in hits):
            like = f"{quoted(text)} is not a total up to {HIGHEST_TOTAL}, or a range such as 148-150."
            raise part.bad(row, column, cause(text, like))
        else:
            notes.append(f"Ignored row {row.number}, which has no total and no hits.")


def _cell(part: Part, row: Row, at: int, column: int) -> tuple[int, str]:
    """The hits, and the critical's letters."""
    text = row.cell(column)
    if column not in row.flaws and NO_HITS.fullmatch(text):
        return 0, ""
    if column not in row.flaws and (found := HITS.fullmatch(text)):
        hits, letters = int(found[1] or 0), (found[2] or found[3] or "").upper().replace(" ", "")
        return hits, "" if (hits, letters) == (0, "F") else letters
    why = row.flaws.get(column) or cause(text, f"{quoted(text)} is not hits such as 8EK, 12, 0 or -.")
    raise part.bad(row, column, f"under AT {at}, {why}")


@dataclass(frozen=True, eq=False)
class OwnTable(Field):
    """An attack table as a calculator's input. It stays with its owner, and never goes into a link."""

    control = "table"
    linked = False
    kept_as = "table"

    def check(self, name: str, value: Any) -> AttackTable:
        if not isinstance(value, AttackTable):
            raise self.refusal(name, "a table that was uploaded, or read by read_table", value)
        return value

    def parse(self, name: str, text: str) -> AttackTable:
        """Read the output of `text`, whose first row is the header whatever the weapon's name."""
        [sheet], _ = read_sheets(text, name, header_score)
        header, *rows = sheet.rows or [Row(1, [])]
        layout = Layout("", header, rows)
        if not layout.ats or not layout.totals:
            raise InputError(name, NO_HEADER)
        return _table(layout.weapon, [Part("", layout, rows)])

    def text(self, value: Any) -> str:
        rows = (
            [total, *(f"{value.cell(total, at)}{value.critical(total, at)}" for at in value.ats)]
            for total in value.totals
        )
        return to_csv([[value.weapon, *value.ats], *rows])

    def show(self, value: Any) -> str:
        return value.weapon
