"""Rules of our own making, to start a designer off."""

from collections.abc import Mapping
from typing import NamedTuple


class Example(NamedTuple):
    about: str
    rules: Mapping[str, object]
    size: str = ""  # of the weapon to try it on, if only one shows it


EXAMPLES = {
    "Armor off each die": Example(
        "A quarter of the AT comes off every die, and nothing off the sum.",
        {"die_formula": "face - at // 4", "damage_formula": "rolled"},
    ),
    "Exploding damage": Example(
        "A die that shows its highest face is rolled again and added.",
        {
            "tiny_die": "d6!",
            "small_die": "d8!",
            "medium_die": "d10!",
            "large_die": "d12!",
            "huge_die": "d20!",
        },
    ),
    "2d6 for large weapons": Example("Large weapons hit more steadily.", {"large_die": "2d6"}, "large"),
    "Fumble on doubles": Example(
        "An attack misses on a first roll of 11, 22 and so on up to 88.",
        {"fumble_formula": "first % 11 == 0 and first < 96"},
    ),
    "Armor makes you harder to hit": Example(
        "Twice the AT comes off the attack's total, and nothing off the damage.",
        {"total_formula": "ob + roll - db + attack_bonus - 2 * at", "damage_formula": "rolled"},
    ),
    "Armor soaks a share": Example(
        "Each point of AT stops a thirtieth of the damage.", {"damage_formula": "rolled * (30 - at) / 30"}
    ),
    "One die, plus the margin": Example(
        "A hit rolls a single die, and adds a third of what it beat 100 by.",
        {"dice_formula": "total >= target_number", "damage_formula": "rolled + (total - 100) // 3 - at"},
    ),
    "Every hit hurts": Example(
        "At least one point for each die gets through any armor.",
        {"damage_formula": "max(rolled - at, dice)"},
    ),
    "Deep cuts": Example(
        "Bleeding follows the damage, and only a heavy blow stuns.",
        {"bleed_formula": "damage // 5", "stun_formula": "damage // 20"},
    ),
    "Even resistance": Example(
        "Each level counts 4, whoever leads.", {"resist_formula": "resist_base + 4 * level_gap"}
    ),
}
