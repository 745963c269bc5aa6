"""The rules in our words. They are made from the Rulebook and the rules' constants, so they stay true."""

from collections.abc import Callable

from ...rules import bearing
from ...rules.rulebook import Rulebook
from . import other_sets, simplified

STATED: dict[str, tuple[str, Callable[[Rulebook], list[str]]]] = {**simplified.STATED, **other_sets.STATED}
# The house rules that each one tells of.
USES = {
    "maneuver": bearing.MANEUVERS,
    "ranks": bearing.RANKS,
    "parry_pool": bearing.RANKS,
    "parry": ("parry_rule",),
    "attack": bearing.DAMAGE,
    "wounds": bearing.EFFECTS,
    "wounded": ("stuns", "bleeds", "penalties", "stun_rule", "fate_rule"),
    "resistance": bearing.RESISTING,
    "round": ("initiative_rule", "attacks_rule"),
    "fumble": ("fumble_formula",),
}
