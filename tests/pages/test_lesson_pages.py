"""The panels of a lesson: practice, restricted controls and example dice."""

import re

from .headless import open_page


def test_practice_gives_feedback_and_stores_score():
    page = open_page("/open-ended-roll")
    practice = page.find_all(".rm-practice")
    practice.press_button("Hint")
    assert "roll again and add" in practice.get_text()
    for answer, feedback in (("no idea", "does not count"), ("5000", "Worked out")):
        practice.find_by_label("Your answer").set_value(answer)
        practice.press_button("Check")
        assert feedback in practice.get_text()
    page.reload_page()
    assert "0 of 1 right" in practice.get_text()


def test_lesson_shows_only_taught_controls_and_figures():
    page = open_page("/attacks?attack.modifier=10", shared=True)
    page.build_all_panels()
    panel = page.find_all(".rm-attack")
    for selector in ("[data-figure=mean_stun]", "[data-figure=stun]", ".rm-input-parry"):
        assert page.find_all(selector).count_matches() == 0
    assert panel.find_box("modifier").get_value() == "10"
    for roll_count in (100, 200):
        panel.press_button("Roll 100")
        assert f"Your {roll_count} rolls" in panel.get_text()
    panel.enter_text("ob", 90)
    assert "Your 200 rolls" not in panel.get_text(include_hidden=True)


def test_example_dice_fit_rules_and_empty_box_shows_prompt():
    page = open_page("/attacks?rules.points_per_die=15", shared=True)
    panel = page.find_all(".rm-attack_roll")
    assert panel.get_figure("damage_dice") == "4"
    assert re.fullmatch(r"52 7 3 9 \d+", panel.find_box("dice").get_value())
    panel.enter_text("dice", "")
    for _ in range(2):
        assert "Type your dice, or press Roll" in panel.get_text()
        assert "dice=" in page.query
        page.reload_page(shared=True)
    panel.press_button("Roll")
    assert panel.get_figure("total")
