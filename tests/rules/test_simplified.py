"""Expected values are worked by hand from the rules."""

import pytest

import rmwidgets as rm


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        # 75 + 139 - 30 + 50 = 234; seven dice make 37, less AT 8.
        ({"dice": "97 42 3 9 10 2 7 5 1"}, (234, 7, 29, 2, 6, -10)),
        ({"dice": "5"}, (100, 0, 0, 0, 0, 0)),
        ({"dice": "6 9"}, (101, 1, 1, 0, 0, 0)),
        ({"dice": "25 3"}, (120, 1, 0, 0, 0, 0)),
        ({"dice": "26 4 4"}, (121, 2, 0, 0, 0, 0)),
        ({"dice": "26 10 8"}, (121, 2, 10, 1, 1, -5)),
        ({"dice": "26 9", "parry": 10, "target_parry": 15, "modifier": 5}, (101, 1, 1, 0, 0, 0)),
        ({"dice": "6 9 9", "target_stunned": True}, (121, 2, 10, 1, 1, -5)),
        ({"dice": "95 5 5 5", "cap_total": True}, (150, 3, 7, 0, 2, 0)),
        ({"dice": "21 10 8", "points_per_die": 15, "armor_percent": 50}, (116, 2, 14, 1, 1, -5)),
        ({"dice": "26 4 4", "stun_by": "dice"}, (121, 2, 0, 2, 0, 0)),
        ({"dice": "26 10 8", "stuns": False, "bleeds": False, "penalties": False}, (121, 2, 10, 0, 0, 0)),
        ({"dice": "3 40", "ob": 200, "fumble_rule": "zerker"}, (223, 0, 0, 0, 0, 0)),
        ({"dice": "46 20", "attack_bonus": 0, "target_number": 91, "medium_die": 20}, (91, 1, 12, 0, 0, -5)),
    ],
)
def test_one_attack(given, expected):
    assert tuple(rm.attack_roll(**given).figures.values()) == expected


def test_the_steps_show_the_house_rules():
    steps = (
        rm.attack_roll(dice="31 10 8", points_per_die=15, attack_bonus=40, armor_percent=50).views[0].steps
    )
    assert steps[1] == ("OB 75 + roll 31 − DB 30 + 40", "116")
    assert steps[2] == ("116 is 15 over 101: 1 die for the hit, and 1 more for 1 full step of 15", "2d10")
    assert steps[4] == ("18 − 4 (50% of AT 8)", "14 damage")


@pytest.mark.parametrize(
    ("bonus", "difficulty", "chance"),
    [
        (45, "medium", 0.45),
        (85, "hard", 0.75),
        (0, "absurd", 0.014),
        (140, "routine", 0.986),
        (100, "sheer_folly", 0.5),
    ],
)
def test_maneuver_odds(bonus, difficulty, chance):
    assert rm.maneuver(bonus, difficulty).figures["chance"] == pytest.approx(chance)


def test_one_maneuver():
    assert rm.maneuver_roll(70, "hard", "41").figures == {"total": 101, "success": 1}
    assert rm.maneuver_roll(70, "hard", "90", stunned=True).figures == {"total": 100, "success": 0}
    assert rm.maneuver_roll(70, "easy", "04 97 03").figures["total"] == -6


@pytest.mark.parametrize(
    ("gap", "defender", "targets"),
    [(0, 7, (50, 50, 50)), (5, 10, (65, 75, 60)), (-7, 8, (36, 19, 21)), (19, 1, (107, 104, 100))],
)
def test_resistance_targets(gap, defender, targets):
    methods = ("simple", "tiered", "original")
    assert tuple(rm.resistance(gap, 0, defender, method=m).figures["target"] for m in methods) == targets


def test_equalling_the_target_resists():
    assert [rm.resistance_roll(5, 10, dice=dice).figures["resists"] for dice in ("54", "55")] == [0, 1]


def test_only_the_original_method_needs_real_levels():
    assert rm.resistance(level_gap=-15, defender_level=3).figures["target"] == 20
    with pytest.raises(rm.InputError, match="levels start at 1"):
        rm.resistance(level_gap=-3, defender_level=3, method="original")


@pytest.mark.parametrize(("top", "errors"), [(15, (4.15, 6.22)), (10, (4.45, 3.00))])
def test_the_tiered_method_is_closer_only_at_low_levels(top, errors):
    assert tuple(rm.resistance_methods(top).figures.values()) == pytest.approx(errors, abs=0.011)


@pytest.mark.parametrize(
    ("ranks", "bonus"), [(0, -25), (1, 5), (10, 50), (20, 70), (30, 80), (31, 80), (32, 81), (100, 115)]
)
def test_rank_bonus(ranks, bonus):
    assert rm.ob_and_db(ranks).figures["rank_bonus"] == bonus


def test_parry_moves_ob_to_db():
    assert rm.ob_and_db(12, 10, 5, 10, 20, parry=15).figures == {"ob": 54, "db": 45, "rank_bonus": 54}
    with pytest.raises(rm.InputError, match="parry"):
        rm.attack(ob=40, parry=41)


def test_wounds():
    figures = rm.wounds(hits=70, taken=29, stun=2, bleed=6, penalty=-10, ob=75).figures
    assert figures == {"rounds_to_drop": 7, "ob_left": 65, "most_parry": 32, "maneuver_change": -60}


def test_a_weapon_fills_in_only_what_was_not_given():
    assert rm.attack(weapon="flail").inputs.items() >= {"size": "large", "fumble_range": 8}.items()
    assert [rm.duel(b_weapon="dagger").inputs[f"b_{name}"] for name in ("size", "speed", "fumble_range")] == [
        "tiny",
        20,
        1,
    ]
    assert rm.attack(weapon="flail", size="tiny").inputs["size"] == "tiny"
