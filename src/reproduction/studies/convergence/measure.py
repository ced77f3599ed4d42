"""The duality gap against the iteration, for the paper's algorithms and the default solver."""

import warnings
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from graph_slope.errors import ConvergenceWarning
from graph_slope.solvers import solve
from graph_slope.typing import Floats
from reproduction.graphs.network import Network
from reproduction.simulation.baseline import PlainSolver
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.signals import Draw, Spread, draw_infection

FLOOR = 1e-12  # A smaller relative gap is mostly rounding, so a curve ends there.


def measure_convergence(
    network: Network,
    calibration: Calibration,
    seed: int,
    *,
    spread: Spread,
    sigma: float,
    iterations: int,
) -> pd.DataFrame:
    """Graph-Slope with formula weights on the first infection. Gaps are over ½‖y − ȳ‖²."""
    draw = draw_infection(network, spread, seed, 0, sigma)
    lambdas = np.asarray(calibration.lambdas("slope", sigma, calibration.rho))
    steps = np.unique(np.geomspace(1, iterations, 60).round().astype(int)).tolist()
    curves = {
        "forward_backward": _plain_gaps(draw, lambdas, steps, momentum=False),
        "fista": _plain_gaps(draw, lambdas, steps, momentum=True),
        "default": _default_gaps(draw, lambdas, steps),
    }
    rows, scale = [], draw.y.var() / 2
    for solver, gaps in curves.items():
        for iteration, gap in gaps:
            rows.append((solver, float(sigma), iteration, max(gap / scale, FLOOR)))
            if gap / scale <= FLOOR:
                break
    return pd.DataFrame(rows, columns=["solver", "sigma", "iteration", "gap"])


def _plain_gaps(
    draw: Draw, lambdas: Floats, steps: list[int], *, momentum: bool
) -> Iterator[tuple[int, float]]:
    n = draw.graph.n_nodes
    iterates = PlainSolver(draw.graph).iterates(draw.y, n * lambdas, momentum=momentum)
    for step, iterate in enumerate(islice(iterates, steps[-1]), start=1):
        if step in steps:
            yield step, iterate.gap / n


def _default_gaps(draw: Draw, lambdas: Floats, steps: list[int]) -> Iterator[tuple[int, float]]:
    """The compiled solver reports only its last gap, so each point is a solve of its own."""
    for step in steps:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fit = solve(draw.graph, draw.y, lambdas, tol=FLOOR, max_iter=step)
        yield fit.iterations, fit.gap
        if fit.converged:
            return
