import ipywidgets as widgets
import pytest

import rmwidgets as rm
from rmwidgets.kit import links
from rmwidgets.kit.questions import TOOLS
from rmwidgets.page.page import page
from rmwidgets.terms.fields import Faces

from ..workload import reduce_workload

REDUCED_INPUTS = {
    "battle": {"trials": 5},
    "how_many": {"trials": 2, "most": 1},
    "best_parry": {"a_ob": 2, "b_ob": 2},
}


def assert_opening_question_varies(panel):
    """The what-if tools have just been opened."""
    if panel.what_if.asked["tool"] == "sweep":
        [curve] = panel.what_if._views._views
        assert len({round(y, 9) for line in curve.lines.values() for y in line if y == y}) > 1
    else:
        assert "Pin this setting" in panel.what_if._said.value


def test_the_sliders_are_plain_ipywidgets():
    seen = []
    ob, other = rm.ob_slider(), widgets.IntText()
    widgets.interactive(lambda ob, at: seen.append((ob, at)), ob=ob, at=rm.at_slider(3))
    widgets.link((ob, "value"), (other, "value"))
    other.value = 280
    assert isinstance(ob, widgets.IntSlider) and (ob.value, ob.max) == (280, 280)
    assert seen[-1] == (280, 3)


def test_a_slider_stretches_but_refuses_the_impossible():
    assert (rm.db_slider(200).value, rm.level_gap_slider(-360).value) == (200, -360)
    at = rm.at_slider()
    at.value = 20
    assert at.description == "AT: Full Plate"
    with pytest.raises(rm.InputError, match="1 to 20"):
        at.value = 21


@pytest.mark.parametrize("calculator", rm.CALCULATORS.values(), ids=rm.CALCULATORS)
@reduce_workload()
def test_every_panel_has_its_result_and_its_what_if_tools(calculator, monkeypatch):
    monkeypatch.setattr("rmwidgets.ui.runner.FIRST_SLICE", 600)  # the browser tests leave a loop running
    given = REDUCED_INPUTS.get(calculator.name, {})
    panel = calculator.widget(**given)
    assert (
        panel.result.figures == calculator(**given).figures and f"rm-{calculator.name}" in panel._dom_classes
    )
    is_roll = any(isinstance(field, Faces) for field in calculator.fields.values())
    assert not is_roll or "rm-hidden" in panel.what_if._dom_classes
    panel.what_if.button.click()
    if not given and not is_roll:
        assert_opening_question_varies(panel)
    panel.what_if._pin.click()
    for tool in (
        ["compare"]
        if given
        else [tool for tool in TOOLS if tool in dict(panel.what_if._tabs.options).values()]
    ):
        panel.what_if._tabs.value = tool
        assert "could not" not in panel.what_if._said.value
        assert panel.what_if._said.value or panel.what_if._views._views


def test_a_bad_value_leaves_the_rest_as_they_were():
    panel = rm.attack.widget(db=40)
    controls = panel.form.controls
    controls["ob"].box.value = "280"
    controls["at"].box.value = "21"
    assert "1 to 20" in controls["at"].note.value and "Still using 8" in controls["at"].note.value
    assert panel.result.figures == rm.attack(280, 40, 8).figures and controls["ob"].slider.value == 280


def test_a_refused_setting_shows_no_figures():
    panel = rm.two_weapons.widget()
    panel.form.controls["parry"].slider.value = 70
    assert panel.result is None and "data-figure" not in panel.answer.headline.value
    assert "parry of 70" in panel.form.controls["parry"].note.value
    panel.form.controls["left_ob"].slider.value = 75
    assert panel.result and "parry of 70" not in panel.form.controls["parry"].note.value


def test_house_rules_reach_every_panel_and_the_stated_rule():
    panel, held, stated, section = (
        rm.attack.widget(),
        rm.attack.widget(rules=rm.Rulebook()),
        rm.rule("attack"),
        rm.house_rules(),
    )
    section.fold.button.click()
    control = section.form.controls["points_per_die"]
    control.slider.value = 15
    assert (panel.result.rules.points_per_die, held.result.rules.points_per_die) == (15, 20)
    assert "each full 15" in stated.children[0].value and "rm-changed" in control._dom_classes
    control.children[-1].click()
    assert page().rules.now == rm.Rulebook() and "rm-changed" not in control._dom_classes


def test_a_fault_in_a_users_function_is_one_line():
    panel = rm.calculator(lambda ob=0: {"share": 1 / ob}).widget()
    assert (
        "ZeroDivisionError" in panel.answer.headline.value and "Traceback" not in panel.answer.headline.value
    )
    panel.form.controls["ob"].slider.value = 4
    assert panel.result.figures == {"share": 0.25}


def test_a_link_is_never_read_as_a_path(tmp_path):
    (tmp_path / "r.csv").write_text("name,side,hits,at,db,ob\nSecret,A,1,1,1,1\nOther,B,1,1,1,1")
    panel = rm.battle.widget(trials=5)
    panel.restore({"fighters": str(tmp_path / "r.csv")})
    assert panel.result is None and "No header" in panel.form.controls["fighters"].note.value


def test_an_edit_never_swaps_the_sides():
    panel = rm.battle.widget(
        fighters=[rm.Fighter("Ann"), rm.Fighter("Orc", "Foes"), rm.Fighter("Al")], trials=5
    )
    roster = panel.form.controls["fighters"]
    roster._editor()
    roster._replace([])
    assert [fighter.name for fighter in panel.inputs["fighters"]] == ["Orc", "Al"]
    assert (
        panel.result.figures
        == rm.battle([rm.Fighter("Orc", "Foes"), rm.Fighter("Al")], trials=5, party="Party").figures
    )


def test_dice_to_spare_are_named_and_the_roll_still_shows():
    panel = rm.attack_roll.widget()
    panel.form.controls["dice"].box.value = "52 7 3 9"
    panel.form.controls["ob"].slider.value = 40
    assert (
        panel.result.figures["total"] == 112
        and "“3 9” is left over" in panel.form.controls["dice"].note.value
    )


def test_refused_text_goes_when_its_message_does():
    panel = rm.two_weapons.widget()
    controls = panel.form.controls
    controls["right_ob"].box.value = "lots"
    controls["parry"].box.value = "70"
    assert controls["right_ob"].box.value == "80" and "lots" not in controls["right_ob"].note.value


def test_a_lessons_pin_follows_the_house_rules_and_a_users_does_not():
    tools = rm.maneuver.widget().asking("compare", pins=[{"bonus": 50}]).what_if
    assert tools.params() == {}
    tools._pin.click()
    page().rules.choose(rm.Rulebook(target_number=91))
    assert [name.split()[-1] for name in tools.finished()[1][0].columns[1:]] == ["91", "101", "91"]


def test_a_rule_that_a_panel_holds_stays_in_its_link():
    panel = rm.resistance.widget(method="tiered")
    panel.form.controls["method"].menu.value = "simple"
    assert panel.params() == {"method": "simple"} and panel.result.rules.method == "simple"


def test_a_link_never_outgrows_a_proxy():
    panel = rm.battle.widget(trials=1, round_limit=1)
    panel._change({"fighters": tuple(rm.Fighter(f"Fighter {n}", f"Side {n % 2}") for n in range(60))})
    panel.what_if.button.click()
    for _ in range(3):
        panel.what_if._pin.click()
    params = links.shortened(panel.params())
    assert len(links.query(params)) < 8000
    opened = rm.battle.widget(trials=1, round_limit=1)
    opened.restore(params)
    assert len(opened.inputs["fighters"]) == 60 and "was left out" in opened.what_if._form._loose.value


@pytest.mark.parametrize("name", REDUCED_INPUTS)
@reduce_workload()
def test_opening_question_varies_at_default_inputs(name, monkeypatch):
    """The test of every panel checks this for the calculators that it runs at their defaults."""
    monkeypatch.setattr("rmwidgets.ui.runner.FIRST_SLICE", 600)
    panel = rm.CALCULATORS[name].widget()
    panel.what_if.button.click()
    assert_opening_question_varies(panel)


def test_a_page_offers_the_rules_that_bear_on_it():
    rm.resistance.widget()
    section = rm.house_rules()
    section.fold.button.click()
    assert {name.partition("_")[0] for name in section.form.controls} == {"method", "resist"}


def test_a_formula_that_fails_is_refused_by_its_box():
    panel, section = rm.attack.widget(), rm.house_rules()
    section.fold.button.click()
    control = section.form.controls["damage_formula"]
    control.box.value = "rolled // (at - 1)"
    assert "divides by zero when at is 1" in control.note.value and control.box.value == "rolled // (at - 1)"
    assert panel.result.rules == rm.Rulebook()
    control.box.value = "rolled // at"
    assert (
        panel.result.rules == rm.Rulebook(damage_formula="rolled // at") and "zero" not in control.note.value
    )


def test_the_progress_bar_empties_without_losing_its_views():
    runner = rm.attack.widget().answer._runner
    runner._pause(0.5)
    status, stop = runner.children
    assert "<progress" in status.value
    runner.cancel()
    assert runner.children == (status, stop) and not status.value
