"""A roster as CSV that reads back the same."""

from collections.abc import Sequence
from typing import Any

from ...rules.fighter import Fighter, off_default
from ..sheets import to_csv
from .columns import EXPORT_HEADERS
from .line import NEEDED
from .stat_block import MISSILE, tokens, weapon


def attack_text(name: str, ob: int, size: str, missile: bool) -> str:
    """
    >>> attack_text("Sling", 45, "small", True), attack_text("Bow 2", 5, "tiny", False)
    ('Sling 45 small missile', '"Bow 2" 5 tiny melee')
    """
    kind = " missile" if missile else " melee" if MISSILE.search(name) else ""
    plain = weapon(name).name == name and all(k == "word" and text[1:].isalpha() for k, text in tokens(name))
    if not plain or name != " ".join(text for _, text in tokens(name)):
        name = '"' + name.replace('"', '""') + '"'
    return f"{name} {ob} {size}{kind}".strip()


def cell_of(fighter: Fighter, name: str) -> Any:
    if name == "other_attacks":
        return "; ".join(attack_text(*attack) for attack in fighter.other_attacks)
    value = getattr(fighter, name)
    return ("yes" if value else "no") if isinstance(value, bool) else value


def roster_csv(fighters: Sequence[Fighter], brief: bool = False) -> str:
    """A brief one leaves out the optional columns that hold only defaults."""
    required = {*NEEDED, "side"} if brief else Fighter.fields().keys() - {"is_party"}
    if any(MISSILE.search(fighter.weapon) for fighter in fighters):
        required.add("missile")
    names = [name for name in Fighter.fields() if name in required or off_default(fighters, name)]
    header = [EXPORT_HEADERS.get(name, name) for name in names]
    return to_csv([header, *([cell_of(fighter, name) for name in names] for fighter in fighters)])
