"""The regressor against cvxpy and cut-pursuit, all within 10⁻⁶ of the same objective.

Our time is a whole `fit` on a new graph, input checks and certificate included.
"""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cvxpy as cp
import numpy as np
from peers import HERE, call_peer
from scipy.ndimage import gaussian_filter
from timing import best_time

import graph_slope as gs
from graph_slope.regression.certificate import Certifier
from graph_slope.regression.problem import Regression
from graph_slope.typing import Floats
from graph_slope.weights import slope_weights

ACCURACY = 1e-6
PEER_TIMEOUT = 300.0


@dataclass
class Case:
    """Blobs on a grid, seen through Gaussian rows that are blurred over `blur` pixels.

    λ is `strength` times the weights at which cross-validation starts its path.
    """

    estimator: str
    side: int
    m: int
    strength: float
    blur: float = 0.0

    def __post_init__(self) -> None:
        rng, grid = np.random.default_rng(0), (self.side, self.side)
        self.graph = gs.Graph.grid(grid)
        truth = gaussian_filter(rng.normal(size=grid), self.side / 12).ravel() > 0
        rows = gaussian_filter(rng.normal(size=(self.m, *grid)), (0, self.blur, self.blur))
        self.X = rows.reshape(self.m, -1) / rows.std()
        signal = self.X @ truth
        self.y = signal + rng.normal(0, 0.1 * signal.std(), self.m)
        shape = np.ones(self.graph.n_edges)
        if self.estimator == "Graph-Slope":
            shape = slope_weights(self.graph, sigma=1, rho=1)
        problem = Regression(
            Certifier(self.graph), self.X, self.y, np.ones(self.m), fit_intercept=False
        )
        self.lambdas = self.strength * problem.flattening_scale(shape) * shape

    def objective(self, beta: Floats) -> float:
        penalty = gs.sorted_l1_norm(self.graph.differences(beta), self.lambdas)
        return np.sum((self.y - self.X @ beta) ** 2) / (2 * self.m) + penalty

    @cached_property
    def ours(self) -> tuple[float, float]:
        """Our seconds, and the objective that we reach."""

        def fit() -> Any:
            graph = gs.Graph.grid((self.side, self.side))
            model = gs.GraphSlopeRegressor(graph, self.lambdas, fit_intercept=False)
            return model.fit(self.X, self.y)

        seconds, model = best_time(fit, patience=2.0)
        objective = self.objective(model.coef_)
        if model.dual_gap_ > ACCURACY * objective:
            raise RuntimeError(f"{self} did not converge")
        return seconds, objective

    def row(
        self, work: str, peer: str | None = None, result: tuple[float, Floats] | None = None
    ) -> dict[str, Any]:
        """`result` is the peer's seconds and β."""
        seconds, objective = self.ours
        if result and abs(self.objective(result[1]) / objective - 1) > ACCURACY:
            raise RuntimeError(f"{peer} reached another objective on {self}")
        design = "correlated" if self.blur else "independent"
        return {
            "work": f"Regression, {work}",
            "case": f"{self.estimator}, {self.side}×{self.side} grid, m = {self.m:,}, "
            f"{design} features, strength {self.strength:g}",
            "peer": peer,
            "ours_seconds": seconds,
            "peer_seconds": result and result[0],
            "peer_capped": False,
        }


def against_cvxpy(case: Case) -> dict[str, Any]:
    """Clarabel at its loosest tolerance that reaches our objective, with cvxpy's set-up."""
    for tol in (1e-6, 1e-7, 1e-8):
        start, beta = time.perf_counter(), cp.Variable(case.graph.n_nodes)
        sizes, w = cp.abs(case.graph.incidence @ beta), case.lambdas
        penalty = w[0] * cp.sum(sizes) if w[0] == w[-1] else cp.dotsort(sizes, w)
        misfit = cp.sum_squares(case.y - case.X @ beta) / (2 * case.m)
        options = {"tol_gap_abs": 0.0, "tol_gap_rel": tol, "tol_feas": tol, "max_threads": 1}
        cp.Problem(cp.Minimize(misfit + penalty)).solve(cp.CLARABEL, **options)
        seconds = time.perf_counter() - start
        if case.objective(beta.value) <= (1 + ACCURACY) * case.ours[1]:
            break
    return case.row("small", "cvxpy with Clarabel", (seconds, beta.value))


def against_cut_pursuit(case: Case) -> dict[str, Any]:
    found = call_peer(
        HERE / "regression_peer.py",
        "cut_pursuit",
        PEER_TIMEOUT,
        X=case.X,
        y=case.y,
        edges=case.graph.edges,
        weight=case.m * case.lambdas[0],
        goal=case.m * (1 + ACCURACY) * case.ours[1],
    )
    if found is None or "beta" not in found:  # The time-out covers many runs, so it bounds none.
        raise RuntimeError(f"cut-pursuit did not reach the objective on {case}")
    return case.row("dense X", "cut-pursuit", (float(found["seconds"]), found["beta"]))


def rows() -> list[dict[str, Any]]:
    lasso, slope = "Graph-Lasso", "Graph-Slope"
    for estimator in (lasso, slope):  # Load the kernels, and cvxpy's modules.
        against_cvxpy(Case(estimator, 4, 10, 0.1))
    small = [(lasso, 16, 100), (lasso, 32, 300), (lasso, 50, 500), (slope, 8, 30), (slope, 12, 60)]
    large = [Case(lasso, 100, 1000, strength) for strength in (0.1, 0.01)]
    medium = [Case(lasso, 32, 300, s, blur) for blur in (0, 2) for s in (0.1, 0.01)]
    return [
        *(against_cvxpy(Case(*size, 0.01)) for size in small),
        *map(against_cut_pursuit, medium + large),
        *(case.row("100×100") for case in large),
        *(Case(slope, 100, 1000, strength).row("100×100") for strength in (0.1, 0.01)),
    ]
