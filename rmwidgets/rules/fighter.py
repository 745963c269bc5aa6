"""A fighter: their numbers, their attacks, and any wounds that they bring."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from ..terms import inputs
from ..terms.errors import InputError, quoted
from ..terms.fields import Number, Rows, Switch, Text
from ..terms.record import Record
from ..terms.words import listed
from . import zerker
from .base import USUAL_FUMBLE_RANGE, check_parry, check_ranks
from .rivals import several_attacks
from .rulebook import Rulebook

MOST_FIGHTERS = 200
PARTY_NAMES = ("party", "players", "pcs", "heroes")
ATTACKS = Number("Attacks", "How many attacks in one round.", (1, zerker.MOST_ATTACKS))
MISSILE = Switch(
    "Missile", "A bow, a thrown weapon, a gun or a bolt spell. It meets no parry, and makes none."
)
WEAPON = Text("Weapon", longest=30)
OTHER_ATTACKS = Rows(
    "Other attacks",
    "",
    {"weapon": WEAPON, "ob": inputs.OB, "size": inputs.SIZE, "missile": MISSILE},
    ("Dagger", 30, "tiny", False),
    most=8,
)
IN_HAND = tuple(OTHER_ATTACKS.columns)
RESIST = inputs.BONUS.but(label="Resistance bonus", help="Added to resistance rolls.")
TAKEN = Number("Damage taken", "All the damage so far.", (0, 200), (0, 10_000_000), stride=5)
STUN = inputs.term("Stun", (0, 10), (0, 10_000_000))
BLEED = inputs.term("Bleeding", (0, 20), (0, 10_000_000))
PENALTY = inputs.term("Penalty", (-100, 0), (-10_000_000, 0), 5)
HELD = Number("Held", "Rounds in which the fighter can neither act nor parry.", (0, 10), (0, 1000))
WOUNDS = {"taken": TAKEN, "stun": STUN, "bleed": BLEED, "penalty": PENALTY}


@dataclass(frozen=True)
class Fighter(Record):
    """`weapon`, `ob`, `size` and `missile` are the attack in hand, which a simulation uses."""

    name: Annotated[str, Text("Name")] = "Fighter"
    side: Annotated[str, Text("Side", "Fighters with the same side fight together.")] = "Party"
    level: Annotated[int, inputs.LEVEL.but(legal=(0, inputs.LEVEL.limits[1]))] = 1
    hits: inputs.Hits = 50
    at: inputs.At = 1
    db: inputs.Db = 0
    ob: inputs.Ob = 50
    size: inputs.Size = "medium"
    ranks: inputs.Ranks = 10
    parry: inputs.Parry = 0
    attacks: Annotated[int, ATTACKS] = 1
    initiative: Annotated[int, inputs.INITIATIVE] = 0
    speed: Annotated[int, inputs.SPEED] = 50
    fumble_range: inputs.FumbleRange = USUAL_FUMBLE_RANGE
    fate_points: Annotated[int, inputs.FATE_POINTS] = 0
    resist: Annotated[int, RESIST] = 0
    taken: Annotated[int, TAKEN] = 0
    stun: Annotated[int, STUN] = 0
    bleed: Annotated[int, BLEED] = 0
    penalty: Annotated[int, PENALTY] = 0
    held: Annotated[int, HELD] = 0
    weapon: Annotated[str, WEAPON] = ""
    missile: Annotated[bool, MISSILE] = False
    other_attacks: Annotated[Any, OTHER_ATTACKS] = ()
    is_party: Annotated[bool, Switch("Is party", "Makes this fighter's side the party.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("name", "side"):
            if not getattr(self, name):
                raise InputError(name, f"A fighter needs a {name}.")
        check_parry(self.parry, self.ob)

    def but(self, **changes: Any) -> Self:
        """Return a modified copy. `is_party` describes the side, so a change of `side` resets it."""
        if str(changes.get("side", self.side)).casefold() != self.side.casefold():
            changes.setdefault("is_party", False)
        return super().but(**changes)

    @property
    def every_attack(self) -> list[tuple[Any, ...]]:
        """Each as (weapon, OB, size, missile), starting with the one in hand."""
        return [tuple(getattr(self, name) for name in IN_HAND), *self.other_attacks]

    def wielding(self, attack: int) -> Fighter:
        """With another of `every_attack` in hand. A parry shrinks to the OB that is left to make it with."""
        others = self.every_attack
        chosen = dict(zip(IN_HAND, others.pop(attack), strict=True))
        return self.but(**chosen, other_attacks=others, parry=min(self.parry, max(chosen["ob"], 0)))


def kind_of(fighter: Fighter) -> str:
    """The name that copies share: "Orc", for "Orc 2"."""
    return re.sub(r" \d+$", "", fighter.name)


def several(fighter: Fighter, count: int) -> tuple[Fighter, ...]:
    return tuple(fighter.but(name=f"{kind_of(fighter)[:70]} {n}") for n in range(1, count + 1))


def named_apart(fighter: Fighter, others: Sequence[Fighter]) -> Fighter:
    """Numbered, if the name is taken."""
    taken = {each.name for each in others}
    names = (fighter.name, *(f"{kind_of(fighter)[:70]} {n}" for n in range(2, len(taken) + 3)))
    return fighter.but(name=next(name for name in names if name not in taken))


def one_spelling(fighters: Sequence[Fighter]) -> list[Fighter]:
    """ "Party" and "party" are one side, spelled as it first was."""
    sides = {each.side.casefold(): each.side for each in reversed(fighters)}
    return [
        each if each.side in sides.values() else each.but(side=sides[each.side.casefold()])
        for each in fighters
    ]


def off_default(fighters: Sequence[Fighter], name: str) -> bool:
    """Does any fighter have something other than the default for this number?"""
    return any(getattr(fighter, name) != getattr(Fighter, name) for fighter in fighters)


def list_sides(fighters: Sequence[Fighter]) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in fighters))


def _normalize_side(side: str) -> str:
    return side.casefold().removeprefix("the ")


def _match_sides(sides: Sequence[str], names: Sequence[str]) -> list[str]:
    return [side for side in sides if _normalize_side(side) in names]


def find_party(fighters: Sequence[Fighter]) -> str | None:
    """Return the only side with `is_party` set, else the only one with a party's name, else None."""
    sides = list_sides(fighters)
    candidates = (
        list_sides([fighter for fighter in fighters if fighter.is_party])
        or _match_sides(sides, ["party"])
        or _match_sides(sides, PARTY_NAMES)
    )
    return candidates[0] if len(candidates) == 1 else None


def assign_party(fighters: Sequence[Fighter], side: str | None) -> tuple[Fighter, ...]:
    """Return `fighters` with `side` as the party. `is_party` is set only if the names do not imply it."""
    unmarked = tuple(fighter.but(is_party=False) if fighter.is_party else fighter for fighter in fighters)
    if find_party(unmarked) == side:
        return unmarked
    return tuple(fighter.but(is_party=True) if fighter.side == side else fighter for fighter in unmarked)


def two_sides(fighters: Sequence[Fighter], party: str = "") -> tuple[str, str]:
    """Return the party, then its foes. The party is `party`, else `find_party`'s, else the first side."""
    sides = list_sides(fighters)
    if len(sides) != 2:
        found = f"{len(sides)}: {listed(sides)}" if sides else "none"
        raise InputError("fighters", f"A fight needs two sides, and this roster has {found}.")
    if party:
        matches = [party] if party in sides else _match_sides(sides, [_normalize_side(party)])
        if not matches:
            raise InputError("party", f"There is no side called {quoted(party)}. They are {listed(sides)}.")
        party = matches[0]
    elif len({fighter.side for fighter in fighters if fighter.is_party}) > 1:
        raise InputError("fighters", f"“Is party” must be set for one side, not for both {listed(sides)}.")
    return (sides[1], sides[0]) if (party or find_party(fighters)) == sides[1] else (sides[0], sides[1])


def check_fighter(fighter: Fighter, rules: Rulebook) -> None:
    """Refuse what these house rules do not allow."""
    try:
        check_ranks(fighter.ranks, rules)
        check_fight_parry(fighter.parry, fighter.ob, rules)
    except InputError as error:
        raise InputError("fighters", f"{fighter.name}: {error.reason}") from None


def check_fight_parry(parry: int, ob: int, rules: Rulebook, name: str = "parry") -> None:
    check_parry(parry, ob, name)
    if parry > several_attacks(rules).parry_limit(ob):
        raise InputError(name, f"Under Segments a parry is at most half the OB of {ob}, not {parry}.")
