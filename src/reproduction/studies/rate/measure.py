"""The paper's headline: what each jump adds to the error, as the graph and the signal grow.

The rates are bounds over all signals with s jumps, so they show only on the hardest. Those are
isolated spikes, where no region shares the penalty's bias among many nodes, and strong ones, which
survive it. Errors scale with σ², so σ = 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import shortest_path

from graph_slope.graph import Graph
from graph_slope.scaling import inverse_scaling_factor
from graph_slope.theory import slope_rate
from graph_slope.typing import Integers
from reproduction.graphs import families
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import converged_fit, oracle
from reproduction.simulation.metrics import mean_squared_error
from reproduction.simulation.seeding import named_seed, stream
from reproduction.simulation.signals import Draw

# Each family's graph of about p edges.
FAMILIES = {
    "star": lambda p: families.star(p + 1),
    "grid": lambda p: families.grid([round((p / 2) ** 0.5) + 1] * 2),
    "path": lambda p: families.path(p + 1),
}
FEWEST_JUMPS, STEP = 16, 4  # s starts here, and grows by this factor up to p/4.
HEIGHT = 100  # in units of σρ: five times what the largest weights take off a spike on the grid


def measure_rate(seed: int, *, edges: Sequence[int], replicates: int) -> pd.DataFrame:
    """`error` is ‖β̂ − β*‖²/(σ²ρ²s), and `slope_ratio` is Graph-Slope's over it, draw by draw."""
    rows = []
    for family, size in product(FAMILIES, edges):
        graph = FAMILIES[family](size).graph
        rho, own_seed = inverse_scaling_factor(graph), named_seed(seed, family, size)
        for s, draw in _draws(graph, rho, own_seed, replicates):
            # A replicate is ε and −ε. That keeps the mean, and cancels the product of noise and
            # bias, which is most of the variance.
            pair = [dict(_errors(own, rho, s)) for own in (draw, replace(draw, noise=-draw.noise))]
            errors = {name: (pair[0][name] + pair[1][name]) / 2 for name in pair[0]}
            cell = {"family": family, "p": graph.n_edges, "sparsity": s}
            for estimator, mse in errors.items():
                per_jump = mse * graph.n_nodes / (rho**2 * s)
                measured = {"mse": mse, "error": per_jump, "slope_ratio": errors["slope"] / mse}
                rows.append(cell | {"estimator": estimator} | measured)
    keys = ["family", "estimator", "p", "sparsity"]
    return summarise([pd.DataFrame(rows)], keys, ["mse", "error", "slope_ratio"])


def _errors(draw: Draw, rho: float, s: int) -> Iterator[tuple[str, float]]:
    """The constants match: every weight is σρ√(2ℓ)/n, and only the logarithm ℓ differs."""
    graph, p = draw.graph, draw.graph.n_edges
    logarithms = {
        "lasso": np.log(p),
        "lasso_told": slope_rate(p, s),
        "slope": np.log(2 * p / np.arange(1, p + 1)),  # the theorem's shape
    }
    for name, logarithm in logarithms.items():
        lambdas = rho * np.sqrt(2 * logarithm) / graph.n_nodes
        fit = converged_fit(graph, draw.y, lambdas, name, f"p = {p} and s = {s}")
        yield name, float(mean_squared_error(fit.beta, draw.truth))
    yield "lasso_tuned", oracle(draw, Calibration.closed_form(graph), "lasso").score(draw)["mse"]


def _draws(graph: Graph, rho: float, seed: int, replicates: int) -> Iterator[tuple[int, Draw]]:
    sites, degree = _sites(graph)
    s = FEWEST_JUMPS
    while s <= graph.n_edges / STEP:
        for replicate in range(replicates):
            rng, truth = stream(seed, replicate, s), np.zeros(graph.n_nodes)
            spikes = np.sort(rng.choice(sites, s // degree, replace=False))
            # Two spikes of one sign would drag the short stretch of a path between them, which
            # adds an error that grows with s/p and has nothing to do with the logarithms.
            signs = (-1) ** np.arange(len(spikes))
            truth[spikes] = HEIGHT * rho * signs * rng.uniform(1, 2, len(spikes))
            yield s, Draw(graph, truth, rng.standard_normal(graph.n_nodes), 1.0)
        s *= STEP


def _sites(graph: Graph) -> tuple[Integers, int]:
    """Nodes of one degree, no two of them adjacent, so that each spike makes as many jumps."""
    odd = shortest_path(abs(graph.laplacian), unweighted=True, indices=0) % 2 == 1
    degrees = graph.laplacian.diagonal() * odd
    return np.flatnonzero(degrees == degrees.max()), int(degrees.max())
