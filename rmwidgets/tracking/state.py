"""A fight at one moment, and what happened on the way to it. Nothing here changes once it is made."""

from typing import Any, NamedTuple

from ..rules.fight.targeting import NOBODY
from ..rules.fighter import WOUNDS, Fighter
from ..rules.rivals import numbers_read
from ..rules.rulebook import Rulebook
from ..telling.steps import Step


class Combatant(NamedTuple):
    """Fighters are known by their place in the fight, which they keep when they drop or leave."""

    fighter: Fighter  # their own numbers; the wounds that count are those below
    taken: int = 0
    stun: int = 0
    bleed: int = 0
    penalty: int = 0
    held: int = 0
    fate_points: int = 0
    stun_allowance: int = 0
    order: int = NOBODY  # the target that the GM has picked
    note: str = ""
    note_rounds: int = 0  # 0 for a note that stays
    has_left: bool = False
    # Declared as the round opened.
    declared: int = NOBODY
    shares: int = 0
    began_stunned: bool = False
    took_share: bool = False  # of the declared target's parry
    # Since then.
    aim: int = NOBODY
    late: bool = False  # was given another target after the first roll
    done: bool = False
    lost_action: bool = False
    attacked: bool = False
    parried: bool = False
    fresh_bleed: int = 0
    fresh_held: int = 0  # rounds of a hold that came too late to cost this round's action
    # Blows with the same time land together, so those still to be rolled do not see these wounds.
    unseen_taken: int = 0
    unseen_stun: int = 0
    unseen_penalty: int = 0
    unseen_held: int = 0

    @property
    def hits_left(self) -> int:
        return self.fighter.hits - self.taken

    @property
    def is_up(self) -> bool:
        return self.hits_left > 0 and not self.has_left

    @property
    def parry(self) -> int:
        return 0 if self.fighter.missile else self.fighter.parry

    def as_they_stand(self, rules: Rulebook) -> Fighter:
        """Fate points that these rules make no use of are kept for rules that do."""
        now = (*WOUNDS, "held", *({"fate_points"} & numbers_read(rules)))
        return self.fighter.but(**{name: getattr(self, name) for name in now})

    def at_a_new_moment(self) -> Combatant:
        unseen = self.unseen_taken or self.unseen_stun or self.unseen_penalty or self.unseen_held
        return (
            self._replace(unseen_taken=0, unseen_stun=0, unseen_penalty=0, unseen_held=0) if unseen else self
        )

    def between_rounds(self) -> Combatant:
        lasting: Any = self[: self._fields.index("declared")]
        return Combatant(*lasting)


class Turn(NamedTuple):
    time: int
    who: int
    earlier: int  # attacks by the same fighter before this one


class State(NamedTuple):
    everyone: tuple[Combatant, ...] = ()
    round: int = 0
    turns: tuple[Turn, ...] = ()
    turn: int = 0
    rolled: bool = False  # in this round, so its declarations stand

    @property
    def in_round(self) -> bool:
        return self.turn < len(self.turns)

    @property
    def no_blow_yet(self) -> bool:
        return not any(each.attacked or each.unseen_held or each.fresh_held for each in self.everyone)

    @property
    def under_way(self) -> bool:
        """Until someone has had a turn, what the GM enters belongs to the round before."""
        return self.rolled and any(each.attacked or each.done for each in self.everyone)

    @property
    def sides_up(self) -> set[str]:
        return {each.fighter.side for each in self.everyone if each.is_up}

    @property
    def over(self) -> bool:
        return not self.in_round and len(self.sides_up) < 2

    def changed(self, who: int, **values: Any) -> State:
        one = self.everyone[who]._replace(**values)
        return self._replace(everyone=(*self.everyone[:who], one, *self.everyone[who + 1 :]))


class Event(NamedTuple):
    says: str
    steps: tuple[Step, ...] = ()


class Due(NamedTuple):
    """The attack that is next, and what goes into it."""

    attacker: int
    target: int
    earlier: int
    ob: int
    parry: int
    opening: int
    db: int
    guard: int
    at: int

    @property
    def edge(self) -> int:
        return self.ob - self.parry + self.opening - self.db - self.guard
