"""The roster and attack table controls, without a browser."""

from collections.abc import Iterator

import ipywidgets as widgets
import pytest

import rmwidgets as rm
from rmwidgets.catalog.battles import PARTY, ROSTER
from rmwidgets.catalog.ready_made import AMBUSH
from rmwidgets.page.page import page
from rmwidgets.rules.fighter import assign_party, two_sides
from rmwidgets.ui.form import Form
from rmwidgets.ui.tracker.next_encounter import _foes_in

CSV = "Name,Side,Hits,AT,DB,OB,Taken\nGrub,Orcs,60,8,25,65,45\nAnn,Watch,45,9,20,70,0"


def create_form(fields, **values) -> Form:
    def apply_changes(changes):
        values.update(changes)
        form.show(values)

    form = Form(fields, values, apply_changes)
    return form


def iterate_widgets(widget) -> Iterator[widgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from iterate_widgets(child)


def find_widget(root, label):
    return next(widget for widget in iterate_widgets(root) if getattr(widget, "description", "") == label)


def create_roster_control(fighters, party=""):
    form = create_form({"fighters": ROSTER, "party": PARTY}, fighters=tuple(fighters), party=party)
    return form, form.controls["fighters"]


def test_preview_asks_for_party_and_stores_the_answer():
    _, control = create_roster_control(AMBUSH)
    control._read("Ford", CSV)
    find_widget(control, "Use as the roster").click()
    assert control.value == AMBUSH and "Orcs or Watch" in control._review._message.value
    find_widget(control, "Which side is the party?").value = "Watch"
    find_widget(control, "Use as the roster").click()
    assert two_sides(ROSTER.parse("", page().storage.text("roster:Ford"))) == ("Watch", "Orcs")


def test_preview_preselects_party_by_name():
    _, control = create_roster_control(AMBUSH)
    control._read("Ford", CSV.replace("Watch", "PCs"))
    find_widget(control, "Use as the roster").click()
    assert two_sides(control.value) == ("PCs", "Orcs")


@pytest.mark.parametrize("override", ["", "watch"])
def test_edits_preserve_the_party(override):
    form, control = create_roster_control(rm.read_roster(CSV.encode()), override)
    find_widget(control, "The party").value = "Watch"
    control._editor()
    control._plays_or_not("Hedda")
    control._add(control._on_its_side("Ogre"))
    control._plays_or_not("Hedda")
    control._who.index = 1
    control._edit({"side": "Guard"})
    assert [(fighter.name, fighter.side) for fighter in control.value] == [
        ("Grub", "Orcs"),
        ("Ann", "Guard"),
        ("Ogre", "Orcs"),
    ]
    assert two_sides(page().shelf(ROSTER).in_hand())[0] == "Guard" and form.values["party"] == ""


def test_next_encounter_meets_the_foes_of_a_stored_roster():
    roster = rm.read_roster(CSV.encode())
    for stored in (assign_party(roster, "Watch"), [roster[0], roster[1].but(side="PCs")]):
        assert _foes_in(stored, rm.Fight(AMBUSH), "Party") == [roster[0]]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [("taken", "+5", 50), ("taken", "5", 5), ("hits", "-5", 55), ("db", "-5", -5)],
)
def test_signed_entry_in_editor_is_relative_except_for_a_bonus(name, text, expected):
    _, control = create_roster_control(rm.read_roster(CSV.encode()))
    control._editor()
    box = control._form.controls[name].box
    box.value = text
    assert (getattr(control.value[0], name), box.value) == (expected, str(expected))


def test_invalid_action_values_are_ignored():
    _, control = create_roster_control(AMBUSH)
    review = control._review
    for is_review_open in (False, True):
        if is_review_open:
            control._read("Ford", CSV)
        for value in ("", "x", "0", "9 9", "0 2 1", "-1 2", "Ogre"):
            for callback in (control._plays_or_not, review._toggle, review._open_row):
                callback(value)
    assert control.value == AMBUSH and review._picked == {(0, 2), (0, 3)}


def test_named_armor_columns_can_be_assigned():
    form = create_form({"table": rm.table_fit.fields["table"]}, table=rm.table_fit.defaults["table"])
    control = form.controls["table"]
    control._open("", b"Rod,Plate,Chain,Skin\n1-100,0,0,0\n101-150,4A,7B,12C")
    for title, at in (("Plate", 20), ("Skin", 1)):
        find_widget(control, title).value = at
    find_widget(control, "Read the table").click()
    assert (control.value.ats, control.value.cell(150, 1), control.value.cell(150, 20)) == ((1, 20), 12, 4)


def test_export_includes_the_party_override(monkeypatch):
    downloads = []
    monkeypatch.setattr(page().line, "download", lambda _, text: downloads.append(text))
    rm.battle.widget(party="Foes", trials=5).form.controls["fighters"]._download()
    assert two_sides(rm.read_roster(downloads[0].encode()))[0] == "Foes"
