"""The types of what the rules work on: one number, or an array with one for each case."""

import numpy as np
from numpy.typing import NDArray

type IntArray = NDArray[np.int64]
type Floats = NDArray[np.float64]
type Bools = NDArray[np.bool_]
type Ints = int | IntArray
type Chances = float | Floats
