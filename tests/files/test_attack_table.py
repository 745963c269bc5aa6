"""All these tables are made up."""

import pytest

import rmwidgets as rm
from rmwidgets.analysis.table_fit import AttackTable

from .workbooks import workbook

SMALL = "Stick,20,10,1\n149-150,8EK,12,30C\n101-148,2,4,6\n1-100,-,0,-\n"
LEVEL_GRID = "Level,1,2,3\n1,20,25,30\n2,15,20,25\n3,10,15,20\n"


def test_a_table_is_read():
    table = rm.read_table(SMALL.encode())
    assert (table.weapon, table.ats, table.lowest) == ("Stick", (1, 10, 20), 1)
    assert table.hits == ((0, 0, 0),) * 100 + ((6, 4, 2),) * 48 + ((30, 12, 8),) * 2


@pytest.mark.parametrize(
    "text",
    [
        "Stick,1,10,20\n1-100,-,0,-\n101-148,6,4,2\n149-150,30C,12,8EK\n",
        "My tables\n\nStick;AT 20;AT 10;AT 1;\r\n150–149;8 ek;12;30c;\r\n;;;\r\n148 to 101;2;4;6;\r\n"
        "01-100;–;0;F;\r\nCopied by hand\r\n",
    ],
)
def test_either_axis_can_run_the_other_way(text):
    assert rm.read_table(text.encode()) == rm.read_table(SMALL.encode())


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("8EK", "lots", "Row 2: under AT 20, “lots”"),
        ("101-148", "101-149", "Row 3: the total 149 already"),
        ("101-148", "102-148", "No row covers the total 101"),
        ("101-148", "1-Mar", "Row 3: “1-Mar” is a date"),
        ("149-150,8EK,12,30C", "149-1500,8,12,18", "Row 2: “149-1500” is not a total"),
        ("149-150,8EK,12,30C", "the top,8,12,18", "Row 2: “the top” is not a total"),
        ("101-148", "1O1-148", "Row 3: “1O1-148” is not a total"),
        ("20,10,1", "Plate,Chain,Skin", "Row 1: the columns “Plate”, “Chain” and “Skin” need armor types"),
        (",10,1", ",,1", "Row 2: “12” has no armor type"),
        (",20,", ",21,", "Row 1: “21” is no armor type"),
        (",20,", ",10,", "Row 1: “10” is there twice"),
        ("Stick,20,10,1\n", "", "No header"),
    ],
)
def test_a_bad_table_gets_its_row_and_cause(old, new, says):
    with pytest.raises(rm.InputError, match=says):
        rm.read_table(SMALL.replace(old, new).encode())


def test_a_tables_own_odds():
    # At OB less DB of 60, rolls of 41 to 88 give the middle row, and 89 or more the top one.
    table = rm.read_table(SMALL.encode())
    damage, hurts = (
        rm.table_fit(table, edge=60, at=1, measure=m).views[0].lines["Table: Stick"]
        for m in ("mean_damage", "hurt_chance")
    )
    assert damage[0] == pytest.approx(0.48 * 6 + 0.12 * 30) and hurts[0] == pytest.approx(0.6)


def test_the_fit_finds_the_constants_behind_a_table():
    """Each cell is the mean of so many d12, less half the AT, with a bonus of 30 and a die every 25."""
    ats = tuple(range(2, 12, 2))
    rows = [
        tuple(round((1 + (total + 30 - 101) // 25) * 6.5 - at / 2) for at in ats) for total in range(71, 400)
    ]
    result = rm.table_fit(AttackTable("Known", ats, 71, tuple(rows)))
    assert [result.figures[f"best_{name}"] for name in ("attack_bonus", "points_per_die", "die")] == [
        30,
        25,
        12,
    ]
    assert result.figures["best_armor_percent"] in (50, 60)
    assert result.figures["fitted_gap"] < 0.3 < result.figures["damage_gap"]
    assert "criticals are not counted" in result.sentence
    assert result.link.startswith("/calc/table_fit?table=too-long-for-a-link") and len(result.link) < 60


@pytest.mark.parametrize(
    "data",
    [
        "Stick,AT-20,AT-10,AT-1\n>148,8EK,12,30C\n101-148,2,4,6\n<101,,X,F*\n",
        "Stick\nroll,20,10,1,roll\n149+,8EK,12,30C,149+\n101-148,2,4,6,101-148\n≤100,,,\nUM 01-03,F,F,F\n",
        "Stick\n20,10,1,Result,Notes\n8EK,12,30C,149-150,ouch\n2,4,6,101-148\n0,0,0,1-100\n",
        "Stick\n,min,max,Plate 20,Leather 10,Skin 1\n0,149,150,8EK,12,30C\n1,101,148,2,4,6\n2,1,100,0,0,0\n",
        SMALL.replace("149-150", "149-999"),
        workbook(LEVEL_GRID, SMALL),
        SMALL.replace("\n1-100", "\nStick,20,10,1\n1-100"),
        workbook(
            "Arma,Tirada,Tipo,TA20,TA10,TA1\nStick,149-150,a,8EK,12,30C\nStick,101-148,a,2,4,6\nStick,1-100,a,0,0,0"
        ),
        workbook(Stick=SMALL.replace("Stick", "Total")),
    ],
    ids=range(9),
)
def test_every_layout_reads_the_same(data):
    table = rm.read_table(data.encode() if isinstance(data, str) else data)
    assert (table.weapon, table.ats) == ("Stick", (1, 10, 20))
    assert [table.cell(total, 1) for total in (-9, 1, 100, 101, 148, 149, 300)] == [0, 0, 0, 6, 6, 30, 30]
    assert [table.critical(150, at) for at in table.ats] == ["C", "", "EK"]


def test_a_corner_such_as_roll_is_no_weapon():
    assert rm.read_table(SMALL.replace("Stick", "Roll").encode()).weapon == "Your table"


def test_one_of_several_tables_is_picked_by_name():
    for data in (
        workbook(SMALL, SMALL.replace("Stick", "Rod").replace("12", "13")),
        (SMALL + SMALL.replace("Stick", "Rod").replace("12", "13")).encode(),
    ):
        with pytest.raises(rm.InputError, match="tables for “Stick” and “Rod”"):
            rm.read_table(data)
        assert rm.read_table(data, "rod").cell(150, 10) == 13


@pytest.mark.parametrize(
    "text",
    [
        "AT,Hit,A,B,C\n1,60,80,90,105\n2,62,84,95,110\n",
        "Critical,1,2,3\nA,80,84,88\nB,90,95,99\nC,105,110,112\n",
        "Hits,1,2,3\n1,60,64,68\n2,65,70,73\n3,70,76,79\n",
    ],
)
def test_a_table_of_thresholds_is_named(text):
    with pytest.raises(rm.InputError, match="table of thresholds"):
        rm.read_table(text.encode())


@pytest.mark.parametrize("text", [LEVEL_GRID, "Level,1,2\n1,5,4\n2,9,8", "Level,1,2\n1-50,50,55\n51-99,-5,0"])
def test_level_grid_is_rejected(text):
    with pytest.raises(rm.InputError, match="grid of levels"):
        rm.read_table(text.encode())


def test_stored_table_is_not_subject_to_layout_detection():
    table = rm.table_fit.fields["table"].parse("table", "148-999,8,12\n1,0,0\n2,3,4\n")
    assert (table.weapon, table.ats, table.cell(2, 12)) == ("148-999", (8, 12), 4)


def test_hidden_rows_of_a_table_are_read():
    data = workbook(SMALL, change=lambda book: book.active.row_dimensions.group(3, hidden=True))
    assert rm.read_table(data).cell(120, 1) == 6


def test_a_kept_table_keeps_its_criticals():
    field = rm.table_fit.fields["table"]
    for weapon in ("Stick", "Bow 2", "Mace, +10"):
        table = rm.read_table(SMALL.replace("Stick", f'"{weapon}"').encode())
        assert table.weapon == weapon and field.parse("table", field.text(table)) == table


def test_the_fit_shows_for_a_table_without_the_usual_at():
    assert "no AT 8, so the charts show AT 10" in rm.table_fit(rm.read_table(SMALL.encode())).sentence
    ten = "Roll," + ",".join(map(str, range(1, 11))) + "\n101-150" + ",5" * 10
    assert "another edition" in rm.table_fit(rm.read_table(ten.encode())).sentence


def test_criticals_stand_beside_stuns():
    # At OB less DB of 60, 89 or more gives the top row. With the cap, a total of 101 to 120 is one d10
    # (rolls of 1 to 10), to 140 two (11 to 30), and then three. On AT 1, a stun takes 11 from the dice.
    result = rm.table_fit(rm.read_table(SMALL.encode()), edge=60, cap_total=True)
    critical, stun = result.views[2].lines.values()
    assert list(critical) == pytest.approx([0.12, 0, 0.12])
    assert stun[0] == pytest.approx(0.2 * 0.55 + 0.7 * 0.88)


def test_00_ends_a_range_and_a_short_row_is_told():
    table = rm.read_table(b"Club,20,1\n96-00,3\n01-95,0,0\n")
    assert (table.totals[-1], table.cell(96, 20)) == (100, 3) and "Row 2 is short" in table.notes[0]
