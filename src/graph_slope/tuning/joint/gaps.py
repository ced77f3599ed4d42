"""Filling one signal's gaps from its neighbours, and from how the other signals change there."""

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats

SHRINKAGE = 0.2  # of the correlations towards 0, which keeps their matrix well conditioned
MOST_STEPS = 200  # A gap takes about a step for each node of its width, and each step is a pass.


def fill_gaps(graph: Graph, table: Floats, gaps: Bools) -> Floats:
    """Set the `gaps`, where the table holds a first guess, to minimise Σ_e c_e Δ_eᵀ S⁻¹ Δ_e.

    Δ_e is how the signals change across an edge, and S the covariance of those changes. This is
    their conditional mean if the changes are Gaussian. For one signal on a path it interpolates.
    """
    from scipy.sparse.linalg import LinearOperator, cg  # slow to import

    if not gaps.any() or not graph.n_edges:
        return table
    changes = graph.differences(table)
    spread = np.linalg.norm(changes, axis=0)
    spread[spread == 0] = 1
    changes /= spread
    identity = np.eye(len(spread))
    precision = np.linalg.inv((1 - SHRINKAGE) * changes.T @ changes + SHRINKAGE * identity)
    c = graph.weights_or_ones
    laplacian = graph.incidence.T @ sparse.diags_array(c) @ graph.incidence

    def in_gaps(values: Floats) -> Floats:
        moves = np.zeros(table.shape)
        moves[gaps] = values
        return moves

    def force(values: Floats) -> Floats:
        return (laplacian @ values @ precision)[gaps]

    size = int(gaps.sum())
    system = LinearOperator((size, size), lambda values: force(in_gaps(values)), dtype=float)
    moves = cg(system, -force(table / spread), maxiter=MOST_STEPS)[0]
    return table + in_gaps(moves) * spread
