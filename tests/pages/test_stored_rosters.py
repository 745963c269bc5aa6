"""A stored roster is never replaced as a side effect, and a link shows the same to any visitor."""

import pytest

from .headless import open_page
from .samples import LONG_ROSTER, OTHER_ROSTER, OWN_ROSTER


def get_first_fighter(page):
    return page.find_all(".rm-input-fighters tbody td").get_text()


def list_stored_rosters(page):
    return page.find_by_label("Your rosters").find_all("option").list_texts()


def test_ready_made_encounter_preserves_stored_roster():
    page = open_page("/encounters", storage={"roster": OWN_ROSTER})
    assert get_first_fighter(page) == "Mina"
    page.find_by_label("Start from").set_value("A cave troll")
    assert get_first_fighter(page) == "Hedda"
    page.press_button("Edit the fighters")
    page.enter_text("hits", 77)
    assert list_stored_rosters(page) == ["A cave troll, edited", "My roster"]
    page.find_by_label("Your rosters").set_value("My roster")
    assert get_first_fighter(page) == "Mina"
    assert page.read_storage()["roster"] == OWN_ROSTER


def test_roster_is_renamed_deleted_and_restored():
    page = open_page("/encounters", storage={"roster": OWN_ROSTER})
    page.import_roster(OTHER_ROSTER.encode(), "Friday <b>.csv")
    name_box = page.find_by_label("Its name")
    assert name_box.get_value() == "Friday <b>"
    name_box.set_value("My roster")
    assert "already have one called" in page.find_all(".rm-input-fighters").get_text()
    name_box.set_value("Saturday")
    page.reload_page(shared=True)
    assert list_stored_rosters(page) == ["My roster", "Saturday"]
    page.press_button("Delete")
    assert "roster:Saturday" not in page.read_storage()
    page.press_button("Undo")
    assert "Theo" in page.read_storage()["roster:Saturday"]


def test_shared_roster_carries_to_next_page_and_preserves_stored_roster():
    sender = open_page("/encounters")
    sender.import_roster(OTHER_ROSTER.encode())
    assert "fighters=name" in sender.query
    page = open_page(sender.url, shared=True, storage={"roster": OWN_ROSTER})
    assert get_first_fighter(page) == "Theo"
    page.follow_link("How many?")
    assert get_first_fighter(page) == "Theo"
    assert page.read_storage() == {"roster": OWN_ROSTER}
    page.press_button("Edit the fighters")
    page.enter_text("hits", 77)
    assert page.find_by_label("Its name").get_value() == "Roster, edited"
    assert page.read_storage()["roster"] == OWN_ROSTER


@pytest.mark.parametrize("route", ["/encounters", "/calc/battle"])
def test_shared_url_ignores_receivers_stored_roster(route):
    sender = open_page(route)
    assert "fighters=standard" in sender.query
    for url in (sender.url, f"{route}?rules.points_per_die=15"):
        assert get_first_fighter(open_page(url, shared=True, storage={"roster": OWN_ROSTER})) == "Hedda"


def test_how_many_opens_stored_roster_under_house_rules():
    page = open_page("/encounters?rules.points_per_die=15", storage={"roster": OWN_ROSTER})
    page.go_to("/how-many?rules.points_per_die=15")
    assert "PCs can take" in page.find_all(".rm-answer").get_text()


def test_roster_omitted_from_url_opens_only_for_its_sender():
    sender = open_page("/encounters")
    sender.import_roster(LONG_ROSTER.encode())
    assert "too-long" in sender.query
    assert "too much for a link" in sender.browser.notices["left-out"]
    sender.reload_page(shared=True)
    assert "PCs win" in sender.find_all(".rm-answer").get_text()
    assert "PCs win" in sender.open_second_tab(shared=True).find_all(".rm-answer").get_text()
    receiver = open_page(sender.url, shared=True, storage={"roster": OWN_ROSTER})
    assert "Ask the link's sender for the file" in receiver.find_all(".rm-input-fighters").get_text()
    receiver.find_box("effects").set_value(False)
    assert "effects=off" in receiver.query
    assert receiver.find_all("[data-figure]").count_matches() == 0
    assert (
        receiver.find_all(".rm-input-fighters.rm-lacking").count_matches() == 1
    )  # the class hides its table
    receiver.find_by_label("Your rosters").set_value("My roster")
    assert "PCs win" in receiver.find_all(".rm-answer").get_text()


def test_edits_from_two_tabs_merge_into_one_roster():
    first_tab = open_page("/encounters", storage={"roster": OWN_ROSTER})
    assert "Mina" in first_tab.query
    second_tab = first_tab.open_second_tab(shared=True)
    for tab, name, value in ((first_tab, "hits", 77), (second_tab, "ob", 88)):
        tab.press_button("Edit the fighters")
        tab.enter_text(name, value)
    cells = first_tab.find_all(".rm-input-fighters tbody tr").pick_match(0).find_all("td")
    assert cells.list_texts() == ["Mina", "PCs", "77", "1", "0", "88", "medium"]
