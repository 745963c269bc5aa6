"""The workshop's formula box and share link. `tests/pages` checks the formulas' effects."""

from playwright.sync_api import expect

from .actions import follow_link, wait_for_query
from .hosts import without_reload

pytestmark = without_reload


def test_typed_formula_is_added_to_share_link_and_internal_links(open_page):
    page = open_page("/workshop", phone=True)
    formula_box = page.locator(".rm-input-damage_formula textarea").last
    formula_box.fill("rolled - 2")
    formula_box.press("Enter")
    wait_for_query(page, "rules.damage_formula=")
    expect(page.get_by_label("The link")).to_have_value(f"{page.url}&rules.base=standard")
    follow_link(page, "Attacks")
    expect(page.locator(".rm-stated")).to_contain_text("Damage = rolled − 2")
