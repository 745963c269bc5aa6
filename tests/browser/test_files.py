"""Files cross between the browser and Python. `tests/pages` checks what the pages do with them."""

from playwright.sync_api import expect

import rmwidgets as rm

from .actions import download_file, get_box, press_button, upload_file
from .hosts import with_reload

pytestmark = with_reload


def test_downloaded_file_uploads_after_oversized_file_is_rejected(open_page, tmp_path):
    page = open_page("/calc/attack?rules.attack_bonus=45")
    press_button(page, "House rules")
    saved_rules = download_file(page, "Save to a file")
    assert rm.read_rulebook(saved_rules) == rm.Rulebook(attack_bonus=45)
    # It exceeds the WebSocket's message limit, so the browser must not send it.
    (oversized_file := tmp_path / "oversized.txt").write_bytes(b"x" * 12_000_000)
    page.get_by_label("Load a file", exact=True).set_input_files(oversized_file)
    expect(page.locator(".rm-house-rules")).to_contain_text("limit of 2 MB")
    upload_file(page, "Load a file", saved_rules.replace(b"= 45", b"= 40"))
    expect(get_box(page, "attack_bonus")).to_have_value("40")
