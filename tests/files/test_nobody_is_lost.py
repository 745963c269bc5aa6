"""No fighter is lost, multiplied or changed without a word."""

import datetime
import io
import re
import shutil
import subprocess
import zipfile

import pytest

import rmwidgets as rm
from rmwidgets.files.roster.input import Fighters

from .workbooks import workbook

HEADER = "Name,Side,Hits,AT,DB,OB"
ROWS = ["Una,Party,61,9,20,75", "Wulf,Party,48,5,30,60", "Imp,Foes,22,2,10,35"]
TEXT = "\n".join([HEADER, *ROWS])
ALL = ["Una Party 61", "Wulf Party 48", "Imp Foes 22"]
NO_SIDES = "Name,Hits,AT,DB,OB\n"


def read(data):
    return [
        f"{f.name} {f.side} {f.hits}"
        for f in rm.read_roster(data.encode() if isinstance(data, str) else data)
    ]


def notes(data):
    return " ".join(rm.read_roster(data.encode() if isinstance(data, str) else data).notes)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n{ROWS[0]}\n{ROWS[1]}\n\nOB,Level,DB,AT,HP,Team,Monster,Notes\n35,1,10,2,22,Foes,Imp,sly",
        f"{HEADER},Level,Notes\n{ROWS[0]}\n{ROWS[1]}\nFoes\n{NO_SIDES}Imp,22,2,10,35",
        f"Party\n{NO_SIDES}Una,61,9,20,75\n{NO_SIDES}Wulf,48,5,30,60\nFoes:\n{NO_SIDES}Imp,22,2,10,35",
        TEXT.replace("Wulf,Party", 'Wulf,"'),
        TEXT.replace("Wulf,Party", "Wulf,"),
        TEXT.replace("Wulf,Party,48,5", 'Wulf,",48,"'),
        f'{HEADER},Notes\n{ROWS[0]},"bold\n{ROWS[1]},\n{ROWS[2]},',
        f'{HEADER},Notes\n{ROWS[0]},"\n{ROWS[1]},"\n{ROWS[2]},6\' 2"',
        f'{HEADER},Notes\n{ROWS[0]},"Loot:\n10 gp, 3 gems, 2 rings"\n{ROWS[1]},\n{ROWS[2]},',
        f"{HEADER}\n{ROWS[0]}\n{ROWS[1]}\nParty total,,109,14,50,135\n{ROWS[2]}\nTOTAL:,,131,16,60,170",
        f"{TEXT}\n,Grand total,131,,,\nAverage,,43.7,5.3,20,56.7",
        "\n".join(f"{n or '#'},{row}" for n, row in enumerate([HEADER, *ROWS])),
    ],
    ids=range(12),
)
def test_each_row_is_one_fighter(text):
    assert read(text) == ALL


@pytest.mark.parametrize("numbers", [(1, 2, 3), (3, 1, 2), (1, 2, 1), (2, 5, 9)])
def test_numbers_that_may_be_counts_or_rows_are_refused(numbers):
    text = "\n".join(f"{n},{row}" for n, row in zip(("Number", *numbers), [HEADER, *ROWS], strict=True))
    with pytest.raises(rm.InputError, match="row numbers or counts"):
        read(text)
    assert len(read(text.replace("Number", "Count"))) == sum(numbers)


def test_plain_counts_and_plain_row_numbers():
    assert len(read(f"{HEADER},Number\n{ROWS[0]},1\n{ROWS[1]},1\n{ROWS[2]},4")) == 6
    bestiary = f"Number,{NO_SIDES}" + "".join(f"{n},Beast {n},30,3,10,40\n" for n in range(1, 501))
    assert len(read(bestiary)) == 500 and "“Number”, as row numbers" in notes(bestiary)


def test_repeated_names_are_numbered_but_not_in_what_was_kept():
    text = f"{TEXT}\nImp 1,Foes,23,2,10,35\nImp,Foes,24,2,10,35"
    assert read(text)[2:] == ["Imp 2 Foes 22", "Imp 1 Foes 23", "Imp 3 Foes 24"]
    assert "Numbered 2 fighters called “Imp”" in notes(text)
    assert [each.name for each in Fighters("").parse("", text)][2:] == ["Imp", "Imp 1", "Imp"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{NO_SIDES}Una,61,9,20,75\nIvo,,,,\nWulf,48,5,30,60", "Took “Ivo”, alone in row 3, for the side"),
        (f",{NO_SIDES}Foes,Imp,22,2,10,35", "column 1, which has no header"),
        (TEXT.replace("Wulf,Party", "Wulf,"), "repeat the side above"),
    ],
)
def test_a_guess_at_a_side_is_told(text, says):
    assert says in notes(text)


def test_name_that_resembles_a_summary_is_a_fighter():
    names = ["Average", "Total Recall", "Mean Orc"]
    text = NO_SIDES + "".join(f"{name},9,1,0,5\n" for name in names)
    assert read(text) == [f"{name} Party 9" for name in names]


def test_a_header_of_two_rows():
    assert read("Name,Side,Hits,Defence,,Offence\n,,,AT,DB,Melee\n" + "\n".join(ROWS)) == ALL


def test_a_row_above_the_header_is_named():
    assert "row 1, which is above the header" in notes(f"Ivo,Party,5,1,0,5\n{TEXT}")


def merged(book):
    book.active.merge_cells("B2:B3")


def hidden(book):
    book["Old"].sheet_state = "hidden"


def cell(place, value):
    return lambda book: book.active.__setitem__(place, value)


WORKBOOKS = {
    "merged": workbook(TEXT, change=merged),
    "hidden": workbook(TEXT, Old=TEXT, change=hidden),
    "sides": workbook(
        Party=f"{NO_SIDES}Una,61,9,20,75\nWulf,48,5,30,60",
        Levels="Level,Hits\n1,9",
        Foes=f"{NO_SIDES}Imp,22,2,10,35",
    ),
    "hidden_row": workbook(
        TEXT.replace("Imp,", "Wyrm,Foes,400,20,50,180\nImp,"),
        change=lambda book: book.active.row_dimensions.group(4, hidden=True),
    ),
    "noise": workbook(TEXT, change=cell("C2", 61.00000000000001)),
}
FORMULA = workbook(TEXT, change=cell("C2", "=60+1"))
DATED = workbook(TEXT, change=cell("C2", datetime.date(2020, 1, 10)))


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_workbooks(kind):
    assert read(WORKBOOKS[kind]) == ALL


def rewritten(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (FORMULA, "Row 2, column “Hits”: “=60\\+1” is a formula that was never worked out"),
        (rewritten(FORMULA, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml)), "never worked out"),
        (DATED, "Row 2, column “Hits”: .* is a date"),
        (
            workbook(Party=TEXT, Foes="Type,Hits,AT,DB,OB\nImp,22,2,10,35"),
            "“Foes”, row 1: .*no column for Name",
        ),
        (TEXT.replace("61", "10-Jan"), "is a date"),
        (workbook(TEXT, change=cell("A2", "#REF!")), "gives the error #REF!"),
        (workbook("Notes", Old=TEXT, change=hidden), "hidden sheet “Old” was not read"),
        ('{"name": "Una", "system": {"hits": 61}}', "This is JSON"),
        ('[\n {"name": "Una"}]', "This is JSON"),
        ('{"rmwidgets_fight": 2}', "a saved fight"),
        ("<?xml version='1.0'?><npc/>", "This is XML"),
        (b"%PDF-1.4", "This is a PDF"),
        (b"\xd0\xcf\x11\xe0", "old Office file"),
    ],
    ids=range(13),
)
def test_the_cause_is_named(data, says):
    with pytest.raises(rm.InputError, match=says):
        read(data)


def test_formatted_empty_rows_are_no_rows():
    empty = b"".join(
        b'<row r="%d"><c r="A%d" s="0"/><c r="B%d" s="0"></c></row>' % (n, n, n) for n in range(5, 100_000)
    )
    assert (
        read(rewritten(workbook(TEXT), lambda xml: xml.replace(b"</sheetData>", empty + b"</sheetData>")))
        == ALL
    )


@pytest.mark.parametrize("read_file", [rm.read_roster, rm.read_table])
def test_row_limit_spans_sheets_and_precedes_parsing(read_file, monkeypatch):
    rows = b"".join(b'<row r="%d"><c r="A%d"><v>1</v></c></row>' % (n, n) for n in range(5, 2502))
    # Ten sheets, of which sheet1 and sheet10 get the extra rows: 2 * 2,497 + 10 * 4 = 5,034 rows.
    data = rewritten(workbook(*[TEXT] * 10), lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))
    monkeypatch.delattr("openpyxl.load_workbook")
    with pytest.raises(rm.InputError, match="limit of 5,000 rows"):
        read_file(data)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
def test_workbooks_that_libreoffice_has_saved(tmp_path):
    files = {**WORKBOOKS, "formula": FORMULA, "dated": DATED}
    for name, data in files.items():
        (tmp_path / f"{name}.xlsx").write_bytes(data)
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'own').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run(
        [*command, "--outdir", "out", *(f"{name}.xlsx" for name in files)], cwd=tmp_path, check=True
    )
    for name in (*WORKBOOKS, "formula"):
        assert read((tmp_path / "out" / f"{name}.xlsx").read_bytes()) == ALL
    with pytest.raises(rm.InputError, match="is a date"):
        read((tmp_path / "out" / "dated.xlsx").read_bytes())
