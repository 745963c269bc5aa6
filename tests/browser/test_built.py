"""What only a built site does: starting Python, and navigating within one document."""

import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from ..files.workbooks import workbook
from .actions import (
    enter_text,
    follow_link,
    get_box,
    get_figure,
    import_roster,
    wait_for_idle,
)

pytestmark = pytest.mark.hosts("built")

HAS_SCRIPT = "window.rmwidgetsHost"
ROSTER = "name,side,hits,at,db,ob\nÉowa,Party,70,9,20,75\nImp,Foes,22,2,10,35"
# Long work reschedules itself every few milliseconds, so it would set many timers before this one fires.
COUNT_NEW_TIMERS = """() => new Promise((resolve) => {
    const setTimer = setTimeout;
    let timerCount = 0;
    self.setTimeout = (...values) => (timerCount++, setTimer(...values));
    setTimer(() => resolve(timerCount), 100);
})"""


@pytest.fixture
def open_before_python(open_page):
    """Open a page whose Python is not downloaded until the returned function is called."""

    def open_before_python(path):
        routes = []
        page = open_page(
            path,
            setup=lambda page: page.context.route("**/*-wasm.pack", lambda route: routes.append(route)),
            ready=HAS_SCRIPT,
            service_workers="block",
        )

        def start_python():
            page.context.unroute("**/*-wasm.pack")  # which also continues the held request
            wait_for_idle(page)

        return page, start_python

    return open_before_python


@pytest.mark.xdist_group("built")
def test_page_is_readable_without_javascript(built_site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{built_site.url}/attacks")
        assert "Total = OB + roll − DB + 50" in page.inner_text("main")
        assert get_figure(page, "hit_chance").inner_text() == "50%"
        assert page.locator(".rm-strip svg").first.is_visible()
        assert "two rolls" in page.locator("[property='og:description']").get_attribute("content")
        page.get_by_role("link", name="Next").click()
        assert "first good hit" in page.inner_text("h1")


def test_edits_and_focus_from_before_python_starts_are_kept(open_before_python):
    page, start_python = open_before_python("/")
    expect(get_figure(page, "hit_chance")).to_have_text("95%")
    expect(page.get_by_text("Waking the calculators")).to_be_visible()
    page.get_by_role("slider", name="OB").fill("30")
    expect(get_figure(page, "hit_chance")).to_be_hidden()
    page.get_by_label("Weapon size").select_option(label="Huge")
    page.get_by_role("textbox", name="DB").fill("4")
    start_python()
    assert get_figure(page, "mean_damage").inner_text() == rm.attack(30, 4, size="huge").shown("mean_damage")
    expect(page.get_by_text("Waking the calculators")).to_be_hidden()
    page.keyboard.type("2\n")
    expect(get_figure(page, "hit_chance")).to_have_text("38%")  # 30 + roll - 42 + 50 >= 101 takes 63


def test_link_never_shows_default_answer(open_before_python):
    page, _ = open_before_python("/calc/attack?ob=30")
    assert "95%" not in page.inner_text("main") and not page.locator(".rm-plot:visible").count()
    page.goto(page.url.replace("ob=30", "rules.attack_bonus=5"))
    assert "95%" not in page.inner_text("main") and not page.locator(".rm-plot:visible").count()


def test_unsupported_browser_gets_message(open_page):
    script = "delete window.WebAssembly"
    page = open_page("/attacks", setup=lambda page: page.add_init_script(script), ready=HAS_SCRIPT)
    expect(page.get_by_text("This browser cannot run the calculators")).to_be_visible()
    expect(get_figure(page, "hit_chance")).to_be_visible()


def test_failed_and_corrupt_downloads_can_be_retried(open_page):
    faults = [lambda route: route.fulfill(body="half"), lambda route: route.abort()]

    def break_downloads(page):
        page.context.route("**/*-wasm.pack", lambda route: faults.pop()(route), times=len(faults))

    page = open_page(
        "/calc/attack?ob=30", setup=break_downloads, strict=False, ready=HAS_SCRIPT, service_workers="block"
    )
    for _ in range(2):
        with page.expect_navigation():
            page.get_by_role("link", name="Try again").click()
    expect(get_figure(page, "hit_chance")).to_have_text("50%")
    assert not faults


@pytest.mark.hosts("built_warm")
def test_history_navigation_keeps_values_and_python(open_page):
    page = open_page("/maneuvers")
    enter_text(page, "bonus", 33)
    page.evaluate("window.isSameDocument = true")
    follow_link(page, "Next")
    enter_text(page, "ranks", 20)
    for navigate, name, value in ((page.go_back, "bonus", "33"), (page.go_forward, "ranks", "20")):
        navigate()
        expect(get_box(page.locator(".live"), name)).to_have_value(value)
        wait_for_idle(page)
    assert page.evaluate("window.isSameDocument") and len(page.workers) == 1


@pytest.mark.hosts("built_warm")
def test_long_work_ends_with_its_page(open_page):
    page = open_page("/calc/battle?trials=200000&effects=off&rules.attack_bonus=-50", ready="true")
    expect(page.locator(".rm-runner progress")).to_be_visible()
    page.get_by_role("link", name="Calculators").click()
    follow_link(page, "Maneuver odds")
    expect(get_figure(page, "chance")).to_have_text("45%")
    assert page.workers[0].evaluate(COUNT_NEW_TIMERS) == 0


@pytest.mark.hosts("built_warm")
def test_workbook_upload_fetches_its_reader(open_page):
    page = open_page("/encounters")
    import_roster(page, workbook(ROSTER), "ours.xlsx")
    expect(page.locator(".rm-input-fighters tbody td").first).to_have_text("Éowa")
