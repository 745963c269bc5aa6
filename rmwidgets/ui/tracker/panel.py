"""The tracker's panel. It holds the fight, keeps it in the browser, and draws it."""

from collections.abc import Callable, Sequence
from typing import Any

from ...catalog.battles import ROSTER, idle_columns
from ...kit.html import house_note, words
from ...page.page import page
from ...rules import bearing
from ...rules.fight.targeting import TARGETING
from ...rules.fighter import Fighter
from ...terms.errors import InputError
from ...tracking.fight import Fight
from ...tracking.outlook import facing
from ...tracking.saved import fight_text, read_fight
from ..form import Form
from ..parts import Card, Fold, box, button, html, problem, refusal, set_class, upload
from .adjusting import Adjusting
from .earlier import EarlierFights
from .next_encounter import NextEncounter
from .odds import OddsFromHere
from .reinforcements import Reinforcements
from .stored_rules import parse_stored_fight, serialize_stored_fight
from .turn import Turn
from .views import card_html, last_move_html, latest_html, log_csv, log_html, sides_html

MAX_UPLOAD_BYTES = 15_000_000  # the server's WebSocket takes messages of up to 16 MB


class Tracker(Card):
    is_personal = True

    def __init__(self, fighters: Sequence[Fighter], key: str) -> None:
        self._key, self.fight = key, Fight(ROSTER.check("fighters", fighters))
        self._start = self.fight.fighters
        self._page_rules = self.fight.rules  # as of the last call to `_follow_page_rules`
        self._seen: str | None = None  # the kept text that the fight was read from, or written as
        self._is_recalled = False
        self._earlier = EarlierFights(key, self._reopen)
        self._adjusting = Adjusting(lambda: self.fight, self._attempt)
        self._adjust = page().line.action(self._adjusting.tapped)
        self.turn = Turn(self._attempt, self._clear_error, self.undo, self._adjust)
        self._table, self._latest, self._log, self._odds = html(), html("rm-live"), html(), OddsFromHere()
        self._next = NextEncounter(
            lambda: self.fight, lambda fight: self._attempt(lambda _: self._replace(fight))
        )
        self._log_fold = Fold("The log", self._log_parts, self._draw)
        self._rules_button = button("Use the page's rules", self._use_page_rules)
        super().__init__(
            "rm-tracker",
            self.turn,
            self._table,
            self._odds,
            self._latest,
            self._rules_button,
            self._adjusting,
            Reinforcements(lambda: self.fight, self._attempt),
            self._next,
            self._log_fold,
            Fold("New fight, save or load", self._setup_parts),
        )
        self._follow_page_rules()
        page().rules.follow(self._follow_page_rules, bearing.SIMPLIFIED)
        page().storage.follow(key, self._recall)
        page().shelf(ROSTER)  # so that it is known by the time that New fight is opened

    @property
    def fight(self) -> Fight:
        return self._fight

    @fight.setter
    def fight(self, fight: Fight) -> None:
        fight.max_bytes = MAX_UPLOAD_BYTES  # so that the page can load every file that it saves
        self._fight = fight

    def undo(self) -> None:
        """Before a fight's first move, this takes back the starting of it."""
        if self.fight.moves:
            self._attempt(lambda fight: setattr(self, "fight", fight.undone()))
        elif self._earlier.latest:
            self._reopen(self._earlier.latest)

    def _attempt(self, act: Callable[[Fight], None], keep: bool = True) -> None:
        """Do something to the fight, and show either what came of it or why it was refused."""
        try:
            act(self.fight)
        except InputError as error:
            self.turn.message.value = refusal(error)
        else:
            if keep:  # before it is shown, so that a reload never takes back what was seen
                self._keep()
            self.turn.message.value = last_move_html(self.fight)
        self._draw()

    def _clear_error(self) -> None:
        self._attempt(lambda _: None, keep=False)

    def _keep(self) -> None:
        if page().storage.knows(self._key):  # never overwrite what has not been read yet
            self._seen = serialize_stored_fight(self.fight, page().rules)
            page().storage.keep({self._key: self._seen})

    def _follow_page_rules(self) -> None:
        """A fight that has the page's rules follows them until its first move. Any other keeps its own."""
        is_following = not self.fight.moves and self.fight.rules == self._page_rules
        self._page_rules = page().rules.now

        def apply_rules(fight: Fight) -> None:
            if is_following:
                self.fight = fight.begun_again(self._page_rules)

        self._attempt(apply_rules, keep=is_following and self._is_recalled)

    def _use_page_rules(self) -> None:
        if not self.fight.moves:
            self._attempt(lambda fight: self._replace(fight.begun_again(page().rules.now)))

    def _parse_stored(self, text: str) -> Fight:
        return parse_stored_fight(text, page().rules)

    def _recall(self) -> None:
        storage, self._is_recalled = page().storage, True

        def act(fight: Fight) -> None:
            if storage.text(self._key) == self._seen:
                return
            self.fight = storage.read(self._key, self._parse_stored, "The fight in progress") or fight
            self._seen = storage.text(self._key)

        self._attempt(act, keep=False)

    def _replace(self, fight: Fight) -> None:
        """The fight in progress joins the earlier ones, unless there is nothing to it."""
        has_own_rules = self.fight.rules != page().rules.now
        if self.fight.moves or has_own_rules or self.fight.fighters not in (self._start, fight.fighters):
            self._earlier.add(self.fight)
        self.fight = fight

    def _reopen(self, name: str) -> None:
        def act(_: Fight) -> None:
            self._replace(self._parse_stored(self._earlier.text(name)))
            self._keep()  # first, or a cut line could leave it in neither place
            self._earlier.remove(name)

        self._attempt(act, keep=False)

    def _draw(self) -> None:
        fight, turn = self.fight, self.turn
        turn.show(fight)
        turn.undo.disabled = not (fight.moves or self._earlier.latest)
        cards = [
            card_html(fight, who, turn.role(who), self._adjust, faces, turn.pick_button(who))
            for who, faces in enumerate(facing(fight))
        ]
        free = "Until the round's first roll, tap a card to change its target or parry." * (
            not fight.state.rolled
        )
        self._table.value = words("p", free * (not fight.over), "rm-about") + sides_html(fight, cards)
        notes = "This fight keeps the rules that it began with." * (fight.rules != page().rules.now)
        set_class(self._rules_button, "rm-hidden", fight.moves or not notes)
        self._latest.value = (
            latest_html(fight)
            + house_note(fight.rules.described(bearing.in_force(bearing.SIMPLIFIED, fight.rules)))
            + words("p", notes + idle_columns(fight.fighters, fight.rules), "rm-house-note")
        )
        if self._log_fold.is_open:
            self._log.value = log_html(fight)
        self._adjusting.draw()
        self._next.draw()
        self._odds.follow(fight)

    def _log_parts(self) -> list[Any]:
        save = button("Download the log", lambda: page().line.download("fight-log.csv", log_csv(self.fight)))
        return [self._log, save]

    def _setup_parts(self) -> list[Any]:
        fighters = page().shelf(ROSTER).in_hand() or self.fight.fighters
        setup: dict[str, Any] = {"fighters": fighters, "targeting": self.fight.targeting}

        def change(changes: dict[str, Any]) -> None:
            setup.update(changes)
            form.show(setup)

        def start(_: Fight) -> None:
            self._replace(Fight(rules=page().rules.now, **setup))

        def load(_: str, data: bytes) -> None:
            self._attempt(lambda _: self._replace(read_fight(data)))

        def complain(reason: str) -> None:
            self.turn.message.value = problem(reason)

        form = Form({"fighters": ROSTER, "targeting": TARGETING}, setup, change)
        save = button("Save this fight", lambda: page().line.download("fight.json", fight_text(self.fight)))
        return [
            box("rm-buttons", save, upload("Load a fight", ".json", load, complain, MAX_UPLOAD_BYTES)),
            self._earlier,
            form,
            button("Start a new fight", lambda: self._attempt(start), "rm-primary rm-to-top"),
        ]
