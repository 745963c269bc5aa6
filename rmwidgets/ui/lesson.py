"""The parts of a lesson that follow the house rules: a stated rule, and a guess."""

from collections.abc import Callable, Iterable, Mapping

import ipywidgets as widgets

from ..kit.html import table_html, tag, words
from ..kit.result import Result, Setting
from ..kit.views import Table
from ..page.page import page
from ..rules.rulebook import STANDARD, Rulebook
from ..telling.stated import STATED, USES
from ..terms.errors import InputError, refuse_unknown
from ..terms.glossary import GLOSSARY
from ..terms.work import finish
from .parts import Card, box, button, entry, html

Quotes = Mapping[str, tuple[Result, str]]


def following(draw: Callable[[Rulebook], str], uses: Iterable[str]) -> widgets.HTML:
    """HTML that is drawn again whenever the house rules change."""
    shown = html(value=draw(page().rules.now))
    page().rules.follow(lambda: setattr(shown, "value", draw(page().rules.now)), uses)
    return shown


def stated_html(name: str, rules: Rulebook) -> str:
    """A line that a house rule has changed is marked."""
    title, state = STATED[name]
    usual = state(STANDARD)
    lines = (
        words("li", line) if line in usual else words("li", f"{line} (House rule)", "rm-ours")
        for line in state(rules)
    )
    return words("b", title, "rm-rule-title") + tag("ul", "".join(lines))


def rule(*names: str) -> Card:
    """Rules in words, as this page's house rules have them."""
    refuse_unknown(names, STATED, "rule")
    uses = [each for name in names for each in USES.get(name, ())]
    return Card(
        "rm-stated", following(lambda rules: "".join(stated_html(name, rules) for name in names), uses)
    )


class Guess(Card):
    def __init__(self, question: str, result: Result, figure: str, why: str, quotes: Quotes) -> None:
        figures = [(result, figure), *quotes.values()]
        for quoted_result, name in figures:
            refuse_unknown([name], quoted_result.figures, "figure")
        self._question, self._result, self._figure, self._why = question, result, figure, why
        self._quotes = quotes
        self._unit = "%" if result.calculator.figure(figure).is_chance else ""
        self._typed, self._answer = entry("Your guess (%)" if self._unit else "Your guess"), html("rm-live")
        self._prompt = html(value=self._render_question())
        super().__init__(
            "rm-guess",
            self._prompt,
            box("rm-buttons rm-submits", self._typed, button("Show the answer", self._reveal, "rm-primary")),
            self._answer,
        )
        uses = [name for source, _ in figures for name in source.calculator.uses(source.inputs)]
        self.page.rules.follow(self._refresh, uses)

    def _refresh(self) -> None:
        self._prompt.value = self._render_question()
        if self._answer.value:
            self._reveal()

    def _reveal(self) -> None:
        self._answer.value = self.answer_html()

    def _recompute_results(self) -> tuple[list[Result], str]:
        """The answer's result and each quote's, under the house rules, and an error message or "".

        If the rules reject one of them, all are the original results, so that they stay comparable.
        """
        originals = [self._result, *(result for result, _ in self._quotes.values())]
        try:
            return [_apply_house_rules(result) for result in originals], ""
        except InputError as error:
            return originals, error.reason

    def _render_question(self) -> str:
        question = self._question
        if self._quotes:
            _, *results = self._recompute_results()[0]
            for (key, (_, figure)), result in zip(self._quotes.items(), results, strict=True):
                question = question.replace(f"{{{key}}}", result.shown(figure))
        return words("b", "Guess first", "rm-rule-title") + words("p", question)

    def answer_html(self) -> str:
        typed = self._typed.value.strip()[:20].removesuffix("%")
        results, error_message = self._recompute_results()
        originals = [self._result, *(result for result, _ in self._quotes.values())]
        if error_message:
            why = f"That is by the standard rules, since yours do not allow this. {error_message}"
        elif [result.figures for result in results] == [result.figures for result in originals]:
            why = self._why or results[0].sentence  # `why` was written for the standard figures
        else:
            why = f"That is under your house rules. {results[0].sentence}"
        yours = f"You guessed {typed}{self._unit}. " if typed else ""
        answer = words("span", f"{yours}The answer: ") + words("b", results[0].shown(self._figure))
        return tag("p", answer, "rm-reveal") + words("p", why)


def _apply_house_rules(result: Result) -> Result:
    """`result` under the page's house rules. Rules that it was given take precedence."""
    rules = page().rules.now.but(**result.rules.changes())
    if rules == result.rules:
        return result
    return finish(result.calculator.work(Setting(result.inputs, rules)))


def guess(question: str, result: Result, figure: str, why: str = "", **quotes: tuple[Result, str]) -> Guess:
    """Ask for a guess at one of a result's figures, and only then show it.

    Each keyword is a result and a figure's name. `{keyword}` in the question shows that figure under the
    house rules.
    """
    return Guess(question, result, figure, why, quotes)


def glossary() -> Card:
    """Every term, explained."""
    terms = (tag("div", words("dt", term) + words("dd", meaning)) for term, meaning in GLOSSARY.items())
    return Card("rm-glossary", html(value=tag("dl", "".join(terms))))


def switches() -> Card:
    """Every house rule, with its standard value and its reason."""
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for name, field in Rulebook.fields().items():
        groups.setdefault(field.group, []).append(
            (field.label, field.show(getattr(STANDARD, name)), field.help)
        )
    tables = (
        words("b", group, "rm-rule-title")
        + table_html(Table(group, ["Rule", "Standard", "What it is"], rows))
        for group, rows in groups.items()
    )
    return Card("rm-switches", html(value="".join(tables)))
