"""What a spreadsheet comes to, whatever its format: sheets of rows of text."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..terms.errors import InputError, quoted

MOST_ROWS, MOST_COLUMNS = 5000, 200
FORMULA = re.compile(r"'*[=+\-@\t\r]")
NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")
DITTO = ('"', "''", "〃", "”", "″", "ditto")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"\d\d?[-. /]+{MONTH}([-. /]+\d+)?|{MONTH}[-. /]+\d+|\d\d?[./]\d\d?[./]\d{{4}}|\d{{4}}-\d\d-\d\d.*", re.I
)


class Row(NamedTuple):
    number: int  # as a spreadsheet counts them
    cells: list[str]
    flaws: Mapping[int, str] = MappingProxyType({})  # why a column's cell does not hold what was typed
    repeats: frozenset[int] = frozenset()  # the columns that only repeat the cell above
    is_hidden: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    def sound(self, column: int) -> str:
        """The cell, unless the spreadsheet has spoiled it."""
        if column in self.flaws:
            raise InputError("cell", self.flaws[column])
        return self.cell(column)

    def mended(self, column: int, text: str) -> Row:
        cells = [self.cell(n) for n in range(max(len(self.cells), column + 1))]
        cells[column] = text.strip()
        flaws = {n: why for n, why in self.flaws.items() if n != column}
        return self._replace(cells=cells, flaws=flaws, repeats=self.repeats - {column})

    def repeating(self, column: int, above: Row) -> Row:
        row = self.mended(column, above.cell(column))
        flaw = {column: above.flaws[column]} if column in above.flaws else {}
        return row._replace(flaws={**row.flaws, **flaw}, repeats=row.repeats | {column})


class Sheet(NamedTuple):
    title: str  # none, in a text file
    rows: list[Row]  # only those with something in them


def made_a_date(cell: str) -> str:
    return f"{quoted(cell)} is a date. A spreadsheet makes one of a range such as 1-10: retype it as text."


def cause(cell: str, otherwise: str) -> str:
    """Why a cell could not be read."""
    return made_a_date(cell) if DATE.fullmatch(cell) else otherwise


def check_row_count(row_count: int, name: str) -> None:
    if row_count > MOST_ROWS:
        raise InputError(name, f"The file has more than the limit of {MOST_ROWS:,} rows.")


def filled(lines: Iterable[tuple[int, Sequence[object]]], name: str, previous_count: int = 0) -> list[Row]:
    """Return the non-empty rows. `previous_count` rows of earlier sheets count toward the limit."""
    rows = []
    for number, line in lines:
        if len(line) > MOST_COLUMNS and any(line[MOST_COLUMNS:]):
            raise InputError(name, f"Row {number} has more than the limit of {MOST_COLUMNS} columns.")
        cells = [_text(cell) for cell in line[:MOST_COLUMNS]]
        if any(cell.strip("-: ") for cell in cells):
            rows.append(Row(number, cells))
        check_row_count(previous_count + len(rows), name)
    return rows


def _text(cell: object) -> str:
    """
    >>> _text(50 * 1.1), _text(None), _text("'=1")
    ('55', '', '=1')
    """
    if isinstance(cell, float):
        return f"{cell:.13g}"  # as the spreadsheet shows it
    text = "" if cell is None else NO_BREAK_SPACE.sub(" ", str(cell)).strip()
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def under_dittos(rows: Sequence[Row], literal_columns: Collection[int] = ()) -> list[Row]:
    """Replace each ditto mark with the cell above it, except in `literal_columns`."""
    found = list(rows[:1])
    for row in rows[1:]:
        for column in [
            n for n, cell in enumerate(row.cells) if cell.lower() in DITTO and n not in literal_columns
        ]:
            row = row.repeating(column, found[-1])
        found.append(row)
    return found
