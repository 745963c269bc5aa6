"""House rules and workshop formulas, on the pages that follow them."""

import pytest

import rmwidgets as rm

from ..workload import reduce_workload
from .headless import open_page


def find_formula_box(page, name):
    return page.find_all(f".rm-input-{name}_formula textarea").pick_match(-1)


def test_house_rule_applies_to_every_panel_and_round_trips_through_file():
    page = open_page("/attacks")
    page.build_all_panels()
    page.press_button("House rules")
    page.enter_text("attack_bonus", 45)
    assert "DB + 45" in page.find_all(".rm-stated").get_text()
    assert "OB 75 + roll 52 − DB 30 + 45" in page.find_all(".rm-attack_roll").get_text()
    assert page.find_all(".rm-attack").get_figure("hit_chance") == "45%"
    saved_rules = page.download_file("Save to a file")
    assert rm.read_rulebook(saved_rules) == rm.Rulebook(attack_bonus=45)
    assert page.query == "?rules.attack_bonus=45"
    page.go_to(f"/wounds{page.query}")
    page.press_button("House rules (1 changed)")
    page.press_button("Changed. Reset to 50")
    assert page.find_box("attack_bonus").get_value() == "50"
    page.upload_file("Load a file", saved_rules.replace(b"= 45", b"= lots"))
    assert "Row 5: Attack bonus must be" in page.find_all(".rm-house-rules").get_text()
    page.upload_file("Load a file", saved_rules)
    assert page.find_box("attack_bonus").get_value() == "45"


@reduce_workload()  # with no damage, each duel runs to its round limit
def test_workshop_formula_applies_to_other_pages_for_second_visitor():
    page = open_page("/workshop")
    find_formula_box(page, "damage").set_value("Roled")
    assert "Did you mean “rolled”?" in page.find_all(".rm-input-damage_formula").get_text()
    find_formula_box(page, "damage").set_value("0 if at > 4 else rolled")
    assert "loses most" in page.find_all(".rm-ending").get_text()
    assert page.get_figure("mean_damage") == "0"
    query = f"{page.browser.query}&rules.base=standard"
    receiver = open_page(f"/workshop{query}", shared=True)
    receiver.go_to(f"/attacks{query}")
    assert "Damage = 0 if at > 4 else rolled" in receiver.find_all(".rm-stated").get_text()
    assert receiver.find_all(".rm-attack_roll").get_figure("damage") == "0"
    receiver.go_to(f"/encounters{query}")  # every fighter in the party has AT 5 or more
    assert receiver.get_figure("b_wins") == "never seen"
    receiver.go_to(f"/rules-sheet{query}")
    assert "Damage = 0 if at > 4 else rolled" in receiver.find_all(".rm-sheet").get_text()


def test_workshop_example_can_be_undone():
    page = open_page("/workshop?rules.stun_formula=damage//7&rules.points_per_die=15", shared=True)
    page.press_button("Exploding damage")
    assert page.find_box("medium_die").pick_match(-1).get_value() == "d10!"
    assert "points_per_die=15" in page.query
    page.press_button("Undo")
    assert find_formula_box(page, "stun").get_value() == "damage//7"


@pytest.mark.parametrize("route", ["/attacks", "/worksheet", "/fight", "/rules-sheet", "/workshop"])
def test_page_loads_and_reports_failing_formula_from_link(route):
    """The host raises if a cell or a calculator fails."""
    page = open_page(f"{route}?rules.damage_formula=rolled//0", shared=True)
    page.build_all_panels()
    assert "Damage formula divides by zero" in page.find_all(".rm-house-rules").get_text()
