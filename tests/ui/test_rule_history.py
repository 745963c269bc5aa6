"""Undoing changes to the house rules, and which rules a fight with no moves has."""

import pytest

import rmwidgets as rm
from rmwidgets.page.page import page
from rmwidgets.tracking.saved import fight_text

from .fake_browser import FakeBrowser

HOUSE_RULES = rm.Rulebook(attack_bonus=20)


def test_workshop_undoes_one_change_at_a_time_after_reload():
    browser = FakeBrowser()
    workshop, states = browser.load_page(rm.workshop), []
    for act in (
        lambda: workshop._take("Exploding damage"),
        lambda: workshop._change({"damage_formula": "rolled"}),
        lambda: workshop._change({"stun_formula": "damage // 7"}),
        page().rules.reset,
    ):
        states.append(page().rules.now)
        act()
    assert "Undo: Reset all" in browser.load_page(rm.workshop)._examples.value
    for expected in reversed(states):
        page().rules.undo()
        assert page().rules.now == expected


def test_loaded_fight_keeps_its_rules_until_user_replaces_them():
    browser = FakeBrowser()
    tracker = browser.load_page(rm.fight_tracker)
    tracker._attempt(lambda fight: tracker._replace(rm.Fight(fight.fighters, HOUSE_RULES)))
    page().rules.change({"points_per_die": 15})
    assert tracker.fight.rules == HOUSE_RULES
    tracker = browser.load_page(rm.fight_tracker)
    assert tracker.fight.rules == HOUSE_RULES
    tracker._rules_button.click()
    assert tracker.fight.rules == rm.Rulebook(points_per_die=15)
    tracker = browser.load_page(rm.fight_tracker)
    tracker.undo()
    assert tracker.fight.rules == HOUSE_RULES


def test_stored_fight_without_moves_takes_new_host_rulebook():
    browser = FakeBrowser()
    browser.load_page(rm.fight_tracker, rm.Rulebook(target_number=91))
    page().rules.change({"attack_bonus": 20})
    tracker = FakeBrowser(browser.local_storage).load_page(rm.fight_tracker, rm.Rulebook(points_per_die=15))
    assert tracker.fight.rules == rm.Rulebook(points_per_die=15, attack_bonus=20)


@pytest.mark.parametrize(
    ("stored_rules", "expected"), [(rm.Rulebook(), rm.Rulebook(target_number=91)), (HOUSE_RULES, HOUSE_RULES)]
)
def test_fight_stored_by_earlier_release_loses_no_house_rule(stored_rules, expected):
    text = fight_text(rm.Fight([rm.Fighter("Ann"), rm.Fighter("Orc", "Foes")], stored_rules))
    tracker = FakeBrowser({"fight": text}).load_page(rm.fight_tracker, rm.Rulebook(target_number=91))
    assert tracker.fight.rules == expected


@pytest.mark.parametrize("create_panel", [rm.fight_tracker, rm.character_panel, rm.workshop])
def test_actions_ignore_invalid_values(create_panel):
    browser = FakeBrowser(tab_storage={"undo:rules": "[[["}, query="?rules.damage_formula=rolled")
    browser.load_page(create_panel)
    line, rules = page().line, page().rules.now
    for action_id, handlers in list(line._actions.items()):
        for value in ("x", "-1", "99", "²", "9" * 5000) if "action" in handlers else ():
            line.hear({"type": "action", "action": action_id, "value": value})
    assert page().rules.now == rules and not browser.local_storage
