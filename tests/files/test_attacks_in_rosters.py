"""Stat blocks. All these creatures are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.catalog.ready_made import READY
from rmwidgets.files.roster.export import roster_csv
from rmwidgets.terms.inputs import SIZES


def one(header, row):
    [fighter] = rm.read_roster(f"name|hits|at|db|{header}\nAnn|9|1|0|{row}".encode())
    return fighter


def attacks(header, row):
    return [
        f"{name} {ob} {size}{'!' * shot}".strip() for name, ob, size, shot in one(header, row).every_attack
    ]


@pytest.mark.parametrize("brief", [False, True])
def test_attacks_and_wounds_come_back_from_a_file(brief):
    hurt = READY["Talan"].but(name="Hurt", taken=5, stun=1, bleed=2, penalty=-5, held=3)
    fighters = [*READY.values(), hurt]
    assert rm.read_roster(roster_csv(fighters, brief).encode()) == fighters


WORDS = st.sampled_from(["Bow", "large", "L", "Bi", "2", "or", "x2", "(old)", "missile", "-", "none", "St."])
NAMES = st.lists(WORDS | st.text("=\"',;/(ab1", max_size=4), max_size=3).map(" ".join)
ATTACKS = st.tuples(
    NAMES.filter(lambda name: name.strip() not in ('"', "''")),
    st.integers(-20, 99),
    st.sampled_from(SIZES),
    st.booleans(),
)


@given(ATTACKS, st.lists(ATTACKS, max_size=3), st.booleans())
def test_any_attack_survives_an_export(in_hand, others, brief):
    fighter = rm.Fighter(
        **dict(zip(("weapon", "ob", "size", "missile"), in_hand, strict=True)), other_attacks=others
    )
    assert rm.read_roster(roster_csv([fighter], brief).encode()) == [fighter]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("41 H Gr/37 S Bi", ["Grapple 41 huge", "Bite 37 small"]),
        ("52ss/ha", ["Short sword 52 medium", "Hand axe 52 medium"]),
        ("12cl (rolling pin)", ["rolling pin 12 medium"]),
        ("+64 small Tusk", ["Tusk 64 small"]),
        ("Tusk +64 (small)", ["Tusk 64 small"]),
        ("60LBi", ["60 large"]),
        ("60lbi", ["60 large"]),
        ("57 ss", ["57 medium"]),
        ("57 ls", ["57 medium"]),
        ("−5", ["-5 medium"]),
        ("75,0", ["75 medium"]),
        ("33hcb", ["Heavy crossbow 33 medium!"]),
        ("33LCB", ["Light crossbow 33 medium!"]),
        ("40lb/30da", ["Dagger 30 medium", "Long bow 40 medium!"]),
        ("70MBa60/50LCl40«/Poison", ["Bash 70 medium", "Claw 50 large"]),
        ("+31 Small Sting 60% / +20 Tiny Bite 40 %", ["Sting 31 small", "Bite 20 tiny"]),
        ("60% Horn +31", ["Horn 31 medium"]),
        ("65%", ["65 medium"]),
        (
            "55LBa70/30MCr!/20SBi ✓/10SCl<<",
            ["Bash 55 large", "Crush 30 medium", "Bite 20 small", "Claw 10 small"],
        ),
        ("+50 huge Grapple / +70 huge Bite n/rd.", ["Grapple 50 huge", "Bite 70 huge"]),
        ("50HGr/70HBi s/rd", ["Grapple 50 huge", "Bite 70 huge"]),
        ("15Ti100", ["15 tiny"]),
        ("15 Ti", ["15 tiny"]),
        ("+40 (Rock) +30 (Net)", ["Rock 40 medium", "Net 30 medium"]),
        ("60LBi100 40SCl", ["Bite 60 large", "Claw 40 small"]),
        ("0xx/35sb", ["Short bow 35 medium!"]),
        ("50SCl (2x)", ["50 small"]),
        ("Axe 50, Revolver 45 small", ["Axe 50 medium", "Revolver 45 small!"]),
        ("Elbow: 20 or Short bow: 30", ["Elbow 20 medium", "Short bow 30 medium!"]),
        (
            "Sword 70; Sling +45 Small, missile, Dagger 30, tiny melee;",
            ["Sword 70 medium", "Sling 45 small!", "Dagger 30 tiny"],
        ),
    ],
)
def test_a_cell_of_attacks(cell, expected):
    assert attacks("ob", cell) == expected


@pytest.mark.parametrize(
    "cell",
    ["7O", "55.5", "1-10", "60 70", "60 Sword +10 dagger", "0xx", "1,200", "5E+00", "lots", "2d6", "600"],
)
def test_what_is_no_attack_is_refused(cell):
    with pytest.raises(rm.InputError, match="Row 2, column “ob”"):
        one("ob", cell)


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        (
            "ob1|weapon1|ob2|weapon2|ob3|weapon3",
            "60|Mace|45|Long bow||",
            ["Mace 60 medium", "Long bow 45 medium!"],
        ),
        ("wpn_1|ob_1|wpn_2|ob_2|wpn_3|ob_3", "large Horn|60|da|45||0", ["Horn 60 large", "Dagger 45 medium"]),
        ("Weapon|OB|Size|Weapon|OB|Size", "Axe +10|60|L|Knife|45|T", ["Axe +10 60 large", "Knife 45 tiny"]),
        ("Msle OB|Mel OB", "45sb|60", ["60 medium", "Short bow 45 medium!"]),
        ("Melee OB|Missile OB", "-|45", ["45 medium!"]),
        ("Melee|Missile", "60 Spear|45 Spear", ["Spear 60 medium", "Spear 45 medium!"]),
        ("Melee/Missile OB", "60/45", ["60 medium", "45 medium!"]),
        (
            "Melee weapon|Melee OB|Missile weapon|Missile OB",
            "Javelin|60|Rock|45",
            ["Javelin 60 medium", "Rock 45 medium!"],
        ),
        ("Attacks", "60LBi/40SCl", ["Bite 60 large", "Claw 40 small"]),
        ("Melee OB|Missile OB", "00 xx|45", ["45 medium!"]),
        ("Melee OB|Missile OB", "45|————", ["45 medium"]),
        ("Melee|Missile", "0|90", ["90 medium!"]),
        ("ob1|ob2|ob3", "0|80|0", ["80 medium"]),
        ("OB (bow)|Sword OB", "90|40", ["Sword 40 medium", "bow 90 medium!"]),
        ("OB|Attacks", "100|70LCl", ["100 medium", "Claw 70 large"]),
        ("OB", "85 2H sword/66 LBo", ["2H sword 85 medium", "Long bow 66 medium!"]),
        (
            "OB|Weapon",
            '80|Sword\n"|"|"|"|55|Bow\n||||30|Fist',
            ["Sword 80 medium", "Bow 55 medium!", "Fist 30 medium"],
        ),
        ("Weapon|OB", "Pistol|60", ["Pistol 60 medium!"]),
        ("OB|Missile", "60|yes", ["60 medium!"]),
    ],
)
def test_columns_of_attacks(header, row, expected):
    assert attacks(header, row) == expected


def test_a_header_of_two_rows_tells_melee_from_missile():
    [ann] = rm.read_roster(
        b",,,,Missile,,Melee,\nName,Hits,AT,DB,Weapon,OB,Weapon,OB\nAnn,9,1,0,Rock,20,Fist,30"
    )
    assert ann.every_attack == [("Fist", 30, "medium", False), ("Rock", 20, "medium", True)]


@pytest.mark.parametrize(
    ("header", "row", "size", "speed"),
    [
        ("size|speed|ob", "L|70|60", "large", 70),
        ("size|speed|ob", "L|MF/FA|60", "medium", 50),
        ("size|speed|ob", "L|120|60 S Bi", "small", 50),
        ("size|max pace|ob", "H|Dash|60", "medium", 50),
        ("species|size|ob", "Gnome|small|60", "medium", 50),
        ("race|ob|size", "Gnome|60|large", "large", 50),
        ("size|weapon size|ob", "H|tiny|60", "tiny", 50),
    ],
)
def test_a_creatures_size_and_pace_are_not_its_weapons(header, row, size, speed):
    fighter = one(header, row)
    assert (fighter.size, fighter.speed) == (size, speed)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("4B|88E|RL/9|15", (4, 88, 9, 15)),
        ("4|88 hp|9(15s)|", (4, 88, 9, 15)),
        ("4|88|Chain (13)|15", (4, 88, 13, 15)),
        ("4|88|Pl-20 (-5*)|-5", (4, 88, 20, -5)),
        ("0A|88|9(---)|", (0, 88, 9, 0)),
        ("4|88|AT 9|15 (shield)", (4, 88, 9, 15)),
    ],
)
def test_numbers_with_letters(cells, expected):
    [ann] = rm.read_roster(f"name|ob|level|hits|at|db\nAnn|5|{cells}".encode())
    assert (ann.level, ann.hits, ann.at, ann.db) == expected


@pytest.mark.parametrize(
    "cells", ["4|8O|9|0", "4|60/40|9|0", "4|2d8|9|0", "4|88|1O|0", "4|88|9/13|0", "4|88|9(5)|6"]
)
def test_a_number_in_doubt_is_refused(cells):
    with pytest.raises(rm.InputError, match="Row 2, column"):
        rm.read_roster(f"name|ob|level|hits|at|db\nAnn|5|{cells}".encode())
