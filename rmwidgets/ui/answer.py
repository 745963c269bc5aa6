"""The side of a panel that works out the answer, and shows it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from ..kit.calculator import Calculator
from ..kit.compare import fixed_inputs
from ..kit.html import action_button, figures_html, headline_html, render_result_notes, words
from ..kit.result import Result, Setting
from ..page.page import page
from ..terms.errors import InputError, MoreDice, SpareDice
from ..terms.fields import Faces
from ..terms.work import Work
from .charts import Views
from .parts import box, html, lean
from .runner import Runner


class AnswerView(widgets.Box):
    def __init__(
        self,
        calculator: Calculator,
        settled: Callable[[list[InputError]], None],
        adopt: Callable[[dict[str, Any]], None],
        reread: Callable[[], None],
    ) -> None:
        """`settled` gets what is wrong with the inputs. `adopt` gets the rules that a result suggests."""
        self._calculator, self._settled, self._adopt = calculator, settled, adopt
        self.result: Result | None = None
        self.only: set[str] = set()  # the figures to show, if not all
        self.headline, self.views = html("rm-answer rm-live"), Views(reread)
        self._runner = Runner(self._show, self._refuse, self._go_stale, self._show_draft)
        self._adopting = page().line.action(self._adopt_rules)
        parts = box("rm-headline", self.headline, self._runner, self.views.lead), self.views
        super().__init__(parts, **lean(widgets.Box, "rm-box rm-output"))

    def work_out(self, setting: Setting) -> None:
        self._runner.run(lambda: self._work(setting))

    def finished(self) -> Result | None:
        self._runner.hurry()
        return self.result

    def withhold(self, why: str) -> None:
        self._runner.cancel()
        self._show_none(words("p", why, "rm-prompt"), [])

    def _work(self, setting: Setting) -> Work[tuple[Result, list[InputError]]]:
        """A slider can leave a typed roll with dice to spare. It still stands, so show it and say so."""
        calculator = self._calculator
        try:
            return (yield from calculator.work(setting)), []
        except SpareDice as spare:
            if not isinstance(calculator.fields.get(spare.name), Faces):
                raise
            return (yield from calculator.work(calculator.changed(setting, {spare.name: spare.used}))), [
                spare
            ]

    def _show(self, outcome: tuple[Result, list[InputError]]) -> None:
        self._draw(outcome[0])
        self.result = outcome[0]
        self._settled(outcome[1])

    def _draw(self, result: Result) -> None:
        after = render_result_notes(result)
        if result.suggests not in (None, result.rules):
            after += action_button("Use these house rules", self._adopting)
        self.headline.value = headline_html(result, self.only)
        self.views.show(
            result.views,
            figures_html(result, True, self.only),
            after,
            partial(fixed_inputs, self._calculator, result.setting, ()),
        )

    def _show_draft(self, draft: Result) -> None:
        self._draw(draft)
        self.result = None
        self._settled([])

    def _refuse(self, error: InputError) -> None:
        css = "rm-prompt" if isinstance(error, MoreDice) else "rm-prompt rm-problem"
        self._show_none(words("p", error.reason, css), [error])

    def _show_none(self, headline: str, errors: list[InputError]) -> None:
        self.result, self.headline.value = None, headline
        self.views.show([])
        self._settled(errors)

    def _go_stale(self) -> None:
        self.result, self.headline.value = None, words("p", "No answer yet for these values.", "rm-prompt")
        self.views.go_stale()
        self._settled([])

    def _adopt_rules(self, _: str) -> None:
        if self.result and self.result.suggests:
            self._adopt(self.result.suggests.changes(self.result.rules))
