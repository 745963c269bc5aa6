import pytest

import rmwidgets as rm

from ..workload import reduce_workload
from .test_what_if import reply


@pytest.mark.parametrize(
    ("calculator", "arguments", "cause"),
    [
        (rm.duel, {"a_attacks": 3}, "attacks_rule"),
        (rm.duel, {"a_attacks": 3, "attacks_rule": "segments"}, "the ranks set"),
        (rm.best_parry, {"b_attacks": 2, "attacks_rule": "zerker", "effects": False}, "effects off"),
        (rm.duel, {"b_parry": 20, "b_missile": True}, "does not parry"),
        (rm.attack, {"parry": 20, "weapon": "long_bow"}, "does not parry"),
        (rm.attack, {"armor_percent": 50, "damage_formula": "rolled - at"}, "not contain armor_percent"),
        (rm.resistance, {"method": "tiered", "resist_formula": "50"}, "replaces it"),
        (rm.tnt_exchange, {"b_dice": 9}, "b_rating"),
    ],
)
def test_overridden_argument_is_rejected(calculator, arguments, cause):
    with pytest.raises(rm.InputError, match=f"has no effect.*{cause}") as error:
        calculator(**arguments)
    assert error.value.name == next(iter(arguments))


def test_rule_that_a_formula_reads_is_accepted():
    result = rm.attack(armor_percent=0, damage_formula="rolled - at * armor_percent")
    assert result.figures == rm.attack(damage_formula="rolled").figures and not result.unused_inputs


def test_result_lists_unused_inputs():
    rules = rm.Rulebook(armor_percent=50, damage_formula="rolled")
    result = rm.attack(fumble_range=5, rules=rules)
    assert result.unused_inputs == ["Fumble range 5", "AT counts (%) 50"]
    assert "No effect here: Fumble range 5" in repr(result) and "No effect here" in result._repr_html_()
    assert not rm.attack(weapon="flail").unused_inputs


@reduce_workload()
def test_varying_an_unused_input_is_rejected():
    for call in (
        lambda: rm.duel.sweep(a_attacks=[1, 2]),
        lambda: rm.duel.sweep(a_ob=[50, 60], a_attacks=2),
        lambda: rm.duel.solve("a_speed", a_wins=0.5),
        lambda: reply(rm.duel, x="a_attacks", x_values="1, 2"),
    ):
        with pytest.raises(rm.InputError, match="has no effect"):
            call()
    assert len(rm.duel.sweep(a_attacks=[1, 2], attacks_rule=["one", "outlaw"])) == 4
    assert len(rm.duel.sweep(a_attacks=2, attacks_rule=["one", "outlaw"])) == 2
    assert len(rm.tnt_exchange.sweep(b_dice=5, b_rating=[0, 25])) == 2
