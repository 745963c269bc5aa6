"""Which side of a roster is the party, and which foe a name selects."""

import pytest

import rmwidgets as rm
from rmwidgets.catalog.battles import ROSTER
from rmwidgets.files.roster.export import roster_csv
from rmwidgets.rules.fighter import assign_party, two_sides

ORC, ANN = rm.Fighter("Orc", "Orcs", hits=1, ob=-200), rm.Fighter("Ann", "Watch", hits=500)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        *(("Orcs", name, name) for name in ("PCs", "players", "The Heroes", "PARTY")),
        ("Heroes", "Party", "Party"),
        ("Heroes", "PCs", "Heroes"),
        ("Orcs", "Watch", "Orcs"),
    ],
)
def test_party_defaults_by_name_then_by_order(first, second, expected):
    assert two_sides([ORC.but(side=first), ANN.but(side=second)])[0] == expected


@pytest.mark.parametrize("foe_side", ["Orcs", "Party"])
def test_assigned_party_survives_export_and_link(foe_side):
    fighters = assign_party([ORC.but(side=foe_side), ANN], "Watch")
    for copy in (rm.read_roster(roster_csv(fighters).encode()), ROSTER.parse("", ROSTER.text(fighters))):
        assert tuple(copy) == fighters
        assert rm.Fight(copy).sides == ("Watch", foe_side)
    assert rm.battle(fighters, trials=5).figures["a_loses_someone"] == 0
    assert rm.Fight(fighters, party=foe_side).sides[0] == foe_side


def test_party_flag_on_both_sides_is_rejected():
    with pytest.raises(rm.InputError, match="one side, not for both"):
        rm.Fight([ORC.but(is_party=True), ANN.but(is_party=True)])


def test_party_flag_does_not_follow_a_fighter_to_another_side():
    assert (
        rm.Fight([ORC, ANN.but(is_party=True), ANN.but(is_party=True).but(side="Orcs")]).sides[0] == "Watch"
    )


FOES = [
    ORC.but(name="Orc chief"),
    ORC.but(name="Orc 1", taken=1),
    ORC.but(name="Orc 2"),
    ORC.but(name="Ogre"),
]


@pytest.mark.parametrize(
    ("query", "expected"), [("orc", "Orc 2"), ("Orc 2", "Orc 2"), ("Orc c", "Orc chief"), ("", "Orc chief")]
)
def test_how_many_prefers_exact_foe_name(query, expected):
    assert f" like {expected} and " in rm.how_many([ANN, *FOES], query, most=1, trials=1).sentence


@pytest.mark.parametrize(
    ("query", "message"), [("Or", "matches Orc chief and Orc"), ("Orc 1", "starts down")]
)
def test_how_many_rejects_ambiguous_or_dropped_foe(query, message):
    with pytest.raises(rm.InputError, match=message):
        rm.how_many([ANN, *FOES], query)
