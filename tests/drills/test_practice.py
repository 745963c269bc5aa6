import re
from collections import Counter

import pytest

import rmwidgets as rm
from rmwidgets.drills.session import Session, worksheet

ODD = rm.Rulebook(
    points_per_die=15, attack_bonus=40, armor_percent=50, method="original", stun_by="dice", needs_a_six=False
)
BARE = rm.Rulebook(
    stuns=False,
    bleeds=False,
    penalties=False,
    cap_total=True,
    rank_rule="outlaw",
    target_number=300,
    points_per_die=5,
)


def questions(topic, count=150, **rules):
    return [rm.practice(topic, seed, **rules) for seed in range(count)]


def numbers(text):
    return [int(each) for each in re.findall(r"(?<![d\d])[+-]?\d+", text.replace("−", "-"))]


@pytest.mark.parametrize("rules", [rm.Rulebook(), ODD, BARE], ids=["standard", "odd", "bare"])
@pytest.mark.parametrize("topic", rm.TOPICS)
def test_every_question_can_be_marked(topic, rules):
    for seed, question in enumerate(questions(topic, 40, rules=rules)):
        assert (
            question.text == rm.practice(topic, seed, rules).text
            and type(question.answer) is int
            and question.hint
        )
        assert question.check(question.answer).correct and question.check(f" {question.answer:+} ").correct
        wrong = question.check(question.answer + 7777)
        assert not wrong.correct and question.steps[0][0] in wrong.message


def test_attack_answers_can_be_worked_from_the_text_alone():
    for question in questions("attack", attack_bonus=40):
        ob, db, _, *faces = numbers(question.text)
        assert question.answer == ob + sum(faces) - db + 40


def test_questions_meet_the_edges():
    assert {100, 101, 120, 121} <= {question.answer for question in questions("attack")}
    assert {100, 101} <= {question.answer for question in questions("maneuver")}
    assert any(question.answer > 192 for question in questions("open_ended"))
    assert any(question.answer < -90 for question in questions("open_ended"))
    assert any(question.answer == 0 for question in questions("damage"))


def named(topic, wrong_answer):
    """What the feedback says when a slip is made, wherever that changes the answer."""
    verdicts = (
        question.check(wrong_answer(question, numbers(question.text))) for question in questions(topic)
    )
    return Counter(verdict.slip for verdict in verdicts if not verdict.correct).most_common(1)[0][0]


@pytest.mark.parametrize(
    ("topic", "wrong_answer", "says"),
    [
        ("attack", lambda q, n: q.answer - 50, "forgot the +50"),
        ("attack", lambda q, n: q.answer + 2 * n[1], "added the DB"),
        ("damage", lambda q, n: sum(max(face - n[0], 0) for face in n[2:]), "off each die"),
        ("damage_dice", lambda q, n: max(1 + (n[0] - 100) // 20, 0), "from 100"),
        ("open_ended", lambda q, n: n[0], "stopped the open-ended roll early"),
        (
            "resistance",
            lambda q, n: 50 + (n[0] - n[1]) * (2 if n[0] > n[1] else 3),
            "wrong side's level step",
        ),
        ("shots", lambda q, n: n[0] - 10 * (n[1] - 1), "only the shots before"),
    ],
)
def test_feedback_names_the_slip(topic, wrong_answer, says):
    assert says in named(topic, wrong_answer)


@pytest.mark.parametrize("answer", ["", "lots", "12.5", None])
def test_what_is_no_number_gets_a_nudge_and_no_mark(answer):
    session = Session(["attack"], 1)
    assert "whole number" in session.answer(answer, rm.Rulebook()).message
    assert not session.answered


def test_missed_topics_come_back_more_often():
    session, seen = Session(["attack", "damage", "maneuver"], 3), Counter()
    for _ in range(90):
        seen[session.topic] += 1
        session.answer(session.question(rm.Rulebook()).answer + (session.topic == "damage"), rm.Rulebook())
        session.draw()
    assert seen["damage"] > 60


def test_a_worksheet_is_the_same_for_the_same_seed():
    first, again, other = (
        [q.text for q in worksheet(rm.TOPICS, 15, seed, rm.Rulebook())] for seed in (4, 4, 5)
    )
    assert first == again != other


def test_an_unknown_topic_is_refused():
    with pytest.raises(rm.InputError, match="Did you mean “attack”"):
        rm.practice("atack")
