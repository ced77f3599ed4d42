"""Undoing the shrinkage of jumps: the covariant refit (CLEAR) of Deledalle and others, 2017."""

import warnings

import numpy as np
from scipy import sparse

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph
from graph_slope.solvers import Fit
from graph_slope.typing import Floats

TIED = 1e-6  # of the signal's spread: the resolution of `solve`
UNOBSERVED_MASS = 1e-4  # of the least observed region's


def debias(
    fit: Fit,
    y: Values,
    *,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
) -> Floats:
    """Minimise Σ a_i (y_i − β_i)² over the signals with the same face as `fit`.

    These are constant on its regions and, for Graph-Slope, keep its equal jumps equal. Pass the
    y and the weights that `solve` was given.
    """
    graph, values, a, c, *_ = as_inputs(fit.graph, y, observation_weights, edge_weights)
    if values.shape != fit.beta.shape:
        raise ValueError(f"y must have the fit's shape, {fit.beta.shape}, not {values.shape}")
    n, c = graph.n_nodes, graph.weights_or_ones if c is None else c
    lambdas = np.atleast_1d(fit.lambdas)
    columns = [array.reshape(n, -1).T for array in (fit.beta, fit.regions, values)]
    sequences = np.broadcast_to(lambdas.T, (len(columns[0]), len(lambdas)))
    refits = []
    for beta, regions, signal, sequence in zip(*columns, sequences, strict=True):
        weights = np.where(np.isnan(signal), 0.0, 1.0 if a is None else a)
        mass: Floats = np.bincount(regions, weights).astype(float)
        mass = np.where(
            mass > 0, mass, UNOBSERVED_MASS * mass[mass > 0].min(initial=weights.max() or 1)
        )
        shifts = np.bincount(regions, weights * np.nan_to_num(signal - beta)) / mass
        if shifts.any() and sequence[0] > sequence[-1]:
            ties = _ties(graph, c, beta, sequence, signal[weights > 0])
            membership = sparse.csr_array((np.ones(n), (np.arange(n), regions)))
            shifts = _project(shifts, mass, ties @ membership)
        refits.append(beta + shifts[regions])
    return np.column_stack(refits).reshape(values.shape)


def _ties(
    graph: Graph, c: Floats, beta: Floats, lambdas: Floats, observed: Floats
) -> sparse.csr_array:
    """A row for each jump that is tied to another: the signals of the face are its null space."""
    jumps = np.nan_to_num(c * graph.differences(beta))
    order = np.argsort(-np.abs(jumps))[: np.count_nonzero(jumps)]
    spread = np.ptp(observed) * np.std((observed - observed[0]) / np.ptp(observed))
    apart = -np.diff(np.abs(jumps[order]), prepend=np.inf) > TIED * spread * c.mean()
    first, cluster = np.flatnonzero(apart), np.cumsum(apart) - 1
    last = np.append(first[1:], len(order))[: len(first)] - 1
    # Equal jumps that bear equal weights are equal by chance.
    rank = np.flatnonzero((lambdas[first] > lambdas[last])[cluster] & ~apart)
    # Tying each cluster as a binary tree keeps the system far better conditioned than a chain.
    top = first[cluster[rank]]
    parent = top + (rank - top - 1) // 2
    heights = (sparse.diags_array(np.sign(jumps) * c / c.mean()) @ graph.incidence).tocsr()
    return heights[order[rank]] - heights[order[parent]]


def _project(shifts: Floats, mass: Floats, constraints: sparse.csr_array) -> Floats:
    """The nearest point, in the norm that `mass` weights, at which the constraints vanish."""
    from scipy.sparse.linalg import lsmr  # slow to import

    if not constraints.nnz:
        return shifts
    root, unit = np.sqrt(mass / mass.max()), np.abs(shifts).max()
    matrix, target = (constraints @ sparse.diags_array(1 / root)).tocsr(), root * shifts / unit
    matrix = sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix
    limit = 20_000
    correction, _, steps = lsmr(matrix, matrix @ target, atol=1e-9, btol=1e-9, maxiter=limit)[:3]
    if steps == limit:
        warnings.warn(
            "the refit's tied jumps are only nearly equal", ConvergenceWarning, stacklevel=3
        )
    return (target - correction) * unit / root
