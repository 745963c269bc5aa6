"""`attacks_to_drop` in its default, simulated mode, against an exact Markov chain.

The margin is four standard errors of 20,000 trials: at most 0.014 for a chance. The seed is fixed.
"""

import math
from itertools import accumulate

import pytest

import rmwidgets as rm

from ..drop_oracle import compute_drop_probabilities

TRIAL_COUNT = 20_000
SIDES = {"tiny": 6, "small": 8, "medium": 10, "large": 12, "huge": 20}
# (OB, DB, AT, size, hits), the house rules, and the same rules as arguments of the oracle
CASES = {
    "defaults": ((75, 30, 8, "medium", 50), {}, {}),
    "frequent misses": ((20, 50, 4, "large", 25), {}, {}),
    "armor stops most hits": ((60, 30, 18, "tiny", 12), {}, {}),
    "no misses": ((110, 10, 2, "small", 60), {}, {}),
    "stun only": ((40, 40, 1, "tiny", 40), {"bleeds": False}, {"get_bleed": lambda damage, dice_count: 0}),
    "bleeding only": (
        (50, 30, 12, "small", 40),
        {"stuns": False},
        {"get_stun": lambda damage, dice_count, sides: 0},
    ),
    "fumbles and the cap": (
        (90, 20, 6, "medium", 45),
        {"fumble_rule": "zerker", "fumble_range": 8, "cap_total": True},
        {
            "is_fumble": lambda first: first <= 8,
            "count_dice": lambda total: 1 + (min(total, 150) - 101) // 20,
        },
    ),
    "changed constants": (
        (70, 30, 10, "medium", 35),
        {"target_number": 121, "points_per_die": 15, "armor_percent": 50},
        {
            "count_dice": lambda total: 1 + (total - 121) // 15,
            "get_damage": lambda rolled, at: rolled - at // 2,
        },
    ),
    "formulas that stun without damage": (
        (35, 40, 14, "medium", 20),
        {"stun_formula": "min(dice, 2)", "bleed_formula": "damage // 5", "fumble_formula": "first % 11 == 0"},
        {
            "get_stun": lambda damage, dice_count, sides: min(dice_count, 2),
            "get_bleed": lambda damage, dice_count: damage // 5,
            "is_fumble": lambda first: first % 11 == 0,
        },
    ),
}


def compute_margin(variance):
    return 4 * math.sqrt(variance / TRIAL_COUNT)


def test_oracle_matches_a_hand_derivation():
    """One d1 at a total of 101 or more. OB 0 against DB 0 hits on 51 or more, and on 31 if stunned.

    A hit does 1 damage, stuns for 1 round and bleeds 1. With 3 hits, only two hits drop the foe in round 2:
    0.5 * 0.7. Round 3 follows hit, miss (0.5 * 0.3), or miss, hit, hit (0.5 * 0.5 * 0.7).
    """
    probabilities = compute_drop_probabilities(
        0, 0, 0, 1, 3, count_dice=lambda total: int(total >= 101), get_bleed=lambda damage, dice_count: 1
    )
    assert probabilities[:4] == pytest.approx([0, 0, 0.35, 0.15 + 0.175], abs=1e-5)


@pytest.mark.parametrize(("inputs", "rules", "oracle_rules"), CASES.values(), ids=CASES)
def test_simulation_matches_the_exact_distribution(inputs, rules, oracle_rules):
    ob, db, at, size, hits = inputs
    probabilities = compute_drop_probabilities(ob, db, at, SIDES[size], hits, **oracle_rules)
    cumulative = list(accumulate(probabilities))
    mean = sum(rounds * probability for rounds, probability in enumerate(probabilities))
    variance = sum((rounds - mean) ** 2 * probability for rounds, probability in enumerate(probabilities))

    def find_quantile(level):
        return next(rounds for rounds, probability in enumerate(cumulative) if probability >= level)

    result = rm.attacks_to_drop(*inputs, **rules)
    assert "Simulated" in result.sentence
    assert result.figures["mean_attacks"] == pytest.approx(mean, abs=compute_margin(variance))
    min_median, max_median = (find_quantile(0.5 + sign * compute_margin(0.25)) for sign in (-1, 1))
    assert min_median <= result.figures["median_attacks"] <= max_median
    for rounds in {find_quantile(level) for level in (0.1, 0.5, 0.9)}:
        actual = rm.attacks_to_drop(*inputs, rounds=rounds, **rules).figures["drop_chance"]
        expected = cumulative[rounds]
        assert actual == pytest.approx(expected, abs=compute_margin(expected * (1 - expected))), rounds
