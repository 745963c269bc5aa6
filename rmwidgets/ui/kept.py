"""The base of a control whose values take work to enter, and so are kept under names."""

from typing import Any

import ipywidgets as widgets

from ..page.page import page
from ..terms.errors import InputError
from .controls import Changed, Control
from .parts import box, button, entry, make, set_class

NONE_OF_THEM = "Pick one…"
MOST_UNDONE = 50


class KeptControl(Control):
    """Only an edit to a kept one changes it. Anything else that is brought in is kept beside it."""

    def __init__(self, name: str, field: Any, value: Any, changed: Changed) -> None:
        self.shelf = page().shelf(field)
        self.kept_name: str | None = None
        self._earlier: list[tuple[str | None, Any, bool]] = []  # name, value, and whether the shelf lost it
        self._yours = self.watch(make(widgets.Dropdown, description=f"Your {field.kept_as}s"), self._choose)
        self._name = self.watch(entry("Its name"), self._rename)
        self._delete = button("Delete", self._remove)
        self.undo = button("Undo", self._go_back)
        self.shelf_parts = box("rm-buttons rm-shelf", self._yours, self._name, self._delete)
        super().__init__(name, field, value, changed)
        self.shelf.follow(self._shelf_changed)

    def draw(self) -> None:
        if self.shelf.items.get(self.kept_name or "") != self.value:
            self.kept_name = self.shelf.name_of(self.value)
        names = [(name, name) for name in self.shelf.items]
        if list(self._yours.options) != (
            options := names if self.kept_name else [(NONE_OF_THEM, ""), *names]
        ):
            self._yours.options = options
        self._yours.value = self._name.value = self.kept_name or ""
        self.undo.disabled = not self._earlier
        set_class(self.shelf_parts, "rm-hidden", not names)
        for part in (self._name, self._delete):
            set_class(part, "rm-hidden", not self.kept_name)

    def use(self, value: Any) -> None:
        """Show a ready-made one, which needs no keeping."""
        self._step(value, None)

    def bring(self, name: str, value: Any) -> None:
        self._step(value, self.shelf.add(name, value))

    def edit(self, value: Any, new_name: str) -> None:
        """`new_name` is for one that is not kept yet."""
        if not self.kept_name:
            return self.bring(new_name, value)
        self.shelf.put(self.kept_name, value)
        self._step(value, self.kept_name, lost=True)

    def _step(self, value: Any, name: str | None, lost: bool = False) -> None:
        self._earlier = [*self._earlier[1 - MOST_UNDONE :], (self.kept_name, self.value, lost)]
        self._settle_on(value, name)

    def _settle_on(self, value: Any, name: str | None) -> None:
        self.kept_name = name
        self.shelf.take_in_hand(value)
        self.commit(value)

    def _go_back(self) -> None:
        if not self._earlier:
            return
        name, value, lost = self._earlier.pop()
        if name and lost and name == self.kept_name:
            self.shelf.put(name, value)
        elif name and lost:
            name = self.shelf.add(name, value)
        self._settle_on(value, name)

    def _choose(self, name: str) -> None:
        if name in self.shelf.items:
            self._step(self.shelf.items[name], name)

    def _rename(self, typed: str) -> None:
        if not (old := self.kept_name):
            return
        try:
            self.kept_name = self.shelf.rename(old, typed)
        except InputError as error:
            self.complain(error.reason)
            return
        self._earlier = [(self.kept_name if name == old else name, *rest) for name, *rest in self._earlier]  # type: ignore[misc]
        self.shelf.take_in_hand(self.value)
        self.complain()
        self._quietly(self.draw)

    def _remove(self) -> None:
        if self.kept_name:
            self.shelf.remove(self.kept_name)
            self._step(self.value, None, lost=True)

    def _shelf_changed(self) -> None:
        """Another tab may have edited the one on show. Undoing past that would undo its work too."""
        newer = self.shelf.items.get(self.kept_name or "", self.value)
        if newer != self.value:
            self._earlier = []
            self.commit(newer)
        else:
            self._quietly(self.draw)
