"""Which house rules bear on what: to offer on a page, and to name under a result."""

from collections.abc import Iterable
from typing import Any

from ..terms.inputs import SIZES
from .attack import numbers_in
from .fighter import Fighter
from .formulas import STEPS
from .rivals import saves_fumbles
from .rulebook import Rulebook

# A formula stands for the numbers in it too, and for the rules that pick it or switch it off.
MANEUVERS = ("target_number",)
RANKS = ("rank_rule", "late_rank_bonus", "rank_cap")
DAMAGE = (
    *("total_formula", "fumble_formula", "dice_formula", "die_formula", "damage_formula", "cap_total"),
    *(f"{size}_die" for size in SIZES),
)
EFFECTS = ("stun_formula", "bleed_formula", "penalty_formula")
ATTACKS = (*DAMAGE, *EFFECTS)
FUMBLE_SAVE = "fumble_save"  # stands for the rules on ranks, which count only where a fumble is saved
ROLLED = (*ATTACKS, FUMBLE_SAVE)
RESISTING = ("resist_formula",)
FIGHTS = (*ATTACKS, *RANKS, "initiative_rule", "attacks_rule", "stun_rule", "fate_rule", "parry_rule")
SIMPLIFIED = (*MANEUVERS, *FIGHTS, *RESISTING)
SHARP_SHOOTING = ("sharp_success", "sharp_failure", "sharp_on_target_number", "target_number")
EVERY_RULE = tuple(Rulebook.fields())


def _with_ranks(names: Iterable[str], saving: bool) -> set[str]:
    found = set(names)
    return found.union(RANKS if saving and FUMBLE_SAVE in found else ()) - {FUMBLE_SAVE}


def offered(names: Iterable[str], rules: Rulebook) -> set[str]:
    """All that could make a difference to these."""
    found = _with_ranks(names, True)
    for name in found & STEPS.keys():
        step = STEPS[name]
        texts = [*step.standard.values(), rules.formula(name)]
        found |= {step.picked_by, step.switch, *(each for text in texts for each in numbers_in(name, text))}
    return found - {""}


def in_force(names: Iterable[str], rules: Rulebook, inputs: Iterable[Any] = SIZES) -> list[str]:
    """The changed rules that do make a difference to these. Only the sizes among the inputs count."""
    found = _with_ranks(names, saves_fumbles(rules)) - {
        f"{size}_die" for size in set(SIZES) - set(_sizes(inputs))
    }
    if "rank_rule" in found:
        found.discard("late_rank_bonus" if rules.rank_rule == "outlaw" else "rank_cap")
    for name in found & STEPS.keys():
        step = STEPS[name]
        if step.switch and not getattr(rules, step.switch):
            found = found - {name} | {step.switch}
            continue
        found |= set(numbers_in(name, rules.formula(name)))
        if not getattr(rules, name) or name == "fumble_formula":  # Zerker's save follows any fumble
            found.add(step.picked_by)
    if rules.sharp_on_target_number:
        found.discard("sharp_success")
    return [name for name in rules.changes() if name in found]


def _sizes(values: Iterable[Any]) -> Iterable[str]:
    for value in values:
        if isinstance(value, Fighter):
            yield value.size
        elif isinstance(value, tuple):
            yield from _sizes(value)
        elif isinstance(value, str) and value in SIZES:
            yield value
