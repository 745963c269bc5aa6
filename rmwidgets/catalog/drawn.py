"""Pictures of the rules. Each is worked out by the rule itself, so it follows the house rules."""

from collections.abc import Callable, Sequence

import numpy as np

from ..analysis.hits import FIRSTS
from ..dice.exact import OPENS_HIGH, OPENS_LOW
from ..dice.sources import Roll
from ..kit.pictures import Die, Picture, Shares, Strip, Throw
from ..rules.attack import Attack, Strike, attack_rule
from ..rules.rulebook import Rulebook
from ..telling.attack import size_of
from ..terms.words import counted, number

Outcome = tuple[str, int]
Group = tuple[str, Sequence[Die]]
ROLLS_ON, ROLLS_DOWN = ("rolls again and adds", -1), ("rolls again and subtracts", -1)


def d100_strip(title: str, outcome: Callable[[int], Outcome], mode: str, roll: Roll | None = None) -> Strip:
    outcomes = [
        ROLLS_ON
        if face >= OPENS_HIGH and mode != "plain"
        else ROLLS_DOWN
        if face <= OPENS_LOW and mode == "both"
        else outcome(face)
        for face in range(1, 101)
    ]
    return _marked(title, outcomes, roll)


def _marked(title: str, outcomes: Sequence[Outcome], roll: Roll | None) -> Strip:
    if not roll:
        return Strip(title, outcomes)
    first, *more = roll.faces
    return Strip(
        title, outcomes, first, f"{first:02}, and on to {number(roll.total)}" if more else f"{first:02}"
    )


def target_strip(needs: int, wins: str, loses: str, roll: Roll | None = None, mode: str = "both") -> Strip:
    return d100_strip(
        "What the d100 brings", lambda face: (wins, 1) if face >= needs else (loses, 0), mode, roll
    )


def attack_strip(attack: Attack, rules: Rulebook, roll: Roll | None = None) -> Strip:
    rule = attack_rule(rules)
    known = {**attack.known, "sides": rules.die(str(attack.size)).sides, "first": FIRSTS, "roll": FIRSTS}
    fumbles = np.broadcast_to(rule.fumble(known) > 0, FIRSTS.shape)
    settled = ~fumbles & (FIRSTS < OPENS_HIGH)
    known["total"] = rule.total(known, lambda: settled)
    dice = np.broadcast_to(rule.dice(known, lambda: settled), FIRSTS.shape).tolist()
    named = {count: (counted(count, "die", "dice") if count else "miss", count) for count in set(dice)}
    outcomes = [
        ("fumble", 0) if fumbled else named[count] if face < OPENS_HIGH else ROLLS_ON
        for face, (fumbled, count) in enumerate(zip(fumbles.tolist(), dice, strict=True), 1)
    ]
    return _marked("What the d100 brings", outcomes, roll)


def chain(name: str, roll: Roll) -> Group:
    """An open-ended roll, link by link."""
    first, *more = roll.faces
    sign = "+" if roll.total >= first else "−"
    dice = [Die(100, face, sign if n else "", n < len(more)) for n, face in enumerate(roll.faces)]
    return f"{name}: {number(roll.total)}", dice


def six_sided(says: str, faces: Sequence[int]) -> Group:
    return says, [Die(6, face) for face in faces]


def strike_dice(hit: Strike, rules: Rulebook, name: str = "Roll") -> list[Group]:
    kind, thrown = rules.die(size_of(hit.wound)), hit.wound.thrown
    dice = [
        Die(kind.faces, face, opens=kind.explodes and face == kind.faces) for face in thrown.faces.tolist()
    ]
    damage = [(f"{kind.times(int(hit.wound.dice[0]))}: {number(int(thrown.totals.sum()))}", dice)]
    return [chain(name, hit.roll), *(damage if dice else [])]


def strike_pictures(attack: Attack, hit: Strike, rules: Rulebook) -> list[Picture]:
    pictures: list[Picture] = [
        attack_strip(attack, rules, hit.roll),
        Throw("The dice", strike_dice(hit, rules)),
    ]
    rolled, damage = int(hit.wound.rolled[0]), int(hit.wound.damage[0])
    if rolled and damage <= rolled:  # a table's formula may add to the dice, and that is no bite
        parts = {"Armor stops": rolled - damage, "Gets through": damage}
        pictures.append(Shares("The armor's bite", parts, number, hit.wound.counted.tolist()))
    return pictures
