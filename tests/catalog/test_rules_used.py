"""A result names the house rules that it used, and no others."""

import pytest

import rmwidgets as rm
from rmwidgets.rules import bearing

from ..workload import reduce_workload

QUICK = {
    "battle": {"trials": 30},
    "how_many": {"trials": 10, "most": 2},
    "best_parry": {"a_ob": 3, "b_ob": 2},
}
OTHER = {
    "total_formula": "ob + roll - db + 20",
    "fumble_formula": "first < 30",
    "dice_formula": "(total - 60) // 30",
    "die_formula": "face + 2",
    "damage_formula": "rolled",
    "stun_formula": "2",
    "bleed_formula": "3",
    "penalty_formula": "20",
    "resist_formula": "10",
}


def another(name, field):
    standard, values = getattr(rm.Rulebook(), name), list(field.every() or [OTHER.get(name)])
    return next(value for value in values[len(values) // 3 :] + values if value != standard)


@pytest.mark.parametrize(
    "name", [n for n, each in rm.CALCULATORS.items() if each.takes_rules and n != "rule_change"]
)
@reduce_workload()
def test_a_rule_that_changes_a_figure_is_named_and_offered(name):
    calculator, given = rm.CALCULATORS[name], QUICK.get(name, {})
    usual = calculator(**given).figures
    offered = bearing.offered(calculator.uses(calculator.defaults), rm.Rulebook())
    for rule, field in rm.Rulebook.fields().items():
        if rule not in offered:
            result = calculator(**given, rules=rm.Rulebook(**{rule: another(rule, field)}))
            assert (result.figures, result.rules_used) == (usual, []), rule


@pytest.mark.parametrize(
    ("result", "named"),
    [
        (lambda: rm.divide_parry(parry_rule="whole", attack_bonus=40), ["Attack bonus: 40"]),
        (lambda: rm.attack(large_die="2d6", medium_die="d10!"), ["Medium die: d10!"]),
        (
            lambda: rm.attack(rules=rm.Rulebook(points_per_die=15, dice_formula="1")),
            ["Damage dice formula: 1"],
        ),
        (lambda: rm.attack(stuns=False, stun_by="dice"), ["Wounds stun: off"]),
        (
            lambda: rm.attack(damage_formula="rolled - rank_cap", rank_cap=9),
            ["Outlaw rank cap: 9", "Damage formula: rolled - rank_cap"],
        ),
        (lambda: rm.resistance(resist_tier_1=9, resist_step_up=4), ["Step up: 4"]),
        (lambda: rm.battle(trials=5, effects=False, penalty_step=9, tiny_die=4), []),
    ],
)
def test_a_result_names_only_what_it_used(result, named):
    assert result().rules_used == named
