"""The party's chances from the fight as it stands."""

from html import escape

import ipywidgets as widgets

from ...analysis.battle import A_WINS, Tally, simulate
from ...catalog.battles import DRAFT_CELLS, battle
from ...kit import links
from ...kit.html import tag, words
from ...page.page import page
from ...rules.fighter import assign_party
from ...rules.rulebook import STANDARD
from ...terms.errors import InputError
from ...terms.words import does, percent, sampled
from ...tracking.fight import Fight
from ...tracking.outlook import from_here
from ..parts import html, lean, problem
from ..runner import Runner

TRIALS, ROUND_LIMIT = 2000, 200


class OddsFromHere(widgets.Box):
    def __init__(self) -> None:
        self._said, self._link = html(), html()
        self._runner = Runner(self._show, self._refuse, lambda: self._said.set_trait("value", ""), self._show)
        self._asked: object = None
        super().__init__([self._said, self._runner, self._link], **lean(widgets.Box, "rm-box rm-from-here"))

    def follow(self, fight: Fight) -> None:
        if fight.over:
            self._runner.cancel()
            self._asked, self._said.value, self._link.value = None, "", ""
            return
        self._link.value = _link(fight)
        self._round, encounter = from_here(fight)
        self._party = fight.sides[0]
        if self._asked != (asked := (self._round, encounter, fight.engine)):
            self._asked, draft = asked, DRAFT_CELLS // 4 // len(fight.fighters)
            self._runner.run(lambda: simulate(encounter, fight.rules, TRIALS, 1, ROUND_LIMIT, draft))

    def _show(self, tally: Tally) -> None:
        wins, loses = float(tally.share(A_WINS)[0]), tally.a_loses_someone[0] / tally.trials
        chances = (
            f"{does(self._party, 'win')}: {sampled(wins)}. Losing someone from now on: {sampled(loses)}."
        )
        how = (
            f"Simulated from the start of round {self._round}, to ±{percent(tally.margin(wins, loses))}, "
            "with everyone making the attack in hand at the kit's own targets."
        )
        self._said.value = tag("p", words("b", "Odds from here. ") + escape(chances)) + words(
            "p", how, "rm-about"
        )

    def _refuse(self, error: InputError) -> None:
        self._said.value = problem(error.reason)


def _link(fight: Fight) -> str:
    if not (root := page().host.root):
        return ""
    inputs = {"fighters": assign_party(fight.as_they_stand(), fight.sides[0]), "targeting": fight.targeting}
    params = links.changed(battle.fields, battle.defaults, battle.defaults | inputs)
    rule_params = links.rule_params(fight.rules)
    if fight.rules != page().rules.now or page().rules.base != STANDARD:  # do not inherit the page's rules
        rule_params[links.BASE] = links.format_base(STANDARD)
    address = links.address(battle.name, links.shortened(links.explicit(battle.fields, params) | rule_params))
    return f'<a href="{escape(root[:-1] + address)}">Ask “what if?” of this fight, wounds and all</a>'
