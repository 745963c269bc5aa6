"""The whole kit plays by a table's formulas."""

import re
import subprocess
import sys

import icepool
import numpy as np
import pytest

import rmwidgets as rm
from rmwidgets.rules.examples import EXAMPLES
from rmwidgets.telling.stated import STATED
from rmwidgets.tracking.saved import fight_text

from .. import oracle
from ..workload import reduce_workload

own_rules = pytest.mark.parametrize(("ours", "theirs"), oracle.OWN_RULES.values(), ids=oracle.OWN_RULES)
examples = pytest.mark.parametrize(
    "rules", [rm.Rulebook(**each.rules) for each in EXAMPLES.values()], ids=EXAMPLES
)


@own_rules
def test_a_grid_and_its_single_attacks_match_icepool(ours, theirs):
    for row in rm.attack.sweep(ob=[20, 110], at=[3, 17], db=35, size="tiny", **ours).to_dict("records"):
        ob, at = row.pop("ob"), row.pop("at")
        expected = pytest.approx(oracle.own_attack(ob, 35, at, "tiny", **theirs), rel=1e-6)
        result = rm.attack(ob, 35, at, "tiny", **ours)
        assert row == expected and result.figures == expected
        assert result.odds.mean() == pytest.approx(row["mean_damage"])


@own_rules
def test_a_battle_follows_the_exact_odds(ours, theirs):
    """A foe with one hit and no chance to hurt drops in round 1 as often as an attack hurts."""
    pair = [rm.Fighter("A", "A", ob=70, size="tiny", hits=2000), rm.Fighter("B", "B", hits=1, at=9, db=20)]
    wins = rm.battle(pair, trials=20_000, round_limit=1, **ours).figures["a_wins"]
    assert wins == pytest.approx(oracle.own_attack(70, 20, 9, "tiny", **theirs)["hurt_chance"], abs=0.012)


def test_never_is_told_from_practically_never():
    assert rm.attack(dice_formula="0").figures["hit_chance"] == 0
    assert rm.attack(damage_formula="min(rolled, 8) - at").figures["hurt_chance"] == 0
    assert 0 < rm.attack(damage_formula="rolled - 900").figures["hurt_chance"] < 1e-12
    assert rm.attack(damage_formula="min(rolled, 8)").odds.at_most(8) == 1


def test_a_duel_and_the_best_parry_follow_a_total_that_favors_defense():
    rules = {"total_formula": "ob + roll - 2 * db + 90", "a_ob": 6, "b_ob": 4, "a_hits": 9, "b_hits": 9}
    rules |= {
        "a_at": 1,
        "b_at": 1,
        "a_db": 20,
        "b_db": 20,
        "a_size": "tiny",
        "b_size": "tiny",
        "effects": False,
    }
    wins = [[rm.duel(a_parry=a, b_parry=b, **rules).figures["a_wins"] for b in range(5)] for a in range(7)]
    assert wins[4][0] > wins[0][0] > wins[0][4]
    assert rm.best_parry(**rules).figures["safest_chance"] == pytest.approx(np.min(wins, axis=1).max())


def test_a_saved_fight_keeps_its_formulas():
    pair = [rm.Fighter("A", "A"), rm.Fighter("B", "B", at=4)]
    fight = rm.Fight(pair, rm.Rulebook(medium_die="d10!", damage_formula="2 * rolled - at"))
    fight.roll("10 10 3")
    assert rm.read_fight(fight_text(fight).encode()).hits_left(1) == 50 - 22


def test_the_fit_keeps_a_formula_and_finds_its_constants():
    hits = {total: 2 * (1 + (total - 101) // 25) + 1 for total in range(101, 501)}
    rows = "".join(f"{total},{each},{each}\n" for total, each in hits.items())
    result = rm.table_fit(rm.read_table(f"Known,8,1\n{rows}".encode()), damage_formula="2 * dice + 1")
    assert (
        result.suggests.damage_formula == "2 * dice + 1"
        and result.figures["fitted_gap"] < result.figures["damage_gap"] / 3
    )


def numbers(text):
    return [int(each) for each in re.findall(r"(?<![d\d])\d+(?![d\d])", text)]


def test_practice_answers_can_be_worked_from_the_text_and_the_formula():
    for seed in range(40):
        question = rm.practice(
            "damage", seed, die_formula="face - at // 4", damage_formula="rolled + total // 50"
        )
        at, *faces, total = numbers(question.text)
        assert question.answer == sum(max(face - at // 4, 0) for face in faces) + total // 50
        question = rm.practice("attack", seed, total_formula="ob + roll - db - 2 * at")
        ob, db, at, *faces = numbers(question.text)
        assert question.answer == ob + sum(faces) - db - 2 * at
        question = rm.practice("resistance", seed, resist_formula="40 + 4 * attacker_level - defender_level")
        attacker, defender = numbers(question.text)
        assert question.answer == 40 + 4 * attacker - defender


@examples
@reduce_workload()
def test_every_calculator_topic_and_stated_rule_holds_under_an_example(rules):
    quick = {
        "battle": {"trials": 20},
        "how_many": {"trials": 5, "most": 2},
        "best_parry": {"a_ob": 3, "b_ob": 2},
    }
    for name, calculator in rm.CALCULATORS.items():
        if calculator.takes_rules and name not in ("table_fit", "rule_change"):
            assert calculator(rules=rules, **quick.get(name, {}))._repr_html_()
    for topic in rm.TOPICS:
        for question in (rm.practice(topic, seed, rules) for seed in range(8)):
            assert question.check(question.answer).correct
    assert [name for name, (_, state) in STATED.items() if state(rules) != state(rm.Rulebook())]


def test_the_stated_rule_shows_a_formula_and_explains_its_words():
    assert STATED["attack"][1](rm.Rulebook(damage_formula="rolled - at * armor_percent // 200"))[3] == (
        "Damage = rolled − at × 100 // 200. Here “rolled” is the damage dice added up and "
        "// divides and rounds down. Damage is never below 0."
    )


def test_the_workshop_tells_who_gains():
    result = rm.rule_change(damage_formula="rolled")  # armor counts for nothing, and these two wear the most
    change, curves, gains, _ = result.views
    assert f"{gains.x[-1]} loses most" in result.sentence and set(gains.x[-2:]) == {"Hedda", "Brannoc"}
    assert result.figures["mean_rounds"] < result.figures["standard_rounds"]
    bare, usual = (float(oracle.damage(80, 30, at, "medium").mean()) for at in (0, 8))
    assert change.cells[7, change.x.index(50)] == pytest.approx(bare - usual)
    assert [line[curves.x.index(50)] for line in curves.lines.values()] == pytest.approx([bare, usual])


def test_odds_combine_as_icepools_do():
    swing = oracle.damage(75, 30, 8, "tiny")
    pairs = [
        (4 @ rm.attack(size="tiny").odds, 4 @ swing),
        (rm.attack(size="tiny").odds + rm.odds("3d6+2") - 1, swing + 3 @ icepool.d6 + 1),
        (
            sum([rm.odds("d20 - d4"), rm.odds("2D10!")]),
            icepool.d20 - icepool.d4 + 2 @ icepool.d10.explode(depth=12),
        ),
    ]
    for ours, theirs in pairs:
        assert ours.mean() == pytest.approx(float(theirs.mean())) and "<svg" in ours._repr_html_()
        for value in (-3, 5, 12.5, 40):
            assert ours.at_least(value) == pytest.approx(float(theirs.probability(">=", value)), abs=1e-10)


@pytest.mark.parametrize("text", ["", "d", "3x6", "d1", "0d6", "2d6 3", "9999d9999", 7])
def test_bad_dice_are_refused(text):
    with pytest.raises(rm.InputError, match="dice"):
        rm.odds(text)


def test_the_most_extreme_sweep_stays_small():
    code = (
        "import tracemalloc, pandas, rmwidgets as rm; tracemalloc.start();"
        "rm.attack.sweep(medium_die=[2, 30, 47, 48, 49, 50], ob=500, db=-100, modifier=200, attack_bonus=200,"
        " target_number=1, points_per_die=5, at=[1, 20]); print(tracemalloc.get_traced_memory()[1])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", code])) < 80e6


def test_a_question_never_has_a_total_past_the_cap():
    for seed in range(40):
        question = rm.practice("damage", seed, cap_total=True, damage_formula="total - 100 - at")
        at, *faces, total = numbers(question.text)
        assert total <= 150 and len(faces) == 1 + (total - 101) // 20
        assert question.answer == max(total - 100 - at, 0)


@reduce_workload()
def test_a_duel_that_nobody_wins_is_nobodys_gain():
    result = rm.rule_change(damage_formula="0")
    [gains] = result.views[2].lines.values()
    assert max(gains) <= 0 and "nobody gains" in result.sentence


def test_a_ceiling_on_damage_holds_however_many_dice_a_freak_roll_brings():
    assert rm.attack(points_per_die=15, damage_formula="0").figures["hurt_chance"] == 0
    assert rm.attack(points_per_die=15, damage_formula="min(rolled, 10)").odds.at_most(10) == 1
    assert rm.attack(points_per_die=15).odds.at_most(10**6) < 1


def test_the_fit_gives_no_number_for_written_dice():
    result = rm.table_fit(medium_die="2d4", damage_formula="rolled - at // 2")
    assert np.isnan(result.figures["best_die"]) and result.suggests.medium_die == "2d4"
    assert "nan" not in result.shown("best_die")


def test_formulas_can_be_swept_and_rulebooks_compared():
    bare, usual = (float(oracle.damage(75, 30, at, "medium").mean()) for at in (0, 8))
    swept = rm.attack.sweep(damage_formula=["rolled", "rolled - at"])
    compared = rm.attack.compare(rm.Rulebook(damage_formula="rolled"), rm.Rulebook())
    assert list(swept.mean_damage) == pytest.approx([bare, usual]) == list(compared.mean_damage)
    assert "<svg" in swept._repr_html_()


def test_the_chance_of_exactly_each_value():
    assert rm.odds("2d6").exactly(np.array([1, 2, 7, 13])) == pytest.approx([0, 1 / 36, 1 / 6, 0])
    assert (rm.odds("d6").exactly(2.5), rm.odds("d8+1!").exactly(2)) == (0, 1 / 8)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: rm.odds("2d6").at_least("10"), "a number, not '10'"),
        (lambda: rm.odds("2d6").at_most(None), "a number, not None"),
        (lambda: rm.odds("2d6").exactly(float("nan")), "a number, not nan"),
        (lambda: rm.odds("d6").map(lambda value: value / 2), "whole numbers"),
        (lambda: rm.attack.compare("a", "b"), "two or more settings"),
        (lambda: rm.attack.solve("ob", hit_chance=0.5, at_most="perhaps"), "At most"),
        (lambda: rm.Rulebook().formula("damage"), "Did you mean “damage_formula”"),
        (lambda: rm.write_rulebook({}, "unwritten.txt"), "must be a Rulebook"),
        (
            lambda: rm.read_rulebook(b"damage_fomula = rolled\nrmwidgets_rulebook = 1"),
            "Row 1: .*Did you mean",
        ),
    ],
)
def test_a_slip_in_python_gets_its_cause(ask, says):
    with pytest.raises(rm.InputError, match=says):
        ask()
