"""The fights that a tracker has moved on from. They stay until they are reopened or deleted."""

from collections.abc import Callable

import ipywidgets as widgets

from ...kit.html import action_button, tag, words
from ...page.page import page
from ...page.shelf import Shelf
from ...rules.fighter import Fighter
from ...tracking.fight import Fight
from ..parts import lean
from .stored_rules import serialize_stored_fight


class EarlierFights(widgets.HTML):
    """Each name starts with its number, which counts up, so the latest can be told after a reload."""

    def __init__(self, key: str, reopen: Callable[[str], None]) -> None:
        super().__init__(**lean(widgets.HTML, "rm-earlier"))
        # They are kept as text, since few are ever opened again.
        self._shelf = Shelf(page().storage, f"before-{key}", str, str)
        self._doomed = ""
        self._reopen = page().line.action(lambda name: reopen(name) if name in self._shelf.items else None)
        self._delete = page().line.action(self._ask_or_delete)
        self._shelf.follow(self._draw)

    @property
    def latest(self) -> str:
        return max(self._shelf.items, key=_number, default="")

    def text(self, name: str) -> str:
        return self._shelf.items[name]

    def add(self, fight: Fight) -> None:
        sides = [[each for each in fight.fighters if each.side == side] for side in fight.sides]
        state = "over" if fight.over else f"round {fight.round}" if fight.moves else "not begun"
        name = f"{_number(self.latest) + 1}. {_side(sides[0])} against {_side(sides[1])}, {state}"
        self._shelf.put(name, serialize_stored_fight(fight, page().rules))
        self._draw()

    def remove(self, name: str) -> None:
        self._shelf.remove(name)
        self._draw()

    def _ask_or_delete(self, name: str) -> None:
        if name not in self._shelf.items:
            return
        if name == self._doomed:
            self._shelf.remove(name)
        self._doomed = "" if name == self._doomed else name
        self._draw()

    def _draw(self) -> None:
        rows = []
        for name in sorted(self._shelf.items, key=_number, reverse=True):
            delete = "Delete for good" if name == self._doomed else "Delete"
            buttons = action_button("Reopen", self._reopen, name) + action_button(delete, self._delete, name)
            rows.append(tag("li", words("span", name) + buttons))
        self.value = words("b", "Earlier fights") + tag("ul", "".join(rows)) if rows else ""


def _number(name: str) -> int:
    number = name.partition(".")[0]
    return int(number) if number.isdecimal() and len(number) < 10 else 0


def _side(fighters: list[Fighter]) -> str:
    return fighters[0].name[:30] + (f" and {len(fighters) - 1} more" if len(fighters) > 1 else "")
