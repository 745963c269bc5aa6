"""The figures and claims in the lessons' prose. All other figures are computed as the page is made."""

import re
from functools import cache

import nbformat
import numpy as np
import pytest

import rmwidgets as rm
from rmwidgets.telling.stated import STATED

from ..servers import ROOT

NOTEBOOKS = {
    path.stem[3:]: nbformat.read(path, as_version=4) for path in (ROOT / "notebooks").glob("*.ipynb")
}


def text(lesson, kind=None):
    return "\n".join(cell.source for cell in NOTEBOOKS[lesson].cells if kind in (None, cell.cell_type))


def figure(result, name):
    return result.figures[name]


def best_attacks(ob):
    return figure(rm.multiple_attacks(ob=ob), "best_attacks")


def pays(**given):
    figures = rm.two_weapons(**given).figures
    return figures["mean_damage"] > figures["one_weapon_damage"]


def split_wins(ob):
    figures = rm.outlaw_shots(ob=ob).figures
    return figures["split_damage"] > figures["mean_damage"]


def orcs(*shares):
    return figure(rm.divide_parry(foes=[("Orc", 65, "medium", share) for share in shares]), "mean_damage")


@cache
def wins(**given):
    return figure(rm.duel(**given), "a_wins")


def get_hit_chance(stun, missile=False):
    """The share of first rounds in which a target with OB 80 and one hit is dropped."""
    attacker = rm.Fighter("A", "A", ob=20, hits=2000, missile=missile)
    target = rm.Fighter("B", "B", ob=80, db=25, hits=1, stun=stun)
    return figure(rm.battle([attacker, target], trials=5000, round_limit=1, armor_percent=0), "a_wins")


CLAIMS = {
    ("open-ended-roll", "nine rolls in ten"): lambda: np.isclose(
        np.ptp(rm.open_ended.sweep(target=[6, 96])["chance"]), 0.9
    ),
    ("maneuvers", "one more success in a hundred"): lambda: np.allclose(
        np.diff(rm.maneuver.sweep(bonus=range(10, 90))["chance"]), 0.01
    ),
    ("ob-and-db", "Ten ranks are worth +50"): lambda: figure(rm.ob_and_db(10), "rank_bonus") == 50,
    ("attacks", "It takes four dice"): lambda: (
        figure(rm.attack_roll(50, 50, 20, "tiny", "95 6 6 6"), "damage") == 0
    ),
    ("resistance", "about a coin toss"): lambda: abs(figure(rm.resistance(0, 0), "chance") - 0.5) < 0.02,
    # OB 20 against DB 25 hits on 56. Stun takes 20 off that, and a parry of half of OB 80 adds 40.
    ("wounds", "with a high OB is harder to hit while stunned"): lambda: (
        [get_hit_chance(stun=stun) for stun in (0, 1)] == pytest.approx([0.45, 0.25], abs=0.03)
    ),
    ("wounds", "except by missiles"): lambda: (
        get_hit_chance(stun=1, missile=True) == pytest.approx(0.65, abs=0.03)
    ),
    ("parrying", "the odds barely move, and then they fall"): lambda: (
        max(abs(wins(a_parry=parry) - wins()) for parry in (10, 20, 30, 40))
        < 0.03
        < wins() - wins(a_parry=60)
    ),
    ("parrying", "A gains more from B's parry than from its own"): lambda: all(
        wins(b_parry=parry) > wins(a_parry=parry) for parry in (10, 20, 30, 40)
    ),
    ("parrying", "well worth A's while"): lambda: wins(a_parry=40, effects=False) > wins(effects=False) + 0.1,
    ("parrying", "a big one usually lowers your chances"): lambda: (
        np.mean(
            [
                wins(a_at=a, b_at=b, a_parry=70) < wins(a_at=a, b_at=b)
                for a in (4, 10, 16)
                for b in (4, 10, 16)
            ]
        )
        > 0.5
    ),
    ("study", "take 55 days"): lambda: figure(rm.study_list(1, 10, 0), "days") == 55,
    ("multiple-attacks", "until one attack is best"): lambda: (
        [best_attacks(ob) for ob in (70, 100, 200)] == [1, 2, 3]
    ),
    ("multiple-attacks", "a fourth hardly ever"): lambda: max(map(best_attacks, range(0, 301, 10))) == 3,
    ("two-weapons", "up until two weapons do more"): lambda: not pays() and pays(left_ob=75),
    ("defense", "equal foes should get equal shares"): lambda: orcs(20, 20) < orcs(40, 0) - 1,
    ("defense", "may be worth no parry at all"): lambda: rm.divide_parry().views[1].rows[1][3] == 0,
    ("exchange", "Doubles carry this one over the line"): lambda: (
        figure(rm.save_roll(dice="3 3 2 4"), "made") and not figure(rm.save_roll(dice="2 4"), "made")
    ),
    ("outlaw-stats", "half of all stats give no bonus"): lambda: (
        round(np.ptp(rm.outlaw_stat.sweep(target=[25, 75])["chance"]), 2) == 0.5
    ),
    ("outlaw-stats", "nearly always reaches the top"): lambda: (
        figure(rm.outlaw_stat(102), "chance") / 0.05 > 0.95
    ),
    ("shooting", "only a poor shot gains"): lambda: split_wins(10) and not split_wins(30),
    ("showdown", "both usually get"): lambda: figure(rm.quick_draw(40, 40), "together") > 0.9,
    ("criticals", "the top level becomes the usual one"): lambda: (
        figure(rm.tnt_odds(20), "level_6_chance") > 0.5
    ),
    ("several-attacks", "more than double"): lambda: (
        figure(rm.several_attacks(attacks=4), "outlaw_damage")
        > 2 * figure(rm.several_attacks(), "one_damage")
    ),
    ("rulings", "three boxes takes 25 days"): lambda: figure(rm.study_spell(15, 3), "days") == 25,
}


@pytest.mark.parametrize(("lesson", "claim"), CLAIMS)
def test_a_claim_is_made_and_holds(lesson, claim):
    assert claim in text(lesson) and CLAIMS[lesson, claim]()


def test_no_chance_is_written_into_the_prose():
    assert not [lesson for lesson in NOTEBOOKS if re.search(r"\d ?%", text(lesson, "markdown"))]


def test_every_calculator_rule_and_topic_has_its_place():
    code = "\n".join(text(lesson, "code") for lesson in NOTEBOOKS)
    code = code.replace("rm.workshop(", "rm.rule_change.widget(")
    listed = (ROOT / "docs" / "calculators.md").read_text(encoding="utf-8")
    assert [
        name for name in rm.CALCULATORS if f"rm.{name}.widget(" not in code or f"`{name}`" not in listed
    ] == []
    shown = " ".join(re.findall(r"rm\.(?:rule|practice_panel)\(.*", code))
    assert [name for name in (*STATED, *rm.TOPICS) if f'"{name}"' not in shown] == []


def test_the_docs_examples_run():
    """The examples in testing.md are fragments of tests, which need fixtures."""
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        if page.name == "testing.md":
            continue
        names = {"rm": rm}
        for block in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            exec(block, names)
            for expression, shown in re.findall(r"^(\S.*?)  # → (.*)$", block, re.MULTILINE):
                assert repr(eval(expression, names)).startswith(shown.removesuffix("…")), expression
