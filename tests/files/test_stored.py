"""What users keep. The samples here are version 1, and must open in every later version."""

import json
from urllib.parse import parse_qsl

import pytest

import rmwidgets as rm
from rmwidgets.files.characters import parse_characters
from rmwidgets.kit import links

RULEBOOK = "rmwidgets_rulebook = 1\n# Ours\npoints_per_die = 15\nmethod = tiered\ncap_total = on\n"
OURS = rm.Rulebook(points_per_die=15, method="tiered", cap_total=True)
FIGHT = {
    "rmwidgets_fight": 1,
    "rules": {"initiative_rule": "segments"},
    "targeting": "spread",
    "fighters": [{"name": "Ann", "side": "Party", "hits": 40}, {"name": "Bob", "side": "Foes", "hits": 40}],
    "moves": [{"dice": "10 60"}, {"dice": "21 10 6"}, {"fighter": 0, "set": {"taken": 7}}],
}


@pytest.mark.parametrize(
    "data",
    [
        RULEBOOK.encode(),
        RULEBOOK.replace("\n", "\r\n").encode("utf-16"),
        b"Friday rules: mine\n\nRMWIDGETS_RULEBOOK=1\nPoints per die: "
        b'15\n\nmethod = "Tiered"\ncap_total = True # yes\n',
    ],
)
def test_a_rulebook_opens(data):
    assert rm.read_rulebook(data) == OURS


def test_every_rule_survives_saving(tmp_path):
    rules = rm.Rulebook(
        **{name: list(field.every())[-2] for name, field in rm.Rulebook.fields().items() if field.every()}
    )
    rm.write_rulebook(rules, tmp_path / "ours.txt")
    assert rm.read_rulebook(tmp_path / "ours.txt") == rules


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("15", "0", "Row 3: Points per die must be"),
        ("method", "metod", "Row 4: .*Did you mean “method”"),
        ("method = tiered", "points_per_die = 9", "Row 4: .* set twice"),
        ("method = tiered", "method", "Row 4: .*rule = value"),
        ("= 1\n", "= 2\n", "Row 1: .*version 1, not “2”"),
        ("rmwidgets_rulebook = 1\n", "", "not a rulebook"),
    ],
)
def test_a_bad_rulebook_gets_its_row_and_cause(old, new, says):
    with pytest.raises(rm.InputError, match=says):
        rm.read_rulebook(RULEBOOK.replace(old, new).encode())


def test_a_fight_opens():
    fight = rm.read_fight(json.dumps(FIGHT).encode())
    assert [fight.hits_left(0), fight.hits_left(1), fight.round] == [33, 25, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"rmwidgets_fight": 2},
        {"moves": [{"dice": "10"}]},
        {"moves": [7]},
        {"moves": [{"dice": 5}]},
        {"fighters": []},
        {"rules": []},
        {"targeting": "x"},
    ],
)
def test_a_damaged_fight_is_refused(change):
    with pytest.raises(rm.InputError, match="fight"):
        rm.read_fight(json.dumps(FIGHT | change).encode())


def test_a_character_opens():
    own = {"name": "Ivo", "about": "", "level": 2, "hits": 30, "at": 5, "db": 15, "weapon": "Sling", "ob": 45}
    own |= {"size": "small", "ranks": 5, "resist": 0, "skills": [["Swimming", 40]]}
    chosen, kept, *_ = parse_characters(
        json.dumps({"rmwidgets_characters": 1, "chosen": "Your own", "characters": {"Your own": own}})
    )
    assert (kept[chosen].name, kept[chosen].skills) == ("Ivo", (("Swimming", 40),))


def test_links_keep_their_form():
    link = "/calc/attack?ob=90&size=medium&weapon=dagger&rules.points_per_die=15"
    assert rm.attack(ob=90, weapon="dagger", size="medium", points_per_die=15).link == link
    query = "items=%5B%5B%22Cap%22,%22helm%22,5%5D%5D"
    assert links.read(rm.item_db.fields, rm.item_db.defaults, dict(parse_qsl(query))) == (
        {"items": (("Cap", "helm", 5),)},
        [],
    )
