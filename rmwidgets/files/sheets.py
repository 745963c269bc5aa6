"""Spreadsheets in (CSV, TSV, xlsx or pasted) and CSV out."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from ..terms.errors import InputError
from .other_kinds import refuse_other_files, refuse_other_text
from .rows import FORMULA, Row, Sheet, filled
from .source import decoded
from .workbook import worksheets

ENDINGS = ".csv,.tsv,.txt,.xlsx"
HEADER_WITHIN = 50  # filled rows


def read_sheets(
    data: bytes | str, name: str, header_score: Callable[[list[str]], int]
) -> tuple[list[Sheet], list[str]]:
    """The sheets on show, and the names of the hidden ones. Text is split so as to give the best header."""
    if isinstance(data, bytes):
        refuse_other_files(data, name)
        if data.startswith(b"PK\x03\x04"):
            return worksheets(data, name)
        data = decoded(data, name)
    refuse_other_text(data, name)

    def merit(rows: list[Row]) -> tuple[int, int]:
        top = [row.cells for row in rows[:HEADER_WITHIN]]
        return max(map(header_score, top), default=0), sum(map(len, top))

    readings = [filled(_records(data, each, name), name) for each in ",;\t|" if each in data]
    return [Sheet("", max(readings, key=merit, default=[]))], []


def _records(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """A quote that would swallow other cells is only a character, such as a ditto mark."""
    lines = io.StringIO(text, newline="").readlines()
    start = number = width = 0
    while start < len(lines):
        rest = (lines[n] for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            cells = next(reader)
            if '"' in lines[start] and _swallows(cells, separator, width):
                reader = csv.reader([lines[start]], delimiter=separator, quoting=csv.QUOTE_NONE)
                cells = [re.sub(r'^ *"(.+)" *$', r"\1", cell) for cell in next(reader)]
        except csv.Error:
            raise InputError(name, f"Row {number + 1} is not CSV. Is a quote left open?") from None
        start, number, width = start + reader.line_num, number + 1, len(cells) or width
        yield number, cells


def _swallows(cells: list[str], separator: str, width: int) -> bool:
    """Is there a cell that is really the rest of its row, or the rows after it?"""
    for cell in cells:
        if re.search("[\r\n]", cell):
            pieces = re.split(f"[\r\n{separator}]", cell)
            if sum(bool(re.fullmatch(r"[+-]?\d\S*", piece.strip())) for piece in pieces) >= 2:
                return True
        if cell.startswith(separator) and len(cells) < width:
            return True
    return False


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text.

    >>> to_csv([["=1+1", -5]])
    "'=1+1,-5\\n"
    """
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()
