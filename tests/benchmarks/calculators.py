"""Every calculator, as a function and as a panel, at its usual inputs and at its limits."""

import rmwidgets as rm
from rmwidgets.analysis import attacks, table_fit
from rmwidgets.catalog import workshop, zerker_defense
from rmwidgets.terms.work_cache import list_work_caches

from ..limits import at_limits
from .timing import shown, table, typical


def clear_result_caches():
    """Those that are keyed by a calculator's inputs, which would answer a repeated call at no cost."""
    for cache in list_work_caches():
        cache.results.clear()
    for function in (
        attacks._compute_round_damage,
        table_fit._compute_gaps,
        table_fit._compute_reference_figures,
        workshop._compute_damage_by_edge,
        zerker_defense._compute_damage_by_share,
    ):
        function.cache_clear()


def report():
    rows = []
    for name, calculator in rm.CALCULATORS.items():

        def figures(given, calculator=calculator):
            clear_result_caches()
            return calculator(**given)

        times = [
            typical(act, [given] * 3)
            for given in ({}, at_limits(name))
            for act in (figures, lambda given: figures(given)._repr_html_())
        ]
        rows.append(
            (f"`{name}`", *map(shown, times), shown(typical(lambda _, c=calculator: c.widget(), range(3))))
        )
    columns = [
        "Calculator",
        "Usual: figures",
        "With views",
        "Limits: figures",
        "With views",
        "Building the panel",
    ]
    return table("Calculators in Python", columns, rows)
