"""`solve`: from a user's arguments to a batch for the kernels, and back."""

import warnings
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.observations import as_observations
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph, GraphLike
from graph_slope.norm import as_sequence
from graph_slope.solvers.choosing import Method, choose_kernel
from graph_slope.solvers.fit import Fit
from graph_slope.solvers.problem import Batch
from graph_slope.solvers.running import run
from graph_slope.solvers.standardising import standardise
from graph_slope.typing import Floats

VANISHING = 1e-11


def solve(
    graph: "GraphLike | None",
    y: Values,
    lambdas: ArrayLike,
    *,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
    method: Method = "auto",
    tol: float = 1e-9,
    max_iter: int = 200_000,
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
        threads: how many signals to solve at a time. The results do not depend on it.

    Warns:
        ConvergenceWarning: if `tol` was not reached; `Fit.converged` is then False.
        UnobservedWarning: if a connected component holds no observation; β is NaN there.
    """
    _check_options(method, tol, max_iter, threads)
    inputs = as_inputs(graph, y, observation_weights, edge_weights)
    graph, observed = inputs.graph, as_observations(inputs)
    n, p = graph.n_nodes, graph.n_edges
    sequence = as_sequence(lambdas, p if np.ndim(lambdas) else 1, "lambdas")
    c, c_unit = _edge_weights(graph, inputs.c)
    # θ in the user's units, over θ in the kernels', for y of scale 1.
    dual_unit = observed.unit / c_unit
    w = n * _compact(sequence) / dual_unit
    if not (p and w[0]):
        method = "auto"
    elif method == "fista":
        w = np.broadcast_to(w, p).copy()

    rows, k = observed.y, len(observed.y)
    vanishing = w[0] == 0 and not observed.a.all()
    reach = np.inf if vanishing else w[0] * max(2 * p / n, 1)
    centres, scales, limits = standardise(rows, observed.a, reach, tol)
    if vanishing:  # With no penalty, fill the gaps as the slightest one would.
        w[0], limits[:, 0], limits[:, 4] = 1, VANISHING, VANISHING * limits[:, 4]
    centres, scales = centres[:, None], scales[:, None]
    if warm_start is None:
        beta, theta = rows.copy(), np.zeros((k, p))
    else:
        beta, theta = _starting_point(warm_start, graph, k, w[0])
        beta, theta = np.nan_to_num((beta - centres) / scales).clip(-1, 1), theta / scales
    batch = Batch(
        *graph.ends, c, rows, observed.a, w, limits, max_iter, np.zeros(1, np.bool_),
        beta, theta, np.empty(k), np.empty(k, np.int64), np.empty(k, np.bool_),
    )  # fmt: skip
    run(choose_kernel(graph, batch, method), batch, threads)

    beta *= scales
    beta += centres
    theta *= scales * dual_unit * sequence[:1].any()
    if observed.blind is not None:
        beta[observed.blind] = np.nan
    gaps = batch.gaps * scales[:, 0] * (scales[:, 0] * observed.unit / n)
    if not batch.converged.all():
        warnings.warn(
            f"{k - batch.converged.sum()} of {k} fits did not reach tol={tol:g} in "
            f"{batch.iterations.max()} iterations (gap {gaps[~batch.converged].max():.3g})",
            ConvergenceWarning,
            stacklevel=2,
        )
    used = sequence if np.ndim(lambdas) else float(sequence[0])
    if observed.several:
        return Fit(
            graph, beta.T, theta.T, gaps, batch.converged, batch.iterations, used, inputs.columns
        )
    summary = (gaps.item(), batch.converged.item(), batch.iterations.item())
    return Fit(graph, beta[0], theta[0], *summary, used)


def compile_kernels() -> None:
    """Compile the solvers now and cache them, so that later processes only load them."""
    graph = Graph.grid((2, 2))
    for lambdas in (0.1, [0.4, 0.3, 0.2, 0.1]):
        solve(graph, [0, 1, 2, 4], lambdas)
    solve(Graph.grid((2,)), [0, 1], 0.1)


def _check_options(method: str, tol: float, max_iter: int, threads: int) -> None:
    if method not in get_args(Method):
        raise ValueError(f"method must be one of {get_args(Method)}, not {method!r}")
    if not 0 < tol < np.inf:
        raise ValueError(f"tol must be positive, not {tol}")
    for name, count in (("max_iter", max_iter), ("threads", threads)):
        if not isinstance(count, int | np.integer) or count < 1:
            raise ValueError(f"{name} must be a positive integer, not {count!r}")


def _compact(sequence: Floats) -> Floats:
    """Equal weights are Graph-Lasso's single one."""
    if sequence.size == 0:
        return np.zeros(1)
    return sequence[:1] if sequence[0] == sequence[-1] else sequence


def _edge_weights(graph: Graph, given: Floats | None) -> tuple[Floats, float]:
    """The edge weights over their mean, and that mean."""
    c = graph.weights if given is None else given
    if c is None:
        return np.ones(graph.n_edges), 1.0
    unit = float(c.mean()) if c.size else 1.0
    return c / unit, unit


def _starting_point(fit: Fit, graph: Graph, k: int, w_max: float) -> tuple[Floats, Floats]:
    """An earlier β, and its θ stretched to the new weights, with a row for each signal."""
    n, p = graph.n_nodes, graph.n_edges
    if not isinstance(fit, Fit) or len(fit.beta) != n or len(fit.dual) != p:
        raise ValueError(f"warm_start must be a fit on {n} nodes and {p} edges")
    columns = fit.beta.size // n
    if columns not in (1, k):
        raise ValueError(f"warm_start holds {columns} signals, and y holds {k}")
    beta, theta = np.empty((k, n)), np.empty((k, p))
    beta[:], theta[:] = fit.beta.T, fit.dual.T
    old_max = n * np.max(fit.lambdas, initial=0)
    return beta, (theta / old_max if old_max else theta).clip(-1, 1) * w_max
