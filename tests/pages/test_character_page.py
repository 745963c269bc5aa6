"""The page of a player's own character."""

from .headless import open_page
from .samples import PARTLY_INVALID_CHARACTERS


def test_edited_character_persists_after_reload():
    page = open_page("/my-character")
    page.select_option("character", "Your own")
    page.press_button("Edit this character")
    page.enter_text("ob", 66)
    assert "Attack +66" in page.find_all(".rm-rolls").get_text()
    page.reload_page(shared=True)
    page.enter_text("dice", "10 9")
    assert "dice=10+9" in page.query
    page.press_button("Attack +66")
    assert page.get_figure("total") == "106"
    page.press_button("Resist")
    assert page.get_figure("target") == "59"


def test_character_tracks_wounds_and_undoes_restore():
    page = open_page("/my-character")
    for name, text in (("taken", "+12"), ("taken", "+5"), ("bleed", 2), ("penalty", -10), ("stun", 1)):
        page.enter_text(name, text)
    page.press_button("End the round", exact=True)
    page.press_button("Attack +70", exact=True)
    assert "Hedda is stunned, and cannot attack" in page.get_text()
    page.press_button("End the round", exact=True)
    assert "56 hits left, bleeding 2 a round, −10 to attacks" in page.get_text()
    assert "cannot attack" not in page.get_text(include_hidden=True)
    page.reload_page(shared=True)
    assert page.find_box("taken").get_value() == "19"
    page.press_button("Edit this character")
    edits = {"name": "Gudrun", "level": 6, "resist": 15, "caster_level": 9, "modifier": 20}
    for name, text in edits.items():
        page.enter_text(name, text)
    assert page.find_all(".rm-input-character select").get_value() == "Gudrun"
    page.enter_text("dice", 30)
    page.press_button("Resist +15", exact=True)
    assert "A total of 65 against 59" in page.get_text()
    page.press_button("Restore the ready-made one", exact=True)
    assert page.find_all(".rm-name").get_text() == "Hedda"
    page.press_button("Undo: Restore", exact=True)
    assert page.find_all(".rm-name").get_text() == "Gudrun"


def test_valid_characters_remain_when_invalid_one_is_quarantined():
    page = open_page("/my-character", storage={"character": PARTLY_INVALID_CHARACTERS})
    assert page.find_all(".rm-name").get_text() == "Ivo"
    page.select_option("character", "Osric")
    page.reload_page(shared=True)
    assert len(page.browser.quarantine_reasons) == 1
    page.select_option("character", "Ivo")
    assert page.find_all(".rm-name").get_text() == "Ivo"
    assert list(page.read_storage()) == ["character"]
