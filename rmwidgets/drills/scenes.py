"""The people and dice that questions are made of."""

from collections.abc import Sequence

from ..catalog.ready_made import CHARACTERS, FOES
from ..dice.exact import OPENS_HIGH, OPENS_LOW
from ..dice.sources import Roll, SeededDice, TypedDice, roll_d100
from ..rules.rulebook import Rulebook
from ..telling.stated import STATED

HOUSE_RULE = "used the standard rule, where this table has a house rule"


def stated(name: str, rules: Rulebook, *lines: int) -> str:
    """A rule in words, or some lines of it."""
    whole = STATED[name][1](rules)
    return " ".join(whole[line] for line in lines) if lines else " ".join(whole)


def hero(dice: SeededDice) -> str:
    return dice.pick(CHARACTERS[:5]).name  # more would change the question that a stored seed gives


def foe(dice: SeededDice) -> str:
    return f"the {dice.pick(FOES).name.lower()}"


def staged_roll(dice: SeededDice, mode: str, plain: int) -> Roll:
    """A roll that opens far more often than real ones do. `plain` weighs those that do not."""
    high, low, last = (
        (lambda: dice.between(OPENS_HIGH, 100)),
        dice.between(1, OPENS_LOW),
        dice.between(1, OPENS_HIGH - 1),
    )
    chains = [
        [high(), last],
        [high(), high(), last],
        [high(), low],
        [dice.pick([OPENS_LOW + 1, OPENS_HIGH - 1])],
    ]
    chains += [[low, last], [low, high(), last]] if mode == "both" else [[low]]
    return given_roll(dice.pick(chains + [[dice.between(OPENS_LOW + 1, OPENS_HIGH - 1)]] * plain), mode)


def given_roll(faces: Sequence[int], mode: str) -> Roll:
    return roll_d100(TypedDice(" ".join(map(str, faces))), mode, "")


def shown(faces: Sequence[int]) -> str:
    return ", then ".join(f"{face:02}" for face in faces)


def roll_slips(roll: Roll) -> list[tuple[int, str]]:
    """How far off each way of misreading this roll would be."""
    first, *more = roll.faces
    sign = 1 if roll.total >= first else -1
    slips = [(-sign * sum(more[stop:]), "stopped the open-ended roll early") for stop in range(len(more))]
    if sign < 0:
        slips.append((2 * sum(more), "added the further rolls, where a low first roll subtracts them"))
        slips.append(
            (2 * more[-1], "added the last roll, where everything after a low first roll is subtracted")
        )
    elif more:
        slips.append((-2 * more[-1], "subtracted the last roll, where only a low first roll subtracts"))
    return slips
