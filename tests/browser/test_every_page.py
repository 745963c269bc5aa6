"""Every page, with each of its panels used once."""

import re

import pytest
from playwright.sync_api import expect

import rmwidgets as rm
from rmwidgets.site.pages import route_of

from ..servers import ROOT
from .actions import WAIT_FOR_IDLE, build_all_panels, press_button, wait_for_idle

ROUTES = [f"/{route_of(path.name)}" for path in sorted((ROOT / "notebooks").glob("*.ipynb"))]
# Their simulations take longer in Pyodide than a page takes to load from the server.
SIMULATION_PAGES = {"/parrying", "/what-if"}
# Every calculator's page has the same layout, and the lessons use each calculator's panel.
SAMPLE_CALCULATORS = {"attack", "attack_roll", "battle", "item_db", "rule_change"}
PICTURE_LESSONS = {"/attacks", "/maneuvers", "/wounds", "/parrying", "/criticals", "/defense", "/what-if"}
LIST_UNLABELLED = """() => [
    ...document.querySelectorAll("main :is(input, select, textarea, [role=slider], button, .rm-plot)")]
    .filter(e => !(e.getAttribute("aria-label") || e.labels?.[0]?.textContent.trim()
        || e.matches("button") && e.textContent.trim()))
    .map(e => e.outerHTML)"""
GET_FIGURES = """name => Object.fromEntries([...document.querySelectorAll(`.rm-${name} [data-figure]`)]
    .map(element => [element.dataset.figure, element.textContent]))"""
# One script, since a round trip for each step would double the time. It returns the panels that fail.
CHANGE_FIRST_CONTROLS = f"""async () => {{
    const waitForIdle = {WAIT_FOR_IDLE};
    const MAX_ROLLS = 6; // two rolls in a row can show the same dice
    const failures = [];
    for (const panel of document.querySelectorAll(".rm-panel:has(.rm-body)")) {{
        const findVisible = (css) => [...panel.querySelectorAll(css)].filter((e) => e.checkVisibility());
        const readOutput = () => [...panel.querySelectorAll(".rm-output")].at(-1).innerHTML;
        const previousOutput = readOutput();
        const hasAnswer = findVisible("[data-figure], .rm-reply .rm-sentence").length > 0;
        const rollButton = findVisible("button").find((button) => button.textContent == "Roll");
        const [handle] = findVisible(".rm-body .noUi-handle");
        if (rollButton) {{
            for (let count = 0; count < MAX_ROLLS && readOutput() == previousOutput; count++) {{
                rollButton.click();
                await waitForIdle();
            }}
        }} else if (handle) {{
            const key = Number(handle.ariaValueNow) > Number(handle.ariaValueMin) ? "Home" : "End";
            for (const type of ["keydown", "keyup"]) {{
                handle.dispatchEvent(new KeyboardEvent(type, {{ key, bubbles: true }}));
            }}
        }} else {{
            const [menu] = findVisible(".rm-body select");
            menu.selectedIndex += 1;
            menu.dispatchEvent(new Event("change", {{ bubbles: true }}));
        }}
        await waitForIdle();
        if (!hasAnswer || readOutput() == previousOutput) failures.push(panel.className);
    }}
    return failures;
}}"""


def use_every_panel(page):
    assert page.title().endswith(" · rmwidgets") and page.locator("h1").count() == 1
    assert not re.search(r"\brm\.\w|import ", page.inner_text("main"))
    assert page.evaluate(CHANGE_FIRST_CONTROLS) == []
    for guess in page.locator(".rm-guess").all():
        assert "The answer:" not in guess.inner_text()
        guess.get_by_label("Your guess").fill("12")
        page.keyboard.press("Enter")
        expect(guess).to_contain_text("You guessed 12")
    for practice in page.locator(".rm-practice").all():
        practice.get_by_label("Your answer").fill("-777")
        press_button(practice, "Check")
        expect(practice).to_contain_text("0 of 1 right")
    for tracker in page.locator(".rm-tracker").all():
        press_button(tracker, "Roll")
        expect(tracker).to_contain_text("Orc attacks Hedda")
    wait_for_idle(page)
    assert page.evaluate(LIST_UNLABELLED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_picture_is_visible_with_sliders(page, route):
    for panel in page.locator(".rm-panel:has(.rm-body .noUi-handle)").all():
        slider = panel.locator(".rm-body .noUi-handle").last
        slider.evaluate("slider => scrollBy(0, slider.getBoundingClientRect().bottom - innerHeight + 40)")
        if panel.locator(".rm-lead:visible .rm-plot").count() or route != "/what-if":
            picture = panel.locator(".rm-body .rm-plot:visible").first.bounding_box()
            assert picture["y"] >= 0
            assert picture["y"] + min(picture["height"], 180) < slider.bounding_box()["y"] < 667


def assign_hosts(pages, default_pages):
    """Parameters for a test: `default_pages` on their faster host, and the rest under `other_hosts`."""
    for page in pages:
        default_host, other_host = ("served", "built_warm")[:: 1 if page in SIMULATION_PAGES else -1]
        yield pytest.param(page, default_host, marks=() if page in default_pages else pytest.mark.other_hosts)
        yield pytest.param(page, other_host, marks=pytest.mark.other_hosts)


@pytest.mark.parametrize(("route", "host"), list(assign_hosts(ROUTES, ROUTES)))
def test_notebook_page_works_on_phone(open_page, route):
    page = open_page(route, phone=True)
    build_all_panels(page)
    if route in PICTURE_LESSONS:
        assert_picture_is_visible_with_sliders(page, route)
    use_every_panel(page)


@pytest.mark.parametrize(("name", "host"), list(assign_hosts(rm.CALCULATORS, SAMPLE_CALCULATORS)))
def test_calculator_page_shows_default_figures_and_works(open_page, name):
    page, result = open_page(f"/calc/{name}"), rm.CALCULATORS[name]()
    expected = {figure: result.shown(figure) for figure in rm.CALCULATORS[name].figures}
    assert page.evaluate(GET_FIGURES, name).items() >= expected.items()
    use_every_panel(page)
