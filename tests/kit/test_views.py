from xml.etree import ElementTree

import pytest

import rmwidgets as rm
from rmwidgets.kit.html import chart_image, view_html
from rmwidgets.terms.words import percent

from .. import oracle

MARKUP = "<b>Ugluk</b>"


def test_a_distribution_reads_three_ways():
    die, rows = oracle.damage(75, 30, 8, "medium"), rm.attack().views[0].table().rows
    for value, *chances in rows[:-1]:
        assert chances == pytest.approx([float(die.probability(how, value)) for how in ("==", ">=", "<=")])
    assert sum(row[1] for row in rows) == pytest.approx(1)


def test_a_long_wait_is_binned_and_keeps_all_its_chance():
    view = rm.attacks_to_drop(0, 100, 20, "tiny", 2000).views[0]
    assert view.width > 1 and len(view.starts) <= 101
    assert sum(row[1] for row in view.table().rows) == pytest.approx(1)


def test_a_chart_has_axes_and_values():
    html = view_html(rm.open_ended(mode="plain").views[0], "at_least")
    assert (
        ">Roll<" in html
        and ">Chance of at least this<" in html
        and "<title>Roll at least 76: 25%</title>" in html
    )


def test_the_open_ended_tails_never_read_as_certain():
    rows = rm.open_ended().views[0].table().rows[1:-1]
    assert not {"0%", "100%"} & {percent(chance) for _, _, *cumulative in rows for chance in cumulative}


@pytest.mark.parametrize(
    "result",
    [
        rm.battle([rm.Fighter(MARKUP, MARKUP), rm.Fighter("Orc", "Foes")], trials=10),
        rm.segment_timeline([(MARKUP,)]),
        rm.divide_parry(foes=[(MARKUP,)]),
        rm.item_db([(MARKUP,)]),
        rm.table_fit(rm.read_table(f"{MARKUP},8,1\n1-150,1,2".encode())),
    ],
    ids=lambda result: result.calculator.name,
)
def test_users_text_stays_text(result):
    html = result._repr_html_()
    assert MARKUP not in html and "&lt;b&gt;Ugluk" in html


def test_an_image_stands_alone():
    svg = ElementTree.fromstring(chart_image(rm.tnt_odds().views[0]))
    assert {"By size of pool", "Level 6", "Dice"} <= {text.text for text in svg.iterfind(".//{*}text")}
