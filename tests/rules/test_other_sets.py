"""The worked examples of the four texts, and their rules' edges worked by hand."""

import pytest

import rmwidgets as rm
from rmwidgets.rules import outlaw, tnt
from rmwidgets.rules.weapons import WEAPONS

CASES = [
    # Segments
    *(
        (rm.segment_attacks(29, 50, 75, n), {"attacks": 2, "parry_pool": 44, "db_per_attack": db})
        for n, db in [(1, 119), (2, 97), (3, 89)]
    ),
    (rm.segment_attacks(29, 0, 75, 1), {"parry_pool": 9}),
    (rm.segment_attacks(19, 50, 0, 1), {"attacks": 1, "parry_pool": 34}),
    (rm.segment_attacks(0, 50, 0, 1), {"attacks": 1, "parry_pool": 0}),
    (rm.segment_attacks(45, 50, 0, 1, other_bonus=10), {"attacks": 4, "parry_pool": 30 + 15 + 10 + 7 + 2}),
    (rm.segment_attacks(29, 50, 75, 2, split=[44, 0]), {"db_per_attack": 75}),
    *(
        (rm.study_list(first, last, 0), {"days": days})
        for first, last, days in [
            (1, 1, 1),
            (5, 5, 5),
            (1, 5, 15),
            (6, 10, 40),
            (1, 10, 55),
            (11, 15, 65),
            (16, 20, 90),
            (10, 20, 165),
        ]
    ),
    (rm.study_list(1, 20, 0), {"days": 210, "months": 7}),
    (rm.study_list(1, 20, 7), {"days": 136}),
    (rm.study_list(1, 5, 0, gaps=[2, 4]), {"days": 9}),
    *(
        (rm.study_list(1, 5, 0, realm), {"days": days})
        for realm, days in [("other_base", 45), ("other_realm", 75), ("arcane", 15), ("prosaic", 7)]
    ),
    (rm.study_list(1, 5, 20), {"days": 1}),
    (rm.study_list(1, 5, 10, minimum=10), {"days": 10}),
    (rm.study_spell(15, 0), {"days": 30, "months": 1}),
    (rm.study_spell(15, 3), {"days": 25}),
    (rm.skill_training([("a", 3), ("b", 2)]), {"weeks": 3, "hours_a_day": 8}),
    (rm.skill_training([("a", 5), ("b", 1)]), {"weeks": 5}),
    (rm.skill_training([("a", 3), ("b", 2)], at_once=1), {"weeks": 5, "hours_a_day": 4}),
    (rm.level_bonuses(8, [("a", 3, 12), ("b", 2, 5)]), {"total": 34, "lost": 6}),
    (rm.first_strike(a_speed=50, b_speed=50), {"a_first": 0.495, "together": 0.01}),
    (rm.first_strike(a_weapon="dagger", b_weapon="two_hand_sword"), {"b_first": 0.019, "together": 0.002}),
    (rm.first_strike(a_weapon="bare_fist", b_weapon="pole_arm"), {"a_first": 1, "b_first": 0}),
    (rm.fate_point(2, "spell", level_gap=0, bonus=0), {"without": 0.51, "with_fate": 1 - 0.49**3}),
    (rm.fate_point(1, hits=1, ob=0, db=0, at=1, armor_percent=0), {"without": 0.5, "with_fate": 0.75}),
    (rm.casting("switch", 6, 2), {"cost": 8, "may_act": 0}),
    (rm.casting("instant", 6, 2, use_item=True), {"cost": 2, "may_act": 1}),
    (rm.sanity(72, 55), {"temporary": 63, "potential": 85, "at_risk": 0}),
    (rm.sanity(72, 55, loss=20, shock=20), {"temporary": 43, "at_risk": 1}),
    (rm.sanity(72, 55, loss=20, floor=43), {"at_risk": 0}),
    (rm.game_time(6), {"seconds": 60, "turns": 1}),
    # Outlaw
    (
        rm.outlaw_stats_roll("96 05 20 96 06 95 1 98 02 99 50 50"),
        {"st": 81, "ag": 102, "co": 95, "ig": 1, "it": 1, "pr": 50},
    ),
    (rm.outlaw_stat(102), {"chance": 0.04751, "bonus": 35}),
    (rm.outlaw_shots(70, gun="peacemaker"), {"last_ob": 50}),
    (rm.outlaw_shots(70, gun="winchester", quality=10), {"last_ob": 40}),
    (rm.outlaw_shots(70, 20, 1, shots=2), {"split_damage": 2 * rm.attack(35, 20, 1).figures["mean_damage"]}),
    (
        rm.off_hand(70, 40, 20, 1, out_of_sight=-10),
        {"off_damage": rm.attack(30, 20, 1).figures["mean_damage"]},
    ),
    (rm.development(1, [("a", 10, 5), ("b", 0, 10)]), {"spent": 15, "left": 0}),
    (rm.development(1, [("a", 15, 1)], rank_cap=20), {"spent": 1}),
    (rm.ob_and_db(15, rank_rule="outlaw"), {"rank_bonus": 75}),
    (rm.sharp_shooting(60), {"called_chance": 0.5, "normal_chance": 0.35, "no_shot_chance": 0.15}),
    (rm.sharp_shooting(60, sharp_on_target_number=True), {"called_chance": 0.6}),
    (rm.reloading(30), {"one_round_chance": 0.15}),
    (rm.ignore_stun(3, [2, 3]), {"stunned": 2, "ignored": 3, "left": 0}),
    # Zerker
    (rm.fumble_save(6), {"saves_on": 30, "save_chance": 0.3, "fumble_chance": 0.021}),
    (rm.fumble_save(12), {"saves_on": 54}),
    (rm.two_weapons(80, 45, 0, ambidextrous=True), {"right_attack": 45, "left_attack": 45}),
    (rm.two_weapons(80, 60, 20), {"right_attack": 40, "left_attack": 20, "db_bonus": 20}),
    (rm.two_weapons(80, 60, 0, right_swings=2), {"right_attack": 35, "left_attack": 15, "fumble_on": 6}),
    (rm.two_weapons(80, 60, 0, right_swings=2, left_swings=2), {"right_attack": 10, "fumble_on": 12}),
    *(
        (rm.multiple_attacks(n, fumble_range=0), {"fumble_on": low})
        for n, low in enumerate([1, 2, 4, 8, 16, 32], 1)
    ),
    (rm.multiple_attacks(2), {"fumble_chance": (1 - 0.94**2) * 0.46}),
    (rm.multiple_attacks(6), {"fumble_on": 80}),
    (rm.parrying_weapon(60, 20), {"db_bonus": 25, "attacks": 2}),
    (rm.parrying_weapon(60, 60), {"db_bonus": 75, "attacks": 1, "ob_left": 0}),
    (rm.parrying_weapon(60, 60, "parrying"), {"db_bonus": 75}),
    (rm.aiming(20, 20, 10, 60), {"db": 20, "usual_db": 50, "move": 5}),
    *((rm.crossbow(kind, 5), {"shots": shots}) for kind, shots in [("light", 5), ("heavy", 3)]),
    (rm.crossbow("self_reloading", 5, 2), {"shots": 10, "ob_penalty": -25}),
    (rm.mounted(70, "hard", 80, True, 3), {"attack_ob": 100, "attack_chance": 0.6, "stays_chance": 0.5}),
    *(
        (rm.mounted(90, stun=stun), {"stays_chance": p})
        for stun, p in [(1, 0.9), (2, 0.8), (4, 0.7), (7, 0.6), (9, 0.4), (10, 0.2)]
    ),
    (
        rm.item_db(
            [
                ("a", "helm", 5),
                ("b", "cloak", 10),
                ("c", "other", 15),
                ("d", "other", 10),
                ("e", "stacking", 5),
            ]
        ),
        {"db": 35},
    ),
]


@pytest.mark.parametrize(("result", "expected"), CASES, ids=[result.link for result, _ in CASES])
def test_figures(result, expected):
    assert {name: result.figures[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "given", "blamed"),
    [
        ("two_weapons", {"right_ob": 80, "left_ob": 60, "parry": 61}, "parry"),
        ("two_weapons", {"right_swings": 4, "left_swings": 4}, "left_swings"),
        ("development", {"skills": [("Pistol", 15, 1)]}, "skills"),
        ("development", {"skills": [("a", 0, 8), ("b", 0, 8)]}, "skills"),
        ("development", {"skills": [("a", 0, 1, 0, 15)]}, "skills"),
        ("ob_and_db", {"ranks": 16, "rank_rule": "outlaw"}, "ranks"),
        ("level_bonuses", {"picks": [("a", 1, 1)] * 6}, "picks"),
        ("item_db", {"items": [("Cap", "helm", 5), ("Helm", "helm", 10)]}, "items"),
        ("study_list", {"first": 6, "last": 5}, "first"),
        ("study_list", {"last": 5, "gaps": [9]}, "gaps"),
        ("segment_attacks", {"parry_percent": 51}, "parry_percent"),
        ("segment_attacks", {"incoming": 2, "split": [40, 5]}, "split"),
        ("outlaw_shots", {"gun": "peacemaker", "shots": 3}, "shots"),
        ("outlaw_shots", {"split": [40, 40]}, "split"),
        ("sharp_shooting", {"prepared": 1}, "prepared"),
        ("casting", {"plan": "both"}, "plan"),
        ("crossbow", {"kind": "light", "attacks": 2}, "attacks"),
        ("divide_parry", {"ob": 40}, "foes"),
        ("fate_point", {"in_sight": False}, "in_sight"),
    ],
)
def test_the_impossible_is_refused_by_name(name, given, blamed):
    with pytest.raises(rm.InputError) as refusal:
        rm.CALCULATORS[name](**given)
    assert refusal.value.name == blamed


def test_the_lessons_open_on_the_texts_examples():
    assert rm.segment_timeline().views[0].lanes[0] == ("Jarrvid", [75, 125])
    assert rm.blow_order().views[0].lanes[0] == ("Per Zerker", [120, 90, 60, 30])
    assert rm.two_weapons().views[1].in_order() == [(120, "Right hand"), (60, "Left hand")]
    assert rm.segment_attacks(parry_percent=0).sentence.startswith("2 attacks at OB 50 and 20")
    assert rm.outlaw_shots(gun="winchester").sentence.startswith("Firing on gives OB 70, 50, 40 and 30")


def test_only_the_first_shot_after_aiming_is_exempt():
    assert "OB 100 and 75, spoiled on 6" in rm.multiple_attacks(2, aimed=True).sentence
    assert "OB 75 and 75" in rm.multiple_attacks(2).sentence


def test_a_negative_initiative_is_not_divided():
    assert rm.blow_order([("Slow", -40, 10, "attack", 3)]).views[0].lanes == [("Slow", [-30, -30, -30])]


def test_weapon_speeds():
    by_speed = [
        [name for name, weapon in WEAPONS.items() if weapon.speed == speed]
        for speed in (0, 20, 25, 30, 40, 50, 60, 70, 80, 100)
    ]
    assert [len(names) for names in by_speed] == [1, 1, 1, 1, 10, 6, 5, 5, 4, 4]
    assert by_speed[-1] == ["heavy_crossbow", "pole_arm", "two_bladed_weapon", "two_hand_sword"]


def test_stat_bonuses():
    bands = {
        1: -25,
        2: -20,
        4: -15,
        9: -10,
        24: -5,
        74: 0,
        89: 5,
        94: 10,
        97: 15,
        99: 20,
        100: 25,
        101: 30,
        102: 35,
    }
    for stat in range(1, 103):
        assert outlaw.stat_bonus(stat) == next(bonus for top, bonus in bands.items() if stat <= top)


def test_the_best_split_of_a_parry_beats_every_other():
    foes = [("a", 80, "large"), ("b", 60, "small"), ("c", 70, "medium")]
    splits = [(a, b, 12 - a - b) for a in range(13) for b in range(13 - a)]
    results = [
        rm.divide_parry(foes=[(*foe, share) for foe, share in zip(foes, split, strict=True)]).figures
        for split in splits
    ]
    assert results[0]["best_damage"] == pytest.approx(min(each["mean_damage"] for each in results))


@pytest.mark.parametrize(
    ("faces", "found"),
    [
        ([6, 6], (2, 6)),
        ([1, 1, 6], (2, 1)),
        ([1, 1, 2, 2, 6], (2, 2)),
        ([1, 1, 1, 6, 6], (3, 1)),
        ([3] * 7 + [6], (6, 3)),
        ([6, 5], None),
    ],
)
def test_triggers(faces, found):
    assert tnt.trigger(faces, rm.Rulebook()) == found


@pytest.mark.parametrize(
    ("dice", "expected", "says"),
    [
        # The hero has 8 adds, armor 3, CON 14 and LK 12. The foe has 13 adds, no armor and CON 16.
        # 19 to 25: the hero takes 6 - 3. The foe takes 1 spite, 2 for the level, and 2d6 for a failed save.
        ("6 2 2 1  5 4 3  2 3  4 1", (3, 8, 0, 3, 0), "takes 8"),
        ("6 2 2 1  5 4 3  4 5", (3, 3, 0, 3, 0), "takes 3"),
        ("6 5 5 5  1 2 3  1 2", (0, 13, 0, 4, 0), "loses the next action"),
        # A level 3 fumble. The foe's 6 is the least that the hero takes.
        ("1 1 1 6  1 2 6  1 3", (2, 1, 1, 1, 0), "breaks the weapon"),
        ("1 1 1 1 6  1 2 3  1 3", (0, 1, 0, 1, 18), "hurts a random ally"),
        ("1 1 1 1 1 6  1 2 3  1 3", (16, 1, 0, 1, 0), "hurts themself"),
        ("1 1 1 1 1 1 6  1 2 4  1 3  1", (18, 1, 1, 1, 0), "hurts themself"),
        ("1 1 1 1 1 1 6  1 2 4  1 3  4  2 3", (21, 1, 4, 1, 0), "risks a critical"),
        ("6 6 6 6 6  1 2 3  2 3  4", (0, 24, 0, 10, 0), "CON 16 gone"),
        ("6 6 6 6 6 6  1 2 3  2 3", (0, 31, 0, 12, 0), "dies"),
    ],
)
def test_a_tnt_exchange(dice, expected, says):
    result = rm.tnt_exchange(a_dice=len(dice.split("  ")[0].split()), b_con=16, dice=dice)
    assert tuple(result.figures.values()) == expected
    assert says in result.sentence


@pytest.mark.parametrize(
    ("dice", "says"), [("6 6 6 6  1 2 3  1 2", "unconscious"), ("6 6 6 6 6  1 2 3  1 2  4", "left leg")]
)
def test_a_foe_who_stays_up_suffers_the_effect(dice, says):
    assert says in rm.tnt_exchange(a_dice=dice.count("6"), b_con=40, dice=dice).sentence
