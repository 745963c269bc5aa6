"""Bad input, and how it is reported."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """An input that the rules cannot use. A page shows `reason` by the control called `name`."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name = name
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class MoreDice(InputError):
    """The dice typed so far are fine, and the roll needs more."""


class SpareDice(InputError):
    """The roll is complete with the dice in `used`, and more were typed."""

    used = ""


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def refuse_unknown(names: Iterable[str], known: Collection[str], kind: str = "input") -> None:
    """Raise on the first name that is not known, and suggest the nearest that is."""
    for name in names:
        if name not in known:
            near = get_close_matches(str(name)[:60].lower(), list(known), n=1)
            hint = f"Did you mean “{near[0]}”?" if near else f"Choose from: {', '.join(known)}."
            raise InputError(name, f"There is no {kind} called {quoted(name)}. {hint}")
