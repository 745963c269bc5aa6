"""The simplified attack against a table that the user owns."""

import math
from typing import Annotated, Any

import numpy as np

from ..analysis.table_fit import EDGES, AttackTable, best_fit, gap, rule_figures, stun_chances, table_figures
from ..files.attack_table import OwnTable
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Curve, Table
from ..rules import bearing
from ..rules.rulebook import Rulebook
from ..terms.fields import Choice, Number
from ..terms.inputs import ARMOR, At, Size
from ..terms.words import number, percent
from ..terms.work import Work


def made_up_table() -> AttackTable:
    """A stand-in until the user brings one: armor is harder to hurt, and takes less from a good hit."""
    ats = range(1, 21)
    rows = [tuple(max((total - 62 - at) * (44 - at) // 130, 0) for at in ats) for total in range(61, 151)]
    return AttackTable("Made-up sword", tuple(ats), 61, tuple(rows))


MEASURES = {"mean_damage": "Average damage", "hurt_chance": "Chance to do damage"}
MADE_UP = made_up_table()


def _remarks(table: AttackTable, asked: int, shown: int) -> str:
    remarks = "" if asked == shown else f" It has no AT {asked}, so the charts show AT {shown}, the nearest."
    if table.ats == tuple(range(1, 11)):
        remarks += (
            " With ten armor types, it may be from another edition. They were read as the first ten of our "
            f"twenty, so its AT 10 is taken for {ARMOR[10]}, and not for plate."
        )
    return remarks


def _figure(constant: int | str) -> float:
    """Written dice, such as 2d4, have no one number that stands for them."""
    return math.nan if isinstance(constant, str) else constant


@calculator(
    title="Your own attack table",
    figures={
        "damage_gap": Figure("Damage gap now"),
        "fitted_gap": Figure("After fitting"),
        "chance_gap": chance_figure("Hit chance gap now"),
        "best_attack_bonus": Figure("Best attack bonus", minor=True),
        "best_points_per_die": Figure("Best points per die", minor=True),
        "best_armor_percent": Figure("Best AT %", minor=True),
        "best_die": Figure("Best die", minor=True),
    },
    uses=(*bearing.DAMAGE, "stun_formula"),
    opens_on={"x": "attack_bonus"},
)
def table_fit(
    table: Annotated[
        AttackTable,
        OwnTable("Attack table", "CSV or xlsx: the weapon's name and the ATs, then a row per total."),
    ] = MADE_UP,
    size: Size = "medium",
    edge: Annotated[
        int, Number("OB less DB", "For the charts by armor type.", (-50, 150), (-500, 500), stride=5)
    ] = 50,
    at: At = 8,
    measure: Annotated[str, Choice("Show", "What the charts compare.", MEASURES)] = "mean_damage",
    *,
    rules: Rulebook,
) -> Work[Answer]:
    """How near the simplified attack comes to a table of yours, and the constants that come nearest.

    A gap is the root-mean-square difference over all the table's ATs, and OB less DB from -50 to 150.
    """
    asked, at = at, min(table.ats, key=lambda each: abs(each - at))
    fitted = yield from best_fit(table, size, rules)
    now, after = gap(table, size, rules), gap(table, size, fitted)
    best = {
        name: getattr(fitted, name)
        for name in ("attack_bonus", "points_per_die", "armor_percent", f"{size}_die")
    }

    def lines(edges: Any, pick: Any) -> dict[str, Any]:
        systems = {
            f"Table: {table.weapon}": table_figures(table, edges),
            "Simplified": rule_figures(table, edges, size, rules),
            "Simplified, fitted": rule_figures(table, edges, size, fitted),
        }
        return {name: figures[measure][pick] for name, figures in systems.items()}

    def criticals() -> Curve:
        chances = {
            f"A critical, on {table.weapon}": table_figures(table, np.array([edge]))["critical_chance"][0],
            "A stun, simplified": stun_chances(table, edge, size, rules),
        }
        title = f"Criticals and stuns, at OB less DB {number(edge)}"
        return Curve(title, "AT", "Chance", table.ats, chances, percent, at)

    def views() -> list[Any]:
        label, show = MEASURES[measure], percent if measure == "hurt_chance" else number
        rows = [(rules.fields()[name].label, getattr(rules, name), getattr(fitted, name)) for name in best]
        return [
            Curve(
                f"By armor type, at OB less DB {number(edge)}",
                "AT",
                label,
                table.ats,
                lines(np.array([edge]), 0),
                show,
                at,
            ),
            Curve(
                f"By OB less DB, against AT {at}",
                "OB less DB",
                label,
                EDGES.tolist(),
                lines(EDGES, np.s_[:, table.ats.index(at)]),
                show,
                edge,
            ),
            *([criticals()] if table.criticals else []),
            Table("House rules that come closest", ["Rule", "Now", "Fitted"], rows),
        ]

    return Answer(
        {"damage_gap": now, "fitted_gap": after, "chance_gap": gap(table, size, rules, "hurt_chance")}
        | {f"best_{name.removeprefix(size + '_')}": _figure(value) for name, value in best.items()},
        f"Against “{table.weapon}”, average damage is typically off by {number(now)} hits, "
        f"or by {number(after)} "
        "with the fitted constants. The table's criticals are not counted in that."
        + _remarks(table, asked, at),
        views,
        suggests=fitted,
    )
