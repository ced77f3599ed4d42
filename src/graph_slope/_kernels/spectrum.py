"""The top of a Laplacian's spectrum, which sets the step of a gradient method."""

import numpy as np
from scipy import sparse

TOLERANCE = 1e-3


def largest_eigenvalue(laplacian: sparse.sparray) -> float:
    """‖D‖² for L = DDᵀ, rounded up by at most 0.1%."""
    from scipy.sparse.linalg import eigsh  # slow to import

    start = np.random.default_rng(0).standard_normal(laplacian.shape[0])
    return float(eigsh(laplacian, 1, v0=start, tol=TOLERANCE)[0][0]) * (1 + TOLERANCE)
