"""Rosters, as people keep them."""

from ..source import Source, content
from .draft import Draft, Roster


def read_roster(source: Source) -> Roster:
    """Read a CSV, TSV or xlsx file."""
    return Draft(content(source, "fighters")).roster()
