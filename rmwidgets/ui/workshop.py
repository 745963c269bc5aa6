"""The workshop: example rules to pick, formulas to type, and what they change."""

from typing import Any

from ..catalog.workshop import OWN_RULES, rule_change
from ..kit.html import action_button, tag, words
from ..page.page import page
from ..rules.examples import EXAMPLES
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.fields import Field
from .form import Form
from .panel import Panel
from .parts import box, html

IN_SIGHT = ("total_formula", "dice_formula", "damage_formula")
SHARE = '<div class="rm-share"><input readonly aria-label="The link"><button class="rm-act" data-share>Copy the link</button></div>'  # noqa: E501


class Workshop(Panel):
    """Its rules are the page's house rules, so every other page plays by them."""

    def __init__(self) -> None:
        self._examples, self._ending = html("rm-examples"), html("rm-ending")
        self._pick = page().line.action(self._take)
        self._undo = page().line.action(lambda _: self.page.rules.undo())
        super().__init__(rule_change, {}, alone=True)
        self.page.line.when_open(self._draw_examples)  # the tab's undo history arrives with `hello`

    def _form(self, shown_rules: dict[str, Field]) -> Form:
        rules = {name: field.but(folded=name not in IN_SIGHT) for name, field in shown_rules.items()}
        fields = rules | self.calculator.fields
        return Form(fields, self.setting.values(), self._change, more="More formulas, and the dice")

    def _parts(self, body: Any) -> list[Any]:
        return [self._title, self._examples, body, box("", self._ending)]

    def _take(self, name: str) -> None:
        """An example takes the place of the formulas and dice. The other house rules stay. "" clears them."""
        if not name:
            self.page.rules.choose(self._bare(), "Clear")
        elif example := EXAMPLES.get(name):
            self.page.rules.choose(self._bare().but(**example.rules), name)
            if example.size:
                self._change({"size": example.size})

    def _bare(self) -> Rulebook:
        rules = self.page.rules
        return rules.now.but(**{name: getattr(rules.base, name) for name in OWN_RULES})

    def _draw_examples(self) -> None:
        now, bare, history = self.page.rules.now, self._bare(), self.page.rules.history
        chosen = next((name for name, each in EXAMPLES.items() if bare.but(**each.rules) == now), "")
        buttons = [
            action_button(name, self._pick, name, "rm-chosen" if name == chosen else "") for name in EXAMPLES
        ]
        if now != bare:
            buttons.append(action_button("Clear", self._pick, "", "rm-quiet"))
        if history.can_undo(now):
            buttons.append(action_button(history.get_button_label(now), self._undo, "", "rm-quiet"))
        about = words("p", EXAMPLES[chosen].about, "rm-about") if chosen else ""
        self._examples.value = (
            words("b", "Start from an example", "rm-rule-title") + tag("div", "".join(buttons)) + about
        )

    def _refresh(self) -> None:
        self._draw_examples()
        super()._refresh()
        self.form.reveal(self.page.rules.now.changes(self._bare()))

    def _settle(self, errors: list[InputError]) -> None:
        super()._settle(errors)
        result = self.answer.result
        if result and result.rules_used:
            said = words("b", "In short", "rm-rule-title") + words("p", result.sentence, "rm-question")
            self._ending.value = said + (
                SHARE if self.page.host.served else words("code", repr(result.rules))
            )
        else:
            self._ending.value = ""


def workshop() -> Workshop:
    """Pick or write a rule, and see how it differs from the standard."""
    return Workshop()
