"""Resistance rolls, and how the three methods differ."""

from typing import Annotated, Any

import numpy as np

from ..dice.exact import d100
from ..dice.sources import roll_d100, typed_or_seeded
from ..kit.calculator import calculator
from ..kit.pictures import Throw
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Grid, Steps
from ..rules import bearing
from ..rules.attack import formula
from ..rules.fighter import Fighter
from ..rules.rulebook import Rulebook, number_names
from ..rules.simplified import counts_levels, levels, resistance_target
from ..telling.attack import worked
from ..telling.steps import added, roll_step
from ..terms.fields import Number, Values
from ..terms.inputs import BONUS, LevelGap, Seeded, Typed
from ..terms.words import counted, number, percent, spoken, yes_no
from .drawn import chain, target_strip
from .shared import Modifier, one_in


def _levels_count(values: Values) -> bool:
    return (
        "r_level" in values["resist_formula"] if values["resist_formula"] else values["method"] == "original"
    )


DefenderLevel = Annotated[int, Fighter.fields()["level"].but(label="Defender's level", when=_levels_count)]
ResistBonus = Annotated[
    int, BONUS.but(help="What the defender's stats, race and items add.", usual=(-25, 100))
]
TARGET = Figure("Target")
METHODS_NUMBERS = tuple(name for name in number_names() if name.startswith("resist_"))


@calculator(
    title="Resistance odds",
    figures={"chance": chance_figure("Chance to resist"), "target": TARGET},
    arrays=["level_gap", "defender_level", "bonus"],
    shows_rules=["method"],
    uses=bearing.RESISTING,
)
def resistance(
    level_gap: LevelGap = 5, bonus: ResistBonus = 10, defender_level: DefenderLevel = 10, *, rules: Rulebook
) -> Answer:
    """The chance to shrug off a spell or a poison."""
    target = resistance_target(level_gap, defender_level, rules)
    chance = d100("both").at_least(target - bonus)

    def views() -> list[Any]:
        reach = max(20, abs(level_gap))
        gaps = np.arange(max(-reach, 1 - defender_level) if counts_levels(rules) else -reach, reach + 1)
        chances = d100("both").at_least(resistance_target(gaps, defender_level, rules) - bonus)
        return [
            Curve(
                "Resisting, by level gap",
                "Level gap",
                "Chance to resist",
                gaps.tolist(),
                {"Resists": chances},
                percent,
                level_gap,
            ),
            target_strip(int(target - bonus), "resists", "is affected"),
        ]

    return Answer(
        {"chance": chance, "target": target},
        lambda: (
            f"The defender must roll {number(int(target - bonus))} or more, "
            f"and resists {percent(float(chance))} of the time.{one_in(float(chance))}"
        ),
        views,
    )


def target_step(level_gap: int, defender_level: int, rules: Rulebook) -> tuple[str, str]:
    target = int(resistance_target(level_gap, defender_level, rules))
    if rules.resist_formula:
        return worked(formula("resist_formula", rules), levels(level_gap, defender_level)), number(target)
    who = f"the {'attacker' if level_gap > 0 else 'defender'} is {counted(abs(level_gap), 'level')} higher"
    shift = (
        f"{rules.resist_base} {'+' if target >= rules.resist_base else '−'} {abs(target - rules.resist_base)}"
    )
    return (
        f"Target: {shift}, as {who if level_gap else 'the levels are equal'} ({rules.method} method)",
        number(target),
    )


@calculator(
    title="Roll to resist",
    figures={"total": Figure("Total"), "target": TARGET, "resists": Figure("Resists", yes_no)},
    shows_rules=["method"],
    uses=bearing.RESISTING,
)
def resistance_roll(
    level_gap: LevelGap = 5,
    bonus: ResistBonus = 10,
    defender_level: DefenderLevel = 10,
    dice: Typed = "",
    seed: Seeded = 1,
    modifier: Modifier = 0,
    *,
    rules: Rulebook,
) -> Answer:
    """One resistance roll, step by step."""
    target = int(resistance_target(level_gap, defender_level, rules))
    source = typed_or_seeded(dice, seed)
    roll = roll_d100(source, "both", "to resist")
    source.finish()
    total = roll.total + bonus + modifier
    verdict = "resists" if total >= target else "does not resist"
    steps = [
        target_step(level_gap, defender_level, rules),
        roll_step(roll, "both"),
        (added([("Roll", roll.total), ("bonus", bonus), ("modifier", modifier)]), number(total)),
        (f"It takes {number(target)} or more", verdict),
    ]
    return Answer(
        {"total": total, "target": target, "resists": total >= target},
        f"A total of {number(total)} against {number(target)}: the defender {verdict}.",
        [
            Steps("Step by step", steps),
            target_strip(target - bonus - modifier, "resists", "is affected", roll),
            Throw("The dice", [chain("Roll", roll)]),
        ],
    )


@calculator(
    title="The resistance methods compared",
    figures={"simple_error": Figure("Simple: average miss"), "tiered_error": Figure("Tiered: average miss")},
    uses=METHODS_NUMBERS,
)
def resistance_methods(
    top_level: Annotated[
        int, Number("Levels 1 to", "Every pairing of levels up to this is counted.", (2, 30), (2, 50))
    ] = 20,
    *,
    rules: Rulebook,
) -> Answer:
    """How far the two shortcuts' targets are from those of the original table."""
    rules, span = rules.but(resist_formula=""), np.arange(1, top_level + 1)
    attacker, defender = np.meshgrid(span, span)
    original = resistance_target(attacker - defender, defender, rules.but(method="original"))
    misses = {
        m: resistance_target(attacker - defender, defender, rules.but(method=m)) - original
        for m in ("simple", "tiered")
    }
    errors = {method: np.abs(miss).mean() for method, miss in misses.items()}
    closer = min(errors, key=lambda method: errors[method])

    def views() -> list[Any]:
        lines = {spoken(m): [np.abs(miss[:top, :top]).mean() for top in span] for m, miss in misses.items()}
        title = f"The {closer} method's miss, for each pairing"
        return [
            Curve(
                "The miss, as higher levels are counted",
                "Levels 1 to",
                "Average miss",
                span.tolist(),
                lines,
            ),
            Grid(
                title,
                "Attacker's level",
                "Defender's level",
                span.tolist(),
                span.tolist(),
                np.abs(misses[closer]),
            ),
        ]

    verdict = (
        "the two are equally close" if len(set(errors.values())) == 1 else f"the {closer} method is closer"
    )
    return Answer(
        {f"{method}_error": error for method, error in errors.items()},
        f"Over levels 1 to {top_level}, {verdict} to the original.",
        views,
    )
