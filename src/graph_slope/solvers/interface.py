"""`solve`: checking a user's arguments, and warning of what is amiss with the fit."""

import warnings
from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.observations import warn_of_blind
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph, GraphLike
from graph_slope.norm import as_sequence
from graph_slope.solvers.choosing import Method
from graph_slope.solvers.fit import Fit
from graph_slope.solvers.minimising import MAX_ITER, TOL, minimise


def solve(
    graph: "GraphLike | None",
    y: Values,
    lambdas: ArrayLike,
    *,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
    method: Method = "auto",
    tol: float = TOL,
    max_iter: int = MAX_ITER,
    warm_start: Fit | None = None,
    threads: int = 1,
) -> Fit:
    """Minimise 1/(2n) Σ_i a_i (y_i − β_i)² + Σ_j λ_j |c ⊙ Dᵀβ|_(j) over β.

    Args:
        graph: n nodes and p edges, in any form that `as_graph` takes; None if y is an image.
        y: a value per node, or an (n, k) array of k signals. NaN marks an unobserved node.
            A Series, DataFrame, dict or node attribute (by its name) is matched by label.
        lambdas: one number for Graph-Lasso, or p non-increasing ones for Graph-Slope.
        edge_weights: c > 0, in the order of `graph.edges`, keyed by pairs of nodes, or the name of
            an edge attribute; by default the graph's own, or 1.
        observation_weights: a ≥ 0, one per node, in any form that y takes; by default 1.
        method: "auto" picks the fastest solver; "fista" is the paper's algorithm.
        tol: the duality gap to reach, as a fraction of the best constant's objective. Jumps are
            resolved down to 1000·tol standard deviations of y.
        max_iter: the most steps to take for Graph-Slope or FISTA.
        warm_start: an earlier fit on this graph, to a similar signal or with similar weights.
        threads: how many threads share the signals, or the regions of one large Graph-Lasso.
            The results do not depend on it.

    Warns:
        ConvergenceWarning: if `tol` was not reached; `Fit.converged` is then False.
        UnobservedWarning: if a connected component holds no observation; β is NaN there.
    """
    _check_options(method, tol, max_iter, threads)
    inputs = as_inputs(graph, y, observation_weights, edge_weights)
    graph = inputs.graph
    sequence = as_sequence(lambdas, graph.n_edges if np.ndim(lambdas) else 1, "lambdas")
    if warm_start is not None:
        _check_start(warm_start, graph, inputs.y.size // graph.n_nodes)
    fit = minimise(
        graph,
        inputs.y,
        sequence if np.ndim(lambdas) else float(sequence[0]),
        edge_weights=inputs.c,
        observation_weights=inputs.a,
        method=method,
        tol=tol,
        max_iter=max_iter,
        warm_start=warm_start,
        threads=threads,
    )
    warn_of_blind(graph, np.isnan(fit.beta.T), stacklevel=3)
    if (failed := ~np.atleast_1d(fit.converged)).any():
        warnings.warn(
            f"{failed.sum()} of {failed.size} fits did not reach tol={tol:g} in "
            f"{np.max(fit.iterations)} iterations (gap {np.atleast_1d(fit.gap)[failed].max():.3g})",
            ConvergenceWarning,
            stacklevel=2,
        )
    return fit if inputs.columns is None else replace(fit, columns=inputs.columns)


def compile_kernels() -> None:
    """Compile the solvers now and cache them, so that later processes only load them."""
    graph = Graph.grid((2, 2))
    for lambdas in (0.1, [0.4, 0.3, 0.2, 0.1]):
        for y in ([0, 1, 2, 4], [0, 1, np.nan, 4]):
            _ = solve(graph, y, lambdas).regions
    solve(Graph.grid((2,)), [0, 1], 0.1)


def _check_options(method: str, tol: float, max_iter: int, threads: int) -> None:
    if method not in get_args(Method):
        raise ValueError(f"method must be one of {get_args(Method)}, not {method!r}")
    if not 0 < tol < np.inf:
        raise ValueError(f"tol must be positive, not {tol}")
    for name, count in (("max_iter", max_iter), ("threads", threads)):
        if not isinstance(count, int | np.integer) or count < 1:
            raise ValueError(f"{name} must be a positive integer, not {count!r}")


def _check_start(fit: Fit, graph: Graph, signals: int) -> None:
    n, p = graph.n_nodes, graph.n_edges
    if not isinstance(fit, Fit) or len(fit.beta) != n or len(fit.dual) != p:
        raise ValueError(f"warm_start must be a fit on {n} nodes and {p} edges")
    if (columns := fit.beta.size // n) not in (1, signals):
        raise ValueError(f"warm_start holds {columns} signals, and y holds {signals}")
