"""What a panel knows of its box for dice, beyond the text in it."""

from typing import Any

from ..dice.sources import Example
from ..kit.links import Params
from ..kit.result import Setting
from ..terms.fields import Faces, Field, Values


class DiceBox:
    """Starting dice are an example, made to fit the rules. A box that its user empties is no roll."""

    def __init__(self, fields: dict[str, Field], start: Values) -> None:
        self.name = next((name for name, field in fields.items() if isinstance(field, Faces)), "")
        self._start, self._example, self.is_emptied = start, Example(), False

    def restore(self, params: Params) -> None:
        self.is_emptied = params.get(self.name) == "" and "seed" not in params

    def changed(self, changes: dict[str, Any]) -> dict[str, Any]:
        """An emptied box forgets its last Roll, so that a link can tell the two apart."""
        if self.name in changes:
            self.is_emptied = not changes[self.name] and "seed" not in changes
            if self.is_emptied and "seed" in self._start:
                return changes | {"seed": self._start["seed"]}
        return changes

    def fitting(self, setting: Setting) -> Setting:
        dice = setting.inputs.get(self.name)
        self._example = Example(dice if dice and dice == self._start[self.name] else "")
        return (
            Setting({**setting.inputs, self.name: self._example}, setting.rules) if self._example else setting
        )

    @property
    def fitted(self) -> Params:
        """The example's dice as they were last used, if it is on show."""
        return {self.name: self._example.used} if self._example.used else {}
