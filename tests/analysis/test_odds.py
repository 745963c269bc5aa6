import math
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.analysis.tnt_odds import trigger_chances
from rmwidgets.rules import tnt

from .. import oracle

sizes, ats = st.sampled_from(list(oracle.SIDES)), st.integers(1, 20)


@given(st.integers(-200, 300), st.integers(-50, 300), ats, sizes)
def test_an_attack_matches_icepool(ob, db, at, size):
    assert rm.attack(ob, db, at, size).figures == pytest.approx(
        oracle.attack(ob, db, at, size), rel=1e-8, abs=1e-10
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (
            {"points_per_die": 15, "attack_bonus": 30, "target_number": 111},
            {"step": 15, "bonus": 30, "target": 111},
        ),
        ({"cap_total": True}, {"cap": 150}),
        ({"fumble_rule": "zerker", "fumble_range": 8}, {"fumble": 8}),
    ],
)
def test_house_rules_match_icepool(ours, theirs):
    assert rm.attack(120, 30, 12, "small", **ours).figures == pytest.approx(
        oracle.attack(120, 30, 12, "small", **theirs)
    )


def test_stun_by_dice_is_the_mean_number_of_dice():
    assert rm.attack(stun_by="dice").figures["mean_stun"] == pytest.approx(
        float(oracle.dice_count(45).mean())
    )


def test_only_what_is_certain_is_0_or_1():
    assert rm.attack(280, 30, 1, "huge").figures["hurt_chance"] == 1
    assert rm.attack(0, 0, 20, "tiny", cap_total=True).figures["hurt_chance"] == 0
    assert 0.999999 < rm.attack(400, 30, 20, "huge").figures["hurt_chance"] < 1
    assert 0 < rm.attack(-200, 500, 20, "tiny").figures["hurt_chance"] < 1e-9


def test_rounds_of_several_attacks_match_icepool():
    swing = float(oracle.damage(75, 30, 10, "medium", fumble=6).mean())
    assert rm.multiple_attacks(2, 100, 30, 10).figures["mean_damage"] == pytest.approx(swing * 1.94)
    shots = sum(float(oracle.damage(ob, 20, 1, "large").mean()) for ob in (70, 50, 40, 30))
    assert rm.outlaw_shots(70, 20, 1, "large", shots=4).figures["mean_damage"] == pytest.approx(shots)


def test_the_three_ways_side_by_side():
    def mean(ob, **rules):
        return float(oracle.damage(ob, 30, 10, "medium", **rules).mean())

    # 25 ranks are worth 75, so 35 of the OB of 110 applies to every Segments attack.
    expected = [mean(110), mean(85) + mean(55), mean(85, fumble=6) * 1.94, mean(110) + mean(90)]
    assert list(rm.several_attacks(25, 110, 2).figures.values()) == pytest.approx(expected)


def test_quick_draw_and_stats_match_icepool():
    rolls, probabilities = np.array(oracle.BOTH.outcomes()), np.array(oracle.BOTH.probabilities(), float)
    lead, joint = np.subtract.outer(rolls, rolls) + 75, np.outer(probabilities, probabilities)
    expected = [joint.sum(where=condition) for condition in (lead > 100, lead < -100, abs(lead) <= 100)]
    assert list(rm.quick_draw(90, 15).figures.values())[:3] == pytest.approx(expected)
    stat = icepool.d100.map(lambda face: face + oracle.BOTH if face >= 96 else face).clip(1, 102)
    assert rm.outlaw_stat(90).figures["chance"] == pytest.approx(float(stat.probability(">=", 90)))
    assert rm.outlaw_stat().figures["mean"] == pytest.approx(float(stat.mean()))


def standing(die, hits, tries):
    """The chance to be short of `hits` after each try, worked one try at a time."""
    each = np.array([die.quantity(n) / die.denominator() for n in range(hits)])
    taken, chances = np.ones(1), np.zeros(tries)
    for index in range(tries):
        chances[index] = taken.sum()
        if chances[index] < 1e-30:  # no later chance is greater
            break
        taken = np.convolve(taken, each)[:hits]
    return chances


@given(st.integers(40, 150), st.integers(0, 40), st.integers(1, 14), sizes, st.integers(1, 60))
def test_attacks_to_drop_matches_counting_swing_by_swing(ob, db, at, size, hits):
    up = standing(oracle.damage(ob, db, at, size), hits, 2500)
    expected = {"mean_attacks": up.sum(), "median_attacks": np.argmax(up <= 0.5 + 1e-12)}
    expected["drop_chance"] = 1 - up[4]
    assert rm.attacks_to_drop(ob, db, at, size, hits, rounds=4, effects=False).figures == pytest.approx(
        expected
    )


def test_reloading_matches_counting_round_by_round():
    die = (oracle.BOTH + 30 - 16).map(lambda total: min(max(total // 10, 0), 10))
    assert rm.reloading(30).figures["mean_rounds"] == pytest.approx(standing(die, 10, 100).sum())


fighters = st.tuples(st.integers(50, 160), st.integers(0, 40), st.integers(1, 14), sizes, st.integers(1, 70))


exact_duel = partial(rm.duel, effects=False)


def named(prefix, fighter):
    return {
        f"{prefix}_{name}": value
        for name, value in zip(("ob", "db", "at", "size", "hits"), fighter, strict=True)
    }


@given(fighters, fighters)
def test_a_duel_matches_counting_round_by_round(a, b):
    b_up, a_up = (standing(oracle.damage(x[0], y[1], y[2], x[3]), y[4], 1500) for x, y in ((a, b), (b, a)))
    b_falls, a_falls = -np.diff(b_up), -np.diff(a_up)
    expected = [b_falls @ a_up[1:], a_falls @ b_up[1:], a_falls @ b_falls, a_up @ b_up]
    assert list(exact_duel(**named("a", a), **named("b", b)).figures.values()) == pytest.approx(
        expected, abs=1e-9
    )


def test_a_duel_that_can_hardly_end():
    """With one hit each, the first wound wins, and the wait for it is geometric."""
    p, q = (oracle.attack(-200, db, 20, "tiny")["hurt_chance"] for db in (100, 150))
    figures = exact_duel(
        **named("a", (-200, 150, 20, "tiny", 1)), **named("b", (-200, 100, 20, "tiny", 1))
    ).figures
    assert (figures["a_wins"], figures["mean_rounds"]) == pytest.approx((p / (p + q), 1 / (p + q)), rel=1e-4)
    slowest = exact_duel(
        **named("a", (-200, 500, 20, "tiny", 2000)), **named("b", (-200, 500, 20, "tiny", 2000))
    )
    assert slowest.figures["a_wins"] == pytest.approx(0.5) and "practically never" in slowest.sentence


def test_a_duel_is_certain_only_when_a_blow_cannot_fail():
    # At OB 500 the fewest dice are 22, so AT 1 lets at least 21 through.
    assert [
        exact_duel(a_ob=500, a_size="huge", b_at=1, b_hits=hits).figures["b_wins"] > 0 for hits in (21, 22)
    ] == [False, True]
    assert exact_duel(cap_total=True, a_hits=500, b_hits=20).figures["a_wins"] < 1


def test_a_duel_that_cannot_end():
    result = exact_duel(a_at=20, b_at=20, a_size="tiny", b_size="tiny", cap_total=True)
    assert list(result.figures.values()) == [0, 0, 0, math.inf]


def test_best_parry_agrees_with_duels():
    fighters = named("a", (12, -40, 15, "medium", 30)) | named("b", (8, -40, 3, "large", 70))
    wins = np.array(
        [
            [exact_duel(**fighters, a_parry=a, b_parry=b).figures["a_wins"] for b in range(9)]
            for a in range(13)
        ]
    )
    figures = rm.best_parry(**fighters, effects=False, b_parry=2).figures
    assert (figures["best_parry"], figures["safest_parry"]) == (
        wins[:, 2].argmax(),
        wins.min(axis=1).argmax(),
    )
    assert figures["safest_chance"] == pytest.approx(wins.min(axis=1).max())


@pytest.mark.parametrize("needs_a_six", [True, False])
def test_tnt_odds_match_every_roll_of_up_to_six_dice(needs_a_six):
    rules = rm.Rulebook(needs_a_six=needs_a_six)
    for dice in range(1, 7):
        found = Counter(tnt.trigger(faces, rules) for faces in product(range(1, 7), repeat=dice))
        expected = np.zeros((2, 7))
        for trigger, count in found.items():
            if trigger:
                expected[int(trigger.fumble), trigger.level] += count / 6**dice
        assert trigger_chances(dice, needs_a_six)[:, :, dice] == pytest.approx(expected)


@pytest.mark.parametrize("dice", [7, 10, 20, 41, 200])
def test_a_big_pool_triggers_whenever_it_holds_a_six(dice):
    figures = rm.tnt_odds(dice).figures
    assert figures["crit_chance"] + figures["fumble_chance"] == pytest.approx(
        float(1 - Fraction(5, 6) ** dice)
    )
    assert figures["trigger_chance"] < 1 == rm.tnt_odds(dice, needs_a_six=False).figures["trigger_chance"]


@pytest.mark.parametrize(("edition", "least"), [("7.5", 4), ("5.5", 5)])
def test_saving_rolls_match_icepool(edition, least):
    total = icepool.map(
        lambda a, b: a + b + icepool.Again if a == b else a + b, icepool.d6, icepool.d6, again_depth=14
    )
    for attribute, level in [(12, 1), (12, 6), (40, 2), (0, 3)]:
        expected = float(total.probability(">=", max(15 + 5 * level - attribute, least)))
        assert rm.saving_roll(attribute, level, edition=edition).figures["chance"] == pytest.approx(expected)
