"""A run of questions, and which topic comes next."""

from collections.abc import Sequence

from ..dice.sources import SeededDice
from ..rules.rulebook import Rulebook
from ..terms.errors import refuse_unknown
from . import TOPICS, practice
from .question import Question, Verdict

MISSED_WEIGHT = 3


class Session:
    def __init__(self, topics: Sequence[str], seed: int) -> None:
        refuse_unknown(topics, TOPICS, "topic")
        self._dice = SeededDice(seed)
        self.weights = dict.fromkeys(topics, 1)
        self.draw()

    def draw(self) -> None:
        """Move on to a new question. A missed topic is likelier, until it has been answered well."""
        self.topic = self._dice.pick([topic for topic, weight in self.weights.items() for _ in range(weight)])
        self.seed = self._dice.between(0, 2**31 - 1)
        self.answered = False

    def question(self, rules: Rulebook) -> Question:
        return practice(self.topic, self.seed, rules)

    def answer(self, given: object, rules: Rulebook) -> Verdict:
        """Only the first real try at a question counts."""
        verdict = self.question(rules).check(given)
        if verdict.marked and not self.answered:
            self.answered = True
            weight = self.weights[self.topic]
            self.weights[self.topic] = max(weight // 2, 1) if verdict.correct else weight + MISSED_WEIGHT
        return verdict


def worksheet(topics: Sequence[str], count: int, seed: int, rules: Rulebook) -> list[Question]:
    """The topics take turns, in the order that they are taught."""
    dice = SeededDice(seed)
    turns = sorted(index % len(topics) for index in range(count))
    sheet: list[Question] = []
    for turn in turns:
        tries = [practice(topics[turn], dice.between(0, 2**31 - 1), rules) for _ in range(5)]
        # Prefer a question whose answer is not the same as one just above it.
        sheet.append(min(tries, key=lambda question: question.answer in [each.answer for each in sheet[-2:]]))
    return sheet
