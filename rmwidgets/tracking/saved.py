"""A fight as a JSON file: its rules, and what each move came to."""

import json
from typing import Any

from ..files.source import Source, content, decoded
from ..rules.fight.targeting import TARGETING
from ..rules.fighter import Fighter, two_sides
from ..rules.rulebook import Rulebook
from ..terms.errors import InputError, quoted
from ..terms.formula_text import PERCENTAGE
from .engine import Engine
from .fight import MAX_FIGHT_BYTES, MOST_MOVES, Fight
from .history import encode_json, recalled
from .state import State
from .version_1 import replayed

MARK, VERSION = "rmwidgets_fight", 2


def fight_text(fight: Fight, **metadata: Any) -> str:
    """`metadata` gives further top-level keys, which `parse_fight` ignores."""
    saved = {
        MARK: VERSION,
        "rules": fight.rules.values(),
        "targeting": fight.targeting,
        "party": fight.sides[0],
        **metadata,
        "moves": [move.saved for move in fight.history],
    }
    return encode_json(saved)


def read_fight(source: Source) -> Fight:
    return parse_fight(decoded(content(source, "fight", MAX_FIGHT_BYTES), "fight"))


def parse_fight(text: str) -> Fight:
    try:
        saved = json.loads(text)
        if saved[MARK] not in (1, VERSION):
            raise InputError("fight", f"This kit reads versions 1 and {VERSION}, not {quoted(saved[MARK])}.")
        if len(saved["moves"]) > MOST_MOVES + 1:
            raise InputError("fight", f"A fight holds at most {MOST_MOVES:,} moves.")
        rules, targeting = _parse_rules(saved["rules"]), TARGETING.check("targeting", saved["targeting"])
        if saved[MARK] == 1:
            return replayed([Fighter(**each) for each in saved["fighters"]], rules, targeting, saved["moves"])
        return _resumed(saved, rules, targeting)
    except InputError as error:
        raise InputError("fight", f"The saved fight cannot be opened. {error.reason}") from None
    except ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError:
        raise InputError("fight", "This is not a saved fight, or part of it is missing.") from None


def _parse_rules(values: dict[str, Any]) -> Rulebook:
    """A stored `50% at` was played as a remainder. The parser now requires `50 % at` for that."""
    formulas: dict[str, Any] = {
        name: PERCENTAGE.sub(lambda match: match[0].replace("%", " %"), text)
        for name, text in values.items()
        if name.endswith("_formula")
    }
    return Rulebook(**values | formulas)


def _resumed(saved: dict[str, Any], rules: Rulebook, targeting: str) -> Fight:
    state, history = State(), []
    for each in saved["moves"]:
        history.append(recalled(state, each))
        state = history[-1].state
    fighters, party = [combatant.fighter for combatant in state.everyone], saved["party"]
    # A file without `is_party` names the first side as the party by default, even beside one called PCs.
    if party == fighters[0].side and "is_party" not in saved["moves"][0]["fighters"]["0"]["own"]:
        party = ""
    sides = two_sides(fighters, party)
    return Fight.resumed(Engine(rules, targeting, sides), history)
