"""What happens in a fight, in words and arithmetic."""

from ..dice.sources import Roll
from ..rules.attack import attack_rule
from ..rules.fighter import Fighter
from ..rules.rivals import Initiative
from ..rules.rulebook import Rulebook
from ..telling.attack import Parts, strike_outcome, strike_steps
from ..telling.steps import Step, added, roll_step, save_steps
from ..terms.words import counted, number
from .engine import Landed
from .state import Combatant, Due, Event, State


def what_is_left(who: Combatant) -> str:
    return f"has {counted(who.hits_left, 'hit')} left" if who.hits_left > 0 else "drops"


def _parts(due: Due) -> Parts:
    return Parts(
        [("OB", due.ob), ("own parry", -due.parry), ("stunned target", due.opening)],
        [("DB", due.db), ("their parry", due.guard)],
    )


def attacks(state: State, due: Due) -> str:
    attacker, target = (state.everyone[who].fighter for who in (due.attacker, due.target))
    return f"{attacker.name} {'shoots at' if attacker.missile else 'attacks'} {target.name}"


def what_to_roll(attacker: Fighter, due: Due, rules: Rulebook) -> str:
    die = rules.die(attacker.size)
    if rules.total_formula:
        ob, db = (sum(value for _, value in each) for each in _parts(due))
        known = {"ob": ob, "db": db, "at": due.at, "sides": die.sides}
        total = f"Roll d100. The total is {attack_rule(rules).raw_total.written(known)}"
    else:
        total = f"Roll d100 + {_parts(due).with_roll([], rules)}"
    weapon = f"{attacker.weapon}: " * bool(attacker.weapon)
    return f"{weapon}{total}. Damage is {die}." + " A missile meets no parry." * attacker.missile


def round_begins(state: State, rolls: dict[int, Roll], rule: Initiative) -> Event:
    times, steps = {turn.who: turn.time for turn in reversed(state.turns)}, []
    for who, roll in rolls.items():
        fighter = state.everyone[who].fighter
        step, _ = roll_step(roll, rule.roll or "", f"{fighter.name}:")
        total = added([("", roll.total), (rule.adds, getattr(fighter, rule.adds))])
        steps.append((f"{step}. {total}", f"acts at {number(rule.sign * times[who])}"))
    return Event(f"Round {state.round} begins.", tuple(steps))


def attack(state: State, due: Due, landed: Landed, rules: Rulebook) -> Event:
    target, last = state.everyone[due.target], landed.strikes[-1]
    name = target.fighter.name
    steps: list[Step] = []
    for strike in landed.strikes:
        steps += [(f"That would drop {name}, who spends a Fate point", "roll again")] * bool(steps)
        steps += strike_steps(strike, _parts(due), rules)
    says = f"{attacks(state, due)} and {strike_outcome(last, rules)}."
    if spent := len(landed.strikes) - 1:
        says = (
            f"{attacks(state, due)}, who would drop, and spends {counted(spent, 'Fate point')} to have it "
            f"rolled again. The new roll {strike_outcome(last, rules)}."
        )
    if last.wound.damage[0]:
        says += f" {name} {what_is_left(target)}."
    if landed.save:
        steps += save_steps(landed.save, landed.save_needs)
        says += " It is a fumble." * (landed.save.total > landed.save_needs)
    if landed.stun_ignored:
        steps.append((f"{name} ignores some stun", counted(landed.stun_ignored, "round")))
    return Event(says, tuple(steps))
