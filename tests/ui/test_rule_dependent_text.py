"""Placeholders, disabled controls and lesson questions follow the house rules."""

import pytest

import rmwidgets as rm
from rmwidgets.page.page import page

from .. import oracle


def test_placeholder_is_the_formula_in_play():
    controls = rm.workshop().form
    controls.reveal(["fumble_formula"])

    def get_placeholders():
        return [controls.controls[f"{name}_formula"].box.placeholder for name in ("fumble", "stun", "bleed")]

    assert get_placeholders() == ["0", "damage // sides", "dice - 1 if damage > 0 else 0"]
    page().rules.change({"fumble_rule": "zerker", "stun_by": "dice", "bleeds": False, "method": "original"})
    assert get_placeholders() == ["first <= fumble_range", "dice", "0"]
    assert "attacker_level" in controls.controls["resist_formula"].box.placeholder


def test_overridden_rule_is_disabled_until_a_formula_reads_it():
    house_rules = rm.house_rules()
    house_rules.fold.unfold()
    control = house_rules.form.controls["armor_percent"]
    page().rules.change({"damage_formula": "rolled - at"})
    assert control.box.disabled and control.slider.disabled
    page().rules.change({"damage_formula": "rolled - at * armor_percent / 50"})
    assert not control.box.disabled


def test_panel_keeps_an_overridden_input_and_lists_it():
    panel = rm.attack.widget(ob=10, parry=20, missile=True)
    panel.form.reveal(["parry"])
    assert panel.form.controls["parry"].box.disabled
    assert panel.result.figures == rm.attack(ob=10).figures
    assert panel.result.unused_inputs == ["Attacker's parry 20"]


def test_guess_quotes_figures_under_house_rules():
    quote = rm.attack(ob=20), "hit_chance"
    guess = rm.guess("OB 20 hits {low}.", rm.attack(ob=200), "hit_chance", "Standard reason.", low=quote)
    assert oracle.attack(20, 30, 8, "medium")["hit_chance"] == pytest.approx(0.4)
    assert "OB 20 hits 40" in guess.children[0].value and "Standard reason." in guess.answer_html()
    page().rules.change({"attack_bonus": 60})
    assert "OB 20 hits 50" in guess.children[0].value and "Standard reason." not in guess.answer_html()


@pytest.mark.parametrize(("controls", "is_hidden"), [(("db", "at"), True), (("ob", "db"), False)])
def test_panel_shows_no_figures_for_a_hidden_unknown(controls, is_hidden):
    panel = rm.attack.widget().showing(*controls).asking("solve", figure="hurt_chance", unknown="ob")
    assert (panel.answer not in panel._body.children) == is_hidden
