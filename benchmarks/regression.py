"""The regressor against cvxpy and cut-pursuit, all within 10⁻⁶ of the same objective.

Our time is a whole `fit` on a new graph, input checks and certificate included. Run by itself, with
OMP_NUM_THREADS=1, this file prints the comparison with cut-pursuit alone.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import geometric_mean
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
LASSO, SLOPE = "Graph-Lasso", "Graph-Slope"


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
    seed: int = 0

    def __post_init__(self) -> None:
        rng, grid = np.random.default_rng(self.seed), (self.side, self.side)
        self.graph = gs.Graph.grid(grid)
        truth = gaussian_filter(rng.normal(size=grid), self.side / 12).ravel() > 0
        rows = gaussian_filter(rng.normal(size=(self.m, *grid)), (0, self.blur, self.blur))
        self.X = rows.reshape(self.m, -1) / rows.std()
        signal = self.X @ truth
        self.y = signal + rng.normal(0, 0.1 * signal.std(), self.m)
        shape = np.ones(self.graph.n_edges)
        if self.estimator == SLOPE:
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


def against_cut_pursuit(case: Case, work: str) -> dict[str, Any]:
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
    return case.row(work, "cut-pursuit", (float(found["seconds"]), found["beta"]))


def cut_pursuit_rows() -> Iterator[dict[str, Any]]:
    """The solver was tuned on the first six cases, and not on the other shapes."""
    medium = [(32, 300, strength, blur) for blur in (0, 2) for strength in (0.1, 0.01)]
    for size in [*medium, (100, 1000, 0.1), (100, 1000, 0.01)]:
        yield against_cut_pursuit(Case(LASSO, *size), "dense X")
    others = [(20, 150, 0.03, 1), (24, 1200, 0.03, 0), (64, 400, 0.3, 0), (64, 500, 0.003, 3)]
    for size in others:
        yield against_cut_pursuit(Case(LASSO, *size, seed=1), "dense X, other shapes")


def rows() -> Iterator[dict[str, Any]]:
    for estimator in (LASSO, SLOPE):  # Load the kernels, and cvxpy's modules.
        against_cvxpy(Case(estimator, 4, 10, 0.1))
    small = [(LASSO, 16, 100), (LASSO, 32, 300), (LASSO, 50, 500), (SLOPE, 8, 30), (SLOPE, 12, 60)]
    yield from (against_cvxpy(Case(*size, 0.01)) for size in small)
    yield from cut_pursuit_rows()
    yield from (Case(SLOPE, 100, 1000, strength).row("100×100") for strength in (0.1, 0.01))


def main() -> None:
    Case(LASSO, 16, 100, 0.01).row("loading the kernels")
    ratios = defaultdict(list)
    for row in cut_pursuit_rows():
        ours, theirs = row["ours_seconds"], row["peer_seconds"]
        ratios[row["work"]].append(theirs / ours)
        print(f"{row['case']} | {1e3 * ours:.1f} ms | {1e3 * theirs:.0f} ms | {theirs / ours:.1f}")
    for work, found in ratios.items():
        print(f"{work}: {geometric_mean(found):.1f}× in geometric mean, least {min(found):.1f}×")


if __name__ == "__main__":
    main()
