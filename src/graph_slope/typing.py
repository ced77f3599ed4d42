"""The types of arrays that the library takes and returns."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Bools = NDArray[np.bool_]
# Kernels index with unsigned integers, which spares numba a sign check on every access.
Indices = NDArray[np.uint32]
