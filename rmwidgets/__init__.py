"""Rolemaster without its tables: exact odds, live calculators and lessons.

Each calculator in `CALCULATORS` is also an attribute, such as `rmwidgets.attack`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .catalog import CALCULATORS
from .dice.exact import Odds
from .dice.written import odds
from .drills import TOPICS, practice
from .files.attack_table import read_table
from .files.roster import read_roster
from .files.rulebook import read_rulebook, write_rulebook
from .kit.calculator import Calculator, calculator
from .kit.pictures import Die, Drain, Moment, Shares, Strip, Throw
from .kit.result import Answer, Figure, Result
from .kit.views import Curve, Distribution, Grid, Steps, Table, Timeline
from .rules.fighter import Fighter
from .rules.rulebook import Rulebook
from .terms.errors import InputError
from .terms.fields import Choice, Number, Numbers, Rows, Switch, Text
from .terms.words import percent
from .tracking.fight import Fight
from .tracking.saved import read_fight

# What needs ipywidgets is loaded when first asked for.
_WIDGETS = {
    "sliders": ("ob_slider", "db_slider", "at_slider", "level_gap_slider"),
    "house_rules": ("house_rules",),
    "lesson": ("rule", "guess", "glossary", "switches"),
    "practice": ("practice_panel",),
    "printables": ("rules_sheet", "worksheet", "character_cards"),
    "character": ("character_panel",),
    "workshop": ("workshop",),
    "tracker": ("fight_tracker",),
}

__all__ = [
    "Answer",
    "CALCULATORS",
    "Calculator",
    "Choice",
    "Curve",
    "Die",
    "Distribution",
    "Drain",
    "Fight",
    "Fighter",
    "Figure",
    "Grid",
    "InputError",
    "Moment",
    "Number",
    "Numbers",
    "Odds",
    "Result",
    "Rows",
    "Rulebook",
    "Shares",
    "Steps",
    "Strip",
    "Switch",
    "TOPICS",
    "Table",
    "Text",
    "Throw",
    "Timeline",
    "calculator",
    "odds",
    "percent",
    "practice",
    "read_fight",
    "read_roster",
    "read_rulebook",
    "read_table",
    "write_rulebook",
]


def _find(name: str) -> Any:
    if name in CALCULATORS:
        return CALCULATORS[name]
    for module, names in _WIDGETS.items():
        if name in names:
            return getattr(import_module(f".ui.{module}", __name__), name)
    raise AttributeError(f"module 'rmwidgets' has no attribute {name!r}")


if TYPE_CHECKING:  # a checker or an editor gets each name from the stub, and so refuses any other
    from ._names import *  # noqa: F403
else:
    __getattr__ = _find


def __dir__() -> list[str]:
    return sorted([*__all__, *CALCULATORS, *(name for names in _WIDGETS.values() for name in names)])
