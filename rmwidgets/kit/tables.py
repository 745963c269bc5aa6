"""The table, as which every view can be laid out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Show = Callable[[float], str]


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    shows: Mapping[int, Show] = field(default_factory=dict)  # how to write a column's numbers

    def table(self) -> Table:
        return self
