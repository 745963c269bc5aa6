"""The cells of an xlsx workbook, as its owner sees them."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from ..terms.errors import InputError, quoted
from .rows import MOST_COLUMNS, Row, Sheet, check_row_count, filled, made_a_date

MOST_UNPACKED = 60_000_000
# Cells and rows that hold only formatting. A sheet can have millions, and the library visits each.
EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?:(?<=/)>|></c>)')
EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')
CELL_VALUE = re.compile(rb"<(?:\w+:)?[vt](?: [^<>]*)?(?<!/)>[^<]")
ROW_ATTRIBUTES = re.compile(rb"<(?:\w+:)?row\b([^<>]*)>")
ROW_NUMBER = re.compile(rb"""\br=["'](\d+)""")
HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)|\bht=["']0(?:\.0*)?["']""")
MERGED = re.compile(rb'mergeCell ref="([A-Z0-9:]+)"')
NEVER_WORKED_OUT = "is a formula that was never worked out. Open the workbook in a spreadsheet, and save it."


def worksheets(data: bytes, name: str) -> tuple[list[Sheet], list[str]]:
    """Those on show, and the names of the hidden ones."""
    try:
        # openpyxl warns of styles and extensions, which hold no values.
        with warnings.catch_warnings(action="ignore"), ZipFile(io.BytesIO(data)) as archive:
            _check_limits(archive, name)
            return _read(_strip_empty_cells(archive), name)
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise InputError(name, "This is not an xlsx workbook, or it is damaged. Save it as CSV.") from None


def _check_limits(archive: ZipFile, name: str) -> None:
    """Count rows in the raw XML, which is much faster than parsing their cells."""
    from openpyxl.reader.workbook import WorkbookParser

    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise InputError(name, f"The workbook unpacks to more than {MOST_UNPACKED // 1_000_000} MB.")
    parser, row_count = WorkbookParser(archive, "xl/workbook.xml", keep_links=False), 0
    parser.parse()
    for sheet, relationship in parser.find_sheets():
        if sheet.state == "visible" and relationship.target in archive.namelist():
            rows = archive.read(relationship.target).split(b"row>")
            row_count += sum(bool(CELL_VALUE.search(row)) for row in rows)
            check_row_count(row_count, name)


def _strip_empty_cells(archive: ZipFile) -> io.BytesIO:
    output = io.BytesIO()
    with ZipFile(output, "w") as copy:
        for part in archive.namelist():
            xml = archive.read(part)
            copy.writestr(part, EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", xml)) if "sheets/" in part else xml)
    return output


def _find_hidden_rows(xml: bytes) -> set[int]:
    """Return the numbers of hidden or filtered rows, which openpyxl's read-only mode does not report."""
    hidden_numbers, number = set(), 0
    for attributes in ROW_ATTRIBUTES.findall(xml):
        number = int(match[1]) if (match := ROW_NUMBER.search(attributes)) else number + 1
        if HIDDEN.search(attributes):
            hidden_numbers.add(number)
    return hidden_numbers


def _read(file: io.BytesIO, name: str) -> tuple[list[Sheet], list[str]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    values, formulas = (load_workbook(file, read_only=True, data_only=each) for each in (True, False))
    parts, sheets, row_count = ZipFile(file), [], 0
    # Some programs store 0 for every formula, and ask for all to be worked out on opening.
    zeroed = re.search(rb'fullCalcOnLoad="(1|true)"', parts.read("xl/workbook.xml"))
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml, flaws = parts.read(sheet._worksheet_path), dict[int, dict[int, str]]()
        written = dict(_cells(formulas[sheet.title])) if re.search(rb"<(\w+:)?f[ >]", xml) else {}
        lines = (
            (number, _values(line, written.get(number, line), bool(zeroed), flaws.setdefault(number, {})))
            for number, line in _cells(sheet)
        )
        hidden_numbers = _find_hidden_rows(xml)
        rows = [
            row._replace(flaws=flaws[row.number], is_hidden=row.number in hidden_numbers)
            for row in filled(lines, name, row_count)
        ]
        row_count += len(rows)
        sheets.append(Sheet(sheet.title, _unmerged(rows, [ref.decode() for ref in MERGED.findall(xml)])))
    return sheets, [sheet.title for sheet in values.worksheets if sheet.sheet_state != "visible"]


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # the stated size is often wrong
    return ((number, line) for number, line in enumerate(sheet.iter_rows(), 1) if line)


def _values(line: Any, written: Any, zeroed: bool, flaws: dict[int, str]) -> list[object]:
    values = [cell.value for cell in line]
    for column, (cell, typed) in enumerate(zip(line, written, strict=True)):
        unknown = cell.value is None and cell.data_type != "str" or zeroed and cell.value == 0
        if typed.data_type == "f" and unknown:
            values[column] = getattr(typed.value, "text", typed.value)
            flaws[column] = f"{quoted(values[column])} {NEVER_WORKED_OUT}"
        elif cell.data_type == "e":
            flaws[column] = f"Its formula gives the error {cell.value}."
        elif isinstance(cell.value, (date, time, timedelta)):
            values[column] = str(cell.value).removesuffix(" 00:00:00")
            flaws[column] = made_a_date(values[column])
    return values


def _unmerged(rows: list[Row], ranges: list[str]) -> list[Row]:
    """A cell that is merged downward belongs to each of its rows. One merged across is said once."""
    from openpyxl.utils import range_boundaries

    by_number = {row.number: row for row in rows}
    for left, top, _, bottom in map(range_boundaries, ranges):
        if top not in by_number or left > MOST_COLUMNS:
            continue
        for number in by_number.keys() & range(top + 1, min(bottom, rows[-1].number) + 1):
            by_number[number] = by_number[number].repeating(left - 1, by_number[top])
    return list(by_number.values())
