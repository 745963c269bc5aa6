"""The browser's side of stored data: shared links, history, notices, quota and concurrent tabs."""

import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from ..pages.samples import LONG_ROSTER, OWN_ROSTER, PARTLY_INVALID_CHARACTERS
from .actions import (
    build_all_panels,
    download_file,
    enter_text,
    follow_link,
    go_to,
    import_roster,
    open_second_tab,
    press_button,
    read_storage,
    reload_page,
    wait_for_idle,
    wait_for_query,
    write_storage,
)
from .hosts import with_reload, without_reload

pytestmark = with_reload


def get_first_fighter(page):
    return page.locator(".rm-input-fighters tbody td").first


def get_notices(page):
    return page.locator(".rm-notices")


def open_with_storage(open_page, route, **texts):
    """Open `route` as a visitor whose localStorage holds `texts`."""
    page = open_page("/calc")
    write_storage(page, **texts)
    go_to(page, route)
    return page


def test_external_url_with_only_house_rules_is_shared(open_page):
    page = open_with_storage(open_page, "/calc/battle?rules.points_per_die=15", roster=OWN_ROSTER)
    expect(get_first_fighter(page)).to_have_text("Hedda")


@without_reload
def test_internal_link_with_house_rules_opens_stored_roster(open_page):
    page = open_with_storage(open_page, "/fight?rules.points_per_die=15", roster=OWN_ROSTER)
    follow_link(page, "Previous")
    expect(get_first_fighter(page)).to_have_text("Mina")
    wait_for_query(page, "Mina")


def test_roster_omitted_from_url_shows_notice_and_hides_receivers_table(open_page):
    page = open_page("/calc/battle?trials=10")
    import_roster(page, LONG_ROSTER.encode())
    expect(get_notices(page)).to_contain_text("too much for a link")
    wait_for_query(page, "too-long")
    url = page.url
    go_to(page, "/calc")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")  # now the receiver's browser
    go_to(page, url)
    expect(page.locator(".rm-input-fighters")).to_contain_text("Ask the link's sender for the file")
    expect(get_first_fighter(page)).to_be_attached()
    expect(get_first_fighter(page)).to_be_hidden()


def test_quarantine_notice_persists_until_discarded(open_page):
    page = open_with_storage(open_page, "/my-character", character=PARTLY_INVALID_CHARACTERS)
    expect(get_notices(page)).to_contain_text("“Wren”: AT must be")
    reload_page(page)
    assert download_file(page, "Download").decode() == PARTLY_INVALID_CHARACTERS
    assert get_notices(page).locator(".rm-notice").count() == 1
    page.once("dialog", lambda dialog: dialog.accept())
    press_button(page, "Discard")
    assert list(read_storage(page)) == ["character"]


def test_quarantined_data_persists_after_next_write(open_page):
    """`tests/ui/test_unreadable_storage.py` has the other kinds of data."""
    text = '{"rmwidgets_fight": 1, "rules": {"points'
    page = open_with_storage(open_page, "/fight", fight=text)
    expect(get_notices(page)).to_contain_text("set aside")
    press_button(page, "Roll")
    wait_for_idle(page)
    go_to(page, "/calc")
    assert download_file(page, "Download").decode() == text


def test_blocked_storage_shows_persistent_notice(open_page):
    block = "for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})"  # noqa: E501
    page = open_page("/fight", setup=lambda page: page.add_init_script(block))
    press_button(page, "Roll")
    page.mouse.wheel(0, 300)
    expect(page.locator(".rm-turn")).to_contain_text("Orc attacks Hedda")
    expect(page.get_by_text("set to keep nothing")).to_be_in_viewport()
    press_button(page, "OK")
    expect(get_notices(page)).to_contain_text("set to keep nothing")


@without_reload
def test_full_storage_preserves_data_and_retries_write(open_page):
    page = open_with_storage(open_page, "/encounters", roster=OWN_ROSTER)
    page.evaluate("""() => { for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage[n++] = "x".repeat(size) } catch { size >>= 1 } } }""")
    name = page.get_by_label("Its name")
    name.fill("A much longer name than it had")
    name.press("Enter")
    expect(get_notices(page)).to_contain_text("no room")
    assert read_storage(page)["roster"] == OWN_ROSTER
    page.evaluate("localStorage.removeItem('0')")
    press_button(page, "Edit the fighters")
    enter_text(page, "hits", 77)
    expect(get_notices(page)).not_to_contain_text("no room")
    storage = read_storage(page)
    assert "77" in storage["roster:A much longer name than it had"] and "roster" not in storage


@pytest.mark.hosts("served")
def test_concurrent_practice_scores_merge_and_reset(open_page, relay):
    first = open_page("/open-ended-roll")
    first.get_by_label("Your answer").fill("5000")
    first.get_by_label("Your answer").blur()
    wait_for_idle(first)
    with relay.hold_messages():  # the first tab's kernel gets the answer before the second tab's score
        first.get_by_label("Your answer").press("Enter")
        tabs = [first, open_second_tab(first)]
        tabs[1].get_by_label("Your answer").fill("5000")
        tabs[1].get_by_label("Your answer").press("Enter")
        first.wait_for_function("Object.keys(localStorage).some((key) => key.includes('score'))")
    for page in tabs:
        expect(page.locator(".rm-score")).to_have_text("0 of 2 right")
    press_button(first, "Reset the score")
    expect(tabs[1].locator(".rm-score")).to_have_count(0)


def test_house_rules_persist_in_tab_until_reset(open_page):
    page = open_page("/worksheet")
    follow_link(page, "Rules sheet")
    press_button(page, "House rules")
    enter_text(page, "points_per_die", 15)
    wait_for_idle(page)
    page.go_back()
    expect(page.locator(".rm-worksheet")).to_contain_text("Points per die: 15")
    wait_for_query(page, "rules.points_per_die=15")
    for route in ("/calc", "/first-evening", "/attacks"):
        go_to(page, route)
        expect(page.locator("main > :first-child")).to_contain_text("House rules are on: Points per die: 15.")
    go_to(page, "/calc/attack?ob=90")  # someone else's link, made under the standard rules
    assert "House rules are on" not in page.inner_text("main") and "rules." not in page.url
    go_to(page, "/wounds")
    press_button(get_notices(page), "Reset")
    wait_for_idle(page)
    page.go_back()
    page.go_back()
    wait_for_idle(page)
    build_all_panels(page)
    expect(page.locator(".rm-stated")).to_contain_text("each full 20")
    assert page.url.rstrip("/").endswith("/attacks") and "House rules are on" not in page.inner_text("main")


def test_cell_result_sets_own_colors_on_dark_host(browser):
    with browser.new_page() as page:
        page.set_content(f"<body style='background: #111'>{rm.attack()._repr_html_()}")
        style = page.locator(".rm-result").evaluate(
            "e => (s => [s.color, s.backgroundColor])(getComputedStyle(e))"
        )
    assert style == ["rgb(34, 32, 28)", "rgb(255, 255, 255)"]


@without_reload
def test_history_back_shows_latest_stored_roster(open_page):
    page = open_with_storage(open_page, "/encounters", roster=OWN_ROSTER)
    wait_for_query(page, "Mina")
    follow_link(page, "How many?")
    press_button(page, "Edit the fighters")
    enter_text(page, "hits", 123)
    wait_for_idle(page)
    page.go_back()
    expect(page.locator(".rm-battle tbody tr").first).to_contain_text("123")
    expect(page.get_by_label("Its name")).to_have_value("My roster")


def test_reload_during_url_throttle_uses_latest_query(open_page):
    # Writes of the URL are throttled. Extend that interval, so that the reload falls within it.
    script = "setTimeout = ((set) => (callback, ms) => set(callback, ms == 320 ? 1e6 : ms))(setTimeout)"
    page = open_page("/calc/battle?trials=10", setup=lambda page: page.add_init_script(script))
    page.get_by_label("Start from").select_option(label="A cave troll")
    wait_for_query(page, "troll")
    import_roster(page, OWN_ROSTER.encode())
    wait_for_idle(page)
    reload_page(page)
    expect(get_first_fighter(page)).to_have_text("Mina")
