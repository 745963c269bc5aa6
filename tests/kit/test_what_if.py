import math
from itertools import count, product
from typing import Annotated, Literal

import pytest
import tqdm.std

import rmwidgets as rm
from rmwidgets.kit import replies
from rmwidgets.kit.questions import Questions
from rmwidgets.terms.work import finish

from .. import oracle


@rm.calculator
def hill(x: Annotated[int, rm.Number("X", usual=(0, 20))] = 0, lift=0.5, shape: Literal["up", "down"] = "up"):
    return {"height": (10 - abs(x - 10)) * (1 if shape == "up" else -1) + lift}


def test_a_sweep_has_a_row_for_each_combination():
    frame = rm.attack.sweep(ob=[40, 90], size=["tiny", "huge"], at=range(1, 21, 19), db=25)
    assert list(frame.columns) == ["ob", "size", "at", *rm.attack.figures]
    for row, (ob, size, at) in zip(
        frame.to_dict("records"), product([40, 90], ["tiny", "huge"], [1, 20]), strict=True
    ):
        assert row == pytest.approx({"ob": ob, "size": size, "at": at, **oracle.attack(ob, 25, at, size)})


@pytest.mark.parametrize("calculator", [c for c in rm.CALCULATORS.values() if c.arrays], ids=lambda c: c.name)
def test_arrays_give_what_single_calls_do(calculator):
    axes = {
        name: [calculator.defaults[name], min(calculator.defaults[name] + 3, 100)]
        for name in sorted(calculator.arrays)
    }
    for row in calculator.sweep(**axes).to_dict("records"):
        inputs = {name: row.pop(name) for name in axes}
        assert row == pytest.approx(calculator(**inputs).figures)


def test_a_sweep_larger_than_one_call():
    last = rm.attack.sweep(ob=range(200), at=range(1, 21)).iloc[-1]
    assert last["mean_damage"] == pytest.approx(oracle.attack(199, 30, 20, "medium")["mean_damage"])


def test_rules_and_pickers_can_be_swept():
    assert rm.maneuver.sweep(target_number=[91, 101], bonus=45)["chance"].tolist() == pytest.approx(
        [0.55, 0.45]
    )
    assert rm.multiple_attacks.sweep(weapon=["dagger", "flail"], attacks=1)["fumble_on"].tolist() == [1, 8]
    assert rm.multiple_attacks.sweep(weapon=["dagger", "flail"], attacks=1, fumble_range=4)[
        "fumble_on"
    ].tolist() == [4, 4]


def test_impossible_cells_say_why():
    frame = rm.attack.sweep(ob=[10, 50], parry=20)
    assert math.isnan(frame["hit_chance"][0]) and "parry of 20" in frame["problem"][0]
    assert (frame["hit_chance"][1], frame["problem"][1]) == (pytest.approx(0.5), "")


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"ob": range(10**12)}, "at most 100,000 cells"),
        ({"ob": count()}, "at most 100,000 cells"),
        ({"ob": range(500), "db": range(500)}, "at most 100,000 cells"),
        ({"at": range(25)}, "from 1 to 20"),
        ({"ob": []}, "no values"),
        ({"obb": range(5)}, "Did you mean"),
        ({"ob": [1, 2], "parry": 50}, "parry of 50"),
    ],
)
def test_a_bad_sweep_is_refused(given, says):
    with pytest.raises(rm.InputError, match=says):
        rm.attack.sweep(**given)


def test_solve_finds_the_least_value():
    ob = rm.attack.solve("ob", hurt_chance=0.5, db=40, at=18)
    assert (
        oracle.attack(ob - 1, 40, 18, "medium")["hurt_chance"]
        < 0.5
        <= oracle.attack(ob, 40, 18, "medium")["hurt_chance"]
    )
    assert rm.maneuver.solve("bonus", chance=0.5) == 50
    assert rm.attack.solve("ob", hit_chance=1, db=30) == 80
    assert rm.maneuver.solve("target_number", chance=0.25, at_most=True, bonus=45) == 121
    assert rm.maneuver.solve("difficulty", chance=0.5, bonus=85, greatest=True) == "extremely_hard"
    assert rm.attack.solve("ob", hit_chance=0, parry=30) == 30  # no lower OB can make that parry


def test_solve_does_not_assume_that_a_figure_only_rises():
    assert (
        hill.solve("x", height=8),
        hill.solve("x", height=8, greatest=True),
        hill.solve("x", height=11),
    ) == (8, 12, None)
    assert rm.maneuver.solve("bonus", chance=1) is None


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"hurt_chance": 50},
        {"mean_damge": 5},
        {"mean_damage": "lots"},
        {"mean_damage": 5, "hit_chance": 0.5},
    ],
)
def test_a_bad_goal_is_refused(given):
    with pytest.raises(rm.InputError):
        rm.attack.solve("ob", **given)


def test_compare_gives_differences():
    frame = rm.maneuver.compare(
        {"bonus": 40}, {"bonus": 40, "target_number": 91}, difficulty=["medium", "hard"]
    )
    assert frame["chance"].tolist() == pytest.approx([0.4, 0.3, 0.5, 0.4])
    assert frame["chance_change"].tolist() == pytest.approx([0, 0, 0.1, 0.1])
    assert frame["target_number"].tolist() == [101, 101, 91, 91]


def test_a_swept_picker_leaves_a_compared_input_alone():
    frame = rm.multiple_attacks.compare(
        {"fumble_range": 2}, {"fumble_range": 4}, weapon=["dagger", "flail"], attacks=1
    )
    assert frame["fumble_on"].tolist() == [2, 2, 4, 4]


def test_what_matters_is_ranked():
    rows = rm.maneuver.what_matters("chance", bonus=70).to_dict("records")
    assert [row["input"] for row in rows[:2]] == ["stunned", "difficulty"]
    assert [row["change"] for row in rows] == pytest.approx([-0.5, -0.1, 0.05, 0.05])


def reply(calculator, pins=(), **asked):
    questions = Questions(calculator, list(calculator().figures))
    return finish(
        replies.reply(
            calculator,
            questions.start | asked,
            calculator.setting({}),
            [calculator.setting(pin) for pin in pins],
        )
    )


def test_a_page_says_where_lines_cross():
    said, _ = reply(hill, [{"shape": "down", "lift": 9}], x="x", x_values="0 to 10")
    assert (
        said == "“Lift 9, Shape Down” is highest at X 0 to 4. “Lift 0.5, Shape Up” is highest at X 5 to 10."
    )


def test_a_comparison_tells_two_fighters_apart():
    _, [table, _] = reply(rm.duel, [{"a_ob": 80, "b_ob": 50}], tool="compare")
    assert table.columns[1:] == [f"Fighter A's OB {a}, Fighter B's OB {b}" for a, b in ((80, 50), (75, 60))]


def test_a_page_solves_in_percent():
    assert reply(rm.maneuver, tool="solve", goal="60%")[0].startswith("Bonus 60 is the least")
    assert reply(hill, tool="solve", goal="99")[0].startswith("No legal value of X")


def test_a_heat_map_has_a_row_for_each_y():
    _, [grid] = reply(rm.maneuver, x="bonus", x_values="40, 50, 60", y="difficulty", y_values="medium hard")
    assert grid.cells.round(6).tolist() == [[0.4, 0.5, 0.6], [0.3, 0.4, 0.5]]


def test_a_users_function_is_checked_like_ours():
    assert hill(x=4, lift="1.5").figures == {"height": 5.5} and hill().link is None
    with pytest.raises(rm.InputError, match="up or down"):
        hill(shape="flat")
    with pytest.raises(TypeError, match="must be a number"):
        rm.calculator(lambda ob=1: {"verdict": "hit"})()
    with pytest.raises(TypeError, match="give “ob” a default"):
        rm.calculator(lambda ob: ob)


def test_natural_declarations():
    @rm.calculator
    def share(
        gold=100,
        heroes=4,
        parry=True,
        bonus=0.5,
        level=0,
        cut: Annotated[float, rm.Number("Cut", "", (0, 1))] = 0.25,
    ):
        yield
        return {"each": gold / heroes * (1 - cut), "gold": 2 * gold} | (
            {"left": gold - 100} if gold > 100 else {}
        )

    assert share.solve("heroes", each=15, at_most=True) == 5
    assert (share.solve("gold", left=7), share.solve("heroes", gold=201)) == (107, None)
    frame = share.compare({"gold": 50}, {"gold": 120})
    assert (frame["gold"].tolist(), frame["gold_figure"].tolist(), frame["left"][1]) == (
        [50, 120],
        [100, 240],
        20,
    )
    assert reply(share, [{"gold": 120}], tool="compare")[1][0].rows[-1] == ["Left", "20", "–"]
    assert rm.calculator(lambda ob=30: rm.attack(ob=ob))().figures["hit_chance"] == pytest.approx(0.5)


def test_a_tie_for_the_top_is_no_tie_for_all():
    said, _ = reply(rm.attack, [{"size": "huge"}, {"size": "huge"}], figure="mean_damage")
    assert (
        said == "“Weapon size Huge (pinned first)” and “Weapon size Huge (pinned second)” are highest at "
        "OB 0 to 200."
    )


def test_each_pin_gets_a_map_in_a_two_input_sweep():
    said, [pinned, now] = reply(
        rm.maneuver, [{"modifier": 10}], x_values="40, 50", y="difficulty", y_values="medium"
    )
    assert (pinned.cells.round(6).tolist(), now.cells.round(6).tolist()) == ([[0.5, 0.6]], [[0.4, 0.5]])
    assert pinned.title.startswith("Modifier 10.") and "Modifier 10: " in said


@pytest.mark.parametrize("tool", ["compare", "sweep"])
def test_a_refused_pin_is_named_and_the_rest_are_shown(tool):
    said, views = reply(rm.attack, [{"parry": 90}, {"db": 50}], tool=tool, x="at", x_values="1 to 5")
    assert "parry 90” is left out: A parry of 90" in said and len(views[-1].lines) == 2


def test_compared_curves_have_a_chance_everywhere():
    _, [_, curve] = reply(rm.attack, [{"ob": 400, "size": "huge"}], tool="compare")
    pinned, now = curve.lines.values()
    assert pinned[5] == pytest.approx(1) and 0 < now[-1] < 1e-6


def test_typed_values_are_drawn_in_order_and_a_goal_is_worded_as_typed():
    assert reply(rm.maneuver, x_values="60, 20, 90, 40, 20")[1][0].x == [20, 40, 60, 90]
    assert "at least 99.999%" in reply(rm.maneuver, tool="solve", goal="99.999")[0]
    assert reply(rm.attack, x="medium_die", x_values="10, 2d6, d8-1")[1][0].x == ["d10", "2d6", "d8-1"]


def test_no_weapon_is_called_pick_one():
    questions = Questions(rm.attack, ["mean_damage"])
    assert len(reply(rm.attack, x="weapon", x_values=questions.usual("weapon"))[1][0].x) == 38
    assert "Pick one" not in str(reply(rm.attack, [{"weapon": "dagger"}], tool="compare")[1][0])


def test_a_sweep_and_a_result_draw_themselves_with_their_inputs():
    frame = rm.attack.sweep(ob=range(0, 100, 10), at=[1, 20], db=41, points_per_die=15)
    drawn = frame._repr_html_()
    assert drawn.count('class="rm-plot') == 3 and "DB 41" in drawn and "Points per die: 15" in drawn
    assert "<svg" not in frame[frame.at[0, "at"] == frame["at"]]._repr_html_()
    assert "OB 90, DB 30, AT 8, Weapon size Medium, Modifier 5" in rm.attack(90, modifier=5)._repr_html_()


def test_slow_work_shows_its_progress(monkeypatch, capsys):
    # tqdm.auto selects its notebook bar if any other test module has imported ipykernel.
    monkeypatch.setattr("tqdm.auto.tqdm", tqdm.std.tqdm)
    hill.sweep(x=range(5))
    assert not capsys.readouterr().err
    monkeypatch.setattr("rmwidgets.kit.progress.PATIENCE", 0)
    hill.sweep(x=range(5))
    assert "Sweeping" in capsys.readouterr().err
