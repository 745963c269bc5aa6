"""How long a foe lasts."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np

from ..analysis.attacks import damage_odds
from ..analysis.standing_foe import TRIALS, rounds_to_drop
from ..analysis.wearing_down import wearing_down
from ..dice.exact import chance
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Distribution, Show, View
from ..rules import bearing
from ..rules.attack import Attack
from ..rules.base import USUAL_FUMBLE_RANGE
from ..rules.rivals import fumble_on
from ..rules.rulebook import Rulebook
from ..terms.fields import Number
from ..terms.inputs import At, Db, Hits, Ob, Size
from ..terms.numbers import Floats, IntArray
from ..terms.words import PRACTICALLY_NEVER, counted, number, percent, sampled
from ..terms.work import Work
from .shared import Effects, HouseFumbleRange, down_by_round


@calculator(
    title="Attacks to drop a foe",
    figures={
        "mean_attacks": Figure("Attacks, on average"),
        "median_attacks": Figure("For an even chance"),
        "drop_chance": chance_figure("Down in time"),
    },
    uses=lambda inputs: (
        (*bearing.DAMAGE, "stun_formula", "bleed_formula") if inputs["effects"] else bearing.DAMAGE
    ),
    simulates=lambda inputs: TRIALS if inputs["effects"] else False,
    opens_on={"x_values": "40 to 150 by 10"},
)
def attacks_to_drop(
    ob: Ob = 75,
    db: Db = 30,
    at: At = 8,
    size: Size = "medium",
    hits: Hits = 50,
    fumble_range: HouseFumbleRange = USUAL_FUMBLE_RANGE,
    rounds: Annotated[int, Number("Rounds", "How soon the foe must be down.", (1, 20), (1, 5000))] = 5,
    effects: Effects = True,
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """How many rounds of one swing each it takes to drop a foe who stands still for them."""
    swing = Attack(ob, db, at, size, fumble_on(fumble_range, rules))
    ends = (yield from rounds_to_drop(swing, hits, rules)) if effects else None
    standing: Callable[[IntArray], Floats]
    show: Show
    if ends is None:
        wait = wearing_down(damage_odds(swing, rules), hits)
        mean, median, last, standing = (
            wait.mean,
            wait.tries_for(0.5),
            wait.tries_for(0.995),
            wait.standing_after,
        )
        note, show = "", percent
    else:
        mean, median, last = ends.mean(), ends[TRIALS // 2 - 1], ends[int(0.995 * TRIALS)]
        standing, show = lambda tries: 1 - np.searchsorted(ends, tries, "right") / TRIALS, sampled
        margin = 1.96 * ends.std() / math.sqrt(TRIALS) if math.isfinite(mean) else 0
        note = f" Simulated: the average is good to ±{number(margin)}, and a chance to ±0.7%."
    up = float(standing(np.array([rounds]))[0])
    never = mean > 1 / PRACTICALLY_NEVER

    def says() -> str:
        if never:
            return f"This attack {'never' if math.isinf(mean) else 'practically never'} drops the foe."
        within = counted(median, "attack")
        return f"Half the time, a foe with {counted(hits, 'hit')} drops within {within}.{note}"

    def views() -> list[View]:
        if never or math.isinf(last):
            return []
        lasts = Distribution.of_waiting("How long it takes", "Attacks", standing, int(last))
        return [lasts, down_by_round({"The foe": standing}, int(last), show, rounds)]

    return Answer(
        {"mean_attacks": mean, "median_attacks": median, "drop_chance": chance(1 - up, up)},
        says,
        views,
        labels={"drop_chance": f"Down by round {number(rounds)}"},
        shows={"drop_chance": show},
    )
