from typing import Annotated

import pytest

import rmwidgets as rm

from .test_what_if import reply


def create_simulation(get_chance, evaluated_values=None):
    @rm.calculator(simulates=lambda _: 10_000)
    def simulation(x: Annotated[int, rm.Number("X", "", (0, 500))] = 0):
        if evaluated_values is not None:
            evaluated_values.append(x)
        return {"chance": get_chance(x)}

    return simulation


def test_solve_finds_least_parry_on_a_plateau():
    parry = rm.duel.solve("a_parry", a_wins=0.684)
    assert parry <= 40 and rm.duel(a_parry=parry).figures["a_wins"] >= 0.684
    assert f"cannot tell {parry} from" in parry.sentence and parry.sentence in repr(parry)
    assert rm.duel.setting({"a_parry": parry}).inputs["a_parry"] == int(str(parry))


@pytest.mark.parametrize("peak", range(7, 490, 61))
@pytest.mark.parametrize("greatest", [False, True])
def test_solve_finds_peak_between_grid_points(peak, greatest):
    simulation = create_simulation(lambda x: 0.8 - abs(x - peak) / 1000)
    assert simulation.solve("x", chance=0.797, greatest=greatest) == peak + (3 if greatest else -3)


def test_solve_returns_none_only_after_trying_every_value():
    simulation = create_simulation(lambda x: 0.9 if x == 101 else 0.1)
    assert simulation.solve("x", chance=0.5) == 101
    assert simulation.solve("x", chance=0.95) is None
    assert reply(simulation, tool="solve", goal="50")[0].startswith("None of the simulated values")


def test_answer_says_least_only_if_no_lower_value_was_skipped():
    evaluated_values = []
    simulation = create_simulation(lambda x: x / 500, evaluated_values)
    text = reply(simulation, tool="solve", goal="50")[0]
    assert text.startswith("X 250 makes") and "the least" not in text and len(evaluated_values) < 40
    # 1.96 * sqrt(0.25 / 10,000) is 0.98%, and a step of X is worth 0.2%.
    assert "±0.98%, so it cannot tell 250 from" in text
    assert reply(simulation, tool="solve", goal="0.2")[0].startswith("X 1 is the least")
