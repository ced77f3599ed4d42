"""Sums of a matrix's columns, without the transposed copy that SciPy would make of it."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from graph_slope._kernels.jit import jit, unsigned
from graph_slope.typing import Floats, Integers

BLOCK = 8  # Rows that are summed at a time, so that no addition waits for the one before it.


class Mixture(NamedTuple):
    """A sparse matrix: each source column, times its factor, is added to its target column."""

    sources: Integers
    targets: Integers
    factors: Floats
    width: int


def mixed_columns(X: Any, mixture: Mixture) -> Floats:
    """X times the mixture, for a dense or sparse X."""
    sources, targets, factors, width = mixture
    if sparse.issparse(X):
        return (X @ sparse.csr_array((factors, (sources, targets)), (X.shape[1], width))).toarray()
    X = X if X.flags.forc else np.ascontiguousarray(X)
    row_step, column_step = (X.shape[1], 1) if X.flags.c_contiguous else (1, len(X))
    entries = X.ravel("K").view()
    entries.flags.writeable = False  # One compiled kernel then serves every X.
    sums = np.zeros((width, len(X)))
    _add_columns(entries, row_step, sources * column_step, targets, factors, sums)
    return sums.T


@jit
def _add_columns(
    entries: Floats,
    row_step: int,
    starts: Integers,
    targets: Integers,
    factors: Floats,
    sums: Floats,
) -> None:
    m = sums.shape[1]
    block = m if row_step == 1 else BLOCK
    for first in range(0, m, block):
        for t in range(starts.size):
            start, target, factor = starts[t], unsigned(targets[t]), factors[t]
            for i in range(first, min(first + block, m)):
                sums[target, unsigned(i)] += factor * entries[unsigned(start + i * row_step)]
