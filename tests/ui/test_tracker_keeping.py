"""The line to the browser can be cut between any two messages."""

import pytest

import rmwidgets as rm
from rmwidgets.dice.sources import SeededDice
from rmwidgets.page.page import page


@pytest.fixture
def tracker():
    tracker, line = rm.fight_tracker(), page().line
    line.hear({"type": "hello", "query": "", "shared": False, "returned": False, "tab": {}})
    line.hear({"type": "kept", "kinds": line.wire.wanted, "items": {}})
    return tracker


@pytest.fixture
def kept(tracker, monkeypatch):
    """What the browser would hold after each write."""
    states = [{}]

    def send(message):
        if message["type"] == "keep":
            states.append(states[-1] | message["texts"])

    monkeypatch.setattr(page().line.wire, "send", send)
    return states


def roll(tracker):
    tracker._attempt(lambda fight: fight.roll(SeededDice(1)))


def test_a_move_is_kept_before_it_is_shown(tracker, kept):
    kept_when_shown = []
    tracker.turn.message.observe(lambda _: kept_when_shown.append(kept[-1].get("fight")), "value")
    roll(tracker)
    assert kept_when_shown == [kept[-1]["fight"]]


def test_a_fight_that_is_put_away_and_reopened_is_always_somewhere(tracker, kept):
    roll(tracker)
    played, since = kept[-1]["fight"], len(kept)
    tracker._attempt(lambda fight: tracker._replace(rm.Fight(fight.fighters)))
    assert kept[-1]["fight"] != played
    tracker.undo()
    assert kept[-1]["fight"] == played and all(played in state.values() for state in kept[since:])


def test_adjustment_error_clears_when_fight_changes(tracker):
    tracker._attempt(lambda fight: fight.roll("10 1"))
    tracker._adjusting.tapped("0")
    parry = tracker._adjusting._form.controls["parry"]
    parry.box.value = "20"
    assert "has attacked" in parry.note.value
    tracker.undo()
    assert (parry.note.value, parry.box.value) == ("", "0")
