"""A Tunnels & Trolls exchange, told in words and arithmetic."""

import math

from ..rules import tnt
from ..rules.base import rounds_to_bleed_out
from ..rules.rulebook import Rulebook
from ..terms.words import counted, number
from .steps import Step, added, faces_text


def _effect(mishap: tnt.Mishap) -> str:
    level = mishap.save.level
    if mishap.fumble:
        return tnt.FUMBLES[level]
    return f"loses the use of the {tnt.LIMBS[mishap.faces[0] - 1]}" if level == 5 else tnt.CRITICALS[level]


def fate(own: tnt.Outcome) -> str:
    """To one who has fallen, a lost action or limb is no news."""
    falls = own.damage >= own.side.con
    failed = [each for each in own.mishaps if not each.save.made]
    effects = [_effect(m) for m in failed if m.fumble or m.save.level > (tnt.TOP_LEVEL - 1 if falls else 2)]
    if falls and tnt.CRITICALS[tnt.TOP_LEVEL] not in effects:
        effects.append(f"falls, with CON {own.side.con} gone")
    told = "".join(f", and {effect}" for effect in effects)
    return f"The {own.side.name.lower()} takes {own.damage or 'no'} damage{told}."


def save_steps(save: tnt.Save, attribute: str) -> list[Step]:
    total, target = sum(save.faces) + save.attribute, tnt.save_target(save.level)
    why = f"Level {save.level} takes {target}"
    if total >= target and not save.made:
        why += f", but dice that total {sum(save.faces)} always fail"
    return [
        (f"Save: {faces_text(save.faces)} + {attribute} {save.attribute}", number(total)),
        (why, "made" if save.made else "failed"),
    ]


def roll_steps(own: tnt.Outcome, rules: Rulebook) -> list[Step]:
    found = tnt.trigger(own.faces, rules)
    trigger = f"level {found.level} {'fumble' if found.fumble else 'critical'}" if found else "no trigger"
    return [
        (
            f"{own.side.name}: {faces_text(own.faces)}, with adds of {number(own.side.adds)}",
            number(own.total),
        ),
        (f"{own.spite} spite" + (f", and a set of {found.face}s" if found else ""), trigger),
    ]


def hurt_steps(own: tnt.Outcome, foe: tnt.Outcome, rules: Rulebook) -> list[Step]:
    margin = foe.total - own.total
    blow = (
        added([("Loses by", margin), ("armor", -own.side.armor)]) + ", or"
        if margin > 0
        else "Does not lose, so takes only"
    )
    steps = [(f"{blow} {foe.spite} spite" + " if that is more" * (margin > 0), f"{own.blow} damage")]
    for mishap in own.mishaps:
        save = mishap.save
        if not mishap.fumble:
            steps.append((f"A level {save.level} critical adds spite", f"{save.level} damage"))
        steps += save_steps(save, "LK" if mishap.fumble else "CON")
        if not save.made:
            rolled = f" (rolled {faces_text(mishap.faces)})" * bool(mishap.faces)
            steps.append(
                (f"{own.side.name} {_effect(mishap)}{rolled}", f"{mishap.hurt} damage" * bool(mishap.hurt))
            )
            if mishap.fumble and mishap.faces == [1]:  # a higher one is a mishap of its own
                steps.append(("A level 1 critical adds spite", "1 damage"))
    if own.is_dead:
        return [
            *steps,
            (
                f"{own.damage} damage in all, on CON {own.side.con}",
                "falls" if own.damage >= own.side.con else "dead",
            ),
        ]
    rounds = rounds_to_bleed_out(own.side.con - own.damage, own.bleeding)
    lasts = f". CON {own.side.con} lasts {counted(rounds, 'more round')}" if math.isfinite(rounds) else ""
    return [*steps, (f"All spite bleeds from next round{lasts}", f"{own.bleeding} a round")]
