"""The turn that is due: what kind it is, whom it is aimed at, and the button that plays it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from ...dice.sources import SeededDice
from ...kit.html import action_button, tag, words
from ...page.page import page
from ...terms.inputs import DICE
from ...terms.words import listed, signed
from ...tracking.actions import HEALING, MANEUVER, SPELL
from ...tracking.fight import Fight
from ...tracking.outlook import next_up
from ..controls import new_seed, parse_index
from ..form import Form
from ..parts import box, button, entry, html, lean, set_class
from .views import card_html, choices_html

KINDS = {
    "attack": "Attack",
    "maneuver": "Maneuver",
    "spell": "Spell",
    "heal": "Heal",
    "still": "Hold still",
    "leave": "Leave",
}
ASKED: dict[str, Any] = {"maneuver": MANEUVER, "spell": SPELL, "heal": HEALING}
START: dict[str, dict[str, Any]] = {
    "maneuver": {"what": "", "bonus": 25, "difficulty": "medium"},
    "spell": {"what": "", "modifier": 0, "holds": 0},
    "heal": {"damage": 10, "bleed": False, "stun": False, "penalty": False},
}
ROLLED = ("attack", "maneuver", "spell")

Attempt = Callable[[Callable[[Fight], None]], None]


class Turn(widgets.Box):
    def __init__(
        self, attempt: Attempt, redraw: Callable[[], None], undo: Callable[[], None], adjust: str
    ) -> None:
        """`attempt` does something to the fight. `adjust` is the action that opens a fighter's numbers."""
        self._attempt, self._redraw, self._adjust, self._dice = (
            attempt,
            redraw,
            adjust,
            SeededDice(new_seed()),
        )
        self._kind = "attack"
        self._answers: dict[tuple[str, str], dict[str, Any]] = {}  # by fighter and kind of turn
        self._picked: list[int] = []  # for a spell or a healing
        self._whose: object = None
        self._forms: dict[str, Form] = {}
        self._choose, self._pick, self._wield = map(
            page().line.action, (self._chosen, self._tapped, self._take_up)
        )
        self._status, self.message = html("rm-live"), html("rm-live")
        self._pair, self._kinds, self._details = html(), html(), box("rm-form")
        self.entry = entry("Your dice", "or leave empty")
        self._go, self.undo = button("Roll", self.play, "rm-primary"), button("Undo", undo)
        buttons = box("rm-buttons rm-submits rm-draft", self.entry, self._go, self.undo)
        parts = self._status, self._pair, self._kinds, self._details, buttons, self.message
        super().__init__(parts, **lean(widgets.Box, "rm-box rm-turn"))

    def play(self) -> None:
        def act(fight: Fight) -> None:
            kind, dice = self._kind, DICE.check("dice", self.entry.value) or self._dice
            match kind:
                case "attack":
                    fight.roll(dice)
                case "maneuver":
                    fight.maneuver(dice, **self._asked(kind))
                case "spell":
                    fight.cast(dice, self._picked, **self._asked(kind))
                case "heal":
                    fight.heal(self._picked[0], **self._asked(kind))
                case "still":
                    fight.hold_still()
                case "leave":
                    fight.leave()
            self.entry.value, self._kind = "", "attack"

        self._attempt(act)

    def _asked(self, kind: str) -> dict[str, Any]:
        due = self._fight.due
        return self._answers.setdefault(
            (self._fight.fighters[due.attacker].name if due else "", kind), dict(START[kind])
        )

    def _chosen(self, kind: str) -> None:
        if kind in self._offered():
            self._kind, due, everyone = kind, self._fight.due, self._fight.state.everyone
            side = everyone[due.attacker].fighter.side if due else self._fight.sides[0]
            friends = [
                n for n, each in enumerate(everyone) if each.fighter.side == side and not each.has_left
            ]
            worst = max(friends, key=lambda n: everyone[n].taken, default=0)
            self._picked = [due.target] if due and kind == "spell" else [worst]
        self._redraw()

    def _set_answers(self, kind: str, changes: dict[str, Any]) -> None:
        self._asked(kind).update(changes)
        self._redraw()

    def _tapped(self, index_text: str) -> None:
        who, due = parse_index(index_text, len(self._fight.fighters)), self._fight.due
        if who is None:
            return
        if self._kind == "attack" and due:
            return self._attempt(lambda fight: fight.adjust(due.attacker, target=who))
        self._picked = sorted({*self._picked} ^ {who}) if self._kind == "spell" else [who]
        self._redraw()

    def _take_up(self, name: str) -> None:
        if (due := self._fight.due) and (attack := self._attacks().get(name)):
            self._attempt(lambda fight: fight.adjust(due.attacker, attack=attack))

    def _attacks(self) -> dict[str, int]:
        """By name, since their order changes with the one in hand."""
        due = self._fight.due
        attacks = self._fight.fighters[due.attacker].every_attack if due else []
        names = (
            f"{name or size.capitalize() + ' weapon'} {signed(ob)}" + ", missile" * shot
            for name, ob, size, shot in attacks
        )
        places: dict[str, int] = {}
        for place, name in enumerate(names):
            places.setdefault(name, place)
        return dict(sorted(places.items()))

    def _offered(self) -> dict[str, str]:
        if self._fight.due:
            return KINDS
        return {"attack": "The end" if self._fight.over else "The next round", "heal": "Heal"}

    def role(self, who: int) -> str:
        due = self._fight.due
        aimed = self._picked if self._kind in ("spell", "heal") else [due.target] if due else []
        if who in aimed and self._kind in ("attack", "spell", "heal"):
            return "target"
        return "attacking" if due and who == due.attacker else ""

    def pick_button(self, who: int) -> str:
        """For a fighter's card, if the turn can be aimed at them."""
        due, everyone = self._fight.due, self._fight.state.everyone
        one, is_picked = everyone[who], self.role(who) == "target"
        is_foe = due and one.fighter.side != everyone[due.attacker].fighter.side
        can = {"attack": is_foe and one.is_up, "spell": one.is_up or is_picked, "heal": not one.has_left}
        label = "Tend" if self._kind == "heal" else "Target"
        return action_button(label, self._pick, who, pressed=is_picked) if can.get(self._kind) else ""

    def show(self, fight: Fight) -> None:
        self._fight, due = fight, fight.due
        whose = (fight.engine, fight.round, due and due.attacker, fight.fighters[0].name)
        if whose != self._whose or max(self._picked, default=0) >= len(fight.fighters):
            self._kind, self._whose, self._picked = "attack", whose, []
        kind, attacks = self._kind, self._attacks()
        title, about = next_up(fight) if kind == "attack" else self._in_words()
        self._status.value = words("p", title, "rm-turn-title") + words("p", about, "rm-about")
        concerned = [due.attacker] if due else []
        concerned += [who for who in range(len(fight.fighters)) if self.role(who) == "target"][:3]
        cards = (card_html(fight, who, self.role(who), self._adjust) for who in dict.fromkeys(concerned))
        self._pair.value = tag("div", "".join(cards), "rm-pair") if len(fight.fighters) > 2 else ""
        in_hand = next((name for name, place in attacks.items() if not place), "")
        weapons = choices_html({name: name for name in attacks}, self._wield, in_hand)
        self._kinds.value = choices_html(self._offered(), self._choose, kind) + weapons * (
            kind == "attack" and len(attacks) > 1
        )
        if kind in ASKED and kind not in self._forms:
            self._forms[kind] = Form(
                ASKED[kind],
                self._asked(kind),
                partial(self._set_answers, kind),
                compact=True,
            )
        if kind in ASKED:
            self._forms[kind].show(self._asked(kind))
        self._details.children = [self._forms[kind]] if kind in ASKED else []
        self._go.description = "Roll" if kind in ROLLED else {"heal": "Heal them"}.get(kind, "Do it")
        self._go.disabled = fight.over and kind != "heal"
        set_class(self.entry, "rm-hidden", kind not in ROLLED)

    def _in_words(self) -> tuple[str, str]:
        fight, due = self._fight, self._fight.due
        names = listed(fight.fighters[who].name for who in self._picked)
        if not due:
            return f"Tend {names}.", "It is nobody's turn, so it costs none."
        does, about = {
            "maneuver": ("tries a maneuver", "Roll d100. Any penalty from wounds is added."),
            "spell": (
                f"casts a spell on {names or 'nobody'}",
                "Tap Target on the cards. Each rolls d100 to resist.",
            ),
            "heal": (f"tends {names}", "Tap Tend on a card to pick another."),
            "still": ("holds still", "Any parry still counts."),
            "leave": ("leaves the fight", "One who leaves is no target, and has not dropped."),
        }[self._kind]
        return f"Round {fight.round}: {fight.fighters[due.attacker].name} {does}.", about
