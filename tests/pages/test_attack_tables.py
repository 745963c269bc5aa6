"""Uploading, correcting and storing an attack table."""

import pytest

from ..workload import reduce_workload
from .headless import open_page


@pytest.fixture(autouse=True, scope="module")
def reduce_search_grid():
    with reduce_workload():
        yield


def test_example_table_preserves_stored_table():
    page = open_page("/calc/table_fit", storage={"table": "Stick,8,1\n150,5,9\n"})
    assert "Stick" in page.find_all(".rm-answer").get_text()
    assert "table=too-long" in page.query
    assert "leaves part of it out" in page.browser.notices["left-out"]
    assert open_page(page.url, shared=True).find_all("[data-figure]").count_matches() == 0
    page.press_button("Use the made-up one")
    assert "Made-up sword" in page.find_all(".rm-answer").get_text()
    assert page.read_storage()["table"] == "Stick,8,1\n150,5,9\n"


def test_uploaded_table_persists_after_invalid_uploads_and_reload():
    page = open_page("/calc/table_fit")
    page.upload_file("Upload a table", b"<b>Stick</b>,8,1\n101-150,5A,9\n")
    assert "<b>Stick</b>" in page.find_all(".rm-answer").get_text()
    for data, message in ((b"Rod,8,1\n150,5,?\n", "Row 2: under AT 1"), (b"x" * 12_000_000, "limit of 2 MB")):
        page.upload_file("Upload a table", data)
        assert message in page.find_all(".rm-input-table").get_text()
    page.reload_page(shared=True)
    assert "<b>Stick</b>" in page.find_all(".rm-answer").get_text()
    assert "Stick" not in page.url
    assert page.get_figure("damage_gap") != page.get_figure("fitted_gap")
    page.press_button("Use these house rules")
    assert page.get_figure("damage_gap") == page.get_figure("fitted_gap")
    assert "Made-up sword" in open_page("/calc/table_fit").find_all(".rm-answer").get_text()


def test_invalid_table_cell_is_corrected():
    page = open_page("/calc/table_fit")
    page.upload_file("Upload a table", b"Rod,20,1\n101-150,5A,?\nStaff,20,1\n101-150,4,8\n")
    page.find_by_label("Weapon in the file").set_value("Rod")
    assert page.find_all("mark").list_texts() == ["?"]
    page.find_by_label("It should be").set_value("9B")
    page.press_button("Mend this cell")
    assert "Against “Rod”" in page.find_all(".rm-answer").get_text()
    assert "Criticals and stuns" in page.find_all(".rm-views").get_text()
