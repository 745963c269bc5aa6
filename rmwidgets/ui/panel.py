"""The live panel that every calculator gets."""

from collections.abc import Sequence
from html import escape
from typing import Any

from ..kit import links
from ..kit.calculator import Calculator
from ..kit.html import tag, words
from ..kit.links import Params
from ..kit.pins import Pin
from ..kit.result import Result, Setting
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError, refuse_unknown
from ..terms.fields import Choice, Field, Values
from .answer import AnswerView
from .charts import EVERY_READING
from .dice_box import DiceBox
from .form import Form
from .parts import Card, box, button, html, set_class
from .what_if import WhatIf

READING = "view.reading"
READING_FIELD = Choice("The view", "", EVERY_READING)


def _named_rules(calculator: Calculator, given: Values, setting: Setting) -> dict[str, Any]:
    names = Rulebook.fields() if "rules" in given else given.keys() - calculator.fields.keys()
    return {name: getattr(setting.rules, name) for name in names}


class Panel(Card):
    """On a served page, every panel but the first is only a heading until it nears the screen."""

    def __init__(self, calculator: Calculator, given: Values, alone: bool = False) -> None:
        self.calculator, self._alone = calculator, alone
        start = calculator.setting(given)
        self.start = self.inputs = start.inputs
        # Rules that were given hold for this panel, whatever the page's are.
        self._held = self._first_held = _named_rules(calculator, given, start)
        self.figure_names = dict.fromkeys(calculator.figures)  # with those seen, if it declares none
        self.lacks: Params = {}  # inputs that the link could not hold; there is no answer without them
        self._from_link: Params = {}
        self._link_errors: list[InputError] = []
        self._preset: tuple[Values, list[Pin]] | None = None
        self._dice = DiceBox(calculator.fields, self.start)
        self._shown: set[str] = set()  # the only controls and figures, where a lesson names some
        self._built = self._complaining = self._opened = False
        self._title = html("rm-title rm-alone" if alone else "rm-title")
        super().__init__(f"rm-{calculator.name}", self._title)
        self._shelves = {n: self.page.shelf(f) for n, f in calculator.fields.items() if f.kept_as}
        self.is_personal = bool(self._shelves)
        self._kept = {name: calculator.fields[name] for name in self._shelves if name not in given}
        self.page.address.link("" if alone else calculator.name, self)
        self._unbuilt = ["rm-unbuilt", f"rm-unbuilt-{self.page.line.action(lambda _: self.build())}"]
        if self.page.host.served and self.page.has_a_panel:
            self._dom_classes += tuple(self._unbuilt)
            self.draw_heading()
        else:
            self.build()
        self.page.has_a_panel = True
        self.page.rules.bearing.update(calculator.uses(self.start))

    def build(self) -> None:
        if self._built:
            return
        self._built, calculator = True, self.calculator
        self.answer = AnswerView(calculator, self._settle, self._change, self.draw_heading)
        shown_rules = {name: Rulebook.fields()[name].but(group="") for name in calculator.shows_rules}
        self.answer.only = self._shown & calculator.figures.keys()
        self.form = self._form(shown_rules)
        self.what_if = WhatIf(self)
        wide = any(control.css == "rm-wide" for control in self.form.controls.values())
        slides = any(control.css == "rm-number" for control in self.form.controls.values())
        self.answer.views.leads = slides and "fighters" not in self._shelves  # a roster needs the room
        controls = box("", self.form, button("Explain these", self._explain, "rm-quiet rm-explain"))
        self._body = body = box("rm-body rm-even" if wide else "rm-body", self.answer, controls)
        set_class(self, "rm-terse", not self._alone)
        self.restore(self._from_link)
        if self._preset:
            self._ask(*self._preset)
        self.page.rules.follow(self._refresh)
        for shelf in self._shelves.values():
            shelf.follow(self._open_kept)
        with self.hold_sync():
            self.hold(*self._parts(body))
            self._dom_classes = tuple(name for name in self._dom_classes if name not in self._unbuilt)

    def _explain(self) -> None:
        set_class(self, "rm-terse", "rm-terse" not in self._dom_classes)

    def _parts(self, body: Any) -> list[Any]:
        return [self._title, body, self.what_if]

    def _form(self, shown_rules: dict[str, Field]) -> Form:
        fields = {
            name: self._if_shown(name, field)
            for name, field in (self.calculator.fields | shown_rules).items()
        }
        return Form(fields, self.setting.values(), self._change)

    def _if_shown(self, name: str, field: Field) -> Field:
        """What a link has changed is in sight, and so is what only a house rule brings."""

        def when(values: Values) -> bool:
            if field.when:
                return field.when(values)
            changed = name in self.start and (values[name] != self.start[name] or name in self._from_link)
            return not self._is_pared or name in self._shown or changed

        return field.but(when=when)

    @property
    def _is_pared(self) -> bool:
        return bool(self._shown - self.calculator.figures.keys())

    def showing(self, *names: str) -> Panel:
        """Offer only these controls, and only these figures. If none of a kind is named, all of it stays."""
        refuse_unknown(names, [*self.calculator.settable, *self.calculator.figures], "input or figure")
        self._shown = set(names)
        if self._built:
            self.answer.only = self._shown & self.calculator.figures.keys()
            self._refresh()
        return self

    @property
    def result(self) -> Result | None:
        """The answer to what it holds now, or None if the inputs are refused or the work was stopped."""
        self.build()
        return self.answer.finished()

    def finish(self) -> None:
        """Build it, and wait for all its answers."""
        if self.result and self.what_if.is_open:
            self.what_if.finished()

    @property
    def setting(self) -> Setting:
        return Setting(self.inputs, self.page.rules.now.but(**self._held))

    def asking(self, tool: str, pins: Sequence[Values] = (), **choices: Any) -> Panel:
        """Open a what-if tool on a question, unless the link asks its own. A pin is a change to the start."""
        calculator, made = self.calculator, []
        for pin in pins:
            setting = calculator.setting(pin, Setting(self.start, self.setting.rules))
            made.append(Pin(setting.inputs, _named_rules(calculator, pin, setting)))
        self._preset = {"tool": tool, **choices}, made
        if self._built:
            self._ask(*self._preset)
        return self

    def _ask(self, asked: Values, pins: list[Pin]) -> None:
        self.what_if.preset(asked, pins)
        if self.what_if.is_built:
            self.answer.views.leads = False
            self._body.children = (self.what_if.lead(), self._body.children[1], self.answer)
            self.add_class("rm-asks")
        self.draw_heading()

    def params(self) -> Params:
        if not self._built:
            return self._from_link
        return links.explicit(
            self._kept, self._own_params(self.start, self._first_held) | self.what_if.params()
        )

    def _own_params(self, start: Values, held_at_start: Values) -> Params:
        params = links.changed(self.calculator.fields, start, self.inputs) | self.lacks
        for name in self.calculator.shows_rules:
            if self._held.get(name) != held_at_start.get(name):
                params[name] = self.form.fields[name].text(self._held[name])
        if self.answer.views.reading != "exactly":
            params[READING] = self.answer.views.reading
        return params

    def restore(self, params: Params) -> None:
        self._from_link = params
        if not self._built:
            return
        own = {k: v for k, v in params.items() if not k.startswith(WhatIf.PREFIX)}
        fields = {**self.form.fields, READING: READING_FIELD}
        start = {**self.setting.values(), **self.start, READING: "exactly"}
        values, self._link_errors = links.read(fields, start, own)
        # Other fighters' figures would be no answer to a link whose own were cut or left out.
        self.lacks = {e.name: own[e.name] for e in self._link_errors if e.name in self._shelves}
        self.answer.views.reading = values[READING]
        self.inputs = {name: values[name] for name in self.start}
        self._held = self._held | {n: values[n] for n in self.calculator.shows_rules if n in own}
        self._dice.restore(own)
        self.form.show(self.setting.values())
        self.form.reveal(own)
        self._refresh()
        self.what_if.restore(links.under(WhatIf.PREFIX, params))
        self.draw_heading()

    def _open_kept(self) -> None:
        """What the browser keeps never changes what a link says."""
        if self._opened or not all(shelf.known for shelf in self._shelves.values()):
            return
        self._opened, found = True, {}
        for name, shelf in self._shelves.items():
            if name in self.lacks:
                marks = {links.left_out(self.form.fields[name].text(v)): v for v in shelf.items.values()}
                found[name] = marks.get(self.lacks[name])
            elif name in self._kept and not self._from_link and not self.page.address.is_shared:
                found[name] = shelf.in_hand()
            elif name in self._from_link and self.page.address.is_return:
                found[name] = shelf.successor(self.inputs[name])
        if changes := {name: value for name, value in found.items() if value is not None}:
            self._change(changes)
        elif not self._from_link:
            self.page.address.write()
        for name in self._kept.keys() - self.lacks.keys():
            if self._from_link or self.page.address.is_shared or name in changes:
                self._shelves[name].take_in_hand(self.inputs[name])

    def _change(self, changes: dict[str, Any]) -> None:
        changes = self._dice.changed(changes)
        self.lacks = {name: text for name, text in self.lacks.items() if name not in changes}
        self._link_errors = [error for error in self._link_errors if error.name in self.lacks]
        self.inputs = {name: changes.get(name, value) for name, value in self.inputs.items()}
        self._held = {name: changes.get(name, value) for name, value in self._held.items()}
        if rules := {name: changes[name] for name in changes.keys() - self.inputs.keys() - self._held.keys()}:
            self.page.rules.change(rules)
        else:
            self._refresh()
            self.page.address.write()

    def _refresh(self) -> None:
        setting = self.setting
        rolled = self._dice.fitting(setting)
        if self.lacks:
            self.answer.withhold("Part of this link is missing, so there is no answer yet.")
        elif self._dice.is_emptied:
            self.answer.withhold("Type your dice, or press Roll.")
        else:
            self.answer.work_out(rolled)
        self.form.show(setting.values() | self._dice.fitted)
        self.draw_heading()
        for name in self._shelves.keys() & self.form.controls.keys():
            set_class(self.form.controls[name], "rm-lacking", name in self.lacks)
        self.what_if.refresh()

    def _settle(self, errors: list[InputError]) -> None:
        result = self.answer.result
        errors = [*self._link_errors, *(error for error in errors if error.name in self.form.fields)]
        self.figure_names |= dict.fromkeys(result.figures if result else ())
        if errors or self._complaining:  # otherwise leave a control's own message about what was typed
            self.form.complain(errors)
        self._complaining = bool(errors)
        self.draw_heading()

    @property
    def _has_tools(self) -> bool:
        """Not for one roll, or for a first lesson, unless a link or the lesson does ask."""
        return bool(self.figure_names) and (self.what_if.is_built or not (self._dice.name or self._is_pared))

    @property
    def _asks_about_hidden_input(self) -> bool:
        """If so, the panel's own figures are for a value of that input which is not on screen."""
        if self.lacks:
            return False
        names = self.calculator.fields.keys() & self.what_if.list_varied_inputs()
        return not all(map(self.form.is_applicable, names))

    def draw_heading(self) -> None:
        calculator, root = self.calculator, self.page.host.root
        if self._built:
            set_class(self.what_if, "rm-hidden", self.lacks or not self._has_tools)
        if "rm-asks" in self._dom_classes:
            own_answer = () if self._asks_about_hidden_input else (self.answer,)
            self._body.children = (*self._body.children[:2], *own_answer)
        tools = []
        if root and self._built:
            whose = "own" if calculator.has_page else "here"
            tools.append(
                f'<button data-share="{whose}" data-title="{escape(calculator.title)}">Share</button>'
            )
        if root and self._built and calculator.has_page and not self._alone:
            tools.append(f'<a href="{escape(root[:-1] + self._address_alone())}">Open alone</a>')
        line = tag("div", words("b", calculator.title) + tag("span", "".join(tools)), "rm-title-line")
        self._title.value = line + words("p", calculator.about)

    def _address_alone(self) -> str:
        """The browser adds the page's house rules. Those that only this panel holds are added here."""
        calculator = self.calculator
        params = self._own_params(calculator.defaults, self._held)
        params |= self.what_if.question(calculator.defaults) | self._dice.fitted
        held = {name: Rulebook.fields()[name].text(value) for name, value in self._held.items()}
        params = links.explicit(calculator.fields, params) | links.prefixed(links.RULES, held)
        return links.address(calculator.name, self.page.address.shortened(params))
