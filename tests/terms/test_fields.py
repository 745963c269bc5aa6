import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.terms.words import percent


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"at": 21}, "at: AT must be a whole number from 1 to 20, not “21”"),
        ({"size": "big"}, "tiny, small, medium, large or huge"),
        ({"obb": 5}, "Did you mean “ob”"),
        ({"ob": 7.5}, "whole number"),
        ({"ob": True}, "whole number"),
        ({"ob": None}, "whole number"),
        ({"ob": math.nan}, "whole number"),
        ({"ob": "1e2"}, "whole number"),
        ({"ob": 10**400}, "whole number"),
        ({"ob": [1, 2]}, "whole number"),
        ({"rules": "tiered"}, "must be a Rulebook"),
        ({"points_per_die": 0}, "points_per_die"),
        ({"cap_total": "maybe"}, "on or off"),
    ],
)
def test_bad_input_is_refused_by_name(given, says):
    with pytest.raises(rm.InputError, match=says):
        rm.attack(**given)


def test_input_is_read_as_people_write_it():
    assert rm.attack(ob=" +75", db=np.int64(30), at=8.0, size="MEDIUM ").inputs == rm.attack().inputs
    assert rm.maneuver(difficulty="Very Hard").inputs["difficulty"] == "very_hard"
    assert rm.saving_roll(edition=5.5).rules.edition == "5.5"


def test_a_rulebook_is_checked_and_frozen():
    with pytest.raises(rm.InputError, match="Did you mean “points_per_die”"):
        rm.Rulebook(points_per_dice=15)
    with pytest.raises(AttributeError):
        rm.Rulebook().attack_bonus = 0


def test_an_input_error_is_a_value_error_that_survives_pickling():
    error = pickle.loads(pickle.dumps(rm.InputError("at", "Too high.")))
    assert isinstance(error, ValueError) and str(error) == "at: Too high."


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_an_uncertain_chance_never_reads_as_certain(chance):
    assert percent(chance) not in ("0%", "100%")
