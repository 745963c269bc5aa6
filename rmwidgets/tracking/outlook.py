"""What is to come in a fight: the next roll, who faces whom, and the party's chances."""

from ..analysis.battle import Encounters
from ..rules.fight.targeting import NOBODY
from ..rules.rivals import initiative
from ..terms.words import counted, does
from . import log
from .fight import Fight
from .state import State


def next_up(fight: Fight) -> tuple[str, str]:
    """What happens next, and what to roll for it."""
    state, due = fight.state, fight.due
    if fight.over:
        end = does(fight.winner, "win") if fight.winner else "Nobody is left standing"
        return f"{end} after {counted(fight.round, 'round')}.", ""
    if due is None and not initiative(fight.rules).roll:
        return f"Round {fight.round + 1}: nobody has been able to act.", "Roll plays on."
    if due is None:
        names = ", ".join(each.fighter.name for each in state.everyone if each.is_up)
        return f"Round {fight.round + 1}: roll initiative.", f"A d100 each, in this order: {names}."
    attacker = state.everyone[due.attacker]
    again = f" (attack {due.earlier + 1})" * bool(due.earlier)
    about = log.what_to_roll(attacker.fighter, due, fight.rules)
    if not attacker.is_up or attacker.stun or attacker.held:
        about += f" The blows land together, so {attacker.fighter.name} still strikes."
    is_late = (attacker.late or not attacker.took_share) and not attacker.fighter.missile
    if is_late and not due.guard and state.everyone[due.target].parry:
        about += " It was declared after the round's first roll, so it meets no parry."
    return f"Round {fight.round}: {log.attacks(state, due)}{again}.", about


def facing(fight: Fight) -> list[str]:
    """For each fighter, whom they go for and how they parry. Before initiative, as it would be declared."""
    state = fight.state if fight.state.in_round else fight.engine.declared(fight.state)
    lines = []
    for one, parry in zip(state.everyone, fight.engine.parries(state), strict=True):
        parts = []
        if one.aim != NOBODY and state.everyone[one.aim].is_up and not (one.done or one.stun or one.held):
            foe = state.everyone[one.aim].fighter.name
            parts.append(f"shoots at {foe}" if one.fighter.missile else f"faces {foe}")
        if parry and one.shares > 1 and fight.rules.parry_rule != "whole":
            parts.append(f"parries {parry // one.shares} against each of {one.shares}")
        elif parry:
            parts.append(f"parries {parry}")
        lines.append(", ".join(parts) * (one.is_up and not fight.over))
    return lines


def from_here(fight: Fight) -> tuple[int, Encounters]:
    """The round that a simulation can start from, and the fight as it stood before its first blow."""
    state: State = next(move.state for move in reversed(fight.history) if move.state.no_blow_yet)
    present = [each for each in state.everyone if not each.has_left]
    encounters = Encounters(
        [[each.as_they_stand(fight.rules) for each in present]],
        [each.fighter.side != fight.sides[0] for each in present],
        fight.targeting,
        stun_allowances=[each.stun_allowance for each in present],
        acted=[each.done for each in present],
    )
    return state.round + (not state.in_round), encounters
