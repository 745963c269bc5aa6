"""Rolls and their pictures, against sums done by hand."""

from xml.etree import ElementTree

import numpy as np
import pytest

import rmwidgets as rm
from rmwidgets.dice.sources import SeededDice
from rmwidgets.kit.html import view_html

from .. import oracle


def view(result, kind):
    return next(each for each in result.views if isinstance(each, kind))


def steps(result):
    return " | ".join(
        f"{a} {b}" for each in result.views if isinstance(each, rm.Steps) for a, b in each.steps
    )


@pytest.mark.parametrize(
    ("result", "figures", "says"),
    [
        (rm.quick_draw_roll(40, 40, "97 50 46"), {"lead": 101}, "shoots before the other"),
        (rm.quick_draw_roll(40, 40, "46 97 49"), {"lead": -100}, "B draws first, by 100, and the shots land"),
        # 70 + 35 - 20 + 50 is two dice. Then 50 + 20 - 20 + 50 is a miss.
        (rm.shots_roll(dice="35 8 4 20"), {"damage": 11, "wounds": 1}, "1 hurt"),
        (rm.shots_roll(split=True, dice="36 9 35"), {"damage": 8}, "1 hurt"),
        (rm.shots_roll(dice="02 80", fumble_rule="zerker"), {"damage": 0}, "the rest are lost"),
        (rm.sharp_shooting_roll(ob=0, dice="51 10 7"), {"called": 1, "damage": 6}, "The called shot hits"),
        (rm.sharp_shooting_roll(ob=0, dice="50 10"), {"called": 0, "damage": 0}, "The normal shot misses"),
        (rm.sharp_shooting_roll(dice="15"), {"total": 75}, "no shot"),
        # 61, 42 and 88 add 40%, 20% and 70%.
        (rm.reloading_roll(dice="31 12 58"), {"rounds": 3, "loaded": 100}, "full"),
        (rm.fumble_save_roll(6, "30"), {"saved": 1}, "only a miss"),
        (rm.fumble_save_roll(12, "55"), {"saved": 0, "saves_on": 54}, "a fumble"),
        # 80 + 20 + 1 - 30 + 50 is two dice.
        (rm.mounted_roll(dice="21 01 20 5"), {"total": 101, "damage": 17}, "hits for 17"),
        (rm.mounted_roll(dice="20"), {"success": 0}, "cannot attack"),
        (rm.mounted_roll(stun=3, dice="50"), {"total": 100}, "falls"),
        (rm.save_roll(12, 1, "3 3 1 2"), {"total": 21, "made": 1}, "is made"),
    ],
    ids=range(15),
)
def test_a_roll(result, figures, says):
    assert {name: result.figures[name] for name in figures} == figures and says in result.sentence


def test_the_attacks_strip_follows_the_rules():
    assert view(rm.attack(50, 50), rm.Strip).table().rows == [
        ("01 to 50", "miss"),
        ("51 to 70", "1 die"),
        ("71 to 90", "2 dice"),
        ("91 to 95", "3 dice"),
        ("96 to 100", "rolls again and adds"),
    ]
    ours = view(rm.attack(50, 50, points_per_die=30, fumble_formula="first % 44 == 0"), rm.Strip).table().rows
    assert ours[1:6] == [
        ("44", "fumble"),
        ("45 to 50", "miss"),
        ("51 to 80", "1 die"),
        ("81 to 87", "2 dice"),
        ("88", "fumble"),
    ]


def test_a_roll_lands_on_its_strip():
    strip = view(rm.maneuver_roll(70, "hard", "03 20"), rm.Strip)
    assert [(band.first, band.label) for band in strip.bands()][1:3] == [(6, "fails"), (41, "succeeds")]
    assert (strip.rolled, strip.says) == (3, "03, and on to −17")
    assert view(rm.resistance(5, 10), rm.Strip).bands()[2].first == 55


def test_dice_armor_and_bleeding():
    roll = rm.attack_roll(dice="97 42 3 9 10 2 7 5 1")
    assert view(roll, rm.Throw).table().rows == [("Roll: 139", "97 +42"), ("7d10: 37", "3 9 10 2 7 5 1")]
    assert view(roll, rm.Shares).parts == {"Armor stops": 8, "Gets through": 29}
    hurts = float(oracle.damage(75, 30, 8, "medium").probability(">", 0))
    assert list(view(rm.attack(), rm.Shares).parts.values()) == pytest.approx([0.05, 0.95 - hurts, hurts])
    assert view(rm.wounds(30, 10, 1, 8), rm.Drain).rounds == [
        (0, 20, 0, False),
        (1, 12, 8, True),
        (2, 4, 8, False),
        (3, 0, 4, False),
    ]


def test_a_pile_settles_on_the_exact_odds():
    damage = rm.attack(medium_die="2d6").views[0]
    rolled = damage.roll(SeededDice(1), 20_000)
    assert np.mean(rolled == 0) == pytest.approx(damage.chances[0], abs=0.01)
    assert np.mean(rolled >= 20) == pytest.approx(damage.at_least(20), abs=0.01)


def test_every_picture_has_a_text_alternative():
    for each in (*rm.attack_roll().views[1:], rm.wounds().views[0], rm.Strip("<i>", [("<b>", 1)] * 6, 2)):
        svg = ElementTree.fromstring(view_html(each)).find("svg")
        assert svg.get("role") == "img" and each.words() in svg.get("aria-label")


def test_a_monster_saves_on_its_rating():
    foe = " 2 3 4 5" * 2 + " 2 3 4"
    result = rm.tnt_exchange(b_rating=100, a_con=500, dice=f"6 6 2 1{foe} 2 3")
    assert "CON 100 105" in steps(result) and "CON 9 " in steps(
        rm.tnt_exchange(b_con=9, dice="6 6 2 1 1 2 3 2 3 1 1")
    )


def test_the_fallen_do_nothing_more():
    result = rm.tnt_exchange(b_rating=0, b_dice=3, b_adds=70, dice="1 2 3 4 6 6 6 2 3")
    assert "falls, with CON 14 gone" in result.sentence and "next action" not in result.sentence
    dead = rm.tnt_exchange(a_dice=6, b_rating=0, b_adds=60, b_con=30, a_con=99, dice="6 6 6 6 6 6 1 2 3 2 3")
    assert "dies" in dead.sentence and "lasts" not in str(dead.views[2].steps)


def test_a_failed_3_and_a_self_criticals_spite_have_steps():
    assert "dice that total 3 always fail" in steps(rm.save_roll(50, 1, "1 2"))
    result = rm.tnt_exchange(a_dice=7, a_con=90, dice="1 1 1 1 1 1 6 2 3 4 2 3 1")
    assert "A level 1 critical adds spite 1 damage" in steps(result)


def test_crossbows_and_swords_keep_their_own_rules():
    heavy, plain = rm.multiple_attacks(1, weapon="heavy_crossbow"), rm.multiple_attacks(1, size="large")
    assert heavy.figures["best_attacks"] == 1
    assert heavy.figures["mean_damage"] == pytest.approx(plain.figures["mean_damage"] / 2)
    with pytest.raises(rm.InputError, match="self-reloading"):
        rm.multiple_attacks(2, weapon="light_crossbow")
    assert "OB 75 and 75" in rm.multiple_attacks(aimed=True, weapon="broadsword").sentence
    assert "OB 100 and 75" in rm.multiple_attacks(aimed=True, weapon="long_bow").sentence


def test_small_faults_against_the_texts():
    assert rm.segment_attacks(incoming=2, split="30 14").figure("db_per_attack").label == "Lowest DB"
    assert rm.blow_order([("Ann", "00", 5)]).views[0].in_order() == [(105, "Ann")]
    levels = rm.tnt_odds(3).views[1]
    assert list(levels.x) == [2, 3] and np.isnan(levels.lines["Fumble"][1])
