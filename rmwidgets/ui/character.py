"""One character on a phone, with their rolls a tap away."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..catalog.attacks import attack_roll
from ..catalog.ready_made import CHARACTERS
from ..catalog.resisting import resistance_roll
from ..catalog.rolls import maneuver_roll
from ..files.characters import Kept, characters_text, parse_characters
from ..kit import links
from ..kit.calculator import Calculator
from ..kit.html import action_button, headline_html, house_note, view_html, words
from ..page.page import page
from ..rules import bearing
from ..rules.base import STUNNED_MANEUVER
from ..rules.character import OF_THIS_ROUND, Character
from ..rules.fighter import WOUNDS
from ..rules.rivals import initiative
from ..terms import inputs
from ..terms.errors import InputError, MoreDice
from ..terms.fields import Choice, Field
from ..terms.running_total import create_editor_fields, settled
from ..terms.undo import UndoHistory
from ..terms.words import counted, signed, told_apart
from .controls import new_seed, parse_index
from .form import Form
from .parts import Card, Fold, box, button, html, refusal
from .printables import character_html

KEY = "character"
OWN = Character("Your own", "", 1, 40, 1, 10, "Sword", 40, "medium", 4, 0, (("Climbing", 25),))
SITUATION: dict[str, Field] = {
    "db": inputs.DB.but(label="Target's DB"),
    "at": inputs.AT.but(label="Target's AT"),
    "parry": inputs.PARRY.but(label="Your parry"),
    "modifier": inputs.MODIFIER,
    "difficulty": maneuver_roll.fields["difficulty"],
    "caster_level": inputs.LEVEL.but(label="Caster's level"),
    "dice": inputs.DICE.but(example="type and tap a roll, or leave empty"),
}
EDITOR_FIELDS = create_editor_fields(Character.fields())
CONDITION = {name: EDITOR_FIELDS[name] for name in WOUNDS}
START: dict[str, Any] = {
    "db": 20,
    "at": 5,
    "parry": 0,
    "modifier": 0,
    "difficulty": "medium",
    "caster_level": 4,
    "dice": "",
}


class CharacterPanel(Card):
    is_personal = True

    def __init__(self) -> None:
        self._usual = {each.name: each for each in (*CHARACTERS, OWN)}
        self._edited: dict[str, Character] = {}  # each keeps its own edits, so picking another loses nothing
        self._chosen, self._situation = CHARACTERS[0].name, dict(START)
        self._editor: Form | None = None
        self._histories: dict[str, UndoHistory] = {}
        self._drawn_character: Character | None = None
        self._roll_error: InputError | None = None
        self._picker = Form(
            {"character": Choice("Character", "", self._names())}, {"character": self._chosen}, self._pick
        )
        self._wounds = Form(CONDITION, self.character.values(), self._edit, compact=True)
        self._state = html("rm-live")
        self._restore = button("Restore the ready-made one", self._restore_ready_made)
        self._undo_buttons = [button("Undo", self._undo) for _ in ("wounds", "editor")]
        resting = box(
            "rm-buttons",
            button("End the round", self._end_round, "rm-saves"),
            button("Heal it all", self._heal),
            self._undo_buttons[0],
        )
        self._form = Form(SITUATION, self._situation, self._situate, compact=True)
        self._card, self._rolls, self._outcome = html(), html("rm-rolls"), html("rm-live")
        self._action, self._recalled = page().line.action(self._press), False
        self._steps = html()
        parts = (
            self._picker,
            self._card,
            self._state,
            self._rolls,
            self._outcome,
            self._form,
            self._steps,
            box("rm-form rm-wounds", html("rm-group", words("b", "Wounds")), self._wounds, resting),
            Fold("Edit this character", self._edit_parts),
        )
        super().__init__("rm-character rm-about-one", *parts)
        self._draw()
        page().address.link("character", self)
        page().rules.follow(self._rules_changed, (*bearing.MANEUVERS, *bearing.ATTACKS, *bearing.RESISTING))
        page().storage.follow(KEY, self._recall)

    @property
    def character(self) -> Character:
        return self._edited.get(self._chosen, self._usual[self._chosen])

    def params(self) -> links.Params:
        return links.changed(SITUATION, START, self._situation)

    def restore(self, params: links.Params) -> None:
        self._situation, errors = links.read(SITUATION, START, params)
        self._form.show(self._situation)
        self._form.complain(errors)

    def _kept(self) -> Kept:
        storage = self.page.storage
        kept = storage.read(KEY, parse_characters, "Your characters") or Kept(CHARACTERS[0].name, {}, [], {})
        if kept.unread:
            why = f"A character could not be read. {kept.unread[0]}"
            storage.set_aside(KEY, why, rest=characters_text(kept))
        return kept

    def _recall(self) -> None:
        """Another tab's edits show here too, but which character it has picked is its own affair."""
        kept = self._kept()
        if not self._recalled and kept.chosen in self._usual:
            self._chosen = kept.chosen
        self._recalled, self._edited, self._histories = True, kept.characters, kept.histories
        self._draw()

    def _edit_parts(self) -> list[Any]:
        wounds = (*CONDITION, *OF_THIS_ROUND)
        fields = {name: field for name, field in EDITOR_FIELDS.items() if name not in wounds}
        self._editor = Form(fields, self.character.values(), self._edit, compact=True)
        return [self._editor, box("rm-buttons", self._restore, self._undo_buttons[1])]

    def _names(self) -> dict[str, str]:
        names = (self._edited.get(slot, usual).name or slot for slot, usual in self._usual.items())
        return dict(zip(self._usual, told_apart(names), strict=True))

    def _end_round(self) -> None:
        self._change("End the round", Character.after_a_round)

    def _heal(self) -> None:
        self._clear_form_errors()
        self._edit(dict.fromkeys(WOUNDS, 0), "Heal it all")

    def _restore_ready_made(self) -> None:
        ready_made = self._usual[self._chosen]
        self._clear_form_errors()
        self._change("Restore", lambda _: ready_made)

    def _undo(self) -> None:
        self._clear_form_errors()
        self._update(lambda who, history: history.undo_step(who))

    def _pick(self, changes: dict[str, Any]) -> None:
        self._chosen = changes["character"]
        self._clear_form_errors()
        self._update(lambda who, history: (who, history))

    def _clear_form_errors(self) -> None:
        for form in filter(None, (self._editor, self._wounds)):
            form.complain()

    def _edit(self, changes: dict[str, Any], label: str = "") -> None:
        is_simultaneous = not initiative(page().rules.now).roll
        self._change(
            label or ", ".join(Character.fields()[name].label for name in changes),
            lambda who: who.changed_in_a_round(
                settled(EDITOR_FIELDS, who.values(), changes), is_simultaneous
            ),
        )

    def _change(self, label: str, change: Callable[[Character], Character]) -> None:
        """Apply `change` as one undo step."""

        def apply_change(before: Character, history: UndoHistory) -> tuple[Character, UndoHistory]:
            after = change(before)
            return after, history.add_step(label, before, after)

        self._update(apply_change)

    def _update(self, update: Callable[[Character, UndoHistory], tuple[Character, UndoHistory]]) -> None:
        """A character and its history share one key, so all tabs see them change together."""
        slot, ready_made = self._chosen, self._usual[self._chosen]

        def serialize_update() -> str:
            kept = self._kept()
            kept.characters[slot], kept.histories[slot] = update(
                kept.characters.get(slot, ready_made), kept.histories.get(slot, UndoHistory())
            )
            if kept.characters[slot] == ready_made:
                del kept.characters[slot]
            return characters_text(kept._replace(chosen=slot))

        self.page.storage.change(KEY, serialize_update)
        self._recall()

    def _situate(self, changes: dict[str, Any]) -> None:
        self._situation = self._situation | changes
        self._form.show(self._situation)
        if not (isinstance(self._roll_error, MoreDice) and changes.get("dice")):  # a prompt guides the typing
            self._clear_roll_error()
        page().address.write()

    def _rules_changed(self) -> None:
        self._card.value = ""
        self._draw()

    def _draw(self) -> None:
        who = self.character
        self._picker.controls["character"].relabel(self._names())
        self._picker.show({"character": self._chosen})
        self._wounds.show(who.values())
        self._state.value = words("p", _condition(who), "rm-condition")
        self._restore.disabled = who.but(has_acted=False) == self._usual[self._chosen]
        history = self._histories.get(self._chosen, UndoHistory())
        for undo_button in self._undo_buttons:
            undo_button.description = history.get_button_label(who)
            undo_button.disabled = not history.can_undo(who)
        if who != self._drawn_character:
            self._drawn_character = who
            self._clear_roll_error()
            for form in filter(None, (self._editor, self._wounds)):
                for control in form.controls.values():
                    control.clear_owner_error()
        if self._editor:
            self._editor.show(who.values())
        card = character_html(who, page().rules.now)
        if card != self._card.value:  # the last roll was made by other numbers
            self._card.value = card
            self._outcome.value = self._steps.value = ""
        self._rolls.value = "".join(
            action_button(label, self._action, index, "" if index else "rm-primary")
            for index, (label, _) in enumerate(self._offered())
        )

    def _offered(self) -> list[tuple[str, Callable[[], None]]]:
        who = self.character
        attacks = who.fighter().every_attack
        maneuver_modifier = who.penalty + STUNNED_MANEUVER * who.is_stunned
        return [
            *(
                (
                    f"{name if len(attacks) > 1 and name else 'Attack'} {signed(ob + who.penalty)}",
                    partial(self._attack, n),
                )
                for n, (name, ob, *_) in enumerate(attacks)
            ),
            *(
                (f"{skill} {signed(bonus + maneuver_modifier)}", partial(self._maneuver, skill, bonus))
                for skill, bonus in who.skills
            ),
            (f"Resist {signed(who.resist)}", self._resist),
        ]

    def _press(self, index_text: str) -> None:
        rolls = [roll for _, roll in self._offered()]
        if (index := parse_index(index_text, len(rolls))) is not None:
            rolls[index]()

    def _attack(self, which: int) -> None:
        who = self.character
        name, ob, size, missile = who.fighter().every_attack[which]
        if who.taken >= who.hits:
            self._refuse(InputError("taken", f"{who.name} has dropped, and cannot attack."))
        elif who.is_stunned:
            self._refuse(InputError("stun", f"{who.name} is stunned, and cannot attack in this round."))
        else:
            own = {"ob": ob + who.penalty, "size": size, "ranks": who.ranks, "missile": missile}
            input_names = ("db", "at", "modifier") if missile else ("db", "at", "parry", "modifier")
            self._roll(name, attack_roll, input_names, **own)

    def _maneuver(self, skill: str, bonus: int) -> None:
        who = self.character
        if who.taken >= who.hits:
            self._refuse(InputError("taken", f"{who.name} has dropped, and cannot maneuver."))
        else:
            own = {"bonus": bonus + who.penalty, "stunned": who.is_stunned}
            self._roll(skill, maneuver_roll, ("difficulty", "modifier"), **own)

    def _resist(self) -> None:
        who = self.character
        gap = self._situation["caster_level"] - who.level
        self._roll(
            "Resistance",
            resistance_roll,
            ("modifier",),
            level_gap=gap,
            defender_level=who.level,
            bonus=who.resist,
        )

    def _clear_roll_error(self) -> None:
        if self._roll_error:
            self._roll_error, self._outcome.value = None, ""

    def _refuse(self, error: InputError) -> None:
        self._roll_error = error
        self._outcome.value, self._steps.value = refusal(error), ""

    def _roll(self, title: str, calculator: Calculator, uses: tuple[str, ...], **own: Any) -> None:
        situation = {name: self._situation[name] for name in (*uses, "dice")}
        try:
            result = calculator(**own, **situation, seed=new_seed(), rules=page().rules.now)
        except InputError as error:
            self._refuse(error)
        else:
            self._roll_error = None
            self._outcome.value = words("b", title, "rm-rule-title") + headline_html(result)
            self._steps.value = "".join(map(view_html, result.views)) + house_note(result.rules_used)
            self._situate({"dice": ""})
            if calculator is not resistance_roll and not self.character.has_acted:
                self._change(f"{title or 'Attack'} roll", lambda who: who.but(has_acted=True))


def _describe_stun(who: Character) -> str:
    rounds = counted(who.stun, "round")
    if not who.stun_waits:
        return f"stunned for {rounds}"
    return f"stunned {'now and ' * who.is_stunned}for {rounds} after this one"


def _condition(who: Character) -> str:
    left = who.hits - who.taken
    later = f" ({who.bleed - who.fresh_bleed or 'none'} in this one)" if who.fresh_bleed else ""
    states = {
        f"{counted(left, 'hit')} left" if left > 0 else "Dropped": who.taken,
        _describe_stun(who): who.stun,
        f"bleeding {who.bleed} a round{later}": who.bleed,
        f"{signed(who.penalty)} to attacks and maneuvers, counted below": who.penalty,
    }
    text = ", ".join(text for text, amount in states.items() if amount)
    return text and f"{text[0].upper()}{text[1:]}."


def character_panel() -> CharacterPanel:
    """One character, ready-made or typed in, whom the browser remembers."""
    return CharacterPanel()
