"""The rules of a fight, played on one state. This is all that the tracker knows of their arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..dice.sources import Dice, Roll, roll_d100
from ..rules.attack import Strike, strike
from ..rules.fight.declared import Declared
from ..rules.fight.lineup import Lineup
from ..rules.fight.round import Battlefield, Blows, Round
from ..rules.fight.targeting import NOBODY
from ..rules.fight.wounds import Harm, Wounds
from ..rules.fighter import Fighter
from ..rules.rivals import saves_fumbles
from ..rules.rulebook import Rulebook
from ..terms.errors import MoreDice
from ..terms.numbers import IntArray
from .state import Combatant, Due, State, Turn

CARRIED = [each.name for each in fields(Wounds) if each.name not in ("member", "left")]
_lineup = lru_cache(maxsize=16)(Lineup)


class Landed(NamedTuple):
    strikes: list[Strike]  # one after the first is a Fate point's re-roll
    save: Roll | None  # against a fumble
    save_needs: int
    stun_ignored: int


@dataclass(frozen=True)
class Engine:
    rules: Rulebook
    targeting: str
    sides: tuple[str, str]

    def entering(self, fighters: Sequence[Fighter]) -> tuple[Combatant, ...]:
        wounds = Wounds.at_the_start(Lineup(fighters, self.rules), np.arange(len(fighters)))
        return tuple(
            Combatant(each, each.taken, **{name: getattr(wounds, name)[who].item() for name in CARRIED})
            for who, each in enumerate(fighters)
        )

    def _round(self, state: State) -> Round:
        now = dict(zip(Combatant._fields, zip(*state.everyone, strict=True), strict=True))

        def column(name: str) -> Any:
            return np.array(now[name])

        lineup = _lineup(now["fighter"], self.rules)
        on_b = np.array([each.side == self.sides[1] for each in lineup.fighters])
        left = (lineup.hits - column("taken")) * ~column("has_left")
        wounds = Wounds(np.arange(len(left)), left, **{name: column(name) for name in CARRIED})
        wounds.bleed -= column("fresh_bleed")
        return Round(
            Battlefield(lineup, on_b, self.targeting, column("order")),
            wounds,
            Declared(column("declared"), column("shares"), column("began_stunned")),
            *map(column, ("aim", "done", "lost_action", "fresh_bleed")),
        )

    def _seen(self, state: State, round: Round) -> Round:
        """The round as it was just before this moment."""
        unseen = [
            (c.unseen_taken * (not c.has_left), c.unseen_stun, c.unseen_penalty, c.unseen_held)
            for c in state.everyone
        ]
        (taken, stun, penalty, held), now = np.array(unseen).T, round.wounds
        return round.seeing(
            replace(
                now,
                left=now.left + taken,
                stun=now.stun - stun,
                penalty=now.penalty - penalty,
                held=now.held - held,
            )
        )

    def targets(self, state: State) -> list[int]:
        """Whom each would attack, if they picked now."""
        seen = self._seen(state, self._round(state))
        return _ids(seen.field.targets(seen.wounds.left).ravel())

    def declared(self, state: State) -> State:
        round = self._seen(state, self._round(state))
        opened = Round.open(round.field, round.wounds, round.done)
        target, declared = _ids(opened.aim), opened.declared
        coming = opened.able(slice(None)) & (round.field.lineup.in_melee > 0)
        return _with(
            state,
            declared=target,
            aim=target,
            shares=declared.shares.tolist(),
            began_stunned=declared.stunned.tolist(),
            took_share=coming.tolist(),
            late=[False] * len(target),
        )

    def parries(self, state: State) -> list[int]:
        """What each has to parry with, before it is divided."""
        seen = self._seen(state, self._round(state))
        return seen.declared.whole_parry(seen.field.lineup, seen.wounds, seen.wounds.member).tolist()

    def turns(self, state: State, rolls: dict[int, Roll]) -> tuple[Turn, ...]:
        lineup, turns = self._round(state).field.lineup, []
        for who, attacks in enumerate(lineup.attacks.tolist()):
            total = int(lineup.quickness[who]) + (rolls[who].total if who in rolls else 0)
            turns += [Turn(int(lineup.initiative.time(total, n, attacks)), who, n) for n in range(attacks)]
        return tuple(sorted(turns))

    def on_to_a_blow(self, state: State) -> tuple[State, Due | None]:
        """Pass over the turns of those who cannot attack. If none can, the round is played out."""
        round = self._round(state)
        seen, due = self._seen(state, round), None
        while state.in_round:
            _, who, earlier = state.turns[state.turn]
            cell = np.array([who])
            if seen.able(cell)[0] and len((blows := self._blows(state, seen, cell, earlier)).target):
                due = Due(*(int(np.squeeze(getattr(blows, name))) for name in Due._fields))
                break
            time, state = state.turns[state.turn].time, next_turn(state)
            if state.in_round and state.turns[state.turn].time != time:
                seen = round
        return _with(state, aim=_ids(round.aim), lost_action=round.lost_action.tolist()), due

    def _blows(self, state: State, seen: Round, cell: IntArray, earlier: int) -> Blows:
        blows, attacker = seen.blows(cell, earlier), state.everyone[cell[0]]
        unexpected = (attacker.late or not attacker.took_share) and self.rules.parry_rule != "whole"
        return blows._replace(guard=blows.guard * (not unexpected))

    def landed(self, state: State, dice: Dice) -> tuple[State, Landed]:
        _, who, earlier = state.turns[state.turn]
        round, strikes = self._round(state), []
        blows = self._blows(state, self._seen(state, round), np.array([who]), earlier)

        def roll(blows: Blows, spent: int) -> Harm:
            try:
                strikes.append(hit := strike(dice, blows.attack, self.rules))
            except MoreDice as more:
                name = state.everyone[blows.target[0]].fighter.name
                why = f"That would drop {name}, who spends a Fate point to have it rolled again. " * bool(
                    spent
                )
                raise MoreDice(more.name, why + more.reason) from None
            return Harm(hit.wound.damage, hit.wound.stun, hit.wound.bleed, hit.wound.penalty, hit.fumbled)

        round.land(blows, roll)
        slipped = strikes[-1].fumbled[0] and saves_fumbles(self.rules)
        save = roll_d100(dice, "both", "to save against the fumble") if slipped else None
        target = int(blows.target[0])
        before, state = state.everyone[target], self._wounded(state, round)
        after = state.everyone[target]
        unseen = {
            f"unseen_{name}": getattr(before, f"unseen_{name}") + getattr(after, name) - getattr(before, name)
            for name in ("taken", "stun", "penalty")
        }
        parried = before.parried or bool(blows.guard[0]) and not before.began_stunned
        state = state.changed(target, parried=parried, **unseen).changed(who, attacked=True)
        ignored = before.stun_allowance - after.stun_allowance
        return next_turn(state), Landed(strikes, save, int(round.field.lineup.fumble_save[who]), ignored)

    def ended(self, state: State) -> tuple[State, list[int]]:
        """The state between two rounds, and what each fighter bled."""
        round = self._round(state)
        bled = round.end().tolist()
        round.fresh_bleed[:] = 0
        round.wounds.held = np.maximum(round.wounds.held, [one.fresh_held for one in state.everyone])
        everyone = tuple(each.between_rounds() for each in self._wounded(state, round).everyone)
        return State(everyone, state.round), bled

    def _wounded(self, state: State, round: Round) -> State:
        wounds, hits = round.wounds, round.field.lineup.hits
        columns = {name: getattr(wounds, name) for name in CARRIED}
        columns |= {"bleed": wounds.bleed + round.fresh_bleed, "fresh_bleed": round.fresh_bleed}
        gone, taken = zip(*((each.has_left, each.taken) for each in state.everyone), strict=True)
        columns["taken"] = np.where(gone, taken, hits - wounds.left)
        return _with(
            state, done=round.done.tolist(), **{name: each.tolist() for name, each in columns.items()}
        )


def next_turn(state: State) -> State:
    after = state._replace(turn=state.turn + 1)
    if after.in_round and after.turns[after.turn].time != state.turns[state.turn].time:
        return after._replace(everyone=tuple(each.at_a_new_moment() for each in state.everyone))
    return after


def _ids(cells: IntArray) -> list[int]:
    return np.maximum(cells, NOBODY).tolist()


def _with(state: State, **columns: list[Any]) -> State:
    """A fighter whom nothing changes stays the same object, so a long history takes little room."""
    everyone = list(state.everyone)
    for name, values in columns.items():
        for who, value in enumerate(values):
            if getattr(everyone[who], name) != value:
                everyone[who] = everyone[who]._replace(**{name: value})
    return state._replace(everyone=tuple(everyone))
