"""The characters that a player keeps on their phone, as JSON."""

import json
from typing import NamedTuple

from ..rules.character import Character
from ..terms.errors import InputError, quoted
from ..terms.undo import UndoHistory

MARK, VERSION = "rmwidgets_characters", 1


class Kept(NamedTuple):
    chosen: str
    characters: dict[str, Character]
    unread: list[str]  # why, for each character that could not be read
    histories: dict[str, UndoHistory]


def characters_text(kept: Kept) -> str:
    saved = {
        MARK: VERSION,
        "chosen": kept.chosen,
        "characters": {slot: character.values() for slot, character in kept.characters.items()},
        "undo": {slot: history.steps for slot, history in kept.histories.items() if history.steps},
    }
    return json.dumps(saved, ensure_ascii=False)


def parse_characters(text: str) -> Kept:
    """One damaged character does not cost the others."""
    try:
        saved = json.loads(text)
        if saved[MARK] != VERSION:
            raise InputError("character", f"This kit reads version {VERSION}, not {quoted(saved[MARK])}.")
        kept, slots = Kept(str(saved["chosen"]), {}, [], {}), saved["characters"].items()
    except InputError:
        raise
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        raise InputError("character", "Part of it is missing or damaged.") from None
    if isinstance(histories := saved.get("undo"), dict):
        kept.histories.update({slot: UndoHistory.from_json(steps) for slot, steps in histories.items()})
    for slot, values in slots:
        try:
            kept.characters[slot] = Character(**values)
        except InputError as error:
            kept.unread.append(f"{quoted(slot)}: {error.reason}")
        except TypeError:
            kept.unread.append(f"{quoted(slot)}: part of it is missing.")
    return kept
