"""The GM's word on a fighter. After the round's first roll, it touches nobody else."""

from typing import Any

from ..rules.base import fresh_bleeding
from ..rules.fight.targeting import NOBODY
from ..rules.fighter import HELD, WOUNDS, Fighter, check_fighter
from ..terms import inputs
from ..terms.errors import InputError, refuse_unknown
from ..terms.fields import Field, Number, Text, Values
from ..terms.running_total import RunningTotal, settled
from .play import Play
from .state import Combatant

OWN_NUMBERS = {"parry": inputs.PARRY, "ob": inputs.OB, "db": inputs.DB, "at": inputs.AT, "hits": inputs.HITS}
CONDITION: dict[str, Field] = {
    **{name: RunningTotal.of(field) for name, field in WOUNDS.items()},
    "held": RunningTotal.of(HELD.but(label="Rounds held")),
    "fate_points": RunningTotal.of(inputs.FATE_POINTS),
    "note": Text("Note", longest=60),
    "note_rounds": Number("Note's rounds", "0 keeps it until it is rubbed out.", (0, 10), (0, 1000)),
}
ADJUSTABLE = {**CONDITION, **{name: RunningTotal.of(field) for name, field in OWN_NUMBERS.items()}}


def adjust(play: Play, who: int, given: Values) -> None:
    everyone = play.state.everyone
    before = everyone[who]
    fields = {
        **ADJUSTABLE,
        "target": Number("Target", usual=(NOBODY, len(everyone) - 1)),
        "attack": Number("The attack", usual=(0, len(before.fighter.other_attacks))),
    }
    refuse_unknown(given, fields)
    changes = {name: fields[name].check(name, value) for name, value in given.items()}
    changes = settled(fields, before.fighter.values() | before._asdict(), changes)
    fighter = before.fighter.wielding(changes["attack"]) if changes.get("attack") else before.fighter
    fighter = fighter.but(**{name: changes[name] for name in changes if name in OWN_NUMBERS})
    check_fighter(fighter, play.engine.rules)
    now = before._replace(fighter=fighter, **{name: changes[name] for name in changes if name in CONDITION})
    if play.state.under_way:
        now = now._replace(fresh_bleed=fresh_bleeding(before.fresh_bleed, before.bleed, now.bleed))
        if before.lost_action and before.held == before.fresh_held:  # that action was not lost to this hold
            now = now._replace(fresh_held=now.held)
    _check_parry(before, now, "attack" if "attack" in changes else "parry")
    if "target" in changes:
        now = _ordered(now, changes["target"], everyone)
    set_combatant(play, who, now)
    if fighter.parry != before.fighter.parry:  # perhaps cut down to a weaker attack's OB
        changes["parry"] = fighter.parry
    play.say(said(fighter, changes, everyone))


def said(fighter: Fighter, changes: Values, everyone: tuple[Combatant, ...]) -> str:
    words = (_in_words(name, value, fighter, everyone) for name, value in changes.items())
    return f"The GM adjusts {fighter.name}: {', '.join(words)}."


def set_combatant(play: Play, who: int, now: Combatant) -> None:
    """What this round's blows did can be no more than the wounds that are left."""
    now = now._replace(
        unseen_taken=min(now.unseen_taken, now.taken),
        unseen_stun=min(now.unseen_stun, now.stun),
        unseen_held=min(now.unseen_held, now.held),
        unseen_penalty=max(now.unseen_penalty, now.penalty),
        fresh_bleed=min(now.fresh_bleed, now.bleed),
        fresh_held=min(now.fresh_held, now.held),
        began_stunned=now.began_stunned and now.stun > 0,
        lost_action=now.lost_action and bool(now.stun or now.held),
    )
    play.change(who, **now._asdict())


def _check_parry(before: Combatant, now: Combatant, name: str) -> None:
    if before.attacked and now.parry != before.parry:
        used = "attacked"
    elif before.parried and now.parry < before.parry:
        used = "parried"
    else:
        return
    raise InputError(
        name, f"{now.fighter.name} has {used} in this round, so the parry stands until the next."
    )


def _ordered(who: Combatant, target: int, everyone: tuple[Combatant, ...]) -> Combatant:
    if target != NOBODY:
        foe = everyone[target]
        if foe.fighter.side == who.fighter.side:
            raise InputError("target", f"{foe.fighter.name} is on the same side.")
        if not foe.is_up:
            raise InputError("target", f"{foe.fighter.name} has {'left' if foe.has_left else 'dropped'}.")
    aim = who.declared if target == NOBODY else target
    return who._replace(order=target, aim=aim, late=aim != who.declared)


def _in_words(name: str, value: Any, fighter: Fighter, everyone: tuple[Combatant, ...]) -> str:
    if name == "target":
        return f"target {'left to the kit' if value == NOBODY else everyone[value].fighter.name}"
    if name == "attack":
        return f"takes up {fighter.weapon or 'another attack'}"
    return f"{ADJUSTABLE[name].label} {ADJUSTABLE[name].show(value) or 'rubbed out'}"
