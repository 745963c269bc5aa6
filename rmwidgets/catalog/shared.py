"""Inputs, figures and views that several rule sets' calculators use."""

import math
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import numpy as np

from ..analysis.wearing_down import WearingDown
from ..kit.result import Figure, chance_figure
from ..kit.views import Curve, Distribution, Show
from ..rules.base import DIFFICULTY
from ..rules.weapons import MISSILES, WEAPONS
from ..terms import inputs
from ..terms.fields import Choice, Number, Switch, Text, Values, options
from ..terms.glossary import GLOSSARY
from ..terms.numbers import Floats, IntArray
from ..terms.words import PRACTICALLY_NEVER, number, signed, spoken


def weapon_picker(prefix: str = "") -> Choice:
    """A picker that fills in `size`, `speed`, `fumble_range` and `missile`, where there are any."""

    def fills(weapon: str) -> Values:
        numbers = WEAPONS[weapon]._asdict() | {"missile": weapon in MISSILES} if weapon in WEAPONS else {}
        return {prefix + name: value for name, value in numbers.items()}

    about = "Fills in the weapon's numbers, which you can still change. Sizes are our suggestion."
    return Choice("Weapon", about, {"any": "Pick one…", **options(WEAPONS)}, fills, prompt="any")


def create_parry_field(prefix: str = "") -> Number:
    """The parry of the fighter whose inputs start with `prefix`. A missile attack overrides it."""
    reason = "A fighter with a missile attack does not parry."
    return inputs.PARRY.but(get_conflict=lambda values: reason if values[f"{prefix}missile"] else "")


def fumbles_played(values: Values) -> bool:
    return values["fumble_rule"] != "none" or "fumble_range" in values["fumble_formula"]


DIFFICULTIES = {name: f"{spoken(name)} ({signed(value)})" for name, value in DIFFICULTY.items()}
NAME = Text("Name", longest=40)

Difficulty = Annotated[str, Choice("Difficulty", GLOSSARY["Difficulty"], DIFFICULTIES)]
Weapon = Annotated[str, weapon_picker()]
FoldedWeapon = Annotated[str, weapon_picker().but(folded=True)]
Modifier = Annotated[int, inputs.MODIFIER.but(folded=True)]
HouseFumbleRange = Annotated[int, inputs.FUMBLE_RANGE.but(when=fumbles_played)]
FoeDb = Annotated[int, inputs.DB.but(label="Target's DB")]
FoeAt = Annotated[int, inputs.AT.but(help="The target's armor type. It comes off the damage.")]

EFFECTS = Switch("Stun, bleeding and penalties", "Off, damage alone counts.")
Effects = Annotated[bool, EFFECTS]

MEAN_DAMAGE = Figure("Average damage")
ROUND_DAMAGE = Figure("Average damage a round")
SUCCESS = chance_figure("Chance of success")


def one_in(chance: float) -> str:
    """A rare chance in words, to add to a sentence."""
    if 0 < chance < PRACTICALLY_NEVER:
        return " That is practically never."
    return f" That is about one in {number(float(f'{1 / chance:.2g}'))}." if 0 < chance < 0.1 else ""


def waiting(title: str, label: str, *waits: WearingDown) -> list[Any]:
    """The distribution of the time until the first of these ends. There is none if that is never."""
    last = min(wait.tries_for(0.995) for wait in waits)
    if max(wait.wound_chance for wait in waits) < PRACTICALLY_NEVER or math.isinf(last):
        return []
    return [
        Distribution.of_waiting(
            title, label, lambda n: np.prod([w.standing_after(n) for w in waits], axis=0), int(last)
        )
    ]


def down_by_round(
    standing: Mapping[str, Callable[[IntArray], Floats]], last: int, show: Show, here: int | None = None
) -> Curve:
    """`standing` gives the chance that each is still up after so many rounds."""
    rounds = np.unique(np.linspace(1, max(last, here or 0, 5), 100).round().astype(np.int64))
    lines = {name: 1 - still(rounds) for name, still in standing.items()}
    return Curve(
        "Down by the end of each round", "Round", "Chance to be down", rounds.tolist(), lines, show, here
    )
