"""Where the rule sets compete in a fight. Each choice answers for itself."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..terms.numbers import IntArray, Ints
from . import outlaw, segments, zerker
from .base import half_parry, most_parry, rank_bonus
from .rulebook import Rulebook


@dataclass(frozen=True)
class Initiative:
    roll: str | None  # the kind of d100, if one is rolled
    adds: str  # the fighter's number that goes with it
    # From that sum, the attacks before this one, and the attacks in all. The lowest comes first.
    time: Callable[[Ints, Ints, Ints], Ints]
    sign: int = 1  # turns a time into what the players call it


INITIATIVE = {
    "simultaneous": Initiative(None, "", lambda total, earlier, attacks: earlier + np.zeros_like(total)),
    "segments": Initiative(
        "plain", "speed", lambda total, earlier, attacks: segments.attack_time(total, 0, earlier)
    ),
    "zerker": Initiative("both", "initiative", lambda *timing: -zerker.attack_time(*timing), sign=-1),
}


@dataclass(frozen=True)
class SeveralAttacks:
    # From the attacks wanted and the ranks: how each attack's OB differs from that of a single one.
    changes: Callable[[int, int, Rulebook], list[int]]
    reads: str = ""  # the fighter's number that says how many
    parry_limit: Callable[[Ints], IntArray] = most_parry
    pools_parry: bool = False  # every attack feeds one pool, which is divided by attacks and not by attackers
    widens_fumbles: bool = False


def _by_ranks(_: int, ranks: int, rules: Rulebook) -> list[int]:
    return [worth - int(rank_bonus(ranks, rules)) for worth in segments.attack_worths(ranks, rules)]


SEVERAL_ATTACKS = {
    "one": SeveralAttacks(lambda *_: [0]),
    "segments": SeveralAttacks(_by_ranks, "ranks", half_parry, pools_parry=True),
    "zerker": SeveralAttacks(
        lambda attacks, *_: zerker.attack_penalties(attacks), "attacks", widens_fumbles=True
    ),
    "outlaw": SeveralAttacks(lambda attacks, *_: outlaw.shot_penalties(attacks), "attacks"),
}


def initiative(rules: Rulebook) -> Initiative:
    return INITIATIVE[rules.initiative_rule]


def several_attacks(rules: Rulebook) -> SeveralAttacks:
    return SEVERAL_ATTACKS[rules.attacks_rule]


def fumble_on(fumble_range: int, rules: Rulebook, attacks: int = 1) -> int:
    """The fumble range that counts. Zerker's rule has a least one, and widens it for several attacks."""
    if not saves_fumbles(rules):
        return fumble_range
    return int(zerker.fumble_on(fumble_range, attacks if several_attacks(rules).widens_fumbles else 1))


def saves_fumbles(rules: Rulebook) -> bool:
    """Does a fumble call for a save, and lose the round's other attacks?"""
    return rules.fumble_rule == "zerker"


def numbers_read(rules: Rulebook) -> set[str]:
    """Which of a fighter's optional numbers these rules make use of."""
    read = {initiative(rules).adds, several_attacks(rules).reads}
    if "fumble_range" in rules.formula("fumble_formula"):
        read.add("fumble_range")
    if saves_fumbles(rules):
        read.add("ranks")
    if rules.fate_rule == "segments":
        read.add("fate_points")
    if rules.stun_rule == "outlaw":
        read.add("level")
    return read - {""}
