"""A move, as what it changed. So a saved fight is read back without any rule being played again."""

import json
from typing import Any, NamedTuple

from ..rules.fight.targeting import NOBODY
from ..rules.fighter import MOST_FIGHTERS, Fighter
from .state import Combatant, Event, State, Turn

KINDS = {name: type(default) for name, default in Combatant._field_defaults.items()}
POINTERS = ("order", "declared", "aim")
LARGEST = 10**12
encode_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Move(NamedTuple):
    state: State  # after it
    saved: dict[str, Any]  # ready for JSON
    byte_count: int  # of `saved` in a file, with its separator

    @property
    def events(self) -> list[Event]:
        return [Event(says, tuple(map(tuple, steps))) for says, steps in self.saved["events"]]


def _create_move(state: State, saved: dict[str, Any]) -> Move:
    return Move(state, saved, len(encode_json(saved).encode()) + 1)


def noted(before: State, after: State, events: list[Event], dice: str) -> Move:
    saved: dict[str, Any] = {"dice": dice} if dice else {}
    saved["events"] = events
    saved |= {n: getattr(after, n) for n in State._fields[1:] if getattr(after, n) != getattr(before, n)}
    saved["fighters"] = {}
    for who, now in enumerate(after.everyone):
        then = before.everyone[who] if who < len(before.everyone) else None
        if now != then:
            old = then or Combatant(now.fighter)
            changes = {name: getattr(now, name) for name in KINDS if getattr(now, name) != getattr(old, name)}
            if not then or then.fighter != now.fighter:
                own = then.fighter.values() if then else {}
                changes["own"] = {
                    n: value for n, value in now.fighter.values().items() if own.get(n) != value
                }
            saved["fighters"][str(who)] = changes
    return _create_move(after, saved)


def recalled(before: State, saved: dict[str, Any]) -> Move:
    """Raises ValueError, or one of its like, for anything that `noted` would not have written."""
    everyone = list(before.everyone)
    count = max([len(everyone), *(int(who) + 1 for who in saved["fighters"])])
    for who, changes in sorted((int(place), each) for place, each in saved["fighters"].items()):
        values = dict(changes)
        own = values.pop("own", None)
        for name, value in values.items():
            _expect(type(value) is KINDS[name] and (type(value) is str or abs(value) < LARGEST))
            _expect(name not in POINTERS or NOBODY <= value < count)
        if who == len(everyone):
            everyone.append(Combatant(Fighter(**own)))
        elif own:
            values["fighter"] = everyone[who].fighter.but(**own)
        everyone[who] = everyone[who]._replace(**values)
    turns = tuple(Turn(*each) for each in saved["turns"]) if "turns" in saved else before.turns
    state = State(
        tuple(everyone),
        saved.get("round", before.round),
        turns,
        saved.get("turn", before.turn),
        saved.get("rolled", before.rolled),
    )
    _expect(type(state.round) is type(state.turn) is int and state.turn >= 0 and count <= MOST_FIGHTERS)
    if "turns" in saved:
        _expect(all(type(time) is type(who) is type(n) is int and 0 <= who < count for time, who, n in turns))
    for says, steps in saved["events"]:
        _expect(type(says) is str and all(type(step) is type(result) is str for step, result in steps))
    return _create_move(state, saved)


def _expect(holds: bool) -> None:
    if not holds:
        raise ValueError("not as it was saved")
