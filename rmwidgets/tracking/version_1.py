"""A version 1 fight holds only its dice and the GM's changes, so it is replayed by the rulings of its day.

Then, a change of target or damage had everyone declare again, a lost turn stayed lost, and all whose
target had dropped picked their next at once.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..rules.fight.targeting import NOBODY
from ..rules.fighter import Fighter
from ..rules.rulebook import Rulebook
from ..terms.errors import refuse_unknown
from ..terms.fields import Number
from .adjusting import ADJUSTABLE, CONDITION, OWN_NUMBERS, said
from .fight import Fight
from .play import Play
from .state import Due


class _OldPlay(Play):
    IDLE_ROUNDS = math.inf

    def declare(self, again: bool = False) -> None:
        """Declaring again counted those who began the round unstunned, whatever had happened since."""
        state = self.state
        as_begun = tuple(
            each._replace(stun=int(each.began_stunned), unseen_stun=0, done=False) if again else each
            for each in state.everyone
        )
        for who, now in enumerate(self.engine.declared(state._replace(everyone=as_begun)).everyone):
            picked = {name: getattr(now, name) for name in ("declared", "aim", "shares", "began_stunned")}
            self.change(who, **picked, took_share=True)

    def on_to_a_blow(self) -> Due | None:
        aims = [each.aim for each in self.state.everyone]
        due = super().on_to_a_blow()
        everyone = self.state.everyone
        if due and due.target != aims[due.attacker]:
            for who, target in enumerate(self.engine.targets(self.state)):
                if everyone[aims[who]].hits_left + everyone[aims[who]].unseen_taken <= 0:
                    self.change(who, aim=target)
        return due

    def adjust(self, who: int, given: Mapping[str, Any]) -> None:
        everyone = self.state.everyone
        fields = {**ADJUSTABLE, "target": Number("Target", usual=(NOBODY, len(everyone) - 1))}
        refuse_unknown(given, fields)
        changes, one = {name: fields[name].check(name, value) for name, value in given.items()}, everyone[who]
        fighter = one.fighter.but(**{name: changes[name] for name in changes if name in OWN_NUMBERS})
        values = {name: changes[name] for name in changes if name in CONDITION}
        values |= {f"unseen_{name}": 0 for name in changes if name in ("taken", "stun", "penalty")}
        if changes.get("stun") == 0:
            values |= {"began_stunned": False, "lost_action": False}
        fresh = min(one.fresh_bleed, changes.get("bleed", one.bleed))
        self.change(who, fighter=fighter, order=changes.get("target", one.order), fresh_bleed=fresh, **values)
        if self.state.in_round and changes.keys() & {"target", "taken", "hits"}:
            self.declare(again=True)
        self.say(said(fighter, changes, everyone))


class _OldFight(Fight):
    _Play = _OldPlay

    def adjust(self, fighter: int, **changes: Any) -> None:
        self._move(lambda play, _: _OldPlay.adjust(play, self._who(fighter), changes))  # type: ignore[arg-type]


def replayed(
    fighters: Sequence[Fighter], rules: Rulebook, targeting: str, moves: Iterable[Mapping[str, Any]]
) -> Fight:
    """From its next move on, it follows today's rulings."""
    fight = _OldFight(fighters, rules, targeting)
    for move in moves:
        if "dice" in move:
            fight.roll(str(move["dice"]))
        else:
            fight.adjust(move["fighter"], **move["set"])
    return Fight.resumed(fight.engine, fight.history)
