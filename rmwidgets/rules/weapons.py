"""The weapons. Speeds are the `segments` text's; sizes are our suggestion, as no text gives any."""

from typing import NamedTuple

from .base import USUAL_FUMBLE_RANGE


class Weapon(NamedTuple):
    speed: int
    size: str
    fumble_range: int = USUAL_FUMBLE_RANGE


WEAPONS = {
    "bare_fist": Weapon(0, "tiny"),
    "battle_axe": Weapon(70, "large"),
    "bola": Weapon(60, "small"),
    "broadsword": Weapon(50, "medium", 3),
    "club": Weapon(40, "small"),
    "composite_bow": Weapon(70, "medium"),
    "dagger": Weapon(20, "tiny", 1),
    "falchion": Weapon(50, "medium"),
    "flail": Weapon(70, "large", 8),
    "hand_axe": Weapon(40, "small"),
    "hand_crossbow": Weapon(50, "tiny"),
    "heavy_crossbow": Weapon(100, "large"),
    "javelin": Weapon(40, "small"),
    "katana": Weapon(50, "medium"),
    "khazail": Weapon(60, "medium"),
    "lance": Weapon(80, "huge"),
    "light_crossbow": Weapon(70, "medium"),
    "long_bow": Weapon(80, "medium", 5),
    "long_sword": Weapon(50, "medium"),
    "mace": Weapon(60, "medium", 2),
    "main_gauche": Weapon(30, "tiny"),
    "morning_star": Weapon(70, "medium"),
    "ninja_to": Weapon(40, "small"),
    "pole_arm": Weapon(100, "large"),
    "quarterstaff": Weapon(40, "small"),
    "rapier": Weapon(40, "small"),
    "scimitar": Weapon(50, "medium", 4),
    "short_bow": Weapon(60, "small", 4),
    "short_sword": Weapon(40, "small", 2),
    "shuriken": Weapon(25, "tiny"),
    "sling": Weapon(40, "small"),
    "spear": Weapon(60, "medium"),
    "two_bladed_weapon": Weapon(100, "large"),
    "two_hand_sword": Weapon(100, "large"),
    "wakizashi": Weapon(40, "small"),
    "war_hammer": Weapon(40, "medium"),
    "war_mattock": Weapon(80, "large"),
    "whip": Weapon(80, "tiny"),
}
# Those that are only ever shot or thrown. A spear or a dagger is taken to be in the hand.
MISSILES = {"bola", "javelin", "shuriken", "sling", *(name for name in WEAPONS if name.endswith("bow"))}
