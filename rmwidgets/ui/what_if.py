"""The folded what-if tools under a panel."""

from typing import TYPE_CHECKING, Any

from ..kit import links
from ..kit.compare import differing, fixed_inputs
from ..kit.html import words
from ..kit.links import Params
from ..kit.opening import opening_question
from ..kit.pins import MOST_PINS, Pin
from ..kit.questions import NOTHING, Questions
from ..kit.replies import Reply, reply
from ..page.page import page
from ..terms.errors import InputError
from ..terms.fields import Values
from .charts import Views
from .form import Form
from .parts import Fold, box, button, html, problem, set_class, tabs
from .runner import Runner

if TYPE_CHECKING:
    from .panel import Panel


class WhatIf(Fold):
    PREFIX = "whatif."

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.pins: list[Pin] = []
        self._questions: Questions | None = None
        self._link_errors: list[InputError] = []
        self._preset = False
        self._users_own = False  # a lesson's preset question needs no place in the link
        super().__init__("What if?", self._parts, self._toggled_by_user)

    def _parts(self) -> list[Any]:
        self._questions = questions = self._questions_now()
        self.asked: dict[str, Any] = dict(questions.start)
        self._tabs = tabs(questions.tools, self.asked["tool"], lambda tool: self._ask({"tool": tool}))
        self._form = self._form_for(questions)
        self._pin = button("Pin this setting", self._add_pin)
        self._unpin = button("Remove the last pin", self._drop_pin, "rm-quiet")
        self._pinning = box("rm-buttons", self._pin, self._unpin)
        self._said, self._views = html("rm-live"), Views()
        self._runner = Runner(self._show, self._refuse, lambda: self._show(("No answer yet.", [])))
        self._asking = box("rm-form", self._form, self._pinning)
        self._reply = box("rm-reply", self._said, self._runner, self._views)
        return [self._tabs, box("rm-tools", self._asking, self._reply)]

    def lead(self) -> Any:
        """Hand over the answer, for a panel that is there to give it. The question is folded away."""
        question = Fold("Change the question", lambda: [self._tabs, self._asking])
        question.add_class("rm-asking")
        self.children = [self.button, question]
        self.add_class("rm-leads")
        self._views.leads = True
        self.refresh()
        return box(
            "rm-output rm-reply", box("rm-headline", self._said, self._runner, self._views.lead), self._views
        )

    def _questions_now(self) -> Questions:
        panel = self._panel
        return Questions(panel.calculator, list(panel.figure_names), panel.calculator.parts(panel.setting))

    def _form_for(self, questions: Questions) -> Form:
        return Form({n: field for n, field in questions.fields.items() if n != "tool"}, self.asked, self._ask)

    def _follow_parts(self) -> None:
        """Another roster has other fighters. A question on one who has gone moves to the first."""
        if self._questions and self._questions.parts != self._panel.calculator.parts(self._panel.setting):
            self._questions = questions = self._questions_now()
            for key, instead in (("x", questions.parts[0]), ("unknown", questions.parts[0]), ("y", NOTHING)):
                if self.asked[key] not in questions.fields[key].options:  # type: ignore[attr-defined]
                    self.asked |= {key: instead}
                    self.asked |= {f"{key}_values": questions.usual(instead)} if key != "unknown" else {}
            self._form = self._form_for(questions)
            self._asking.children = (self._form, self._pinning)

    def params(self) -> Params:
        return self.question(self._panel.start) if self._users_own else {}

    def question(self, start: Values) -> Params:
        """What is being asked, for a panel with these starting values."""
        if not self._questions:
            return {}
        params = links.changed(self._questions.fields, self._questions.start, self.asked)
        if self.is_open:
            params["tool"] = self.asked["tool"]
        elif params or self.pins or self._preset:
            params["folded"] = "on"
        rules = page().rules
        for index, pin in enumerate(self.pins, 1):
            params[f"pin{index}"] = pin.text(self._panel.calculator, start, rules.now, rules.base)
        return links.prefixed(self.PREFIX, params)

    def restore(self, params: Params) -> None:
        if not params or not self._panel.figure_names:
            return
        folded, pins, errors = params.pop("folded", ""), [], []
        for index in range(1, MOST_PINS + 1):
            if (text := params.pop(f"pin{index}", None)) is not None:
                try:
                    pins.append(Pin.read(text, self._panel.calculator, self._panel.start, page().rules.base))
                except InputError as error:
                    errors.append(
                        InputError(f"pin{index}", f"The link's pin {index} was left out. {error.reason}")
                    )
        self._link_errors, self._users_own = errors + self._set(params, pins), True
        self.unfold(not folded)
        self.refresh()

    def preset(self, asked: Values, pins: list[Pin]) -> None:
        self._preset = True
        self.unfold(bool(self._panel.figure_names))
        if not self._users_own and self._panel.figure_names:
            for error in self._set({name: str(value) for name, value in asked.items()}, pins[:MOST_PINS]):
                raise error
            self.refresh()

    def _set(self, params: Params, pins: list[Pin]) -> list[InputError]:
        self.unfold()
        self._follow_parts()
        assert self._questions
        self.asked, errors = links.read(self._questions.fields, self._questions.start, params)
        self.pins, self._tabs.value = pins, self.asked["tool"]
        return errors

    def refresh(self) -> None:
        if not self._questions:
            return
        self._follow_parts()
        if not self.is_open or self._panel.lacks:
            self._runner.cancel()
            return
        asked, now = dict(self.asked), self._panel.setting
        pins = [pin.setting(now.rules) for pin in self.pins]
        self._form.show(asked)
        set_class(self._pinning, "rm-hidden", asked["tool"] not in ("sweep", "compare"))
        set_class(self._unpin, "rm-hidden", not pins)
        self._pin.disabled = len(pins) == MOST_PINS
        self._runner.run(lambda: reply(self._panel.calculator, asked, now, pins))

    def finished(self) -> Reply:
        self._runner.hurry()
        return self._replied

    def _toggled_by_user(self) -> None:
        if self._questions and not (self._users_own or self._preset):
            question = opening_question(self._questions, self._panel.setting, list(self._panel.figure_names))
            self._set(question, [])
        self._changed()

    def _ask(self, changes: dict[str, Any]) -> None:
        if any(self.asked[name] != value for name, value in changes.items()):
            self.asked |= changes
            self._changed()

    def _add_pin(self) -> None:
        now = self._panel.setting
        self.pins = [*self.pins, Pin(now.inputs, now.rules.values())][:MOST_PINS]
        self._changed()

    def _drop_pin(self) -> None:
        self.pins = self.pins[:-1]
        self._changed()

    def _changed(self) -> None:
        self._link_errors, self._users_own = [], True
        self.refresh()
        self._panel.draw_heading()
        page().address.write()

    def _show(self, answer: Reply) -> None:
        said, views = self._replied = answer
        self._said.value = words("p", said, "rm-sentence")
        self._views.show(views, source=self._source)
        self._form.complain(self._link_errors)

    def list_varied_inputs(self) -> list[str]:
        """The inputs and rules that the question sweeps or solves for."""
        asked = self.asked
        return {"sweep": [asked["x"], asked["y"]], "solve": [asked["unknown"]]}.get(asked["tool"], [])

    def _source(self, brief: bool) -> dict[str, str]:
        calculator, now, asked = self._panel.calculator, self._panel.setting, self.asked
        varied = self.list_varied_inputs()
        if asked["tool"] in ("sweep", "compare"):
            varied += differing(calculator, [now, *(pin.setting(now.rules) for pin in self.pins)])
        return fixed_inputs(calculator, now, calculator.settable.keys() & varied, brief)

    def _refuse(self, error: InputError) -> None:
        own = error.name in self._form.fields
        self._said.value = "" if own else problem(error.reason)
        self._views.show([])
        self._form.complain([*self._link_errors, *[error] * own])
