"""A button or link uses exactly what is on screen, once, whether Python answers at once or late."""

from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from .actions import (
    enter_text,
    follow_link,
    get_box,
    get_button,
    get_figure,
    go_to,
    locate_target,
    press_button,
    reload_page,
    select_option,
    type_text,
    wait_for_idle,
)
from .hosts import with_reload, without_reload

pytestmark = without_reload
# For a test in which an early answer is a hazard of its own.
both_timings = pytest.mark.parametrize("timing", ["held", "immediate"])


@pytest.fixture
def timing():
    return "held"


@pytest.fixture
def is_held(timing):
    return timing == "held"


@contextmanager
def hold_worker_messages(page):
    page.evaluate("holdWorkerMessages()")
    yield
    page.evaluate("window.releaseWorkerMessages?.()")  # a reload has dropped them


@pytest.fixture
def delay_answers(is_held, host, relay):
    """If `is_held`, the page's Python gets no message until the block ends."""
    if not is_held:
        return nullcontext
    return (lambda _: relay.hold_messages()) if host == "served" else hold_worker_messages


@pytest.fixture
def click_slowly(is_held):
    """Unless `is_held`, Python's answer redraws the page while the pointer is down."""

    def click_slowly(locator):
        locator.hover()
        locator.page.mouse.down()
        if not is_held:
            wait_for_idle(locator.page)
        locator.page.mouse.up()

    return click_slowly


@pytest.fixture
def open_section(open_page):
    def open_section(path, title):
        page = open_page(path)
        press_button(page, title)
        wait_for_idle(page)
        return page

    return open_section


def double_tap(page, point, between_taps):
    for interval_ms in (1000, 160):
        page.evaluate("ms => (window.pressIntervalMs = ms)", interval_ms)
        page.touchscreen.tap(**point)
        between_taps()
    page.evaluate("delete window.pressIntervalMs")


@pytest.fixture
def tap_twice(is_held, delay_answers):
    """Unless `is_held`, the first tap has been answered when the second comes."""

    def tap_twice(page, button_name):
        point = locate_target(page.get_by_role("button", name=button_name, exact=True))
        with delay_answers(page):
            double_tap(page, point, lambda: is_held or wait_for_idle(page))
        wait_for_idle(page)

    return tap_twice


@both_timings
def test_print_includes_uncommitted_text(open_section, delay_answers, click_slowly):
    page = open_section("/rules-sheet", "House rules")
    with delay_answers(page):
        type_text(page, "points_per_die", 15)
        click_slowly(get_button(page, "Print"))
    [sheet] = page.wait_for_function("printedTexts.length && printedTexts").json_value()
    assert "each full 15" in sheet


def test_print_is_blocked_by_invalid_text(open_section, delay_answers):
    page = open_section("/rules-sheet", "House rules")
    with delay_answers(page):
        type_text(page, "points_per_die", 2)
        get_button(page, "Print").click()
    expect(page.get_by_text("Still using 20")).to_be_in_viewport()
    press_button(page, "Print")
    wait_for_idle(page)
    assert page.evaluate("printedTexts") == []


def test_download_includes_pending_slider_moves_and_text(open_section, delay_answers):
    page = open_section("/rules-sheet", "House rules")
    with page.expect_download() as download, delay_answers(page):
        for _ in range(4):
            page.locator(".rm-input-attack_bonus .noUi-handle").press("ArrowRight")
        type_text(page, "points_per_die", 15)
        get_button(page, "Save to a file").click()
    assert rm.read_rulebook(Path(download.value.path())) == rm.Rulebook(attack_bonus=54, points_per_die=15)


@both_timings
def test_first_press_after_edit_uses_new_value(open_section, delay_answers, click_slowly):
    page = open_section("/my-character", "Edit this character")
    with delay_answers(page):
        type_text(page, "dice", "10 4")
        type_text(page, "ob", 66)
        click_slowly(get_button(page, "Attack +"))
    expect(get_figure(page, "total")).to_have_text("106")  # 66 + 10 - 20 + 50


@both_timings
def test_double_tap_rolls_typed_dice_once(open_page, tap_twice):
    page = open_page("/my-character", phone=True)
    type_text(page, "dice", 73)
    tap_twice(page, "Riding +45")
    expect(get_figure(page, "total")).to_have_text("118")
    expect(get_box(page, "dice")).to_have_value("")


@both_timings
def test_double_tap_plays_one_attack(open_page, tap_twice):
    page = open_page("/fight", phone=True)
    page.get_by_label("Your dice").fill("6 1")
    tap_twice(page, "Roll")
    expect(page.locator(".rm-turn-title")).to_contain_text("Orc attacks Hedda")


@both_timings
def test_double_tap_on_check_keeps_feedback(open_page, tap_twice):
    page = open_page("/open-ended-roll", phone=True)
    page.get_by_label("Your answer").fill("5000")
    tap_twice(page, "Check")
    expect(page.locator(".rm-practice")).to_contain_text("Worked out")
    expect(page.get_by_role("button", name="Next question")).to_be_visible()


def test_dice_typed_during_pending_roll_are_kept(open_page, delay_answers):
    page = open_page("/fight")
    dice_box = page.get_by_label("Your dice")
    with delay_answers(page):
        dice_box.fill("6 1")
        dice_box.press("Enter")
        dice_box.fill("2")
    expect(page.locator(".rm-tracker")).to_contain_text("roll 6")
    wait_for_idle(page)
    expect(dice_box).to_have_value("2")
    dice_box.press("Enter")
    expect(page.locator(".rm-tracker")).to_contain_text("roll 2")


@with_reload
@pytest.mark.parametrize("exit_by", ["reload", "link"])
def test_uncommitted_text_survives_leaving(open_section, delay_answers, exit_by):
    page = open_section("/my-character", "Edit this character")
    select_option(page, "character", "Wren")
    expect(get_box(page, "name")).to_have_value("Wren")
    with page.expect_navigation(), delay_answers(page):
        type_text(page, "ob", 66)
        page.reload() if exit_by == "reload" else page.get_by_role("link", name="Next").click()
    if exit_by == "link":
        go_to(page, "/my-character")
    expect(page.locator(".rm-rolls")).to_contain_text("Short sword +66")
    expect(page.locator(".rm-name")).to_have_text("Wren")


@with_reload
def test_draft_applies_to_selected_fighter_after_reload(open_section, delay_answers):
    page = open_section("/encounters", "Edit the fighters")
    page.get_by_label("Fighter", exact=True).select_option(label="Wren")
    wait_for_idle(page)
    with delay_answers(page):
        type_text(page, "hits", 111)
        reload_page(page)
    expect(page.locator(".rm-input-fighters tbody td:nth-child(3)")).to_have_text(
        ["75", "90", "111", "55", "60", "60", "60", "160"]
    )


def test_link_carries_uncommitted_text(open_section, delay_answers):
    page = open_section("/", "House rules")
    with delay_answers(page):
        type_text(page, "attack_bonus", 40)
        type_text(page, "ob", 30)
        page.get_by_role("link", name="Open alone").hover()
        page.mouse.down()
    wait_for_idle(page)  # the answer has redrawn the link
    page.mouse.up()
    page.wait_for_url("**/calc/attack**")
    expect(get_figure(page, "hit_chance")).to_have_text("40%")


@with_reload
def test_pending_rule_edit_persists_after_history_back(open_page, delay_answers):
    page = open_page("/attacks")
    follow_link(page, "Rules sheet")
    press_button(page, "House rules")
    wait_for_idle(page)
    with delay_answers(page):
        type_text(page, "points_per_die", 15)
        page.go_back()
    expect(page.locator(".rm-stated")).to_contain_text("each full 15")


def test_pending_press_and_edit_apply_to_their_rows(open_page, delay_answers):
    page = open_page("/calc/item_db")
    rows = page.locator(".rm-line-of:not(.rm-hidden)")
    first, second, third = rows.element_handles()[:3]
    names = [row.locator("input").first.input_value() for row in rows.all()]
    with delay_answers(page):
        first.query_selector("button").press("Enter")
        third.query_selector(".rm-input-bonus input").fill("41")
        second.query_selector("button").press("Enter")
    wait_for_idle(page)
    assert [row.locator("input").first.input_value() for row in rows.all()] == names[2:]
    expect(get_box(rows.first, "bonus")).to_have_value("41")


def test_previous_fighters_value_can_be_entered_for_next(open_section, delay_answers):
    page = open_section("/encounters", "Edit the fighters")
    with delay_answers(page):
        page.get_by_label("Fighter", exact=True).select_option(label="Osric")
        enter_text(page, "hits", 75)  # Hedda's, which the box may still show
    expect(page.locator(".rm-input-fighters tbody tr").nth(1)).to_contain_text("OsricParty75")


@both_timings
def test_editor_follows_fighter_who_changes_sides(open_section, delay_answers, click_slowly):
    page = open_section("/encounters", "Edit the fighters")
    with delay_answers(page):
        type_text(page, "side", "Foes")
        click_slowly(get_button(page, "Remove"))
    expect(page.locator(".rm-input-fighters tbody tr")).to_have_count(7)
    assert "Hedda" not in page.locator(".rm-input-fighters tbody").inner_text()


def test_keyboard_focus_survives_redraw(open_page, delay_answers):
    page = open_page("/worksheet")
    with delay_answers(page):
        type_text(page, "count", 6)
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
    wait_for_idle(page)
    page.keyboard.press("Enter")
    page.wait_for_function("printedTexts.length == 1")


@with_reload
def test_practice_question_and_typed_answer_survive_reload(open_page, delay_answers):
    page = open_page("/open-ended-roll")
    question = page.locator(".rm-practice .rm-question").inner_text()
    with delay_answers(page):
        page.get_by_label("Your answer").fill("12")
        reload_page(page)
    expect(page.locator(".rm-practice .rm-question")).to_have_text(question)
    expect(page.get_by_label("Your answer")).to_have_value("12")


def test_selection_survives_late_answer(open_section, delay_answers):
    page = open_section("/encounters", "Edit the fighters")
    with delay_answers(page):
        page.get_by_label("Fighter", exact=True).select_option(label="Osric")
        get_box(page, "hits").select_text()
    expect(get_box(page, "hits")).to_have_value("90")
    page.keyboard.type("75")
    assert get_box(page, "hits").input_value() == "75"
