"""A served page on a slow device or network, and after its connection, kernel or server is lost."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from ..chromium import IS_IDLE
from ..servers import fetch_url, is_alive, reserve_port, start_server, wait_until
from .actions import (
    KERNEL_ID,
    build_all_panels,
    enter_text,
    get_box,
    get_button,
    get_figure,
    press_button,
    type_text,
    wait_for_idle,
    wait_for_query,
)
from .relay import DOCUMENT, WEBSOCKET, Relay

COUNT_LOADS = "sessionStorage.loadCount = Number(sessionStorage.loadCount ?? 0) + 1"


def install_clock(page):
    """The page's timers run normally, and `page.clock.run_for` also advances them."""
    page.clock.install()
    page.add_init_script(COUNT_LOADS)


def assert_lesson_loaded_once(page):
    wait_for_idle(page)
    build_all_panels(page)
    assert page.locator(".rm-panel:has([data-figure], .rm-reply .rm-sentence)").count() == 6
    enter_text(page.locator(".rm-attack").first, "ob", 30)
    expect(page.locator(".rm-attack .rm-reply").first).to_contain_text("OB 30")
    assert page.evaluate("sessionStorage.loadCount") == "1" and not page.get_by_role("alert").count()


@pytest.mark.other_hosts  # a slow phone; the next test stages the same timeouts
def test_longest_lesson_opens_on_slow_processor(open_page):
    def throttle_processor(page):
        page.set_default_timeout(120_000)
        page.add_init_script(COUNT_LOADS)
        sessions.append(page.context.new_cdp_session(page))
        sessions[0].send("Emulation.setCPUThrottlingRate", {"rate": 16})

    sessions = []
    page = open_page("/what-if", phone=True, setup=throttle_processor)
    sessions[0].send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert_lesson_loaded_once(page)


@pytest.mark.parametrize("request_pattern", [b"/voila.js", WEBSOCKET])
def test_longest_lesson_opens_when_a_request_takes_15_seconds(open_page, relay, request_pattern):
    """Voila, the widget manager and anywidget each time out after 2 to 4 seconds."""
    with relay.hold_requests(request_pattern) as hold:
        page = open_page(
            "/what-if", phone=True, setup=install_clock, ready="document.querySelector('footer')"
        )
        assert hold.is_holding.wait(30)
        page.clock.run_for(15_000)
    assert_lesson_loaded_once(page)


def test_unbuilt_panel_keeps_its_url_parameters(open_page):
    page = open_page("/what-if?duel.a_ob=33", phone=True)
    expect(page.locator(".rm-duel.rm-unbuilt")).to_contain_text("A duel")
    enter_text(page, "db", 41)
    wait_for_query(page, "attack.db=41&duel.a_ob=33")
    build_all_panels(page)
    expect(get_box(page, "a_ob")).to_have_value("33")


@pytest.fixture
def own_relay(server, enter_context):
    """No other tab's traffic adds to its `byte_count`."""
    return enter_context(closing(Relay(server.port)))


@pytest.fixture(scope="module")
def page_byte_counts(browser, shared_server):
    """What the attack calculator's document and its whole first visit transfer."""
    with closing(Relay(shared_server.port)) as relay, browser.new_page() as page:
        fetch_url(f"{relay.url}/calc/attack", headers={"Accept-Encoding": "gzip"})
        document_bytes = relay.byte_count
        page.goto(f"{relay.url}/calc/attack")
        wait_for_idle(page)
        return {"document": document_bytes, "visit": relay.byte_count - document_bytes}


# In the document, in the first scripts, in the largest, and in the last few requests.
@pytest.mark.xdist_group("cut_off")
@pytest.mark.parametrize(
    ("part", "fraction"),
    [("document", 0.93), *(("visit", fraction) for fraction in (0.02, 0.5, 0.985, 0.999))],
)
def test_page_cut_off_while_loading_recovers(open_page, own_relay, page_byte_counts, part, fraction):
    own_relay.stall_after(int(fraction * page_byte_counts[part]))
    page = open_page(f"{own_relay.url}/calc/attack?ob=30", strict=False, ready="window.rmwidgetsHost")
    # Only now: Chromium does not run a document that arrives together with its network error.
    assert own_relay.is_stalled.wait(30)
    own_relay.disconnect()
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    own_relay.reconnect()
    expect(get_figure(page, "hit_chance")).to_have_text("50%")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_uncommitted_text_survives_disconnect(open_page, relay):
    page = open_page("/what-if", strict=False)
    panel = page.locator(".rm-duel")
    panel.evaluate("panel => panel.scrollIntoView()")
    press_button(panel, "Change the question")
    press_button(panel, "Pin this setting")
    page.wait_for_url("**pin1**")
    type_text(panel, "a_ob", 123)
    relay.disconnect()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with page.expect_navigation():
        relay.reconnect()
    expect(get_box(panel, "a_ob")).to_have_value("123")
    expect(panel.locator(".rm-reply .rm-legend").last).to_have_text("Fighter A's OB 75Fighter A's OB 123")


def test_figures_are_dimmed_while_a_change_is_overdue(open_page, relay):
    page = open_page("/calc/attack?ob=90")
    headline = page.locator(".rm-answer")
    with relay.hold_messages():
        type_text(page, "ob", 20)
        page.keyboard.press("Enter")
        expect(headline).to_have_css("opacity", "0.25")
    expect(get_figure(page, "hit_chance")).to_have_text("40%")
    expect(headline).to_have_css("opacity", "1")


def test_slow_navigation_is_not_cancelled(open_page, relay):
    """Playwright cannot reach a page that is navigating, so the page advances its own watchdog."""
    script = """{
        const ticks = [], setTimer = setInterval;
        window.setInterval = (callback, ms) => (ms == 1e3 && ticks.push(callback), setTimer(callback, ms));
        addEventListener("beforeunload", () => setTimeout(() => {
            for (let second = 0; second < 9; second++) ticks.forEach((tick) => tick());
            console.log(document.querySelector("[role=alert]")?.textContent);
        }));
    }"""
    page = open_page("/maneuvers", setup=lambda page: page.add_init_script(script))
    with relay.hold_requests(DOCUMENT), page.expect_console_message() as banner:
        page.evaluate("document.querySelector('a[rel=next]').click()")
    assert "The next page is slow to come" in banner.value.text
    page.wait_for_url("**/ob-and-db")
    wait_for_idle(page)


def test_link_waits_for_unreachable_server(open_page, relay):
    page = open_page("/maneuvers", strict=False)
    relay.disconnect()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.get_by_role("link", name="Next").click()
    with page.expect_event("requestfailed", lambda request: "/api/kernels/" in request.url):
        pass  # the next probe of the server
    assert page.url.endswith("/maneuvers")
    relay.reconnect()
    page.wait_for_url("**/ob-and-db")


def open_edited_page(open_page, server_url, **options):
    page = open_page(f"{server_url}/calc/attack", strict=False, **options)
    enter_text(page, "ob", 40)
    wait_for_query(page, "ob=40")
    wait_for_idle(page)
    return page, page.evaluate(KERNEL_ID)


def assert_page_works(page):
    expect(get_box(page, "ob")).to_have_value("40")
    enter_text(page, "db", 40)
    expect(get_figure(page, "hit_chance")).to_have_text("50%")


def wait_for_new_kernel(page, old_kernel_id):
    page.wait_for_function(f"id => {IS_IDLE} && {KERNEL_ID} != id", arg=old_kernel_id)


def test_page_recovers_when_its_kernel_dies(open_page, server):
    other_kernels = set(server.list_kernels())
    page, kernel_id = open_edited_page(open_page, server.url)
    [kernel] = set(server.list_kernels()) - other_kernels
    kernel.kill()
    wait_for_new_kernel(page, kernel_id)
    assert_page_works(page)


def test_page_recovers_after_server_restart(open_page, enter_context):
    port = enter_context(reserve_port())
    with start_server(port=port) as server:
        page, kernel_id = open_edited_page(open_page, server.url)
        page.evaluate("fetch('/calc')")  # which leaves a keep-alive connection
        processes = server.list_processes()
    assert server.process.returncode == 0
    wait_until(lambda: not any(map(is_alive, processes)))
    expect(page.get_by_role("alert")).to_contain_text("the server does not answer")
    with page.expect_event("requestfailed", lambda request: "/api/kernels/" in request.url):
        get_button(page, "Reconnect now").click()
    expect(get_button(page, "Reconnect now")).to_be_enabled()
    assert page.evaluate("document.querySelector('.rm-attack').inert")
    assert page.evaluate(KERNEL_ID) == kernel_id
    enter_context(start_server(port=port))
    wait_for_new_kernel(page, kernel_id)
    assert_page_works(page)


def test_page_reports_silent_connection_and_resumes(open_page, relay):
    page, kernel_id = open_edited_page(open_page, relay.url, setup=install_clock)
    with relay.hold_requests(b"/api/kernels/"):
        page.clock.run_for(11_000)
        expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert_page_works(page)
    assert page.evaluate(KERNEL_ID) == kernel_id
