"""Smaller simulations and searches, for tests that check the form of a result and not its precision."""

from contextlib import ExitStack, contextmanager
from importlib import import_module
from unittest.mock import patch

from rmwidgets.terms.work_cache import list_work_caches

_reduced_results = {}


@contextmanager
def reduce_workload():
    """Reduce the trial counts, round limits and search grids that no input sets. It is also a decorator.

    Reduced results have caches of their own, so no other test receives one.
    """
    overrides = {
        "analysis.parrying": {"ROUGH": 10, "GRID": 30, "SHARP": 200, "ROUND_LIMIT": 50},
        "analysis.round_robin": {"TRIALS": 10, "ROUND_LIMIT": 30},
        "analysis.standing_foe": {"TRIALS": 1000},
        "analysis.table_fit": {
            "BONUSES": range(0, 101, 50),
            "STEPS": range(10, 51, 20),
            "PERCENTS": range(0, 151, 75),
            "DICE": (4, 10, 20),
        },
        "catalog.dropping": {"TRIALS": 1000},
        "catalog.duels": {"TRIALS": 1000, "FIRST_TRIALS": 200, "ROUND_LIMIT": 50},
        "catalog.workshop": {"ROUND_LIMIT": 30},
    }
    with ExitStack() as patches:
        for module, values in overrides.items():
            patches.enter_context(patch.multiple(import_module(f"rmwidgets.{module}"), **values))
        for cache in list_work_caches():
            patches.enter_context(patch.object(cache, "results", _reduced_results.setdefault(cache, {})))
        yield
