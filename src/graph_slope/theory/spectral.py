"""The two ends of the Laplacian's spectrum, which bound κ and ρ."""

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from graph_slope.graph import Graph, GraphLike
from graph_slope.laplacian import LaplacianSystem
from graph_slope.theory.assumptions import as_connected
from graph_slope.typing import Floats

DENSE = 1000  # nodes, up to which the whole spectrum is computed


def roughest_signal(graph: Graph) -> tuple[Floats, float]:
    """The top eigenvector of L, and a proven upper bound on its eigenvalue ‖D‖².

    On a small graph the bound is the eigenvalue itself. Lanczos's estimate is no proof, so a
    large one gets Gershgorin's bound for DᵀD: the largest sum of degrees at an edge's two ends.
    """
    if graph.n_nodes <= DENSE:
        values, vectors = np.linalg.eigh(graph.laplacian.toarray())
        return vectors[:, -1], float(values[-1])
    vector = eigsh(graph.laplacian, 1, v0=_start(graph), tol=1e-3)[1][:, 0]
    return vector, float(graph.laplacian.diagonal()[graph.edges].sum(axis=1).max())


def fiedler_bound(graph: GraphLike) -> float:
    """√2 over the Fiedler value, the least positive eigenvalue of L: an upper bound on ρ."""
    graph = as_connected(graph)
    if graph.n_nodes <= DENSE:
        return float(np.sqrt(2) / np.linalg.eigvalsh(graph.laplacian.toarray())[1])
    system = LaplacianSystem(graph)
    inverse = LinearOperator(
        graph.laplacian.shape, lambda b: system.solve(b.reshape(-1, 1)), dtype=float
    )
    return float(np.sqrt(2) * eigsh(inverse, 1, v0=_start(graph), tol=1e-10)[0][0])


def _start(graph: Graph) -> Floats:
    return np.random.default_rng(0).standard_normal(graph.n_nodes)
