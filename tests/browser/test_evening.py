"""The tracker and the character page on a phone. `tests/pages` checks their figures."""

from contextlib import nullcontext

from playwright.sync_api import expect

from .actions import (
    enter_text,
    get_box,
    locate_target,
    press_button,
    reload_page,
    select_option,
    wait_for_idle,
)
from .hosts import with_reload, without_reload

pytestmark = with_reload

# After the write, a served page sends nothing more, so its channel cannot settle.
RELOAD_AFTER_NEXT_WRITE = """() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (...values) {
        setItem.apply(this, values);
        if (this !== localStorage) return;
        WebSocket.prototype.send = () => {};
        location.reload();
    };
}"""


def get_card(page, name):
    return page.locator(".rm-sides .rm-fighter").filter(has=page.get_by_text(name, exact=True))


def tap_button(scope, name):
    button = scope.get_by_role("button", name=name, exact=True).first
    scope.page.touchscreen.tap(**locate_target(button))
    wait_for_idle(scope.page)


def play_move(turn, dice, expected_text):
    turn.get_by_label("Your dice").fill(dice)
    tap_button(turn, "Roll")
    expect(turn).to_contain_text(expected_text)


def assert_fits_viewport(locator):
    wait_for_idle(locator.page)
    assert locator.bounding_box()["height"] < locator.page.viewport_size["height"]


def assert_next_encounter_scrolls_to_turn(page, foes):
    press_button(page, "Next encounter")
    select_option(page, "foes", foes)
    tap_button(page.locator("main"), "Meet them")
    expect(page.locator(".rm-turn")).to_be_in_viewport(ratio=0.9)


@without_reload
def test_turn_panel_fits_phone_viewport(open_page):
    page = open_page("/fight", phone=True)
    main, turn = page.locator("main"), page.locator(".rm-turn")
    press_button(page, "New fight")
    press_button(page, "Who plays")
    for name in ("Talan, long bow", "Ysolde, fire bolt", "Start a new fight"):
        tap_button(main, name)
    press_button(page, "New fight")
    for fighter_name, input_name, value in (("Hedda", "taken", 6), ("Orc", "parry", 40)):
        get_card(page, fighter_name).locator(".rm-card-face").tap()
        wait_for_idle(page)
        enter_text(page.locator(".rm-adjusting"), input_name, value)
        wait_for_idle(page)
    press_button(page, "Targets, parries")
    play_move(turn, "10", "Talan shoots at Orc")
    assert_fits_viewport(turn)

    assert_next_encounter_scrolls_to_turn(page, "Bandit × 4")
    tap_button(turn, "Heal")
    turn.get_by_label("Stop the bleeding").check()
    assert_fits_viewport(turn)
    tap_button(turn, "Heal them")
    tap_button(turn, "Hand axe +50")
    play_move(turn, "01", "Ysolde shoots at Bandit 3")
    tap_button(turn, "Spell")
    tap_button(get_card(page, "Bandit 4"), "Target")
    enter_text(turn, "holds", 2)
    assert_fits_viewport(turn)
    assert_next_encounter_scrolls_to_turn(page, "Cave troll")


def test_running_total_edits_apply_once_across_reload(open_page, relay, host):
    page = open_page("/my-character", phone=True)
    for text in ("+14", "+5"):
        enter_text(page, "taken", text)
        wait_for_idle(page)
    # Python has stored the first change, but the page reloads before the channel settles.
    damage_box = get_box(page, "taken")
    damage_box.tap()
    page.keyboard.press("Home")
    page.keyboard.type("+12")
    page.evaluate(RELOAD_AFTER_NEXT_WRITE)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    wait_for_idle(page)
    expect(damage_box).to_have_value("31")
    with relay.hold_messages() if host == "served" else nullcontext():
        damage_box.tap()
        page.keyboard.type("+5\n+5\n+1")
        reload_page(page)
    expect(damage_box).to_have_value("42")
