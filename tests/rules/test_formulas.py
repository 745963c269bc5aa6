"""The formula language, against Python's own arithmetic on fractions."""

import ast
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.rules.attack import formula
from rmwidgets.telling.stated import STATED

NAMES = ("ob", "db", "roll", "at")
leaves = st.one_of(
    st.sampled_from([*NAMES, "attack_bonus", "late_rank_bonus", "0.7", "2.5"]), st.integers(0, 12).map(str)
)
SIGNS = ["+", "-", "*", "/", "//", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or"]
SHAPES = [
    "(-{})",
    "(not {})",
    "abs({})",
    "min({}, {})",
    "max({}, {}, {})",
    "({} if {} else {})",
    "({} < {} <= {})",
]
SHAPES += [f"({{}} {sign} {{}})" for sign in SIGNS]
formulas = st.recursive(
    leaves, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner, inner), max_leaves=9
).filter(lambda text: len(text) <= 200)
cases = st.lists(st.tuples(*[st.integers(-6, 9)] * len(NAMES)), min_size=1, max_size=6)


class OnFractions(ast.NodeTransformer):
    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, (ast.Constant, ast.BinOp, ast.Compare, ast.UnaryOp)):
            inner = repr(str(node.value)) if isinstance(node, ast.Constant) else ast.unparse(node)
            return ast.parse(f"Fraction({inner})", mode="eval").body
        return node


def plainly(text, case):
    known = dict(zip(NAMES, map(Fraction, case), strict=True))
    known |= {"attack_bonus": Fraction(50), "late_rank_bonus": Fraction(1, 2), "Fraction": Fraction}
    return math.floor(eval(ast.unparse(OnFractions().visit(ast.parse(text, mode="eval"))), known))


def ours(text, rows):
    known = dict(zip(NAMES, np.array(rows).T, strict=True))
    return np.broadcast_to(
        formula("total_formula", rm.Rulebook(total_formula=text))(known), len(rows)
    ).tolist()


@settings(max_examples=600)
@given(formulas, cases)
def test_a_formula_means_what_it_does_in_python(text, rows):
    try:
        expected = [plainly(text, case) for case in rows]
    except ZeroDivisionError:
        with pytest.raises(rm.InputError, match="divides by zero"):
            ours(text, rows)
    else:
        if max(map(abs, expected)) <= 1_000_000:
            assert ours(text, rows) == expected


@given(formulas, cases)
def test_cases_with_one_summary_have_one_answer(text, rows):
    rows = [(ob + shift, db + shift, 3, at) for ob, db, _, at in rows for shift in (0, 1)]
    known = dict(zip(NAMES, np.array(rows).T, strict=True))
    keys = formula("total_formula", rm.Rulebook(total_formula=text)).summary(known, without=("roll",))
    answers = {}
    for index, case in enumerate(rows):
        try:
            answer = plainly(text, case)
        except ZeroDivisionError:
            continue
        assert answers.setdefault(tuple(key[index] for key in keys), answer) == answer


PIECES = [
    *SIGNS,
    *["(", ")", ",", ".", "[", "]", "'", '"', "**", "=", ":=", "~", "#", "\\", "\x00", "\n"],
    "lambda",
    "if",
    "else",
    "for",
    "in",
    "not",
]
PIECES += ["rolled", "at", "min", "abs", "__import__", "1", "1e999", "2j", "0x1f", "...", "None", "é", " "]


@settings(max_examples=500)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join), st.text(max_size=30)))
def test_any_text_is_a_formula_or_gets_a_message(text):
    try:
        assert rm.attack(damage_formula=text).figures["mean_damage"] >= 0
    except rm.InputError as error:
        assert error.name == "damage_formula" and error.reason.startswith("Damage formula")


@pytest.mark.parametrize(
    ("given", "says"),
    [
        (
            {"damage_formula": "roled - at"},
            "Did you mean “rolled”.*rolled, dice, total, at and sides.*armor_percent",
        ),
        ({"damage_formula": "rolled - db"}, "no “db” here"),
        ({"resist_formula": "50 + at"}, "no “at” here"),
        ({"damage_formula": "__import__('os')"}, "has no place"),
        ({"damage_formula": "rolled.real"}, "has no place"),
        ({"damage_formula": "round(rolled)"}, "has no place"),
        ({"damage_formula": "9 ** 9 ** 9"}, "has no place"),
        ({"damage_formula": "1 << 40"}, "has no place"),
        ({"damage_formula": "min(rolled)"}, "two or more"),
        ({"damage_formula": "rolled + 2d6"}, "go in a weapon size's die"),
        ({"damage_formula": "damage = rolled"}, "after the equals sign"),
        ({"damage_formula": "2(rolled)"}, "has no place|To multiply"),
        ({"damage_formula": "rolled * 150% - at"}, "For “150%”, write 1.5\\."),
        ({"damage_formula": "rolled - 12.5%"}, "write 0.125"),
        ({"damage_formula": "rolled * 50% if at else 0"}, "For “50%”, write 0.5\\."),
        ({"damage_formula": "rolled - 50% at"}, r"write 0.5 \* at"),
        ({"damage_formula": "rolled - armor_percent% at"}, r"write armor_percent / 100 \* at"),
        ({"damage_formula": "rolled - 50%at"}, r"write 0.5 \* at"),
        ({"damage_formula": "rolled - 200% of at"}, r"write 2 \* at"),
        ({"damage_formula": "rolled - 50% (at + 1)"}, "write 0.5"),
        ({"fumble_formula": "first == 00"}, "either 0 or 100"),
        ({"damage_formula": "(rolled - at"}, "brackets"),
        ({"damage_formula": "rolled" + " + 1" * 50}, "at most 200 characters"),
        ({"damage_formula": "rolled // (at - 8)"}, "divides by zero when at is 8"),
        ({"damage_formula": "99999999999"}, "huge number"),
        ({"damage_formula": "*".join(["rolled"] * 20)}, "huge number"),
        ({"damage_formula": "rolled * 100000"}, "more than the limit of 1,000,000"),
        ({"dice_formula": "total * 10"}, "more than the limit of 1,000"),
        ({"die_formula": "face * 900"}, "too many"),
        ({"medium_die": "10d50!"}, "^medium_die: Medium die: 10d50!. Up to .* too many"),
        ({"total_formula": "ob * 1000"}, "Total formula is too large"),
        ({"medium_die": "11d6"}, "at most 10 dice"),
        ({"medium_die": "d51"}, "2 to 50 sides"),
        ({"medium_die": "d1!"}, "2 to 50 sides"),
        ({"medium_die": "d6+d4"}, "written like"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(given, says):
    with pytest.raises(rm.InputError, match=says) as refusal:
        rm.attack(**given)
    assert refusal.value.name in given


def test_only_what_can_happen_can_go_wrong():
    """A miss has no dice to divide by, and neither has a branch that is not taken."""
    assert rm.attack_roll(dice="26 10 8", bleed_formula="damage // dice").figures["bleed"] == 5
    assert rm.attack(bleed_formula="damage // dice", stun_formula="10 // damage if damage else 0").figures
    assert (
        rm.attack(at=9, damage_formula="rolled // (at - 8)").figures
        == rm.attack(damage_formula="rolled").figures
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-5 * (damage // 10)", -10),
        ("-5", -5),
        ("-damage / 2", -14),
        ("max(-damage, -20) if dice > at - sides else 0", -20),
        ("damage - 40", 0),  # above 0 for larger wounds, so it keeps its sign
        ("damage - 5000", 0),
    ],
)
def test_penalty_formula_that_is_never_positive_is_the_amount_taken_off(text, expected):
    result = rm.attack_roll(dice="97 42 3 9 10 2 7 5 1", penalty_formula=text)
    assert (result.figures["damage"], result.figures["penalty"]) == (29, expected)


def test_negative_penalty_formula_matches_standard_rule():
    rules = rm.Rulebook(penalty_formula="-5 * (damage // 10)")
    assert rm.attack(rules=rules).figures == pytest.approx(rm.attack().figures)
    assert rm.battle(trials=50, rules=rules).figures == rm.battle(trials=50).figures
    assert "Penalty = −5 × (damage // 10)." in STATED["wounds"][1](rules)[-1]


@pytest.mark.parametrize(
    "line",
    [
        "damage_formula = rolled // (at - 20)",
        "total_formula = roll + 100 // (ob - 73)",
        "stun_formula = 10 // damage",
        "resist_formula = 50 // level_gap",
    ],
)
def test_rulebook_that_divides_by_zero_is_rejected(line):
    with pytest.raises(rm.InputError, match="Row 2: .* formula divides by zero when"):
        rm.read_rulebook(f"rmwidgets_rulebook = 1\n{line}".encode())


def test_rulebook_with_dice_too_large_for_exact_odds_opens():
    assert rm.read_rulebook(b"rmwidgets_rulebook = 1\nmedium_die = 10d50!\nstun_formula = dice").stun_formula


def test_wide_die_formula_is_rejected_before_simulation_tables_are_built(monkeypatch):
    monkeypatch.delattr("rmwidgets.analysis.quick_dice._handfuls")
    fighters = [rm.Fighter(f"Fighter {at}", "AB"[at % 2], at=at) for at in range(1, 21)]
    with pytest.raises(rm.InputError, match="^die_formula: .* too many to simulate"):
        rm.battle(fighters, die_formula="face*(500-at)")


def test_decimals_are_exact():
    assert ours("ob * 0.7", [(90, 0, 0, 0)]) == [63] != [math.floor(90 * 0.7)]


def test_a_d100s_leading_zero_and_a_true_remainder_are_read():
    assert ours("(roll <= 05) + 100 * 1.005 + 0 + 17%5 + 17 % at", [(0, 0, 5, 3)]) == [1 + 100 + 2 + 2]


def test_a_rule_is_read_as_people_type_it():
    typed = rm.Rulebook(
        damage_formula=" Rolled − AT × 2 ", medium_die=" 2D6 + 1! ", tiny_die="1d6", stun_formula="Standard"
    )
    assert typed == rm.Rulebook(damage_formula="rolled - at * 2", medium_die="2d6!+1")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        # A roll of 26 makes a total of 121, for two dice against AT 8.
        ({"dice": "26 6 5 2 1", "medium_die": "2d6"}, (121, 2, 6, 0, 1, 0)),
        ({"dice": "26 10 4 10 3", "medium_die": "d10!"}, (121, 2, 19, 1, 1, -5)),
        ({"dice": "26 8 8", "medium_die": "d8+1"}, (121, 2, 10, 1, 1, -5)),
        (
            {"dice": "26 1 9", "die_formula": "face - at // 4", "damage_formula": "rolled"},
            (121, 2, 7, 0, 1, 0),
        ),
        ({"dice": "33", "fumble_formula": "first % 11 == 0"}, (128, 0, 0, 0, 0, 0)),
        (
            {"dice": "5", "fumble_formula": "first <= fumble_range", "fumble_range": 5, "ob": 99},
            (124, 0, 0, 0, 0, 0),
        ),
        ({"dice": "26 9", "total_formula": "ob + roll - db + 50 - 2 * at"}, (105, 1, 1, 0, 0, 0)),
        (
            {"dice": "26 9 9", "total_formula": "2 * ob - db + 11", "parry": 5, "target_parry": 0},
            (121, 2, 10, 1, 1, -5),
        ),
        (
            {"dice": "26 9 9", "bleed_formula": "damage // 2", "penalty_formula": "dice"},
            (121, 2, 10, 1, 5, -2),
        ),
        ({"dice": "26 9 9", "stun_formula": "7", "stuns": False}, (121, 2, 10, 0, 1, -5)),
        ({"dice": "95 9", "dice_formula": "total == 150", "cap_total": True}, (150, 1, 1, 0, 0, 0)),
    ],
)
def test_one_attack_by_a_tables_own_rules(given, expected):
    assert tuple(rm.attack_roll(**given).figures.values()) == expected


def test_the_steps_show_a_formula_with_its_numbers():
    result = rm.attack_roll(dice="26 6 5 2 1", medium_die="2d6", damage_formula="rolled - at * dice // 4")
    assert result.views[0].steps[2:5] == [
        ("121 is 20 over 101: 1 die for the hit, and 1 more for 1 full step of 20", "2 × 2d6"),
        ("Damage dice: (6 + 5) + (2 + 1)", "14"),
        ("Damage: rolled − at × dice // 4 = 14 − 8 × 2 // 4", "10 damage"),
    ]
    with pytest.raises(rm.InputError, match="Now roll 1d10 more, as the highest face explodes"):
        rm.attack_roll(dice="26 10 4", medium_die="d10!")


def test_formulas_travel(tmp_path):
    rules = rm.Rulebook(
        medium_die="d10!", fumble_formula="first % 11 == 0", damage_formula="rolled + (at <= 3)"
    )
    rm.write_rulebook(rules, tmp_path / "ours.txt")
    assert rm.read_rulebook(tmp_path / "ours.txt") == rules


def test_a_preset_plays_one_sets_choices():
    assert rm.Rulebook(fumble_rule="zerker", cap_total=True).playing("outlaw") == rm.Rulebook(
        attacks_rule="outlaw", rank_rule="outlaw", stun_rule="outlaw", cap_total=True
    )
