"""A calculator's links, views and what-if tools."""

import csv
import io

import rmwidgets as rm

from .. import oracle
from .headless import open_page


def test_link_restores_controls_and_extends_slider():
    page = open_page(rm.attack(ob=280, at=20, size="huge", parry=10).link, shared=True)
    assert page.find_all(".rm-input-ob [role=slider]").get_value() == 280
    assert "Full Plate" in page.find_all(".rm-input-at").get_text()
    page.enter_text("db", 200)
    assert "db=200" in page.query
    page.reload_page(shared=True)
    assert page.get_figure("hit_chance") == "100%"
    values = [page.find_box(name).get_value() for name in ("ob", "db", "at", "parry")]
    assert values == ["280", "200", "20", "10"]


def test_malformed_link_applies_its_valid_parameters():
    url = "/calc/attack?ob=<img src=x>&db=50&obb=1&rules.points_per_die=0&utm_source=chat"
    page = open_page(url, shared=True)
    assert "not “<img src=x>”" in page.find_all(".rm-input-ob").get_text()
    assert "Did you mean “ob”?" in page.find_all(".rm-attack").get_text()
    assert "from 5 to 200" in page.find_all(".rm-input-points_per_die").get_text()
    assert page.get_figure("hit_chance") == "75%"
    assert page.find_all("img").count_matches() == 0 and "utm" not in page.get_text()


def test_open_alone_link_preserves_question_and_pins():
    page = open_page("/what-if")
    sentence = page.find_all(".rm-reply .rm-sentence").get_text()
    assert "OB 90" in sentence
    page.follow_link("Open alone")
    assert page.find_all(".rm-tools .rm-sentence").list_texts() == [sentence]


def test_what_if_persists_after_reload_and_exports_csv():
    page = open_page("/calc/attack?ob=90", shared=True)
    page.press_button("What if?")
    page.press_button("Pin this setting")
    page.enter_text("ob", 75)
    page.select_option("size", "Large")
    page.select_option("figure", "Average damage")
    page.select_option("x", "AT")
    assert "whatif.x=at" in page.query
    page.reload_page(shared=True)
    tools = page.find_all(".rm-tools")
    assert "“OB 75, Weapon size Large” is highest at AT 16 to 20" in tools.get_text()
    rows = list(csv.reader(io.StringIO(tools.download_file("Download as CSV").decode("utf-8-sig"))))
    assert len(rows) == 21
    assert abs(float(rows[20][2]) - oracle.attack(75, 30, 20, "large")["mean_damage"]) < 1e-8
    page.select_option("y", "OB")
    assert tools.find_all(".rm-cell").count_matches() == 2 * 20 * 41  # the pin's map and the current one
    page.enter_text("y_values", "-200 to 500")
    assert "at most 10,000 cells" in tools.get_text()


def test_sweep_csv_records_inputs_and_house_rules():
    url = "/calc/attack?db=41&rules.points_per_die=15&whatif.tool=sweep&whatif.x_values=10,20"
    data = open_page(url, shared=True).find_all(".rm-tools").download_file("Download as CSV")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["OB"], row["DB"], row["House rules"]) for row in rows] == [
        (ob, "41", "Points per die: 15") for ob in ("10", "20")
    ]
