"""Each topic's answers, worked from the question's own words by the rules as their texts give them."""

import re
from collections import Counter

import pytest

import rmwidgets as rm
from rmwidgets.telling.stated import STATED


def numbers(text):
    return [int(each) for each in re.findall(r"(?<![d\d])[+-]?\d+", text.replace("−", "-"))]


def open_ended(first, *rest):
    if 6 <= first <= 95:
        return first
    more = rest[: 1 + next(n for n, face in enumerate(rest) if face < 96)]
    return first + sum(more) if first > 95 else first - sum(more)


def worth(ranks):
    return sum(([5] * 10 + [2] * 10 + [1] * 10 + [0.5] * 70)[:ranks]) // 1 if ranks else -25


def effects(text, at, dice, *faces):
    damage, sides = max(faces[-1] - at, 0), int(re.search(r"\dd(\d+)", text)[1])
    return (
        damage // sides
        if "stun" in text
        else (dice - 1) * (damage > 0)
        if "bleed" in text
        else damage // 10 * -5
    )


def study(text, *numbers):
    base = 2 * numbers[0] if "single" in text else sum(range(numbers[0], numbers[1] + 1))
    boxes = int(re.search(r"(\d+) box", text)[1])
    kind = text.partition("Kind of list:")[2]
    halves = 1 if "prosaic" in kind else 6 if "base" in kind else 2
    return max(base * halves * (100 - 5 * boxes) // 200, 1)


def parry_pool(text, ranks, db, incoming):
    attacks = [50, 20, 10][: ranks // 10]
    return db + (sum(ob // 2 for ob in attacks) + worth(ranks) - sum(attacks)) // incoming


def critical(text, *faces):
    largest = max(Counter(faces[:-1]).values())
    return min(largest, 6) if largest > 1 and 6 in faces[:-1] else 0


SOLVED = {
    "open_ended": lambda text, *throws: open_ended(*throws),
    "maneuver": lambda text, bonus, difficulty, *throws: bonus + difficulty + open_ended(*throws),
    "ob": lambda text, ranks, stat, parry: worth(ranks) + stat - parry,
    "attack": lambda text, ob, db, at, *throws: ob + sum(throws) - db + 50,
    "damage_dice": lambda text, total, _: 0 if total < 101 else 1 + (total - 101) // 20,
    "damage": lambda text, at, dice, *faces: max(sum(faces) - at, 0),
    "effects": lambda text, *given: effects(text, *given[: -1 if "or 0" in text else None]),
    "resistance": lambda text, caster, own: 50 + (caster - own) * (3 if caster > own else 2),
    "study": study,
    "parry_pool": parry_pool,
    "two_weapons": lambda text, right, left, parry: (
        min(right, left) - parry - 20 * ("does the left" in text and "ambidextrous" not in text)
    ),
    "multiple_attacks": lambda text, usual, attacks: min(usual * [1, 2, 4, 8, 16, 32][attacks - 1], 80),
    "stat": lambda text, first, *throws: min(max(first + open_ended(*throws), 1), 102),
    "shots": lambda text, ob, shot: ob + [0, -20, -30, -40][shot - 1],
    "critical": critical,
    "saving_roll": lambda text, level, con, *faces: con + sum(faces),
}


@pytest.mark.parametrize("topic", rm.TOPICS)
def test_the_answer_follows_from_the_question(topic):
    questions = [rm.practice(topic, seed) for seed in range(120)]
    for question in questions:
        assert question.answer == SOLVED[topic](question.text, *numbers(question.text)), question.text
    assert len({question.answer for question in questions}) > 3


def test_flat_ranks_reach_the_rule_the_calculator_and_the_drill():
    """29 ranks are attacks of 50 and 50, with 45 left over: a pool of 95."""
    rules = rm.Rulebook(rank_rule="outlaw", rank_cap=30)
    assert rm.segment_attacks(rules=rules).figures["parry_pool"] == 95
    question = next(
        q for seed in range(99) if "29 ranks" in (q := rm.practice("parry_pool", seed, rules)).text
    )
    _, db, incoming = numbers(question.text)
    assert question.answer == db + 95 // incoming
    assert "50, 50, 50 and 50" in STATED["parry_pool"][1](rules)[0]


def test_a_key_tells_of_a_zerker_fumble():
    questions = (rm.practice("attack", seed, fumble_rule="zerker") for seed in range(200))
    low = [q for q in questions if numbers(q.text)[4] <= 3]
    assert low and all(q.steps[-1] == ("The roll is within the fumble range", "a miss") for q in low)
