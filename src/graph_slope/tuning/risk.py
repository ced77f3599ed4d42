"""Estimates of a fit's risk, without the truth: SURE and cross-validation."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.solvers import Fit, solve
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats

SEARCH_TOL = 1e-6
# Strong Graph-Slope weights on a long, flat graph take very many steps: each trial gets this many
# edge updates, within these bounds on its steps.
WORK, FEWEST_STEPS, MOST_STEPS = 2e8, 400, 20_000

NUDGE = 0.1  # in units of σ
PROBED_NODES, MOST_PROBES = 4000, 6
FOLDS, HELD_OUT_NODES = 5, 20_000


@dataclass(frozen=True)
class Score:
    """A sum of squared errors over `size` nodes, and the degrees of freedom spent on them."""

    error: float
    df: float
    size: int
    converged: bool

    def risk(self, sigma: float) -> float:
        """The mean of a_i (β̂_i − β_i)². On held-out nodes df is 0; otherwise this is SURE."""
        return (self.error + 2 * sigma**2 * self.df) / self.size - sigma**2


class Scorer(Protocol):
    def __call__(self, lambdas: Floats) -> Score:
        """Fit with these weights, starting from the last call's fits."""


class Stein:
    """Scores by the residuals and the divergence Σ ∂β̂_i/∂y_i, the dimension of the fit's face."""

    def __init__(self, sample: Sample, sigma: float) -> None:
        self._sample, self._sigma = sample, sigma
        self._fit: Fit | None = None

    def __call__(self, lambdas: Floats) -> Score:
        sample = self._sample
        self._fit = fit = trial_fit(sample, sample.y, lambdas, self._fit)
        df, converged = (sample.count_regions(fit), True) if len(lambdas) == 1 else self._probe(fit)
        return Score(sample.squared_error(fit.beta), df, sample.size, converged and fit.converged)

    def _probe(self, fit: Fit) -> tuple[float, bool]:
        """Graph-Slope's ties leave far fewer dimensions than regions: see how β̂ follows a nudge."""
        sample, seen = self._sample, self._sample.seen
        probes = min(-(-PROBED_NODES // sample.size), MOST_PROBES)
        signs = np.random.default_rng(0).choice([-1.0, 1.0], (sample.size, probes))
        nudges = NUDGE * self._sigma * signs / np.sqrt(sample.a[seen, None])
        nudged = np.repeat(sample.y[:, None], probes, axis=1)
        nudged[seen] += nudges
        moved = trial_fit(sample, nudged, np.asarray(fit.lambdas), fit)
        df = np.sum((moved.beta[seen] - fit.beta[seen, None]) / nudges) / probes
        return float(df), bool(moved.converged.all())


class HeldOut:
    """Scores by how well the fits predict nodes that they were not shown."""

    def __init__(self, sample: Sample) -> None:
        fold = np.full(len(sample.y), -1)
        fold[sample.seen] = np.random.default_rng(0).permutation(sample.size) % FOLDS
        # On a large graph, the first folds are evidence enough.
        folds = min(-(-FOLDS * HELD_OUT_NODES // sample.size), FOLDS)
        self._sample, self._hidden = sample, fold[:, None] == np.arange(folds)
        # A fit fills a gap with about its neighbours' median, which would hide the spikes it kept.
        self._average = _neighbour_average(sample.graph)
        self._fit: Fit | None = None

    def __call__(self, lambdas: Floats) -> Score:
        sample = self._sample
        shown = np.where(self._hidden, np.nan, sample.y[:, None])
        # The flows that the weights must balance grow as the root of the number of observations.
        self._fit = fit = trial_fit(sample, shown, lambdas * np.sqrt(1 - 1 / FOLDS), self._fit)
        predicted = np.where(self._hidden, self._average @ fit.beta, np.nan)
        error = sum(map(sample.squared_error, predicted.T))
        return Score(error, 0.0, max(int(np.isfinite(predicted).sum()), 1), fit.converged.all())


def _neighbour_average(graph: Graph) -> sparse.csr_array:
    """Edge-weighted. An isolated node keeps its own value."""
    c = np.ones(graph.n_edges) if graph.weights is None else graph.weights
    incidence = graph.incidence
    laplacian = incidence.T @ sparse.diags_array(c) @ incidence
    degrees = laplacian.diagonal()
    step = sparse.diags_array(1 / np.where(degrees > 0, degrees, 1)) @ laplacian
    return (sparse.eye_array(graph.n_nodes) - step).tocsr()


def step_budget(edges: int) -> int:
    return int(np.clip(WORK / max(edges, 1), FEWEST_STEPS, MOST_STEPS))


def trial_fit(sample: Sample, y: Floats, lambdas: Floats, start: Fit | None = None) -> Fit:
    return solve(
        sample.graph,
        y,
        lambdas.squeeze(),
        observation_weights=sample.a,
        tol=SEARCH_TOL,
        max_iter=step_budget(sample.graph.n_edges * (y.size // len(y))),
        warm_start=start,
    )
