"""The odds of the sum of any number of one die, in pieces of bounded size."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..terms.numbers import Floats
from .exact import Odds

PIECE = 300_000  # cells. Only a die's first piece is cached, so this bounds the cache too.
NOTHING = 1e-150  # products of smaller numbers go subnormal, which is very slow
FAINT = 1e-20  # where the endless tail of exploding dice is cut


class Sums(NamedTuple):
    """Row `r` is for `first + r` dice, and column `c` for a sum of `low + c`."""

    first: int
    low: int
    chances: Floats
    starts: list[int]  # for each row, the columns that it can reach
    ends: list[int]


def sums(die: Odds, most: int) -> Iterator[Sums]:
    """From no dice up to at least `most`."""
    piece = _first_piece(die.low, die.chances.tobytes(), die.no_top, -(-most // 64) * 64)
    yield piece
    while (count := piece.first + len(piece.chances)) <= most:
        start, end = piece.starts[-1], piece.ends[-1]
        piece = _piece(die, count, most, *_one_more(die, piece.low + start, piece.chances[-1, start:end]))
        yield piece


@lru_cache(maxsize=12)
def _first_piece(low: int, chances: bytes, no_top: bool, most: int) -> Sums:
    return _piece(Odds(low, np.frombuffer(chances), no_top), 0, most, 0, np.ones(1))


def _one_more(die: Odds, low: int, row: Floats) -> tuple[int, Floats]:
    row = np.convolve(row, die.chances)
    start = 0 if row[0] > NOTHING else int(np.argmax(row > NOTHING))
    faint = FAINT if die.no_top else NOTHING
    end = len(row) - (0 if row[-1] > faint else int(np.argmax(row[::-1] > faint)))
    return low + die.low + start, row[start:end]


def _piece(die: Odds, first: int, most: int, low: int, row: Floats) -> Sums:
    rows, starts = [row], [0]
    while first + len(rows) <= most and len(rows) * (starts[-1] + len(row)) < PIECE:
        start, row = _one_more(die, starts[-1], row)
        rows.append(row)
        starts.append(start)
    ends = [start + len(each) for start, each in zip(starts, rows, strict=True)]
    chances = np.zeros((len(rows), max(ends)))
    for line, each, start, end in zip(chances, rows, starts, ends, strict=True):
        line[start:end] = each
    return Sums(first, low, chances, starts, ends)
