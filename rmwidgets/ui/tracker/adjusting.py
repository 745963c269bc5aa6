"""One fighter's numbers, for the GM to change."""

from collections.abc import Callable
from typing import Any

from ...rules.fight.targeting import NOBODY
from ...terms.fields import Choice, Field
from ...tracking.adjusting import ADJUSTABLE
from ...tracking.fight import Fight
from ...tracking.state import State
from ..controls import parse_index
from ..form import Form
from ..parts import Fold, box, button
from .turn import Attempt


class Adjusting(Fold):
    def __init__(self, fight: Callable[[], Fight], attempt: Attempt) -> None:
        self._fight, self._attempt, self._who = fight, attempt, 0
        self._form: Form | None = None
        self._drawn_state: State | None = None
        self._holder = box("rm-form rm-about-one")
        super().__init__("Targets, parries and adjustments", self._parts, self._opened)
        self.add_class("rm-adjusting")

    def _parts(self) -> list[Any]:
        def leave() -> None:
            self._attempt(lambda fight: fight.leave(self._who))

        return [self._holder, button("This fighter leaves the fight", leave)]

    def _opened(self) -> None:
        due = self._fight().due
        self._pick(due.attacker if due else 0)

    def tapped(self, index_text: str) -> None:
        if (index := parse_index(index_text, len(self._fight().fighters))) is not None:
            self.unfold()
            self._pick(index)

    def _pick(self, who: int) -> None:
        self._who = who
        if self._form:
            self._form.complain()
        self.draw()

    def draw(self) -> None:
        if not self.is_open:
            return
        fight = self._fight()
        names = {index: fighter.name for index, fighter in enumerate(fight.fighters)}
        self._who = self._who if self._who in names else 0
        values = {"fighter": self._who, **fight.numbers(self._who)}
        if self._form and fight.state is not self._drawn_state:
            for control in self._form.controls.values():
                control.clear_owner_error()
        self._drawn_state = fight.state
        if self._form and self._names == names:
            return self._form.show(values)
        fields: dict[str, Field] = {
            "fighter": Choice("Fighter", "", names),
            "target": Choice("Target", "", {NOBODY: "Left to the kit", **names}),
            "parry": ADJUSTABLE["parry"],
            **ADJUSTABLE,
        }
        self._names: dict[int, str] = names
        self._form = Form(fields, values, self._adjust, compact=True)
        self._holder.children = [self._form]

    def _adjust(self, changes: dict[str, Any]) -> None:
        if "fighter" in changes:
            return self._pick(changes["fighter"])
        self._fight().adjust(self._who, **changes)  # a refusal goes by its control
        self._attempt(lambda _: None)
