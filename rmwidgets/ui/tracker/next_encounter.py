"""Going on to another fight: who goes, whom they meet, and by which rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...catalog.battles import ROSTER
from ...catalog.ready_made import ENCOUNTERS
from ...kit.html import words
from ...page.page import page
from ...rules.fighter import Fighter, assign_party, find_party, kind_of, list_sides
from ...terms.errors import InputError
from ...terms.fields import Choice
from ...terms.words import some_of
from ...tracking.fight import Fight
from ..form import Form
from ..parts import Fold, box, button, html

WHOSE_RULES = {"fight": "This fight's", "page": "The page's, which are different"}


class NextEncounter(Fold):
    _form: Form  # made when it is opened

    def __init__(self, fight: Callable[[], Fight], start: Callable[[Fight], None]) -> None:
        self._fight, self._start, self._holder = fight, start, box("rm-form")
        self._picked: dict[str, Any] = {}
        self._menus: dict[str, dict[str, str]] = {}  # as they were last drawn
        about = "One side goes on as it stands, wounds and all. Your own rosters are among the foes."
        parts = html("", words("p", about, "rm-about")), self._holder
        super().__init__(
            "Next encounter",
            lambda: [*parts, button("Meet them", self._meet, "rm-primary rm-to-top")],
            self.draw,
        )
        page().shelf(ROSTER).follow(self.draw)

    def draw(self) -> None:
        if not self.is_open:  # or the next opening would show old menus for a moment, and lose a quick pick
            self._holder.children, self._menus = [], {}
            return
        fight, rules = self._fight(), page().rules
        members = {side: [each for each in fight.fighters if each.side == side] for side in fight.sides}
        party = self._picked["party"] if self._picked.get("party") in members else fight.sides[0]
        rosters = {**ENCOUNTERS, **page().shelf(ROSTER).items}
        self._foes = {name: _foes_in(roster, fight, party) for name, roster in rosters.items()}
        menus = {
            "party": {side: f"{side}: {_in_brief(members[side])}" for side in fight.sides},
            "foes": {
                name: _in_brief(foes) if name in ENCOUNTERS else f"{name}: {_in_brief(foes)}"
                for name, foes in self._foes.items()
            },
        }
        if fight.rules != rules.now:
            menus["rules"] = WHOSE_RULES
        # On a page with no house rules of its own, a loaded fight's go on to the next.
        usual = {"party": party, "foes": next(iter(rosters))}
        usual["rules"] = "fight" if rules.now == rules.host_rules else "page"
        self._values = usual | {name: v for name, v in self._picked.items() if v in menus.get(name, ())}
        if menus == self._menus:
            self._form.show(self._values)
            return
        labels = {"party": "Who goes on", "foes": "The foes", "rules": "House rules"}
        fields = {name: Choice(labels[name], "", options) for name, options in menus.items()}
        self._menus, self._form = menus, Form(fields, self._values, self._pick)
        self._holder.children = [self._form]

    def _pick(self, changes: dict[str, Any]) -> None:
        self._picked |= changes
        self.draw()

    def _meet(self) -> None:
        fight, values = self._fight(), self._values
        rules = fight.rules if values["rules"] == "fight" else page().rules.now
        try:
            following = fight.next_encounter(self._foes[values["foes"]], rules, values["party"])
        except InputError as error:
            return self._form.complain([error])
        self._picked = {}
        self.unfold(False)
        self._start(following)


def _foes_in(roster: Sequence[Fighter], fight: Fight, party: str) -> list[Fighter]:
    """All of a roster of one side. Of any other, those who do not stand for the party."""
    names = {fighter.name for fighter in fight.fighters if fighter.side == party}
    enemy = next(side for side in fight.sides if side != party)
    roster_party = find_party(roster)

    def rank_side(side: str) -> tuple[bool, bool, int, bool, bool]:
        """Return the evidence that `side` corresponds to `party`, strongest first."""
        members = [fighter for fighter in roster if fighter.side == side]
        return (
            party == fight.sides[0] and any(fighter.is_party for fighter in members),
            side.casefold() == party.casefold(),
            sum(fighter.name in names for fighter in members),
            side == roster_party and side.casefold() != enemy.casefold(),
            side.casefold() != enemy.casefold(),
        )

    sides = list_sides(roster)
    party_side = max(sides, key=rank_side)
    has_party = len(sides) == 2 or len(sides) > 2 and any(rank_side(party_side)[:-1])
    return [fighter for fighter in assign_party(roster, None) if not has_party or fighter.side != party_side]


def _in_brief(fighters: Sequence[Fighter]) -> str:
    kinds = Counter(map(kind_of, fighters))
    return some_of((kind if count == 1 else f"{kind} × {count}" for kind, count in kinds.items()), 4)
