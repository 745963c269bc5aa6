"""The fight tracker: one fight, blow by blow."""

from collections.abc import Sequence

from ...catalog.ready_made import SKIRMISH
from ...rules.fighter import Fighter
from .panel import Tracker


def fight_tracker(fighters: Sequence[Fighter] = SKIRMISH, name: str = "fight") -> Tracker:
    """A fight to step through. The browser keeps it under `name`, and it reopens where it was left."""
    return Tracker(fighters, name)
