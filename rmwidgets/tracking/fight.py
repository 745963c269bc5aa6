"""A fight, played a move at a time. Any move can be undone, and one that is refused changes nothing."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from ..dice.sources import Dice, NotedDice, TypedDice
from ..files.roster.input import Fighters
from ..rules.fight.targeting import TARGETING
from ..rules.fighter import Fighter, named_apart, two_sides
from ..rules.rulebook import STANDARD, Rulebook
from ..terms.errors import InputError
from ..terms.fields import Number, Values
from . import actions
from .adjusting import CONDITION, OWN_NUMBERS, adjust
from .engine import Engine
from .history import Move, noted
from .play import Play
from .state import Combatant, Due, Event, State

MOST_MOVES = 10_000
MAX_FIGHT_BYTES = 100_000_000
MAX_HEADER_BYTES = 20_000  # all of a saved fight but its moves
ROSTER = Fighters("The roster")


class Fight:
    """Fighters are counted from 0, in roster order. Those who join come last."""

    _Play = Play
    max_bytes = MAX_FIGHT_BYTES  # a move is rejected if the saved fight would exceed this

    def __init__(
        self,
        fighters: Sequence[Fighter],
        rules: Rulebook = STANDARD,
        targeting: str = "spread",
        party: str = "",
    ) -> None:
        fighters = ROSTER.check("fighters", list(fighters))
        self.engine = Engine(rules, TARGETING.check("targeting", targeting), two_sides(fighters, party))
        play = self._Play(self.engine, State(self.engine.entering(fighters)))
        self.due: Due | None = play.advance()  # None while a round is yet to be opened, and once it is over
        self._set_history([noted(State(), play.state, play.events, "")])

    def _set_history(self, history: list[Move]) -> None:
        self.history = history  # the opening, and then each move
        self._byte_count = MAX_HEADER_BYTES + sum(move.byte_count for move in history)

    @classmethod
    def resumed(cls, engine: Engine, history: list[Move]) -> Self:
        fight = cls.__new__(cls)
        fight.engine = engine
        fight._set_history(history)
        fight.due = engine.on_to_a_blow(fight.state)[1]
        return fight

    @property
    def state(self) -> State:
        return self.history[-1].state

    @property
    def rules(self) -> Rulebook:
        return self.engine.rules

    @property
    def targeting(self) -> str:
        return self.engine.targeting

    @property
    def sides(self) -> tuple[str, str]:
        """The party, and then its foes."""
        return self.engine.sides

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(each.fighter for each in self.state.everyone)

    @property
    def moves(self) -> int:
        return len(self.history) - 1

    @property
    def events(self) -> list[Event]:
        return [event for move in self.history for event in move.events]

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def winner(self) -> str | None:
        return next(iter(self.state.sides_up), None) if self.over else None

    def hits_left(self, fighter: int) -> int:
        return self.state.everyone[self._who(fighter)].hits_left

    def numbers(self, fighter: int) -> dict[str, Any]:
        """All that the GM can adjust, as it stands."""
        one = self.state.everyone[self._who(fighter)]
        own = {name: getattr(one.fighter, name) for name in OWN_NUMBERS}
        return {**{name: getattr(one, name) for name in CONDITION}, **own, "target": one.order}

    def as_they_stand(self) -> tuple[Fighter, ...]:
        """Those who have not left, with their wounds: a roster to simulate."""
        return tuple(each.as_they_stand(self.rules) for each in self.state.everyone if not each.has_left)

    def party(self) -> tuple[Fighter, ...]:
        """The whole party, with their wounds."""
        return tuple(each.as_they_stand(self.rules) for each in self._side(self.sides[0]))

    def _side(self, side: str) -> list[Combatant]:
        return [each for each in self.state.everyone if each.fighter.side == side]

    def next_encounter(
        self, foes: Sequence[Fighter], rules: Rulebook | None = None, party: str = ""
    ) -> Fight:
        """`party` names the side that goes on, if that is not this fight's party."""
        ours, theirs = two_sides(self.fighters, party or self.sides[0])
        theirs = next((each.side for each in foes if each.side.casefold() != ours.casefold()), theirs)
        fighters = [each.as_they_stand(self.rules) for each in self._side(ours)]
        for foe in foes:
            fighters.append(named_apart(foe.but(side=theirs), fighters))
        return Fight(fighters, rules or self.rules, self.targeting, ours)._noting(self._side(ours))

    def begun_again(self, rules: Rulebook) -> Fight:
        opening = self.history[0].state.everyone
        return Fight([each.fighter for each in opening], rules, self.targeting, self.sides[0])._noting(
            opening
        )

    def _noting(self, bearers: Sequence[Combatant]) -> Fight:
        """Hand their notes to the first fighters of a fight that has no moves yet."""
        state = self.state
        for who, each in enumerate(bearers):
            state = state.changed(who, note=each.note, note_rounds=each.note_rounds)
        self._set_history([noted(State(), state, self.history[0].events, "")])
        return self

    def roll(self, dice: Dice | str) -> None:
        """Make the attack that is due, or roll initiative."""
        if self.over:
            raise InputError("dice", "The fight is over.")
        self._move(lambda play, source: play.roll(self.due, source), dice)

    def adjust(self, fighter: int, **changes: Any) -> None:
        """Set a fighter's numbers, their `target`, or the `attack` that they have in hand."""

        def act(play: Play, _: Dice) -> None:
            adjust(play, self._who(fighter), changes)
            play.reconsider()

        self._move(act)

    def maneuver(self, dice: Dice | str, bonus: int, difficulty: str = "medium", what: str = "") -> None:
        who, asked = self._actor(), _checked(actions.MANEUVER, bonus=bonus, difficulty=difficulty, what=what)
        self._move(lambda play, source: actions.maneuver(play, who, source, asked), dice)

    def cast(
        self, dice: Dice | str, targets: Sequence[int], what: str = "", modifier: int = 0, holds: int = 0
    ) -> None:
        """Each target rolls to resist. One who fails is held for `holds` rounds."""
        who, asked = self._actor(), _checked(actions.SPELL, what=what, modifier=modifier, holds=holds)
        targets = list(dict.fromkeys(map(self._who, targets)))
        self._move(lambda play, source: actions.cast(play, who, targets, source, asked), dice)

    def heal(
        self, fighter: int, damage: int = 0, bleed: bool = False, stun: bool = False, penalty: bool = False
    ) -> None:
        """It takes the turn that is due, if one is."""
        asked = _checked(actions.HEALING, damage=damage, bleed=bleed, stun=stun, penalty=penalty)
        who = self.due.attacker if self.due else None
        self._move(lambda play, _: actions.heal(play, who, self._who(fighter), asked))

    def hold_still(self) -> None:
        who = self._actor()

        def act(play: Play, _: Dice) -> None:
            play.say(f"{self.fighters[who].name} holds still.")
            actions.take_turn(play, who)

        self._move(act)

    def leave(self, fighter: int | None = None) -> None:
        """Unless another is named, the one whose turn it is."""
        who = self._actor() if fighter is None else self._who(fighter)
        self._move(lambda play, _: actions.leave(play, who))

    def join(self, *fighters: Fighter) -> None:
        self._move(lambda play, _: actions.join(play, ROSTER.check("fighters", fighters)))

    def undone(self) -> Fight:
        """The fight as it was before the last move."""
        return Fight.resumed(self.engine, self.history[: max(self.moves, 1)])

    def _who(self, fighter: int) -> int:
        return Number("The fighter", usual=(0, len(self.state.everyone) - 1)).check("fighter", fighter)

    def _actor(self) -> int:
        if not self.due:
            raise InputError("dice", "The fight is over." if self.over else "Open the round first.")
        return self.due.attacker

    def _move(self, act: Callable[[Play, Dice], None], source: Dice | str = "") -> None:
        if self.moves >= MOST_MOVES:
            raise InputError("dice", f"A fight holds at most {MOST_MOVES:,} moves.")
        play = self._Play(self.engine, self.state)
        dice = NotedDice(TypedDice(source) if isinstance(source, str) else source)
        act(play, dice)
        dice.finish()
        due = play.advance()
        move = noted(self.state, play.state, play.events, " ".join(map(str, dice.faces)))
        if self._byte_count + move.byte_count > self.max_bytes:
            raise InputError(
                "dice",
                f"This move would take the saved fight past its limit of {self.max_bytes / 1e6:g} MB. "
                "Continue in a new fight, with the next encounter.",
            )
        self.due = due
        self._byte_count += move.byte_count
        self.history.append(move)


def _checked(fields: dict[str, Any], **given: Any) -> Values:
    return {name: fields[name].check(name, value) for name, value in given.items()}
