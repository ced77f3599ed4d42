"""One signal, from its noise model to the chosen fit in the user's units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers import Fit, minimise
from graph_slope.tuning import debiasing
from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.noise import COUNTS, Noise
from graph_slope.tuning.noise.copies import distinct
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.path import MARGIN, Path
from graph_slope.tuning.penalised import Penalised, stretch
from graph_slope.tuning.risk import Stein
from graph_slope.tuning.sample import Sample
from graph_slope.tuning.selection import Criterion, default_criterion, search
from graph_slope.typing import Floats, Integers

# A refit no longer damps the jumps that noise made, so it needs stronger weights to remove them.
REFIT_SCALE = 2.0


class Trial(NamedTuple):
    """A fit that was tried, with its estimated mean squared error and degrees of freedom."""

    estimator: str
    scale: float
    risk: float
    df: float


@dataclass(frozen=True)
class Selection:
    """In the user's units. The criterion is "none" where there was nothing to remove."""

    criterion: str
    noise: Noise
    best: Trial
    lambdas: Floats
    path: tuple[Trial, ...] = ()
    cut_short: bool = False  # Weights next to the best were too slow to try.

    @property
    def sigma(self) -> float:
        return self.noise.sigma


def fit_signal(
    graph: Graph,
    noise: Noise,
    candidates: Sequence[Candidate],
    criterion: Criterion,
    *,
    debias: bool = False,
    threads: int = 1,
    on_fit: Callable[[], object] = lambda: None,
) -> tuple[Fit, Selection]:
    if noise.family == "none":
        unchanged = Trial(candidates[0].name, 0.0, 0.0, float(np.count_nonzero(noise.a)))
        fit = minimise(graph, noise.y, 0.0, observation_weights=noise.a)
        return fit, Selection("none", noise, unchanged, np.zeros(1))
    view = Reduction(graph, noise)
    sample = replace(view.sample, threads=threads)
    criterion = default_criterion(sample) if criterion == "auto" else criterion
    paths = search(sample, candidates, criterion, on_fit)
    winner, factor = paths[0], REFIT_SCALE if debias else 1
    step = winner.best
    if criterion == "sure" and (share := _noise_share(noise, winner)) < 0.9:
        lower = replace(noise, sigma=noise.sigma * share**0.5, whiteness=1.0)
        return fit_signal(
            graph, lower, candidates, criterion, debias=debias, threads=threads, on_fit=on_fit
        )
    data, scorer = sample.pooled(), winner.scorer
    start = winner.scores[step].starts[0] if scorer.sample is sample else None
    if start and start.exact and not debias and isinstance(scorer, Stein) and scorer.data is data:
        fit = start.fit
    else:
        fit = winner.candidate.fit(data, factor * winner.strength(step), start, final=True).fit
    if debias:
        fit = replace(fit, beta=debiasing.debias(fit, data.y, observation_weights=data.a))
    # No neighbour can tell an island anything. Rates have been shrunk already, by pooling.
    islands = data.seen & (np.bincount(data.components)[data.components] == 1)
    fit = replace(fit, beta=np.where(islands, data.y, fit.beta))
    fit = view.restore(fit, winner.candidate)
    best = view.trial(winner, step)
    stopped = any(not score.converged for s, score in winner.scores.items() if abs(s - step) <= 1)
    return fit, Selection(
        criterion,
        noise,
        best._replace(scale=factor * best.scale, risk=np.nan) if debias else best,
        np.atleast_1d(fit.lambdas),
        tuple(view.trial(path, s) for path in paths for s in sorted(path.scores)),
        stopped and len(candidates) == 1,  # Among several, it has beaten those that never stop.
    )


def _noise_share(noise: Noise, path: Path) -> float:
    """The share of σ² to believe, now that the best fit shows how much fine detail there is.

    Such detail hides in the contrasts that gave σ. If the fit spends a degree of freedom on every
    second node, only their white part is believed. If it is simple, they all are.
    """
    df = max(path.scores[path.best].df - path.scorer.sample.least_df, 0)
    # The choice prefers simple fits, so the signal may have more degrees of freedom than this one.
    detail = 2 * (np.sqrt(df) + MARGIN) ** 2 / path.scorer.sample.size
    return 1 / (1 + detail**3 * (1 / noise.whiteness - 1))


class Reduction:
    """The `sample` of a signal's distinct observations, and the way back from a fit to it."""

    def __init__(self, graph: Graph, noise: Noise) -> None:
        self._graph, self._noise = graph, noise
        data, places = distinct(Neighbours(graph, noise.y, noise.a), noise.copies, noise.kept)
        self._places: Integers = places
        if noise.family in COUNTS:
            self._y_unit, self._a_unit, step = 1.0, noise.step, 0.0
        else:  # Powers of two scale without rounding.
            self._a_unit = 4.0 ** (np.frexp(data.a[data.seen].mean())[1] // 2)
            self._y_unit = 2.0 ** np.frexp(noise.sigma / np.sqrt(self._a_unit))[1]
            step = noise.step / self._y_unit
        y, a = data.y / self._y_unit, data.a / self._a_unit
        sigma = noise.sigma / self._y_unit / np.sqrt(self._a_unit)
        nodes = np.empty(len(y), np.int64)  # one for each observation
        nodes[places[places >= 0]] = np.flatnonzero(places >= 0)
        self.sample = Sample(
            data.graph,
            y,
            a,
            sigma,
            family=noise.family,
            step=step,
            overdispersion=noise.overdispersion,
            stated=noise.stated,
            strength=noise.strength[nodes] if noise.strength.max() > 1 else None,
            given_keys=noise.keys[nodes],
        )
        self._variance = sigma**2
        if noise.family in COUNTS:
            means, exposures = data.local_mean()[data.seen], data.a[data.seen]
            variances = noise.rate_variance(means, exposures)
            self._variance = np.mean(variances * exposures) / self._a_unit

    def trial(self, path: Path, step: int) -> Trial:
        candidate, score, scale = path.candidate, path.scores[step], path.strength(step)
        if isinstance(candidate, Penalised):
            largest = candidate.lambdas(self.sample, scale)[0] * self._weight_unit(candidate)
            scale = largest / (self._noise.sigma * candidate.shape[0])
        size = path.scorer.sample.size
        # The noise's variance is subtracted, so a slight error in it could make the risk negative.
        risk = (
            max(score.error - size * self._variance, max(1, score.df / 2) * self._variance) / size
        )
        risk *= self._y_unit**2 / self.sample.a[self.sample.seen].mean()
        df = score.df * self.sample.size / size
        return Trial(candidate.name, float(scale), risk if score.converged else np.nan, df)

    def restore(self, fit: Fit, candidate: Candidate) -> Fit:
        graph, noise, places = self._graph, self._noise, self._places
        beta = np.where(places < 0, np.nan, fit.beta[places] * self._y_unit)
        dual = fit.dual * self._y_unit * self._a_unit
        lambdas = fit.lambdas * self._weight_unit(candidate)
        if self.sample.graph is not graph:
            dual = self._spread(dual)
            if isinstance(lambdas, np.ndarray):
                lambdas = stretch(lambdas, graph.n_edges)
        if noise.kept.any():
            beta = np.where(noise.kept, noise.y, beta)
            if np.isnan(beta).any():  # These gaps have only kept nodes around them.
                beta = np.where(np.isnan(beta), minimise(graph, beta, 0.0).beta, beta)
        gap = fit.gap * self._y_unit**2 * self._a_unit * fit.graph.n_nodes / graph.n_nodes
        return Fit(graph, beta, dual, gap, fit.converged, fit.iterations, lambdas)

    def _weight_unit(self, candidate: Candidate) -> float:
        """What turns the sample's λ into the user's. A quadratic penalty's has no unit of y."""
        share = self.sample.graph.n_nodes / self._graph.n_nodes
        return share * self._a_unit * (1.0 if candidate.name == "laplacian" else self._y_unit)

    def _spread(self, dual: Floats) -> Floats:
        """Give each edge the dual value of the merged edge that it is part of, or 0."""
        merged, (i, j) = self.sample.graph, self._places[self._graph.edges].T
        codes = np.minimum(i, j) * merged.n_nodes + np.maximum(i, j)
        found = np.searchsorted(merged.edges @ [merged.n_nodes, 1], codes)
        return np.append(dual, 0)[found] * np.sign(j - i) * (codes >= 0)
