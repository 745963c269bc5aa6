"""The practice panel."""

from ..drills import BASICS, TITLES, uses
from ..drills.session import Session
from ..files.score import Score, parse_score, score_text
from ..kit.html import tag, view_html, words
from ..kit.views import Steps
from ..page.page import page
from ..terms.errors import InputError
from .controls import new_seed
from .parts import Card, box, button, entry, html, problem, set_class


class Practice(Card):
    is_personal = True

    def __init__(self, topics: tuple[str, ...], seed: int) -> None:
        self.session = Session(topics, seed)
        self._key = f"score:{','.join(topics)}"
        self._question, self._feedback = html("rm-live"), html("rm-live")
        self.entry = entry("Your answer")
        self._main, self._hint = button("Check", self._press, "rm-primary"), button("Hint", self._give_hint)
        self._skip = button("Skip", self._next, "rm-quiet")
        self._reset = button("Reset the score", self._reset_score, "rm-quiet")
        self._controls = box("rm-buttons rm-submits", self.entry, self._main, self._hint, self._skip)
        super().__init__("rm-practice", self._question, self._controls, self._feedback, self._reset)
        self._ask()
        self.page.rules.follow(self._rules_changed, uses(topics))
        self.page.storage.follow(self._key, self._ask)
        self.page.line.when_open(self._resume)

    def _resume(self) -> None:
        """A reload asks the same question again, unless it has been answered."""
        topic, _, seed = self.page.storage.tab.get(self._key, "").partition(" ")
        if self.page.address.is_return and topic in self.session.weights:
            self.session.topic, self.session.seed = topic, int(seed)
        self._ask()

    @property
    def score(self) -> Score:
        return self.page.storage.read(self._key, parse_score, "A practice score") or Score()

    def _count(self, correct: bool) -> None:
        """Added to whatever is kept by then, since another tab may be practising too."""

        def one_more() -> str:
            return score_text(Score(self.score.right + correct, self.score.asked + 1))

        self.page.storage.change(self._key, one_more)

    def _reset_score(self) -> None:
        self.page.storage.keep({self._key: None})
        self._ask()

    def _rules_changed(self) -> None:
        self._feedback.value = ""
        self._next() if self.session.answered else self._ask()

    def _ask(self) -> None:
        session, (right, asked) = self.session, self.score
        score = words("span", f"{right} of {asked} right" if asked else "", "rm-score")
        set_class(self._reset, "rm-hidden", not asked)
        title = tag("div", words("b", f"Practice: {TITLES[session.topic]}") + score, "rm-title-line")
        try:
            text, broken = words("p", session.question(page().rules.now).text, "rm-question"), False
        except InputError as error:
            text, broken = problem(f"This question has no answer. {error.reason}"), True
        self._question.value = title + text
        self._main.disabled = self._hint.disabled = broken
        if self.page.line.is_open:
            self.page.storage.keep_in_tab(
                self._key, "" if session.answered else f"{session.topic} {session.seed}"
            )
        self._main.description = "Next question" if session.answered else "Check"
        set_class(self._controls, "rm-draft", not session.answered)
        for each in (self._hint, self._skip):
            set_class(each, "rm-hidden", session.answered)

    def _press(self) -> None:
        if self.session.answered:
            self._next()
            return
        verdict = self.session.answer(self.entry.value, page().rules.now)
        css = "rm-right" if verdict.correct else "rm-problem" if verdict.marked else "rm-prompt"
        self._feedback.value = words("p", verdict.message.partition("\n")[0], css)
        if verdict.marked:
            self._feedback.value += view_html(
                Steps("Worked out", self.session.question(page().rules.now).steps)
            )
            self._count(verdict.correct)
        self._ask()

    def _give_hint(self) -> None:
        self._feedback.value = words("p", self.session.question(page().rules.now).hint, "rm-hint")

    def _next(self) -> None:
        self.session.draw()
        self.entry.value = self._feedback.value = ""
        self._ask()


def practice_panel(*topics: str, seed: int | None = None) -> Practice:
    """Endless questions on these topics, or on all of the simplified rules."""
    return Practice(topics or BASICS, new_seed() if seed is None else seed)
