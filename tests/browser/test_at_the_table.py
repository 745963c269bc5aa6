"""A fight in the browser, and the printed pages."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

import rmwidgets as rm

from .actions import (
    enter_text,
    get_button,
    open_second_tab,
    reload_page,
)
from .hosts import with_reload, without_reload

pytestmark = with_reload


@without_reload
def test_stop_cancels_long_battle(open_page):
    page = open_page("/calc/battle?trials=200000&effects=off&rules.attack_bonus=-50", ready="true")
    get_button(page, "Stop").click()
    expect(page.locator(".rm-runner")).to_contain_text("Stopped")
    assert not page.locator("[data-figure]").count()
    enter_text(page, "trials", 10)
    expect(page.locator(".rm-answer")).to_contain_text("Of 10 simulated fights")


def test_stored_fight_reaches_second_tab_and_persists_after_reload(open_page):
    first_tab = open_page("/fight", phone=True)
    second_tab = open_second_tab(first_tab)
    expect(second_tab.locator(".rm-turn")).to_contain_text("Hedda attacks Orc")
    first_tab.get_by_label("Your dice").fill("30 10 9")
    first_tab.get_by_label("Your dice").press("Enter")
    expect(second_tab.locator(".rm-fighter").last).to_contain_text("49 / 60")
    reload_page(first_tab)
    expect(first_tab.locator(".rm-fighter").last).to_contain_text("49 / 60")


PAPER_SIZES = ("A4", "Letter")
EVERY_RULE = rm.Rulebook(
    cap_total=True, method="original", fumble_rule="zerker", stun_rule="outlaw", fate_rule="segments"
)
EVERY_RULE = EVERY_RULE.but(
    initiative_rule="segments", attacks_rule="zerker", armor_percent=50, points_per_die=15
)


def print_to_pdf(page, paper):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@without_reload
def test_rules_sheet_fits_one_page_in_any_font(open_page):
    page = open_page("/rules-sheet?" + rm.attack(rules=EVERY_RULE).link.partition("?")[2])
    for font in ("", "serif", "monospace", "sans-serif; letter-spacing: 0.12em"):
        page.locator(".rm-sheet").evaluate(
            "(sheet, font) => (sheet.style.cssText = `font-family: ${font}`)", font
        )
        for paper in PAPER_SIZES:
            [text] = print_to_pdf(page, paper)
            assert "FullPlate" in "".join(text.split()), (font, paper)
            assert font or ("15 above 101" in " ".join(text.split()) and "Calculators" not in text)


@without_reload
def test_worksheet_prints_answer_key_on_separate_page(open_page):
    page = open_page("/worksheet?worksheet.seed=7")
    for paper in PAPER_SIZES:
        questions, key = print_to_pdf(page, paper)
        assert "Worksheet 7" in questions and "Answer key" not in questions
        assert "Answer key for worksheet 7" in key


@without_reload
def test_no_character_card_is_split_across_pages(open_page):
    page = open_page("/characters")
    for paper in PAPER_SIZES:
        counts = [(text.count("Hits"), text.count("Bleeding")) for text in print_to_pdf(page, paper)]
        assert counts == [(6, 6), (2, 2)]
