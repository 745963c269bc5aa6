"""The simplified attack in icepool: an independent check on the odds, and the peer for speed.

It imports nothing of the kit.
"""

from functools import cache

import icepool
import numpy as np

SIDES = {"tiny": 6, "small": 8, "medium": 10, "large": 12, "huge": 20}
HIGH = icepool.d100.explode(range(96, 101), depth=9)  # leaves out less than 1e-12
BOTH = icepool.d100.map(lambda face: face + HIGH if face >= 96 else face - HIGH if face <= 5 else face)


def dice_count(edge, target=101, bonus=50, step=20, cap=None, fumble=0):
    def count(roll):
        total = min(edge + roll + bonus, cap or 10**9)
        return 0 if total < target or roll <= fumble else 1 + (total - target) // step

    return HIGH.map(count)


def damage(ob, db, at, size, **rules):
    return (dice_count(ob - db, **rules) @ icepool.d(SIDES[size]) - at).clip(min_outcome=0)


def attack(ob, db, at, size, **rules):
    sides, count = SIDES[size], dice_count(ob - db, **rules)
    die = icepool.d(sides)
    hurt = (count @ die - at).clip(min_outcome=0)
    bleed = sum(
        (n - 1) * count.probability(n) * (n @ die).probability(">", at) for n in count.outcomes() if n > 1
    )
    figures = {
        "hit_chance": count.probability(">", 0),
        "hurt_chance": hurt.probability(">", 0),
        "mean_damage": hurt.mean(),
        "mean_stun": (hurt // sides).mean(),
        "mean_bleed": bleed,
        "mean_penalty": -5 * (hurt // 10).mean(),
    }
    return {name: float(value) for name, value in figures.items()}


USUAL = {
    "total": lambda ob, db, at, roll, first: ob + roll - db + 50,
    "fumble": lambda first: False,
    "dice": lambda total, at: 1 + (total - 101) // 20,
    "die": lambda face, at: face,
    "stun": lambda damage, dice, sides: damage // sides,
    "bleed": lambda damage, dice: dice - 1 if damage > 0 else 0,
}
# Each as the kit is given it, and as a user of icepool would write it.
OWN_RULES = {
    "armor off each die": (
        {"die_formula": "face - at // 4", "damage_formula": "rolled"},
        {"die": lambda face, at: face - at // 4, "damage": lambda rolled, at, dice, total: rolled},
    ),
    "exploding dice": (
        {f"{size}_die": f"d{sides}!" for size, sides in SIDES.items()},
        {"thrown": lambda sides: icepool.d(sides).explode(depth=9)},
    ),
    "a fumble on doubles": (
        {"fumble_formula": "first % 11 == 0"},
        {"fumble": lambda first: first % 11 == 0, "by_first": True},
    ),
    "AT off the total": (
        {"total_formula": "ob + roll - db + attack_bonus - 2 * at", "damage_formula": "rolled"},
        {
            "total": lambda ob, db, at, roll, first: ob + roll - db + 50 - 2 * at,
            "damage": lambda rolled, at, dice, total: rolled,
        },
    ),
    "armor by the number of dice": (
        {"damage_formula": "rolled - at * dice // 4", "stun_formula": "damage // 5 - dice"},
        {
            "damage": lambda rolled, at, dice, total: rolled - at * dice // 4,
            "stun": lambda damage, dice, sides: damage // 5 - dice,
        },
    ),
    "one die, plus the margin": (
        {"dice_formula": "total > 100 + at", "damage_formula": "rolled + (total - 100) // 3 - at"},
        {
            "dice": lambda total, at: int(total > 100 + at),
            "damage": lambda rolled, at, dice, total: rolled + (total - 100) // 3 - at,
            "by_total": True,
        },
    ),
    "the first roll counts twice": (
        {"total_formula": "ob * 2 // 3 + roll + first - db", "bleed_formula": "damage // 5"},
        {
            "total": lambda ob, db, at, roll, first: ob * 2 // 3 + roll + first - db,
            "bleed": lambda damage, dice: damage // 5,
            "by_first": True,
        },
    ),
}
WITH_FIRST = icepool.d100.map(
    lambda first: HIGH.map(lambda more: (first, first + more)) if first >= 96 else (first, first)
)
SUMS = {}  # as icepool's own `@` does, it keeps the sums of a die


def sum_exactly(count, die):
    """Each sum of `count` dice, with its probability."""
    rolls = count @ die
    return [(rolled, ways / rolls.denominator()) for rolled, ways in rolls.items()]


@cache
def _convolve(count, probabilities):
    return np.convolve(_convolve(count - 1, probabilities), probabilities) if count else np.ones(1)


def sum_in_floats(count, die):
    """Like `sum_exactly`, without big integers. Sums with a probability under 1e-18 are omitted."""
    faces = tuple(die.quantity(face) / die.denominator() for face in range(die.max_outcome() + 1))
    return [pair for pair in enumerate(_convolve(count, faces).tolist()) if pair[1] >= 1e-18]


def own_attack(
    ob, db, at, size, by_first=False, by_total=False, thrown=icepool.d, sum_dice=sum_in_floats, **own
):
    """The benchmark passes `sum_dice=sum_exactly`, so that it times icepool alone."""
    rule = USUAL | {"damage": lambda rolled, at, dice, total: rolled - at} | own
    sides = SIDES[size]
    die = thrown(sides).map(lambda face: max(rule["die"](face, at), 0))
    die = SUMS.setdefault(tuple(die.items()), die)

    def hit(first, roll):
        total = rule["total"](ob, db, at, roll, first)
        dice = 0 if rule["fumble"](first) else max(rule["dice"](total, at), 0)
        return dice, total if by_total and dice else 0

    hits = WITH_FIRST.map(hit, star=True) if by_first else HIGH.map(lambda roll: hit(0, roll))
    figures = dict.fromkeys(
        ("hit_chance", "hurt_chance", "mean_damage", "mean_stun", "mean_bleed", "mean_penalty"), 0
    )
    for (dice, total), count in hits.items():
        if not dice:
            continue
        share = count / hits.denominator()
        figures["hit_chance"] += share
        for rolled, probability in sum_dice(dice, die):
            hurt, chance = max(rule["damage"](rolled, at, dice, total), 0), share * probability
            figures["hurt_chance"] += chance * (hurt > 0)
            figures["mean_damage"] += chance * hurt
            figures["mean_stun"] += chance * max(rule["stun"](hurt, dice, sides), 0)
            figures["mean_bleed"] += chance * max(rule["bleed"](hurt, dice), 0)
            figures["mean_penalty"] -= chance * 5 * (hurt // 10)
    return figures
