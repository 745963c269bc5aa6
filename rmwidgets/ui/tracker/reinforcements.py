"""Fighters who join a running fight."""

from collections.abc import Callable
from typing import Any

from ...catalog.ready_made import READY
from ...rules.fighter import WOUNDS, Fighter, kind_of
from ...terms.errors import InputError
from ...terms.fields import Choice, Field, Number
from ...tracking.fight import Fight
from ..form import Form
from ..parts import Fold, box, button
from .turn import Attempt

TYPED = ("name", "level", "hits", "at", "db", "ob", "size", "missile")


class Reinforcements(Fold):
    def __init__(self, fight: Callable[[], Fight], attempt: Attempt) -> None:
        self._fight, self._attempt, self._holder = fight, attempt, box("rm-form")
        self._values: dict[str, Any] = {}
        super().__init__(
            "Reinforcements",
            lambda: [self._holder, button("They join", self._join, "rm-primary rm-to-top")],
            self._draw,
        )

    def _draw(self) -> None:
        if not self.is_open:
            self._holder.children = []  # each opening starts afresh, from the fight as it is then
            return
        fight = self._fight()
        sides, unhurt = fight.sides, dict.fromkeys((*WOUNDS, "held"), 0)
        self._like = {name: each.but(side=sides[each.side != Fighter.side]) for name, each in READY.items()}
        self._like |= {kind_of(each): each.but(**unhurt) for each in reversed(fight.fighters)}
        fields: dict[str, Field] = {
            "like": Choice("Like", "", {name: name for name in self._like}, self._numbers),
            "side": Choice("Side", "", {side: side for side in sides}),
            "count": Number("How many", "", (1, 20)),
            **{name: Fighter.fields()[name] for name in TYPED},
        }
        like = kind_of(next(each for each in fight.fighters if each.side == sides[1]))
        self._values = {"like": like, "count": 1, **self._numbers(like)}
        self._form = Form(fields, self._values, self._change, compact=True)
        self._holder.children = [self._form]

    def _numbers(self, like: str) -> dict[str, Any]:
        return {name: getattr(self._like[like], name) for name in (*TYPED, "side")}

    def _change(self, changes: dict[str, Any]) -> None:
        self._values |= changes
        self._form.show(self._values)

    def _join(self) -> None:
        values = self._values
        try:
            one = self._like[values["like"]].but(**{name: values[name] for name in (*TYPED, "side")})
            self._fight().join(*[one] * values["count"])
        except InputError as error:
            return self._form.complain([error])
        self.unfold(False)
        self._draw()
        self._attempt(lambda _: None)
