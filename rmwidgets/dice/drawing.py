"""Drawing from exact odds by the thousand.

Each draw has a key, and the same key always gives the same luck. So a trial keeps its dice whatever
else changes, and a curve through many simulations is smooth.

In a browser NumPy's usual integer has 32 bits, so 64 are asked for by name.
"""

from collections.abc import Sequence

import numpy as np

from ..terms.numbers import Floats, IntArray, Ints

UNSURE = np.iinfo(np.int64).min


def luck(keys: IntArray, use: Ints) -> tuple[IntArray, IntArray]:
    """Two independent 32-bit numbers for each key and use. The mixing is SplitMix64's."""
    mixed = np.add(keys, use, dtype=np.int64).view(np.uint64)
    mixed *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return (mixed >> np.uint64(32)).view(np.int64), mixed.view(np.int64) & 0xFFFFFFFF


class Tables:
    """Several sets of odds, each as its values and their chances. A chance counts to one part in 2 ** 32."""

    def __init__(self, tables: Sequence[tuple[IntArray, Floats]], bits: int) -> None:
        self._shift = 32 - bits
        ends = [
            np.rint(np.cumsum(chances) / np.sum(chances) * 2**32).astype(np.int64) for _, chances in tables
        ]
        self._ends = np.concatenate([(index << 32) + each for index, each in enumerate(ends)])
        self._values = np.concatenate([values for values, _ in tables], dtype=np.int64)
        # Nearly every draw is settled by its first few bits, and needs no search.
        starts = np.arange(len(tables) << bits, dtype=np.int64) << self._shift
        low, high = self._search(starts), self._search(starts + (1 << self._shift) - 1)
        self._guide = np.where(low == high, self._values[low], UNSURE)

    def _search(self, places: IntArray) -> IntArray:
        return self._ends.searchsorted(places, "right")

    def draw(self, luck: IntArray, table: IntArray | None = None) -> IntArray:
        places = luck if table is None else np.left_shift(table, 32, dtype=np.int64) + luck
        values = self._guide.take(places >> self._shift)
        if len(unsure := (values == UNSURE).nonzero()[0]):
            values[unsure] = self._values[self._search(places[unsure])]
        return values
