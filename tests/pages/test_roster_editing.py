"""Importing, correcting, editing and exporting a roster."""

import rmwidgets as rm

from .headless import open_page
from .samples import MARKUP_ROSTER

MALFORMED_ROSTER = b"""Number,Name,Side,Vigor,AT(DB),OB
1,Una,Watch,61,9(20),75bs/40sb
2,Wulf,watch,4B8,5(30),60
3,Imp,Foes,22,2(10),35 S Bi
4,Ooze,Foes,lots,1(0),20
"""
BESTIARY = "Name\tHits\tAT\tDB\tOB\n" + "".join(f"Beast {n}\t{n}\t3\t10\t40 L Cl\n" for n in range(1, 501))


def list_roster_names(page):
    rows = page.find_all(".rm-input-fighters .rm-shown").pick_match(0).find_all("tbody tr")
    return [row.find_all("td").get_text() for row in rows.list_matches()]


def test_roster_is_imported_edited_exported_and_stored():
    page = open_page("/encounters")
    roster = page.find_all(".rm-input-fighters")
    page.import_roster(MARKUP_ROSTER)
    assert "Ignored the column “mood”" in roster.get_text()
    assert "<b>Ugluk</b>" in page.find_all(".rm-chart").get_text()
    page.press_button("Paste from a spreadsheet")
    page.find_by_label("Rows, with their header").set_value(
        "name\tside\thits\tat\tdb\tob\nRat\tA\t5\t21\t0\t0"
    )
    page.press_button("Read these rows")
    assert "Row 2, column “at”" in roster.get_text()
    page.press_button("Cancel")
    page.press_button("Edit the fighters")
    page.enter_text("hits", 77)
    assert "77" in roster.find_all("tbody tr").get_text()
    exported = page.download_file("Download CSV")
    assert b"\n'=1+1," in exported and rm.read_roster(exported)[0].hits == 77
    page.go_to("/how-many")
    assert "Heroes can take" in page.find_all(".rm-answer").get_text()


def test_malformed_file_is_corrected_before_it_replaces_roster():
    page = open_page("/encounters")
    review = page.find_all(".rm-review")
    page.upload_file("Upload", MALFORMED_ROSTER)
    assert "row numbers or counts" in review.get_text()
    review.find_by_label("Number").set_value("Ignore it")
    assert "no column for Hits" in review.get_text()
    review.find_by_label("Vigor").set_value("Hits")
    assert review.find_all("mark").list_texts() == ["4B8", "lots"]
    page.press_button("Use as the roster")
    assert "1 more row cannot be read" in review.get_text()
    assert list_roster_names(page)[0] == "Hedda" and not page.read_storage()
    review.press_button("Wulf", exact=True)
    review.find_all(".rm-doubted input").set_value("48")
    page.press_button("Mend this row")
    assert review.find_all("mark").list_texts() == ["lots"]
    page.press_button("Leave out the doubtful rows")
    review.find_by_label("Which side is the party?").set_value("Watch")
    page.press_button("Use as the roster")
    assert list_roster_names(page) == ["Una", "Wulf", "Imp"]
    assert not review.get_element().is_visible
    stored_roster = page.read_storage()["roster:file"]
    assert "Wulf,Watch,48," in stored_roster and "Short bow 40 medium missile" in stored_roster


def test_foes_are_added_from_bestiary():
    page = open_page("/encounters")
    initial_names = list_roster_names(page)
    page.upload_file("Upload", BESTIARY.encode())
    page.find_by_label("Find").set_value("beast 47")
    assert page.find_all(".rm-review tbody tr").count_matches() == 11
    for added_names in (["Beast 479"], ["Beast 479", "Beast 2"]):
        page.press_button("Use Beast 479")
        page.press_button("Add to the roster")
        assert list_roster_names(page) == [*initial_names, *added_names]
    assert "joins as “Beast 2”" in page.find_all(".rm-input-fighters").get_text()
    page.find_by_label("Find").set_value("")
    page.press_button("Pick all")
    page.press_button("Add to the roster")
    assert "A roster holds 200" in page.find_all(".rm-review").get_text()


def test_editor_values_and_errors_belong_to_selected_fighter():
    page = open_page("/encounters")
    page.press_button("Edit the fighters")
    page.enter_text("side", "foes")
    assert page.find_box("name").get_value() == "Hedda"
    assert page.find_box("side").get_value() == "Foes"
    page.enter_text("hits", "many")
    assert "must be" in page.find_all(".rm-input-hits").get_text()
    page.press_button("Remove")
    assert page.find_box("name").get_value() != "Hedda"
    assert page.find_all(".rm-problem").count_matches() == 0
    page.enter_text("name", list_roster_names(page)[-1])
    assert "already a fighter called" in page.find_all(".rm-input-name").get_text()
