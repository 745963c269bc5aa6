"""A fight in progress, as HTML."""

from collections.abc import Iterator, Mapping
from itertools import islice

from ...files.sheets import to_csv
from ...kit.html import action_button, tag, view_html, words
from ...kit.views import Steps
from ...telling.steps import in_a_line
from ...terms.words import counted, number, signed
from ...tracking.fight import Fight
from ...tracking.state import Combatant, Event

LATEST_LENGTH = 12
LOG_LENGTH = 150


def _condition(one: Combatant) -> str:
    if not one.is_up:
        return "has left" if one.has_left else "dropped"
    lasts = f" ({counted(one.note_rounds, 'round')})" * bool(one.note_rounds)
    states = {
        f"stun {one.stun}": one.stun,
        f"held {one.held}": one.held,
        f"bleeding {one.bleed}": one.bleed,
        f"penalty {signed(one.penalty)}": one.penalty,
        f"Fate {one.fate_points}": one.fate_points,
        one.note + lasts: one.note,
    }
    return ", ".join(text for text, amount in states.items() if amount)


def card_html(fight: Fight, who: int, role: str, adjust: str, facing: str = "", pick: str = "") -> str:
    """The card is a button that hands `who` to the action `adjust`. `pick` is a second button, under it."""
    one = fight.state.everyone[who]
    hits = one.fighter.hits
    name = words("b", one.fighter.name) + words("span", f"{number(one.hits_left)} / {hits}")
    inside = (
        tag("span", name, "rm-title-line")
        + f'<progress aria-hidden="true" max="{hits}" value="{max(one.hits_left, 0)}"></progress>'
        + words("span", _condition(one), "rm-condition")
        + words("span", facing, "rm-facing")
    )
    whole = f'<button class="rm-card-face" data-action="{adjust}" value="{who}">{inside}</button>'
    return tag("div", whole + pick, f"rm-fighter rm-is-{role or 'up'}" + " rm-is-down" * (not one.is_up))


def sides_html(fight: Fight, cards: list[str]) -> str:
    sections = (
        words("b", side, "rm-rule-title")
        + "".join(card for card, fighter in zip(cards, fight.fighters, strict=True) if fighter.side == side)
        for side in fight.sides
    )
    return tag("div", "".join(tag("section", each) for each in sections), "rm-sides")


def choices_html(choices: Mapping[str, str], action: str, chosen: str) -> str:
    buttons = (action_button(label, action, key, pressed=key == chosen) for key, label in choices.items())
    return tag("div", "".join(buttons), "rm-choices")


def _newest_first(fight: Fight) -> Iterator[Event]:
    return (event for move in reversed(fight.history) for event in reversed(move.events))


def last_move_html(fight: Fight) -> str:
    """What was just done, to keep by the Roll button, where a phone still shows it."""
    events = fight.history[-1].events if fight.moves else []
    return words("p", f"Last: {events[0].says}", "rm-last") if events else ""


def latest_html(fight: Fight) -> str:
    """The last move with its arithmetic, and whatever followed from it."""
    events = fight.history[-1].events if fight.moves else []
    lines = [
        view_html(Steps(says, steps)) if steps else words("p", says) for says, steps in events[:LATEST_LENGTH]
    ]
    if len(events) > LATEST_LENGTH:
        lines.append(
            words("p", f"The log has {len(events) - LATEST_LENGTH} more from this move.", "rm-about")
        )
    return "".join(lines)


def log_html(fight: Fight) -> str:
    events = list(islice(_newest_first(fight), LOG_LENGTH + 1))
    lines = (
        tag("details", words("summary", says) + view_html(Steps("", steps))) if steps else words("p", says)
        for says, steps in events[:LOG_LENGTH]
    )
    cut = words("p", "Earlier entries are in the download.", "rm-about") * (len(events) > LOG_LENGTH)
    return tag("div", "".join(lines) + cut, "rm-log")


def log_csv(fight: Fight) -> str:
    return to_csv(
        [["What happened", "Arithmetic"], *([says, in_a_line(steps)] for says, steps in fight.events)]
    )
