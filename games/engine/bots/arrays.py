"""The kinds of numpy array that the bots reckon with."""

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Indexes = NDArray[np.intp]
