"""The base game, which every rule set but `tnt` assumes."""

import numpy as np

from ..terms.errors import InputError
from ..terms.numbers import Bools, IntArray, Ints
from .rulebook import Rulebook

DIFFICULTY = {
    "routine": 30,
    "easy": 20,
    "light": 10,
    "medium": 0,
    "hard": -10,
    "very_hard": -20,
    "extremely_hard": -30,
    "sheer_folly": -50,
    "absurd": -70,
}
UNSKILLED = -25
FLAT_RANK = 5
RANK_TIERS = (5, 2, 1)  # what a rank is worth in the first, second and third ten
STUNNED_MANEUVER = -50
AGAINST_STUNNED = 20
USUAL_FUMBLE_RANGE = 3


def tiered(count: Ints, worths: tuple[int, ...], width: int) -> Ints:
    """Add up `count` steps, whose worth changes after every `width` of them and then ends."""
    return sum(worth * np.clip(count - width * tier, 0, width) for tier, worth in enumerate(worths))


def rank_bonus(ranks: Ints, rules: Rulebook) -> Ints:
    """
    >>> rank_bonus(np.array([0, 6, 12, 29, 33]), Rulebook())
    array([-25,  30,  54,  79,  81])
    """
    if rules.rank_rule == "outlaw":
        bonus = FLAT_RANK * ranks
    else:
        late = np.maximum(ranks - 10 * len(RANK_TIERS), 0) * round(rules.late_rank_bonus * 1000) // 1000
        bonus = tiered(ranks, RANK_TIERS, 10) + late
    return np.where(ranks > 0, bonus, UNSKILLED)


def check_ranks(ranks: int, rules: Rulebook, name: str = "ranks") -> None:
    if rules.rank_rule == "outlaw" and ranks > rules.rank_cap:
        raise InputError(
            name,
            f"Outlaw caps a skill at {rules.rank_cap} ranks, not {ranks}. The house rules can lift the cap.",
        )


def past_the_cap(ranks: int, rules: Rulebook) -> str:
    """For a rule that is all about many ranks, and so goes on where others refuse."""
    if rules.rank_rule == "outlaw" and ranks > rules.rank_cap:
        return f" To have {ranks} ranks, the GM must lift Outlaw's cap of {rules.rank_cap}."
    return ""


def most_parry(ob: Ints) -> IntArray:
    return np.asarray(np.maximum(ob, 0))


def half_parry(ob: Ints) -> IntArray:
    """All that a stunned fighter, or one attack under `segments`, can parry with."""
    return most_parry(ob) // 2


def fresh_bleeding(fresh: int, before: int, after: int) -> int:
    """The part that starts only in the next round, once bleeding has been changed by hand in this one.

    >>> fresh_bleeding(0, 1, 21), fresh_bleeding(20, 21, 3), fresh_bleeding(2, 3, 0)
    (20, 2, 0)
    """
    return max(fresh + after - before, 0)


def check_parry(parry: Ints, ob: Ints, name: str = "parry") -> None:
    if np.count_nonzero(parry > most_parry(ob)):
        raise InputError(
            name, f"A parry of {np.max(parry)} is more than the OB of {np.min(ob)} that it comes from."
        )


def drops(taken: IntArray, hits: Ints) -> Bools:
    return taken >= hits


def rounds_to_bleed_out(hits_left: int, bleed: int) -> float:
    """How many rounds of bleeding it takes to drop."""
    if hits_left <= 0:
        return 0
    return -(-hits_left // bleed) if bleed else float("inf")


def check_split(name: str, shares: tuple[int, ...], whole: int, what: str) -> None:
    """A player may divide points as they like, but only those that they have."""
    if sum(shares) > max(whole, 0):
        raise InputError(
            name, f"The split adds up to {sum(shares)}, which is more than the {what} of {whole}."
        )
