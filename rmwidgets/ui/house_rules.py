"""A page's one House rules section."""

from functools import partial
from typing import Any

from ..files.rulebook import read_rulebook, rulebook_text
from ..kit.html import words
from ..page.page import page
from ..rules.bearing import EVERY_RULE, offered
from ..rules.rulebook import PRESETS, Rulebook
from ..terms.fields import Field
from .form import Form
from .parts import Card, Fold, box, button, html, problem, set_class, upload


class HouseRules(Card):
    def __init__(self) -> None:
        self.form: Form | None = None
        self._resets: dict[str, Any] = {}
        self.fold = Fold("House rules", self._parts)
        super().__init__("rm-house-rules", self.fold)
        page().rules.follow(self._refresh)
        page().line.when_open(self._draw_undo)  # the tab's history arrives with `hello`
        self._refresh()

    def _parts(self) -> list[Any]:
        self._message, self._chosen = html("rm-live"), html("rm-note rm-live")
        self.form = Form(
            self._fields(),
            page().rules.now.values(),
            page().rules.change,
            more="Other house rules",
            opened=self._mark,
        )
        presets = (button(name.title(), partial(self._play, name)) for name in PRESETS)
        self._undo_button = button("Undo", page().rules.undo)
        buttons = box(
            "rm-buttons",
            button("Reset all", page().rules.reset),
            button(
                "Save to a file",
                lambda: page().line.download("house-rules.txt", rulebook_text(page().rules.now)),
                "rm-saves",
            ),
            upload(
                "Load a file",
                ".txt,.rules",
                lambda _, data: page().rules.choose(read_rulebook(data), "Load a file"),
                self._complain,
            ),
            self._undo_button,
        )
        self._mark()
        return [
            box("rm-buttons rm-presets", html(value=words("b", "Play as")), *presets),
            self._chosen,
            self.form,
            buttons,
            self._message,
        ]

    def _fields(self) -> dict[str, Field]:
        """Those that bear on this page are in sight, with any that are changed."""
        rules = page().rules
        in_sight = offered(rules.bearing or EVERY_RULE, rules.now) | rules.now.changes(rules.base).keys()
        return {name: field.but(folded=name not in in_sight) for name, field in Rulebook.fields().items()}

    def _play(self, rule_set: str) -> None:
        page().rules.choose(page().rules.now.playing(rule_set), f"Play as {rule_set.title()}")
        chosen = page().rules.now.described(PRESETS[rule_set])
        self._chosen.value = words("p", f"{'. '.join(chosen)}.")

    def _reset(self, name: str) -> None:
        rules = page().rules
        rules.choose(rules.now.but(**{name: getattr(rules.base, name)}))

    def _complain(self, reason: str) -> None:
        self._message.value = problem(reason)

    def _refresh(self) -> None:
        count = len(page().rules.now.changes(page().rules.base))
        self.fold.button.description = "House rules" + f" ({count} changed)" * bool(count)
        set_class(self, "rm-has-changes", count)
        if page().rules.errors:
            self.fold.unfold()
        self._mark()

    def _draw_undo(self) -> None:
        if self.form:
            rules = page().rules
            self._undo_button.description = rules.history.get_button_label(rules.now)
            self._undo_button.disabled = not rules.history.can_undo(rules.now)

    def _mark(self) -> None:
        if not self.form:
            return
        self._draw_undo()
        changed = page().rules.now.changes(page().rules.base)
        self.form.show(page().rules.now.values())
        self.form.complain(page().rules.errors)
        self._message.value = self._chosen.value = ""
        for name, control in self.form.controls.items():
            if name in changed and name not in self._resets:
                usual = getattr(page().rules.base, name)
                label = f"Changed. Reset to {control.field.show(usual)}"
                self._resets[name] = button(label, partial(self._reset, name), "rm-reset")
                control.children = [*control.children, self._resets[name]]
            set_class(control, "rm-changed", name in changed)


def house_rules() -> HouseRules:
    """The folded section whose rules every panel on the page follows."""
    return HouseRules()
