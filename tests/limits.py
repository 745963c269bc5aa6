"""The costliest legal inputs of each calculator, for the benchmark and the tests."""

import rmwidgets as rm
from rmwidgets.catalog.ready_made import READY
from rmwidgets.rules.fighter import several
from rmwidgets.terms.fields import Number, Rows, Seed

WEAK = {"ob": 0, "db": 50, "at": 20, "size": "tiny", "hits": 2000}
TWO_WEAK = {f"{side}_{name}": value for side in "ab" for name, value in WEAK.items()}
CROWD = several(READY["Hedda"], 50) + several(READY["Orc"], 50)
HUGE = {"ob": 500, "db": -100, "size": "huge"}
OWN = {
    "attack": HUGE,
    "attack_roll": HUGE,
    "attacks_to_drop": WEAK,
    "wounds": {"hits": 2000, "taken": 0, "bleed": 1},
    "table_fit": {"size": "huge", "edge": 500},
    "duel": TWO_WEAK,
    "best_parry": TWO_WEAK | {"a_ob": 100, "b_ob": 100},
    "battle": {"fighters": CROWD, "trials": 2000},
    "how_many": {"most": 30},
    "study_list": {"first": 1, "last": 500},
    "multiple_attacks": HUGE | {"attacks": 6},
    "several_attacks": HUGE | {"attacks": 6, "ranks": 100},
    "two_weapons": {"right_ob": 500, "left_ob": 500, "right_swings": 4, "left_swings": 3, "size": "huge"},
    "divide_parry": {"ob": 496, "foes": [(f"Foe {n}", 500, "huge", 62) for n in range(8)]},
    "crossbow": {"kind": "self_reloading", "rounds": 100, "attacks": 6},
    "outlaw_shots": HUGE | {"shots": 20},
    "tnt_exchange": {"a_dice": 200, "b_rating": 1999},
    "sanity": {"loss": 63},
    "reloading": {"bonus": -200},
    "development": {"levels": 500, "skills": [("Skill", 0, 15)] * 30},
}


def at_limits(name):
    """Where no case is given above, every number is at its highest and every table is full."""
    if name in OWN:
        return OWN[name]
    fields = rm.CALCULATORS[name].fields.items()
    numbers = {key: f.limits[1] for key, f in fields if isinstance(f, Number) and not isinstance(f, Seed)}
    return numbers | {key: [f.blank] * f.most for key, f in fields if isinstance(f, Rows)}
