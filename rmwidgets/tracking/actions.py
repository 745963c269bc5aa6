"""The turns that are not attacks, and coming and going."""

from collections.abc import Sequence
from typing import Any

from ..catalog.resisting import resistance_roll
from ..catalog.rolls import maneuver_roll
from ..dice.sources import Dice, roll_d100
from ..kit.calculator import Calculator
from ..kit.result import Result
from ..kit.views import Steps
from ..rules.fighter import MOST_FIGHTERS, Fighter, named_apart
from ..telling.steps import Step
from ..terms.errors import InputError, quoted
from ..terms.fields import Number, Switch, Text, Values
from ..terms.inputs import MODIFIER
from ..terms.words import counted, listed
from .adjusting import set_combatant
from .play import Play
from .state import Combatant, Event

MANEUVER = {
    "what": Text("What is tried", longest=60),
    "bonus": maneuver_roll.fields["bonus"],
    "difficulty": maneuver_roll.fields["difficulty"],
}
SPELL = {
    "what": Text("The spell", longest=60),
    "modifier": MODIFIER.but(label="To their rolls", help="Added to each resistance roll."),
    "holds": Number("Rounds held", "For those who fail to resist.", (0, 10), (0, 1000)),
}
HEALING = {
    "damage": Number("Hits healed", "", (0, 100), (0, 10_000_000)),
    "bleed": Switch("Stop the bleeding"),
    "stun": Switch("Lift the stun"),
    "penalty": Switch("Lift the penalty"),
}


def take_turn(play: Play, who: int, rolls: bool = False) -> None:
    """One who does something else before the first roll takes no share of a parry."""
    play.change(who, done=True)
    play.reconsider()
    if rolls:
        play.state = play.state._replace(rolled=True)


def _rolled(calculator: Calculator, dice: Dice, why: str, **given: Any) -> tuple[Result, list[Step]]:
    result = calculator(dice=" ".join(map(str, roll_d100(dice, "both", why).faces)), **given)
    return result, [step for view in result.views if isinstance(view, Steps) for step in view.steps]


def maneuver(play: Play, who: int, dice: Dice, asked: Values) -> None:
    actor = play.state.everyone[who]
    result, steps = _rolled(
        maneuver_roll,
        dice,
        "for the maneuver",
        bonus=asked["bonus"],
        difficulty=asked["difficulty"],
        modifier=actor.penalty - actor.unseen_penalty,
        rules=play.engine.rules,
    )
    what = f" ({asked['what']})" * bool(asked["what"])
    play.events.append(Event(f"{actor.fighter.name} tries a maneuver{what}. {result.sentence}", tuple(steps)))
    take_turn(play, who, rolls=True)


def cast(play: Play, who: int, targets: Sequence[int], dice: Dice, asked: Values) -> None:
    if not targets:
        raise InputError("targets", "Pick at least one target for the spell.")
    turn_index = play.state.turn
    take_turn(play, who, rolls=True)
    play.state = play.state._replace(turn=turn_index)  # the spell lands at the caster's time
    caster = play.state.everyone[who].fighter
    says, steps = [f"{caster.name} casts {asked['what'] or 'a spell'}."], []
    for index in targets:
        target = _present(play, index, "targets")
        name, level = target.fighter.name, target.fighter.level
        result, own = _rolled(
            resistance_roll,
            dice,
            f"for {name} to resist",
            level_gap=caster.level - level,
            defender_level=level,
            bonus=target.fighter.resist,
            modifier=asked["modifier"],
            rules=play.engine.rules,
        )
        steps += [(f"{name}: {step}", outcome) for step, outcome in own]
        if result.figures["resists"]:
            says.append(f"{name} resists.")
        elif asked["holds"]:
            says.append(f"{name} fails to resist, and is held for {counted(asked['holds'], 'round')}.")
            _apply_hold(play, index, asked["holds"])
        else:
            says.append(f"{name} fails to resist.")
    play.events.append(Event(" ".join(says), tuple(steps)))


def _apply_hold(play: Play, target_index: int, round_count: int) -> None:
    """An action that the target loses before the spell, or at the same time, uses none of `round_count`."""
    state, target = play.state, play.state.everyone[target_index]
    time = state.turns[state.turn].time
    acts_now = any(turn.who == target_index and turn.time == time for turn in state.turns[state.turn :])
    is_disabled = target.stun > target.unseen_stun or target.held > target.unseen_held
    is_late = target.lost_action or (acts_now and is_disabled)
    added_rounds = max(round_count - target.held, 0)
    play.change(
        target_index,
        held=target.held + added_rounds,
        unseen_held=target.unseen_held + added_rounds,
        fresh_held=max(target.fresh_held, round_count if is_late else 0),
    )


def heal(play: Play, who: int | None, patient: int, asked: Values) -> None:
    """Between rounds and after the fight, it is nobody's turn."""
    before = _present(play, patient, "fighter")
    lifted: dict[str, Any] = {
        name: 0 for name in ("bleed", "stun", "penalty") if asked[name] and getattr(before, name)
    }
    healed = min(asked["damage"], before.taken)
    name = before.fighter.name
    if not (healed or lifted):
        raise InputError("damage", f"That would change nothing for {name}.")
    set_combatant(play, patient, before._replace(taken=before.taken - healed, **lifted))
    words = {"bleed": "the bleeding stops", "stun": "the stun lifts", "penalty": "the penalty lifts"}
    done = [f"{healed} damage is healed"] * bool(healed) + [words[each] for each in lifted]
    start = f"{name} is tended" if who is None else f"{play.state.everyone[who].fighter.name} tends {name}"
    play.say(f"{start}: {listed(done)}.")
    if who is not None:
        to_come = {turn.who for turn in play.state.turns[play.state.turn :]}
        if before.lost_action or patient not in to_come:  # healing comes too late for a turn that has passed
            play.change(patient, done=True)
        take_turn(play, who)


def leave(play: Play, who: int) -> None:
    leaver = _present(play, who, "fighter")
    play.say(f"{leaver.fighter.name} leaves the fight.")
    play.change(who, has_left=True)
    play.reconsider()


def join(play: Play, fighters: Sequence[Fighter]) -> None:
    state, sides = play.state, {side.casefold(): side for side in play.engine.sides}
    if len(state.everyone) + len(fighters) > MOST_FIGHTERS:
        raise InputError("fighters", f"A fight holds at most {MOST_FIGHTERS} fighters.")
    joining: list[Fighter] = []
    for fighter in fighters:
        if fighter.side.casefold() not in sides:
            known = listed(play.engine.sides)
            raise InputError("fighters", f"There is no side called {quoted(fighter.side)}. They are {known}.")
        others = [*(each.fighter for each in state.everyone), *joining]
        joining.append(named_apart(fighter.but(side=sides[fighter.side.casefold()]), others))
    entering = (each._replace(done=state.in_round) for each in play.engine.entering(joining))
    play.state = state._replace(everyone=(*state.everyone, *entering))
    s = "s" * (len(joining) == 1)
    play.say(f"{listed(each.name for each in joining)} join{s}, and act{s} from round {state.round + 1}.")
    play.reconsider()


def _present(play: Play, who: int, name: str) -> Combatant:
    one = play.state.everyone[who]
    if one.has_left:
        raise InputError(name, f"{one.fighter.name} has left.")
    return one
