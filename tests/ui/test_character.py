"""My character follows the rules of a fight. Hedda has 75 hits."""

import json

import pytest

import rmwidgets as rm
from rmwidgets.page.page import page

from .fake_browser import FakeBrowser


def wounds(panel):
    return panel.character.taken, panel.character.stun


@pytest.mark.parametrize(
    ("initiative", "attacks_first", "stun_left"),
    [("simultaneous", True, 1), ("simultaneous", False, 1), ("zerker", True, 1), ("zerker", False, 0)],
)
def test_a_stun_passes_only_once_it_has_cost_an_action(initiative, attacks_first, stun_left):
    page().rules.choose(rm.Rulebook(initiative_rule=initiative))
    panel = rm.character_panel()
    if attacks_first:
        panel._press("0")
    panel._edit({"taken": 12, "stun": 1, "bleed": 2})
    panel._end_round()
    assert wounds(panel) == (12, stun_left)
    panel._end_round()
    assert wounds(panel) == (14, 0)


def test_older_wounds_count_beside_a_new_one():
    panel = rm.character_panel()
    panel._edit({"stun": 1, "bleed": 2})
    panel._end_round()
    panel._edit({"stun": 3, "bleed": 5})
    assert "bleeding 5 a round (2 in this one)" in panel._state.value
    panel._end_round()
    assert wounds(panel) == (2, 2)


def type_wound(panel, name, text):
    control = panel._wounds.controls[name]
    control.box.value = text
    return control


def test_signed_text_changes_total_and_sum_is_idempotent():
    panel = rm.character_panel()
    texts = ("36", "+12", "36+12", "-8", "40+5+5", "+0")
    assert [type_wound(panel, "taken", text).box.value for text in texts] == [
        "36",
        "48",
        "48",
        "40",
        "50",
        "50",
    ]
    assert len(panel._histories["Hedda"].steps) == 4
    assert [type_wound(panel, "penalty", text).value for text in ("-10", "now −10-5")] == [-10, -15]


def test_status_line_and_rolls_agree_about_stun():
    panel = rm.character_panel()
    skill, bonus = panel.character.skills[0]
    type_wound(panel, "stun", "1")
    assert "Stunned for 1 round after this one" in panel._state.value
    assert f"{skill} +{bonus}" in panel._rolls.value
    panel._press("0")  # simultaneous attacks land together
    assert "cannot attack" not in panel._outcome.value and "Stunned now and" in panel._state.value
    panel._end_round()
    panel._press("0")
    assert "cannot attack" in panel._outcome.value and "Stunned for 1 round." in panel._state.value
    assert f"{skill} {bonus - 50:+}".replace("-", "−") in panel._rolls.value
    panel._end_round()
    assert panel._outcome.value == panel._state.value == ""


def test_heal_clears_rejected_text():
    panel = rm.character_panel()
    control = type_wound(panel, "taken", "x")
    type_wound(panel, "bleed", "2")
    assert "rm-refused" in control._dom_classes
    panel._heal()
    assert "rm-refused" not in control._dom_classes and control.box.value == "0"


def test_each_step_can_be_undone_after_reload():
    browser = FakeBrowser()
    panel, states = browser.load_page(rm.character_panel), []
    for act in (
        lambda: panel._edit({"name": "Gudrun", "skills": (("Riding", 40),)}),
        lambda: type_wound(panel, "bleed", "+3"),
        panel._end_round,
        panel._end_round,
        panel._heal,
        panel._restore_ready_made,
    ):
        states.append(panel.character)
        act()
    for expected in reversed(states):
        panel = browser.load_page(rm.character_panel)
        panel._undo_buttons[0].click()
        assert panel.character == expected
    assert panel._undo_buttons[0].disabled


@pytest.mark.parametrize("steps", [7, [[1]], [["x", {"hits": "many"}, {}]], [["x", {"self": 1}, {}]]])
def test_malformed_undo_history_is_ignored(steps):
    saved = {"rmwidgets_characters": 1, "chosen": "Hedda", "characters": {}, "undo": {"Hedda": steps}}
    panel = FakeBrowser({"character": json.dumps(saved)}).load_page(rm.character_panel)
    panel._undo()
    assert panel._undo_buttons[0].disabled and panel.character.hits == 75


def test_missile_attack_ignores_the_parry_box():
    panel = rm.character_panel()
    panel._pick({"character": "Talan"})
    panel._situate({"parry": 30, "dice": "10 4"})
    panel._press("0")
    assert "OB 75 + roll 10 − DB 20 + 50" in panel._steps.value


@pytest.mark.parametrize(("name", "expected"), [("hits", 80), ("ob", 5)])
def test_signed_entry_in_editor_is_relative_except_for_a_bonus(name, expected):
    panel = rm.character_panel()
    panel._edit_parts()
    panel._editor.controls[name].box.value = "+5"
    assert getattr(panel.character, name) == expected
