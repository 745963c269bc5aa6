"""A panel in the browser: pointer, touch, keyboard, styles, images, Stop and sharing."""

import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from .. import oracle
from ..servers import FileServer
from .actions import (
    build_all_panels,
    download_file,
    enter_text,
    get_box,
    get_button,
    get_figure,
    press_button,
    type_text,
    wait_for_query,
)
from .hosts import with_reload, without_reload

pytestmark = with_reload


@without_reload
def test_fast_slider_drag_shows_result_for_final_value(open_page):
    page = open_page("/")
    track, handle = (page.locator(f".rm-input-ob .noUi-{part}").bounding_box() for part in ("base", "handle"))
    y = handle["y"] + handle["height"] / 2
    page.mouse.move(handle["x"] + 8, y)
    page.mouse.down()
    for x in (track["x"], track["x"] + track["width"] / 2, track["x"] + track["width"] + 30):
        page.mouse.move(x, y, steps=15)
    page.mouse.up()
    expect(get_figure(page, "mean_damage")).to_have_text(
        f"{oracle.attack(200, 30, 8, 'medium')['mean_damage']:.2f}"
    )
    expect(get_box(page, "ob")).to_have_value("200")
    wait_for_query(page, "?attack.ob=200")


@without_reload
def test_touch_drag_keeps_result_in_viewport(open_page):
    page = open_page("/calc/duel", phone=True)
    handle = page.locator(".rm-input-b_hits .noUi-handle")
    handle.scroll_into_view_if_needed()
    handle_box, touch = handle.bounding_box(), page.context.new_cdp_session(page)
    for kind, dx in (("touchStart", 10), ("touchMove", 40), ("touchMove", 340 - handle_box["x"])):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": handle_box["x"] + dx, "y": handle_box["y"] + 10}]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(get_box(page, "b_hits")).to_have_value("200")
    expect(get_figure(page, "a_wins")).to_be_in_viewport()


@without_reload
def test_chart_tap_shows_tooltip(open_page):
    page = open_page("/calc/open_ended?mode=plain", phone=True)
    press_button(page, "At least")
    expect(page.locator(".rm-chart")).to_contain_text("Chance of at least this")
    page.locator(".rm-zone").nth(75).tap(force=True)
    expect(page.locator(".rm-tip")).to_contain_text("Roll at least 7")
    press_button(page, "Table")
    expect(page.locator(".rm-table").last.locator("tbody tr")).to_have_count(100)


@without_reload
def test_slider_handle_shows_link_value_beyond_default_range(open_page):
    page = open_page(rm.attack(ob=280).link)
    expect(page.locator(".rm-input-ob .noUi-handle")).to_have_attribute("aria-valuenow", "280.0")


@without_reload
def test_decimal_is_not_rounded_to_slider_step(open_page):
    page = open_page("/calc/ob_and_db?ranks=70&rules.late_rank_bonus=0.25")
    press_button(page, "House rules")
    expect(get_box(page, "late_rank_bonus")).to_have_value("0.25")
    enter_text(page, "ranks", 50)
    expect(get_figure(page, "rank_bonus")).to_have_text("+85")
    enter_text(page, "late_rank_bonus", 0.75)
    expect(get_figure(page, "rank_bonus")).to_have_text("+95")
    page.locator(".rm-input-late_rank_bonus .noUi-handle").press("End")
    expect(get_figure(page, "rank_bonus")).to_have_text("+120")


@without_reload
def test_dice_prompt_updates_on_each_keystroke(open_page):
    page = open_page("/calc/attack_roll")
    get_box(page, "dice").press_sequentially("97 42 ")
    expect(page.locator(".rm-answer")).to_contain_text("Now roll 7d10 for damage")
    get_box(page, "dice").press_sequentially("3 9 10 2 7 5 1")
    expect(get_figure(page, "damage")).to_have_text("29")
    get_box(page, "dice").press_sequentially("1")
    expect(page.locator(".rm-input-dice")).to_contain_text("A d10 shows 1 to 10")


COUNT_DARK_PIXELS = """async ([bytes, regions]) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return regions.map((region) => context.getImageData(...region).data.filter((value) => value < 128).length);
}"""


@without_reload
def test_downloaded_png_has_axis_labels(open_page):
    page = open_page("/calc/attack?ob=90&whatif.tool=sweep&whatif.x=at&whatif.figure=mean_damage")
    press_button(page, "Pin this setting")
    enter_text(page, "ob", 75)
    image = download_file(page, "Download as Image", page.locator(".rm-tools"))
    # At a scale of 2, the y axis labels lie left of x = 110, and the x axis labels under y = 540.
    label_regions = [[0, 150, 110, 350], [130, 540, 1200, 60]]
    assert min(page.evaluate(COUNT_DARK_PIXELS, [list(image), label_regions])) > 100


def test_stop_cancels_long_sweep(open_page):
    page = open_page(
        "/calc/battle?whatif.tool=sweep&whatif.x=attack_bonus&whatif.x_values=-100+to+200", ready="true"
    )
    progress = page.locator(".rm-tools progress")
    page.wait_for_function("document.querySelector('.rm-tools progress')?.value > 0")
    get_button(page.locator(".rm-tools"), "Stop").click()
    expect(page.locator(".rm-tools")).to_contain_text("Stopped")
    expect(progress).to_have_count(0)
    enter_text(page, "x_values", "40, 50")
    expect(page.locator(".rm-tools")).to_contain_text("runs from")


@without_reload
def test_page_colors_follow_color_scheme(open_page):
    colors = (
        "[document.body, document.querySelector('.rm-plot text')].map(e => getComputedStyle(e)).map((s, "
        "i) => i ? s.fill : s.backgroundColor)"
    )
    page = open_page("/")
    for scheme, dark in (("dark", True), ("light", False)):
        page.emulate_media(color_scheme=scheme)
        background, foreground = (int(color[4:].split(",")[0]) for color in page.evaluate(colors))
        assert (background < 60 and foreground > 200) if dark else (background > 200 and foreground < 60)


@without_reload
def test_tab_key_focuses_every_control(open_page):
    page, focused_labels = open_page("/calc/attack"), set()
    for _ in range(30):
        page.keyboard.press("Tab")
        focused_labels.add(
            page.evaluate(
                "(e => e.ariaLabel || e.labels?.[0]?.textContent || "
                "e.textContent)(document.activeElement).trim()"
            )
        )
    assert {
        "OB",
        "DB",
        "Weapon size",
        "More options",
        "At least",
        "Download as CSV",
        "What if?",
        "House rules",
    } <= focused_labels


@pytest.mark.parametrize("key", ["Enter", "Space"])
@without_reload
def test_keyboard_presses_widget_button(open_page, key):
    page = open_page("/calc/attack")
    get_button(page, "House rules").press(key)
    expect(get_box(page, "attack_bonus")).to_be_visible()


@without_reload
def test_dice_prompt_is_in_phone_viewport(open_page):
    page = open_page("/attacks", phone=True)
    enter_text(page, "dice", "52")
    expect(page.locator(".rm-input-dice").get_by_text("Now roll 3d10")).to_be_in_viewport()


@without_reload
def test_lesson_hides_help_text_until_requested(open_page):
    page = open_page("/attacks")
    build_all_panels(page)
    panel = page.locator(".rm-attack")
    expect(panel.get_by_text("Offensive bonus")).to_be_hidden()
    press_button(panel, "Explain these")
    expect(panel.get_by_text("Offensive bonus")).to_be_visible()


def test_copied_link_and_iframe_snippet_reproduce_panel(open_page, tmp_path):
    page = open_page("/attacks?rules.attack_bonus=45", permissions=["clipboard-read", "clipboard-write"])
    build_all_panels(page)
    panel = page.locator(".rm-attack")
    type_text(panel, "ob", 60)
    get_button(panel, "Share").click()
    copied = []
    for item_name in ("link", "snippet"):
        press_button(page, f"Copy the {item_name}")
        expect(page.locator("dialog .rm-share button").nth(len(copied))).to_have_text("Copied")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    expect(get_figure(open_page(copied[0]), "hit_chance")).to_have_text("55%")
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,"><h1>My blog</h1>{copied[1]}')
    with FileServer(tmp_path) as blog:
        frame = open_page(blog.url + "/", ready="true").frame_locator("iframe")
        expect(frame.locator(".live [data-figure=hit_chance]")).to_have_text("55%")
        expect(frame.locator("header")).to_be_hidden()
        enter_text(frame, "ob", 70)
        expect(get_figure(frame, "hit_chance")).to_have_text("65%")
