"""One move being played: its rolls, and all that follows from it without dice."""

from itertools import count
from typing import Any

from ..dice.sources import Dice, TypedDice, roll_d100
from ..rules.rivals import initiative
from . import log
from .engine import Engine
from .state import Due, Event, State


class Play:
    IDLE_ROUNDS: float = 50  # in a row in which nobody can act; then it waits to be told to go on

    def __init__(self, engine: Engine, state: State) -> None:
        self.engine, self.state = engine, state
        self.events: list[Event] = []

    def say(self, sentence: str) -> None:
        self.events.append(Event(sentence))

    def change(self, who: int, **values: Any) -> None:
        self.state = self.state.changed(who, **values)

    def roll(self, due: Due | None, dice: Dice) -> None:
        if due is None:
            self.begin_round(dice)
            return
        self.state, landed = self.engine.landed(self.state._replace(rolled=True), dice)
        self.events.append(log.attack(self.state, due, landed, self.engine.rules))
        self._end_round_if_done()

    def begin_round(self, dice: Dice) -> None:
        state, rule = self.state, initiative(self.engine.rules)
        rolls = {
            who: roll_d100(dice, rule.roll, f"for {each.fighter.name}'s initiative")
            for who, each in enumerate(state.everyone)
            if rule.roll and each.is_up
        }
        self.state = State(state.everyone, state.round + 1, self.engine.turns(state, rolls), 0, bool(rolls))
        self.declare()
        self.events.append(log.round_begins(self.state, rolls, rule))

    def declare(self) -> None:
        self.state = self.engine.declared(self.state)

    def reconsider(self) -> None:
        """Until the first roll, all is declared afresh. Until the first blow, a lost turn can come back."""
        if not self.state.in_round or not self.state.no_blow_yet:
            return
        self.state = self.state._replace(turn=0)
        if self.state.rolled:
            return
        if len(self.state.sides_up) > 1 or any(each.done for each in self.state.everyone):
            self.declare()
        else:  # the fight ended before anything happened in this round, so nobody bleeds for it
            self.state = State(
                tuple(each.between_rounds() for each in self.state.everyone), self.state.round - 1
            )

    def advance(self) -> Due | None:
        """Play on to the next attack. There is none if a round is yet to be opened, or the fight is over."""
        for idle in count():
            if not self.state.in_round:
                if self.state.over or initiative(self.engine.rules).roll or idle > self.IDLE_ROUNDS:
                    break
                self.begin_round(TypedDice(""))
            before = self.state
            due = self.on_to_a_blow()
            for then, now in zip(before.everyone, self.state.everyone, strict=True):
                if now.lost_action and not then.lost_action:
                    cause = "stunned" if now.stun and now.held == now.fresh_held else "held"
                    self.say(f"{now.fighter.name} is {cause}, and loses an action.")
            if due:
                return due
            self._end_round_if_done()
        return None

    def on_to_a_blow(self) -> Due | None:
        self.state, due = self.engine.on_to_a_blow(self.state)
        return due

    def _end_round_if_done(self) -> None:
        if self.state.in_round:
            return
        self.state, bled = self.engine.ended(self.state)
        for who, each in enumerate(self.state.everyone):
            if bled[who]:
                self.say(f"{each.fighter.name} bleeds for {bled[who]}, and {log.what_is_left(each)}.")
            if each.note_rounds == 1:
                self.say(f"{each.fighter.name}'s note runs out: {each.note}")
            if each.note_rounds:
                self.change(who, note_rounds=each.note_rounds - 1, note=each.note * (each.note_rounds > 1))
