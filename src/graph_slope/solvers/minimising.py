"""`minimise`: from arrays to a batch for the kernels, and back."""

from dataclasses import dataclass

import numpy as np

from graph_slope._inputs.observations import observe
from graph_slope.graph import Graph
from graph_slope.solvers.choosing import Method, adjacency, choose_kernel
from graph_slope.solvers.fit import Fit
from graph_slope.solvers.lasso.filling import fill_midway, fuse_filled
from graph_slope.solvers.narrowing import Narrowing, narrow_wild_values
from graph_slope.solvers.problem import ROUNDING_TIE, SIGNAL, Batch
from graph_slope.solvers.running import run
from graph_slope.solvers.standardising import standardise
from graph_slope.typing import Floats

TOL, MAX_ITER = 1e-9, 200_000
VANISHING = 1e-11


def minimise(
    graph: Graph,
    y: Floats,
    lambdas: float | Floats,
    *,
    edge_weights: Floats | None = None,
    observation_weights: Floats | None = None,
    method: Method = "auto",
    tol: float = TOL,
    max_iter: int = MAX_ITER,
    warm_start: Fit | None = None,
    threads: int = 1,
) -> Fit:
    """`solve` for arrays that are known to be valid: it checks nothing, and never warns.

    The observation weights may have y's shape, to give each signal its own. No argument is changed.
    """
    observed, n, p = observe(graph, y, observation_weights), graph.n_nodes, graph.n_edges
    sequence = np.atleast_1d(lambdas)
    c, c_unit = _edge_weights(graph, edge_weights)
    # θ in the user's units, over θ in the kernels', for y of scale 1.
    dual_unit = observed.unit / c_unit
    w = n * _compact(sequence) / dual_unit
    if not (p and w[0]):
        method = "auto"
    elif method == "fista":
        w = np.broadcast_to(w, p).copy()

    k, vanishing = len(observed.y), w[0] == 0 and not observed.a.all()
    narrowings: dict[int, Narrowing] = {}
    if w[0] or vanishing:
        observed, narrowings = narrow_wild_values(graph, observed, c, w[0])
    signals = np.zeros(k, SIGNAL)
    reach = np.inf if vanishing else w[0] * max(2 * p / n, 1)
    standardise(observed.y, observed.a, reach, tol, signals)
    if vanishing:  # With no penalty, fill the gaps as the slightest one would.
        w[0], signals["w_factor"] = 1, VANISHING
        signals["resolution"] *= VANISHING
    units = _KernelUnits(narrowings, signals["centre"][:, None], signals["scale"][:, None])

    if warm_start is None:
        beta, theta = observed.y.copy(), np.zeros((k, p))
    else:
        beta, theta = _starting_point(warm_start, units, w[0])
    tail, head = graph.ends
    batch = Batch(
        tail=tail,
        head=head,
        c=c,
        y=observed.y,
        a=observed.a,
        w=w,
        beta=beta,
        theta=theta,
        signals=signals,
        max_iter=int(max_iter),
        interrupted=np.zeros(1, np.bool_),
    )
    run(choose_kernel(graph, batch, method, threads), batch, threads)

    units.restore(beta)
    if w.size == 1 and not observed.a.all():
        ties = ROUNDING_TIE * signals["resolution"] * signals["scale"]
        for s, a in enumerate(np.broadcast_to(observed.a, beta.shape)):
            fill_midway(adjacency(graph), a, w[0] * signals["w_factor"][s], beta[s], theta[s])
            fuse_filled(graph, a, ties[s], beta[s])
    theta *= units.scales * dual_unit * sequence[:1].any()
    if observed.blind is not None:
        beta[observed.blind] = np.nan
    gaps = signals["gap"] * signals["scale"] * (signals["scale"] * observed.unit / n)
    if observed.several:
        return Fit(
            graph, beta.T, theta.T, gaps, signals["converged"], signals["iterations"], lambdas
        )
    summary = (gaps.item(), signals["converged"].item(), signals["iterations"].item())
    return Fit(graph, beta[0], theta[0], *summary, lambdas)


@dataclass(frozen=True)
class _KernelUnits:
    """How each signal's values were narrowed, centred and scaled. Both methods work in place."""

    narrowings: dict[int, Narrowing]
    centres: Floats
    scales: Floats

    def apply(self, rows: Floats) -> None:
        for s, narrowing in self.narrowings.items():
            rows[s] = narrowing.narrow(rows[s])
        rows -= self.centres
        rows /= self.scales

    def restore(self, rows: Floats) -> None:
        rows *= self.scales
        rows += self.centres
        for s, narrowing in self.narrowings.items():
            rows[s] = narrowing.widen(rows[s])


def _compact(sequence: Floats) -> Floats:
    """Equal weights are Graph-Lasso's single one."""
    if sequence.size == 0:
        return np.zeros(1)
    return sequence[:1] if sequence[0] == sequence[-1] else sequence


def _edge_weights(graph: Graph, given: Floats | None) -> tuple[Floats, float]:
    """The edge weights over their mean, and that mean."""
    c = graph.weights if given is None else given
    if c is None or not c.size:
        return graph.weights_or_ones, 1.0
    unit = float(c.mean())
    return c / unit, unit


def _starting_point(fit: Fit, units: _KernelUnits, w_max: float) -> tuple[Floats, Floats]:
    """An earlier β, and its θ stretched to the new weights, with a row for each signal."""
    k, n = len(units.scales), len(fit.beta)
    beta, theta = np.empty((k, n)), np.empty((k, len(fit.dual)))
    beta[:], theta[:] = fit.beta.T, fit.dual.T
    units.apply(beta)
    beta[np.isnan(beta)] = 0
    theta /= n * np.max(fit.lambdas, initial=0) or 1.0
    return beta.clip(-1, 1), theta.clip(-1, 1) * (w_max / units.scales)
