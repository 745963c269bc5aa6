"""A player character: what a fight needs, and their other rolls."""

from dataclasses import dataclass
from typing import Annotated, Any

from ..terms.fields import Rows, Switch, Text, Values
from ..terms.inputs import BONUS, DB, OB, SIZE, At, Hits, Level, Ranks
from ..terms.record import Record
from .base import fresh_bleeding
from .fighter import BLEED, MISSILE, OTHER_ATTACKS, PENALTY, RESIST, STUN, TAKEN, Fighter

SKILLS = Rows("Skills", "", {"skill": Text("Skill", longest=30), "bonus": BONUS}, ("Skill", 25), most=20)
OF_THIS_ROUND = ("fresh_bleed", "stun_waits", "has_acted")


@dataclass(frozen=True)
class Character(Record):
    name: Annotated[str, Text("Name", longest=40)]
    about: Annotated[str, Text("Who they are", longest=120)]
    level: Level
    hits: Hits
    at: At
    db: Annotated[int, DB]
    weapon: Annotated[str, Text("Weapon", longest=30)]
    ob: Annotated[int, OB]
    size: Annotated[str, SIZE]
    ranks: Ranks
    resist: Annotated[int, RESIST]
    skills: Annotated[Any, SKILLS]
    missile: Annotated[bool, MISSILE] = False
    other_attacks: Annotated[Any, OTHER_ATTACKS] = ()
    taken: Annotated[int, TAKEN] = 0
    stun: Annotated[int, STUN] = 0
    bleed: Annotated[int, BLEED] = 0
    penalty: Annotated[int, PENALTY] = 0
    # Wounds of this round, which count only from the next.
    fresh_bleed: Annotated[int, BLEED] = 0
    stun_waits: Annotated[bool, Switch("Stunned too late to lose this round's action")] = False
    has_acted: Annotated[bool, Switch("Has acted in this round")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.fighter()  # which has checks of its own

    def fighter(self) -> Fighter:
        shared: dict[str, Any] = {
            name: value for name, value in self.values().items() if name in Fighter.fields()
        }
        return Fighter(shared.pop("name") or "Hero", **shared)

    @property
    def is_stunned(self) -> bool:
        """A stun that lands together with the character's action takes effect after that action."""
        return self.stun > 0 and (self.has_acted or not self.stun_waits)

    def changed_in_a_round(self, changes: Values, is_simultaneous: bool) -> Character:
        """With `is_simultaneous`, a round's attacks land together, so no wound comes before an action."""
        now = self.but(**changes)
        waits = self.stun_waits if self.stun else is_simultaneous or self.has_acted
        return now.but(
            fresh_bleed=fresh_bleeding(self.fresh_bleed, self.bleed, now.bleed),
            stun_waits=waits and now.stun > 0,
        )

    def after_a_round(self) -> Character:
        """Older wounds bleed, and a round of stun passes if it has cost an action."""
        bled = self.bleed - self.fresh_bleed if self.taken < self.hits else 0
        stun = self.stun if self.stun_waits else max(self.stun - 1, 0)
        return self.but(taken=self.taken + bled, stun=stun, fresh_bleed=0, stun_waits=False, has_acted=False)
