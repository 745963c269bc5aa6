"""The house rules that a page plays by."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache

from ..analysis.trial_run import try_out
from ..kit import links
from ..rules.formulas import STEPS
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.fields import Values
from ..terms.undo import UndoHistory
from .storage import Storage

UNDO_KEY = "undo:rules"


@lru_cache(maxsize=1)
def _fault(rules: Rulebook) -> InputError | None:
    try:
        try_out(rules)
    except InputError as error:
        return error.with_traceback(None)
    return None


class TableRules:
    def __init__(self, base: Rulebook, storage: Storage) -> None:
        self._storage = storage
        self.host_rules = self.now = base
        self.base = base  # the host's rulebook, unless a shared link has brought its sender's
        self.errors: list[InputError] = []  # in what a link gave, or in a formula
        self.bearing: set[str] = set()  # what the page's widgets use, in the terms of `rules.bearing`
        self.on_choice: Callable[[], None] = lambda: None
        self._listeners: list[Callable[[], None]] = []

    def follow(self, listener: Callable[[], None], uses: Iterable[str] = ()) -> None:
        self.bearing.update(uses)
        self._listeners.append(listener)

    @property
    def history(self) -> UndoHistory:
        """Like the house rules, it stays with the tab."""
        return UndoHistory.from_json(self._storage.read_tab_json(UNDO_KEY))

    def choose(self, rules: Rulebook, label: str = "") -> None:
        """The user's own change, which holds for the whole tab. `label` names it on the Undo button."""
        label = label or ", ".join(Rulebook.fields()[name].label for name in rules.changes(self.now))
        self._apply_choice(rules, self.history.add_step(label, self.now, rules))

    def undo(self) -> None:
        self._apply_choice(*self.history.undo_step(self.now))

    def _apply_choice(self, rules: Rulebook, history: UndoHistory) -> None:
        self._storage.keep_in_tab(UNDO_KEY, json.dumps(history.steps))
        self._use(rules, [])
        self.on_choice()

    def change(self, changes: Values) -> None:
        """A formula that fails a trial run is refused, and the rules stay as they were."""
        rules = self.now.but(**changes)
        if (
            changes.keys() & STEPS.keys()
            and (error := _fault(rules))
            and (error.name in changes or not self.errors)
        ):
            raise error
        self.choose(rules)

    def reset(self) -> None:
        self.base = self.host_rules
        self.choose(self.base, "Reset all")

    def params(self) -> links.Params:
        base = {} if self.base == self.host_rules else {links.BASE: links.format_base(self.base)}
        return base | links.rule_params(self.now, self.base)

    def restore(self, params: links.Params) -> None:
        self.base, base_errors = links.read_base(params, self.host_rules)
        values, errors = links.read_rules(params, self.base)
        self._use(Rulebook(**values), base_errors + errors)

    def _use(self, rules: Rulebook, errors: list[InputError]) -> None:
        error = _fault(rules)
        self.now, self.errors = rules, [*errors, error] if error else errors
        for listener in self._listeners:
            listener()
