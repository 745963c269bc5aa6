"""The `tnt` hack: criticals, fumbles and bleeding for Tunnels & Trolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..dice.sources import Dice
from .rulebook import Rulebook

TOP_LEVEL = 6
CRITICALS = {
    2: "takes two more dice of damage",
    3: "loses the next action",
    4: "falls unconscious",
    5: "loses the use of a limb",
    6: "dies",
}
FUMBLES = {
    2: "drops the weapon",
    3: "breaks the weapon",
    4: "hurts a random ally",
    5: "hurts themself",
    6: "hurts themself, and risks a critical",
}
LIMBS = ("right arm", "left arm", "right leg", "left leg")


def monster(rating: int) -> tuple[int, int]:
    """A monster's dice and adds.

    >>> monster(25)
    (3, 13)
    """
    return rating // 10 + 1, -(-rating // 2)


def save_target(level: int) -> int:
    return 15 + 5 * level


def save_needs(attribute: int, level: int, rules: Rulebook) -> int:
    """The least that the dice must total. The very lowest totals always fail."""
    return max(save_target(level) - attribute, 5 if rules.edition == "5.5" else 4)


class Save(NamedTuple):
    level: int
    attribute: int
    faces: list[int]
    made: bool


def roll_save(dice: Dice, attribute: int, level: int, rules: Rulebook, why: str = "to save") -> Save:
    faces = dice.roll(2, 6, why).tolist()
    while faces[-1] == faces[-2]:
        faces += dice.roll(2, 6, f"{why}, as doubles roll on").tolist()
    return Save(level, attribute, faces, sum(faces) >= save_needs(attribute, level, rules))


class Trigger(NamedTuple):
    level: int
    face: int

    @property
    def fumble(self) -> bool:
        return self.face == 1


def trigger(faces: Sequence[int], rules: Rulebook) -> Trigger | None:
    """
    >>> trigger([1, 1, 4, 4, 6], Rulebook()), trigger([3, 3, 5], Rulebook())
    (Trigger(level=2, face=4), None)
    """
    size, face = max((size, face) for face, size in Counter(faces).items())
    if size < 2 or rules.needs_a_six and 6 not in faces:
        return None
    return Trigger(min(size, TOP_LEVEL), face)


class Side(NamedTuple):
    name: str
    dice: int
    adds: int
    armor: int
    con: int
    luck: int


@dataclass
class Mishap:
    """A critical or a fumble, the save against it, and what a failure brought."""

    fumble: bool
    save: Save
    faces: list[int] = field(default_factory=list)  # rolled for the effect
    hurt: int = 0


@dataclass
class Outcome:
    """One side's roll, and all that befell that side."""

    side: Side
    faces: list[int]
    blow: int = 0  # the margin less armor, or the foe's spite if that is more
    damage: int = 0
    bleeding: int = 0
    ally_damage: int = 0
    mishaps: list[Mishap] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.side.adds

    @property
    def spite(self) -> int:
        return self.faces.count(6)

    @property
    def is_dead(self) -> bool:
        fatal = (
            not each.fumble and not each.save.made and each.save.level == TOP_LEVEL for each in self.mishaps
        )
        return self.damage >= self.side.con or any(fatal)

    def take_spite(self, points: int) -> None:
        self.damage += points
        self.bleeding += points


def exchange(dice: Dice, a: Side, b: Side, ally_armor: int, rules: Rulebook) -> tuple[Outcome, Outcome]:
    """One round of combat: both rolls, then what the first side's dice trigger, then the second's."""
    first, second = (Outcome(s, dice.roll(s.dice, 6, f"for {s.name}").tolist()) for s in (a, b))
    pairs = ((first, second), (second, first))
    for own, foe in pairs:
        own.blow = own.damage = max(foe.total - own.total - own.side.armor, foe.spite)
        own.bleeding = foe.spite
    for own, foe in pairs:
        if found := trigger(own.faces, rules):
            if found.fumble:
                _fumble(dice, own, found.level, ally_armor, rules)
            else:
                _critical(dice, foe, found.level, rules)
    return first, second


def _critical(dice: Dice, victim: Outcome, level: int, rules: Rulebook) -> None:
    victim.take_spite(level)
    if level < 2:
        return
    mishap = Mishap(
        False, roll_save(dice, victim.side.con, level, rules, f"for {victim.side.name}'s CON save")
    )
    victim.mishaps.append(mishap)
    if not mishap.save.made and level == 2:
        mishap.faces = dice.roll(2, 6, "for the extra damage").tolist()
        mishap.hurt = sum(mishap.faces)
        victim.damage += mishap.hurt
    elif not mishap.save.made and level == 5:
        mishap.faces = dice.roll(1, len(LIMBS), "for the limb").tolist()


def _fumble(dice: Dice, roller: Outcome, level: int, ally_armor: int, rules: Rulebook) -> None:
    mishap = Mishap(
        True, roll_save(dice, roller.side.luck, level, rules, f"for {roller.side.name}'s LK save")
    )
    roller.mishaps.append(mishap)
    if mishap.save.made or level < 4:
        return
    mishap.hurt = max(roller.total - (ally_armor if level == 4 else roller.side.armor), 0)
    if level == 4:
        roller.ally_damage = mishap.hurt
    else:
        roller.damage += mishap.hurt
    if level == TOP_LEVEL:
        mishap.faces = dice.roll(1, 6, "for the level of the critical").tolist()
        _critical(dice, roller, mishap.faces[0], rules)
