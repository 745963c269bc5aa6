"""Records of rolls, told as steps of arithmetic."""

from collections.abc import Iterable

from ..dice.exact import OPENS_LOW
from ..dice.sources import Roll
from ..terms.words import number

Step = tuple[str, str]


def added(parts: Iterable[tuple[str, int]]) -> str:
    """A sum of named parts. A part that is 0 is left out, unless it comes first.

    >>> added([("OB", 75), ("parry", 0), ("DB", -30), ("", 50)])
    'OB 75 − DB 30 + 50'
    """
    (label, value), *rest = parts
    terms = [f"{'+' if amount > 0 else '−'} {name} {abs(amount)}" for name, amount in rest if amount]
    return " ".join(" ".join([label, number(value), *terms]).split())


def in_a_line(steps: Iterable[Step]) -> str:
    return "; ".join(f"{step} → {result}" for step, result in steps)


def faces_text(faces: Iterable[int]) -> str:
    return " + ".join(map(str, faces))


def roll_step(roll: Roll, mode: str, label: str = "Roll") -> Step:
    first, *more = roll.faces
    if not more:
        return f"{label} d100", number(roll.total)
    sign = " − " if mode == "both" and first <= OPENS_LOW else " + "
    return f"{label} d100, open-ended: " + sign.join(f"{face:02}" for face in roll.faces), number(roll.total)


def save_steps(save: Roll, needs: int) -> list[Step]:
    verdict = "no fumble" if save.total <= needs else "a fumble"
    return [
        roll_step(save, "both", "Fumble save:"),
        (f"At or under the rank bonus of {number(needs)} saves", verdict),
    ]
