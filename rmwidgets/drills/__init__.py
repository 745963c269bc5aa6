"""Practice questions."""

from collections.abc import Iterable

from ..dice.sources import SeededDice
from ..rules import bearing
from ..rules.rulebook import STANDARD, Rulebook, checked_rules
from ..terms.errors import refuse_unknown
from ..terms.inputs import SEED
from . import attacks, house_rules, simplified
from .question import Question

_MAKERS = {
    "open_ended": ("The open-ended roll", simplified.open_ended),
    "maneuver": ("Maneuvers", simplified.maneuver),
    "ob": ("Building an OB", simplified.ob),
    "attack": ("Attack totals", attacks.attack),
    "damage_dice": ("Damage dice", attacks.damage_dice),
    "damage": ("Damage", attacks.damage),
    "effects": ("Stun, bleeding and penalties", attacks.effects),
    "resistance": ("Resistance rolls", simplified.resistance),
    "study": ("Segments: study", house_rules.study),
    "parry_pool": ("Segments: the parry pool", house_rules.parry_pool),
    "two_weapons": ("Zerker: two weapons", house_rules.two_weapons),
    "multiple_attacks": ("Zerker: multiple attacks", house_rules.multiple_attacks),
    "stat": ("Outlaw: stats", house_rules.stat),
    "shots": ("Outlaw: shots", house_rules.shots),
    "critical": ("T&T: criticals", house_rules.critical),
    "saving_roll": ("T&T: saving rolls", house_rules.saving_roll),
}
TOPICS = tuple(_MAKERS)
TITLES = {topic: title for topic, (title, _) in _MAKERS.items()}
BASICS = TOPICS[: TOPICS.index("study")]  # the simplified rules
_USES = {
    "maneuver": bearing.MANEUVERS,
    "ob": bearing.RANKS,
    "attack": ("total_formula", "fumble_formula", "dice_formula", "cap_total"),
    "damage_dice": ("dice_formula", "cap_total"),
    "damage": bearing.DAMAGE,
    "effects": bearing.ATTACKS,
    "resistance": bearing.RESISTING,
    "parry_pool": bearing.RANKS,
    "critical": ("needs_a_six",),
    "saving_roll": ("edition",),
}


def uses(topics: Iterable[str]) -> list[str]:
    """The house rules that bear on these topics."""
    return [name for topic in topics for name in _USES.get(topic, ())]


def practice(topic: str, seed: int = 1, rules: Rulebook = STANDARD, **house_rules: object) -> Question:
    """A question on one of `TOPICS`. The same seed gives the same question."""
    refuse_unknown([topic], TOPICS, "topic")
    return _MAKERS[topic][1](SeededDice(SEED.check("seed", seed)), checked_rules(rules).but(**house_rules))
