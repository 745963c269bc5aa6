import icepool
import numpy as np
import pytest

import rmwidgets as rm
from rmwidgets.dice.exact import d100, flat
from rmwidgets.dice.sources import SeededDice, roll_d100
from rmwidgets.dice.sums import sums

from .. import oracle


@pytest.mark.parametrize(
    ("mode", "die"), [("both", oracle.BOTH), ("high", oracle.HIGH), ("plain", icepool.d100)]
)
def test_the_d100_matches_icepool(mode, die):
    for target in range(-320, 420, 7):
        expected = float(die.probability(">=", target))
        assert rm.open_ended(mode=mode, target=target).figures["chance"] == pytest.approx(expected, abs=1e-12)


def test_sums_match_icepool():
    assert next(sums(flat(1, 8), 5)).chances[5, 5:41] == pytest.approx(
        [float(p) for p in (5 @ icepool.d8).probabilities()]
    )


@pytest.mark.parametrize("mode", ["both", "high", "plain"])
def test_rolled_dice_follow_the_exact_odds(mode):
    totals = roll_d100(SeededDice(1), mode, "", 400_000).totals
    for target in (-50, 1, 6, 50, 96, 101, 150, 200):
        assert np.mean(totals >= target) == pytest.approx(d100(mode).at_least(target), abs=0.003)


def test_an_open_ended_roll_is_never_certain():
    assert 0 < rm.resistance(level_gap=499, bonus=-200).figures["chance"] < 1e-15
    assert 1 - 1e-15 < rm.resistance(level_gap=-499, bonus=500).figures["chance"] < 1
    assert rm.open_ended(mode="high", target=1).figures["chance"] == 1


@pytest.mark.parametrize(
    ("dice", "says"),
    [
        ("97", "Now roll 1d100"),
        ("97 42", "Now roll 7d10 for damage"),
        ("97 42 3 9", "Now roll 5d10"),
        ("20 11", "A d10 shows 1 to 10, not “11”"),
        ("0", "Type 00 for 100"),
        ("20 5 5", "Too many dice"),
        ("twenty", "A d100 shows"),
    ],
)
def test_typed_dice_that_do_not_fit(dice, says):
    with pytest.raises(rm.InputError, match=says):
        rm.attack_roll(ob=75, db=30, dice=dice)


def test_zeros_are_read_as_at_the_table():
    assert rm.open_ended_roll(dice="00, 07").figures["total"] == 107
    assert rm.attack_roll(at=1, dice="20 0").figures["damage"] == 9


def test_a_seed_replays_the_same_roll_under_any_version():
    # The first two numbers of MT19937 seeded with 1 are 0.417022 and 0.720324.
    assert SeededDice(1).roll(2, 100).tolist() == [42, 73]
