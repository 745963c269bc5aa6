import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.catalog.battles import ROSTER
from rmwidgets.files.roster.export import roster_csv
from rmwidgets.files.rows import DITTO

from .workbooks import workbook

FIGHTERS = [
    rm.Fighter("Ælfwyn", "Watch", 3, 52, 14, 20, 65, "medium"),
    rm.Fighter("Bjørn", "Watch", 5, 1200, 9, -5, 80, "large"),
    rm.Fighter("Marsh rat", "Vermin", 1, 12, 3, 35, 25, "tiny"),
]
CLEAN = (
    "name,side,level,hits,at,db,ob,size\nÆlfwyn,Watch,3,52,14,20,65,medium\n"
    "Bjørn,Watch,5,1200,9,-5,80,large\nMarsh rat,Vermin,1,12,3,35,25,tiny\n"
)
SPREADSHEET = (
    "Night watch, part 2;;;;;;;;\r\n;;;;;;;;\r\nCharacter;Team;Lvl;Max HP;Armour Type;D.B.;Pole "
    "vault;Melee OB;Weapon Size;Notes\r\n"
    'Ælfwyn ;Watch;3;52;14;+20;1;+65;Medium;"tired; brave"\r\n;;;\r\n'
    "Bjørn;Watch;5,0;1.200;9;−5;1;80;L;\r\nMarsh rat;Vermin;1;12;3;35;1;25;TINY;\r\n"
)
STAT_BLOCK = (
    "Name\tLevel\tHits\tAT(DB)\tOB1\tOB2\nWatch\nÆlfwyn\t3\t52\t14(20)\t65We\t-\nBjørn\t5\t1200\t9 "
    "(-5)\t80LWe\t\nVermin:\nMarsh rat\t1\t12\t3(35)\t25TBi\t\n"
)
HEADER = "Name\tLevel\tHits\tAT(DB)\tOB1\tOB2\n"
BLOCKS = "Watch\n" + STAT_BLOCK.replace("Watch\n", "").replace("Vermin:\n", f"Vermin\n{HEADER}")


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", " | ").encode(),
        SPREADSHEET.encode("utf-8-sig"),
        STAT_BLOCK.encode(),
        BLOCKS.encode(),
        workbook("Just notes", "Title\n\n" + CLEAN),
    ],
    ids=range(10),
)
def test_every_form_reads_the_same(data):
    assert rm.read_roster(data) == FIGHTERS


def test_notes_tell_what_was_ignored_or_assumed():
    notes = " ".join(rm.read_roster((SPREADSHEET + "Total\r\n").encode()).notes)
    assert all(part in notes for part in ("“Notes”", "row 8", "Ranks 10"))


def test_the_plainer_column_counts_and_sides_ignore_case():
    text = "Name,Side,Hits,Armor,AT,DB,Missile OB,OB\nAnn,Party,9,Chain,13,-,90,40\nAl,PARTY,9,None,1,5,0,30"
    assert [(f.side, f.at, f.db, f.ob) for f in rm.read_roster(text.encode())] == [
        ("Party", 13, 0, 40),
        ("Party", 1, 5, 30),
    ]


def test_count_and_the_optional_columns():
    text = (
        "name,side,hp,at,db,ob,qty,ranks,parry,attacks,init,weapon speed,fumble range,fate\n"
        "Orc,F,60,8,25,65,3,7,5,2,15,70,4,1"
    )
    expected = [
        rm.Fighter(f"Orc {n}", "F", 1, 60, 8, 25, 65, "medium", 7, 5, 2, 15, 70, 4, 1) for n in (1, 2, 3)
    ]
    assert rm.read_roster(text.encode()) == expected


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN.replace("14,", "21,"), "Row 2, column “at”: AT must be a whole number from 1 to 20"),
        (CLEAN.replace("12,", ","), "Row 4, column “hits”: Hits is missing"),
        (CLEAN.replace("Vermin", ""), "Row 4, column “side”"),
        (CLEAN.replace("1200", "1.000"), "could be 1 or 1000"),
        (CLEAN.replace("80,", "80TWe,").replace("size", "weapon size"), "given as both tiny and large"),
        (CLEAN.replace("Marsh rat", "Rat, marsh"), "Row 4: It has more cells"),
        (CLEAN.replace("level", "hp"), "“hp” and “hits” both"),
        (CLEAN.replace("ob,", "skill,"), "no column for OB"),
        (CLEAN.replace("db,", "dodge,"), "DB is missing"),
        (CLEAN.splitlines()[0], "no fighters"),
        ("", "No header"),
        ("name,hits,at,db,ob,count\n" + "Rat,5,1,0,9,200\n" * 26, "past 5,000 fighters"),
        (CLEAN + "x," * 1_000_001, "larger than the limit"),
        ("PK\x03\x04 not really", "not an xlsx"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_roster_gets_its_cause(text, says):
    with pytest.raises(rm.InputError, match=says):
        rm.read_roster(text.encode())


def test_a_missing_file_and_an_ambiguous_workbook(tmp_path):
    with pytest.raises(rm.InputError, match="No such file"):
        rm.read_roster(tmp_path / "nothing.csv")
    with pytest.raises(rm.InputError, match="could each be meant"):
        rm.read_roster(workbook(CLEAN, CLEAN))


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Max HP,Current HP", "70,25", {"hits": 70, "taken": 45}),
        ("Hits (current),Hits (max)", "-4,70", {"hits": 70, "taken": 74}),
        ("Hits,Max Hits", "25,70", {"hits": 70, "taken": 45}),
        ("Hits,Hits left", "70,", {"hits": 70, "taken": 0}),
        ("Hits remaining", "25", {"hits": 25, "taken": 0}),
        ("HP", "25 / 70", {"hits": 70, "taken": 45}),
        ("HP,Taken,Stun,Bleed,Penalty", "70,9,2,3,10", {"taken": 9, "stun": 2, "bleed": 3, "penalty": -10}),
        ("HP,Rounds stunned,Hits/rd,Held", "70,2,3,1", {"stun": 2, "bleed": 3, "held": 1}),
        ("HP,Stunned,Penalty,Wound penalty", "70,no,-30,-5", {"stun": 0, "penalty": -5}),
    ],
)
def test_wound_columns_are_read(header, row, expected):
    [fighter] = rm.read_roster(f"Name,AT,DB,OB,{header}\nAnn,1,0,50,{row}".encode())
    assert {name: getattr(fighter, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("HP,Current HP", "70,71", "“Current HP”: Current hits must be at most the hits, 70, not 71"),
        ("HP,Current HP,Taken", "70,60,5", "Damage taken is given as both 5 and 10"),
        ("Hits (taken/max)", "5/70", "Hits must be"),
        ("HP,Stunned", "70,yes", "“Stunned”: Stun must be"),
    ],
)
def test_inconsistent_wounds_are_rejected(header, row, message):
    with pytest.raises(rm.InputError, match=message):
        rm.read_roster(f"Name,AT,DB,OB,{header}\nAnn,1,0,50,{row}".encode())


@pytest.mark.parametrize(
    "name", ["Rat x2", "Rat ×2", "Rat (x2)", "Rat\u00a0X 2", "Rat (2x)", "2x Rat", "2 × Rat"]
)
def test_count_in_name_gives_copies(name):
    roster = rm.read_roster(f"Name,Hits,AT,DB,OB\n{name},9,1,0,5\nRex 2,9,1,0,5".encode())
    assert [fighter.name for fighter in roster] == ["Rat 1", "Rat 2", "Rex 2"]


@pytest.mark.parametrize("name", [*DITTO, "Ditto", "Total", "Average", "Wolf x3", "3 Wolves"])
def test_reserved_name_survives_export_and_storage(name):
    fighters = (rm.Fighter("Ann", weapon="Axe"), rm.Fighter(name, name, weapon=name))
    assert tuple(rm.read_roster(roster_csv(fighters).encode())) == fighters
    assert ROSTER.parse("fighters", ROSTER.text(fighters)) == fighters


def test_level_0_fighter_resists_a_spell():
    """The level gap is 4, so the target is 50 + 3 * 4 = 62."""
    for dice, expected_held in (("61", 2), ("62", 0)):
        fight = rm.Fight([rm.Fighter("Ann", level=4), rm.Fighter("Vole", "Foes", level=0)])
        fight.cast(dice, [1], holds=2)
        assert fight.numbers(1)["held"] == expected_held


def test_an_export_holds_no_formula():
    assert "\n'=1+1,'@side,1,50,1,-5," in roster_csv([rm.Fighter("=1+1", "@side", db=-5)])


@given(
    st.text("=+-@'\",;<>|b é1", min_size=1, max_size=12).filter(lambda name: name.strip() not in ("", *DITTO))
)
def test_any_name_survives_an_export(name):
    fighters = [rm.Fighter(name, "Party"), rm.Fighter("Orc", name, parry=5)]
    assert (
        rm.read_roster(roster_csv(fighters).encode())
        == rm.read_roster(roster_csv(fighters, brief=True).encode())
        == fighters
    )


@given(
    st.text("涣殆肪拱ÉéøßÃ€ñЖ👨a", min_size=1, max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_odd_names_are_not_taken_for_another_encoding(name, encoding):
    name = f"Sir {name} x".encode(encoding, "ignore").decode(encoding)
    assume("Ã€" not in name or encoding != "cp1252")  # those two bytes are also valid UTF-8
    text = f"name,hits,at,db,ob\n{name},9,1,0,0\n"
    assert rm.read_roster(text.encode(encoding))[0].name == " ".join(name.split())
