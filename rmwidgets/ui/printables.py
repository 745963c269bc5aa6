"""What a game master prints: the rules sheet, a worksheet and its key, and the ready-made characters."""

from typing import Any

from ..catalog.ready_made import CHARACTERS
from ..drills import BASICS, TITLES, TOPICS, uses
from ..drills import session as drills
from ..kit import links
from ..kit.html import house_note, tag, words
from ..page.page import page
from ..rules import bearing
from ..rules.character import Character
from ..rules.rulebook import Rulebook
from ..telling.steps import in_a_line
from ..terms.errors import InputError
from ..terms.fields import Choice, Field, Number
from ..terms.glossary import GLOSSARY
from ..terms.inputs import ARMOR, SEED, SIZES
from ..terms.words import number, signed
from .form import Form
from .lesson import following, stated_html
from .parts import Card, html, problem

PRINT = '<button class="rm-print" data-print>Print</button>'
SHEET = ("open_ended", "maneuver", "attack", "wounds", "wounded", "parry", "round", "resistance", "ranks")


def _sheet(rules: Rulebook) -> str:
    terms = "".join(
        tag("li", words("b", f"{term}. ") + words("span", GLOSSARY[term]))
        for term in ("OB", "DB", "AT", "Hits")
    )
    armor = " · ".join(f"{at}\N{NO-BREAK SPACE}{name}" for at, name in ARMOR.items())
    blocks = [
        words("b", "Your numbers", "rm-rule-title") + tag("ul", terms),
        *(stated_html(name, rules) for name in SHEET),
        words("b", "Armor types", "rm-rule-title") + words("p", armor),
    ]
    body = tag("div", "".join(tag("section", block) for block in blocks), "rm-sheet-columns")
    return PRINT + words("h2", "Rolemaster without tables") + body


def rules_sheet() -> Card:
    """One page with all that a player needs, under the present house rules."""
    return Card("rm-printable rm-sheet", following(_sheet, bearing.SIMPLIFIED))


def character_html(character: Character, rules: Rulebook) -> str:
    numbers = {
        "Hits": character.hits,
        "OB": character.ob,
        "DB": character.db,
        "AT": character.at,
        "Level": character.level,
    }
    figures = "".join(
        tag("div", words("dt", label) + words("dd", number(value))) for label, value in numbers.items()
    )
    skills = ", ".join(
        f"{skill} {signed(bonus)}" for skill, bonus in (*character.skills, ("Resistance", character.resist))
    )
    attacks = (
        f"{name} {signed(ob)} ({size}{', missile' * missile}, {rules.die(size)})"
        for name, ob, size, missile in character.fighter().every_attack
    )
    gear = f"{'; '.join(attacks)}. {ARMOR[character.at]}."
    return (
        words("b", character.name, "rm-name")
        + words("p", character.about, "rm-about")
        + tag("dl", figures, "rm-figures")
        + words("p", gear)
        + words("p", skills)
    )


def character_cards() -> Card:
    """The eight ready-made characters."""
    blanks = tag(
        "p", "".join(words("span", label) for label in ("Damage", "Stun", "Bleeding", "Penalty")), "rm-blanks"
    )

    def cards(rules: Rulebook) -> str:
        return PRINT + tag(
            "div", "".join(tag("section", character_html(c, rules) + blanks) for c in CHARACTERS), "rm-cards"
        )

    return Card("rm-printable", following(cards, [f"{size}_die" for size in SIZES]))


class Worksheet(Card):
    FIELDS: dict[str, Field] = {
        "topics": Choice("Topics", "", {"basics": "The simplified rules", "all": "Every rule set", **TITLES}),
        "count": Number("Questions", "", (1, 40)),
        "seed": Number("Sheet number", "", SEED.limits),
    }

    def __init__(self, given: dict[str, Any]) -> None:
        self._start = self._values = {
            name: field.check(name, given[name]) for name, field in self.FIELDS.items()
        }
        self._form, self._paper = (
            Form(self.FIELDS, self._values, self._change, compact=True),
            html(),
        )
        super().__init__("rm-printable rm-worksheet", self._form, self._paper)
        page().address.link("worksheet", self)
        page().rules.follow(self._draw, uses(BASICS))

    def params(self) -> links.Params:
        return links.changed(self.FIELDS, self._start, self._values)

    def restore(self, params: links.Params) -> None:
        self._values, errors = links.read(self.FIELDS, self._start, params)
        self._draw()
        self._form.complain(errors)

    def _change(self, changes: dict[str, Any]) -> None:
        self._values = self._values | changes
        self._draw()
        page().address.write()

    def _draw(self) -> None:
        self._form.show(self._values)
        choice, count, seed = self._values.values()
        topics, rules = {"basics": BASICS, "all": TOPICS}.get(choice, (choice,)), page().rules.now
        try:
            questions = drills.worksheet(topics, count, seed, rules)
        except InputError as error:
            self._paper.value = problem(error.reason)
            return
        asked = "".join(tag("li", words("span", q.text) + tag("span", "", "rm-blank")) for q in questions)
        worked = (in_a_line(q.steps) for q in questions)
        key = "".join(
            tag("li", words("b", number(q.answer)) + words("span", f" ({w})"))
            for q, w in zip(questions, worked, strict=True)
        )
        self._paper.value = (
            PRINT
            + tag(
                "section",
                words("h2", f"Worksheet {seed}")
                + house_note(rules.described(bearing.in_force(uses(topics), rules)))
                + tag("ol", asked, "rm-questions"),
            )
            + tag("section", words("h2", f"Answer key for worksheet {seed}") + tag("ol", key), "rm-key")
        )


def worksheet(topics: str = "basics", count: int = 14, seed: int = 1) -> Worksheet:
    """Questions to print, with the answer key on a page of its own."""
    return Worksheet({"topics": topics, "count": count, "seed": seed})
