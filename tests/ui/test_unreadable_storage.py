import pytest

import rmwidgets as rm

from .fake_browser import FakeBrowser


@pytest.mark.parametrize(
    ("create_panel", "key", "text"),
    [
        (rm.fight_tracker, "fight", '{"rmwidgets_fight": 1, "rules": {"points'),
        (rm.fight_tracker, "fight", '{"rmwidgets_fight": 99}'),
        (rm.character_panel, "character", '{"rmwidgets_characters": 99}'),
        (lambda: rm.battle.widget(trials=5), "roster", "name,side,hi"),
    ],
)
def test_unreadable_text_is_quarantined_before_any_write(create_panel, key, text):
    browser = FakeBrowser({key: text})
    browser.load_page(create_panel)
    assert browser.quarantined == {key: text} and browser.local_storage[key] != text
