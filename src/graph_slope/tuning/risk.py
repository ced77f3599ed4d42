"""Step two: a fit's risk under the noise model, estimated without the truth."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import xlogy

from graph_slope.tuning.candidate import Candidate, Estimate
from graph_slope.tuning.chance import uniform
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats

FOLDS = 5
REPEATED_BELOW = 2000  # nodes: smaller samples are nudged, or split, up to four times over


class Score(NamedTuple):
    """What is estimated of one fit.

    Attributes:
        loss: the deviance from the truth, summed over the nodes, in units of the noise's variance.
            For counts it is known only up to a constant.
        df: the degrees of freedom: half of what the fit's own residuals understate that by.
        error: Σ a_i (y_i − β_i)² to expect on new data, which is the squared error plus the noise.
        starts: the estimates behind it, to start the next fits from.
        unrest: Σ (∂β_i/∂y_j)², where a fit makes choices that can raise it above df. The loss is
            then that much less certain.
    """

    loss: float
    df: float
    error: float
    converged: bool
    starts: list[Estimate]
    unrest: float = 0.0


class Scorer(Protocol):
    @property
    def sample(self) -> Sample: ...

    def __call__(self, candidate: Candidate, strength: float, near: Score | None) -> Score:
        """Start from the fits behind `near`."""


def _repeats(sample: Sample) -> int:
    return min(1 + REPEATED_BELOW // max(sample.size, 1), 4)


class Stein:
    """SURE: the residuals' sum of squares, plus 2σ² for each degree of freedom, Σ ∂β_i/∂y_i."""

    def __init__(self, sample: Sample) -> None:
        self.sample = self.data = sample
        # Ties would pass for fused nodes, so noise is added to undo the rounding.
        step = min(sample.step, 2 * sample.sigma)
        if step:
            self.data = replace(sample, y=sample.y + step * (uniform(sample.keys, 0) - 0.5))
        self._added = step**2 / 12 * float(sample.a[sample.seen].mean())

    @cached_property
    def _probes(self) -> list[Floats]:
        """Noise of ±σ, less its mean on each component: a fit is known to follow that mean."""
        sample, probes = self.sample, []
        size = sample.sigma / np.sqrt(np.where(sample.seen, sample.a, np.inf))
        masses = np.bincount(sample.components, sample.a)
        for stream in range(1, 1 + _repeats(sample)):
            probe = np.where(uniform(sample.keys, stream) < 0.5, size, -size)
            means = np.bincount(sample.components, sample.a * probe) / np.where(masses, masses, 1)
            probes.append(probe - means[sample.components])
        return probes

    def __call__(self, candidate: Candidate, strength: float, near: Score | None) -> Score:
        data, variance = self.data, self.sample.sigma**2
        estimate = candidate.fit(data, strength, near.starts[0] if near else None)
        beta, converged = estimate.fit.beta, bool(estimate.fit.converged)
        residuals = float(np.nansum(data.a * (data.y - beta) ** 2)) - self._added * data.size
        leverage, unrest = estimate.leverage, 0.0
        if isinstance(leverage, np.ndarray):
            df = float(np.nansum(leverage))
        elif leverage is not None:
            slopes = leverage()
            df, unrest = (float(np.nansum(slopes**power)) / len(slopes) for power in (1, 2))
        else:
            df = self.sample.least_df
            for probe in self._probes:
                nudged = replace(data, y=data.y + candidate.nudge * probe)
                moved = candidate.fit(nudged, strength, estimate).fit
                followed = np.nansum(data.a * probe * (moved.beta - beta)) / candidate.nudge
                df += float(followed) / variance / len(self._probes)
                converged = converged and moved.converged
        error = residuals + 2 * (variance + self._added) * df
        return Score(error / variance - data.size, df, error, converged, [estimate], unrest)


class Split(NamedTuple):
    """What a fit is shown, and the values and weights that it is then tested on."""

    shown: Sample
    y: Floats
    a: Floats


class HeldOut:
    """Cross-validation. Counts are split case by case, so that every node stays in sight."""

    def __init__(self, sample: Sample, folds: int = FOLDS) -> None:
        self.sample, self._folds, self._repeats = sample, folds, _repeats(sample)
        self._splits = [split for k in range(self._repeats) for split in self._split(k)]

    def _split(self, stream: int) -> Iterator[Split]:
        sample, folds = self.sample, self._folds
        rng, order = np.random.default_rng(stream), np.argsort(sample.keys)
        even, amounts = np.full(folds, 1 / folds), np.nan_to_num(sample.a * sample.y)

        def deal(counts: Floats, shares: Floats) -> Floats:
            return rng.multinomial(counts[order].round().astype(np.int64), shares)[
                sample.keys
            ].T.astype(float)

        if sample.family == "poisson":
            shares = even
            if sample.overdispersion:  # Such counts come in clumps, which must stay together.
                shares = rng.dirichlet(even / sample.overdispersion, len(order))
            held, weights = deal(amounts, shares), np.outer(even, sample.a)
        elif sample.family == "binomial":
            held = deal(amounts, even)
            weights = held + deal(sample.a - amounts, even)
        else:
            hidden = rng.permutation(len(order))[sample.keys] % folds == np.arange(folds)[:, None]
            held, weights = hidden * amounts, hidden * sample.a
        for amount, a in zip(held, weights, strict=True):
            rest = sample.a - a
            y = (held.sum(axis=0) - amount) / np.where(rest > 0, rest, np.nan)
            shown = replace(sample, y=y, a=rest)
            if shown.size:
                vars(shown)["components"] = sample.components
                yield Split(shown.pooled(), amount / np.where(a > 0, a, np.nan), a)

    def __call__(self, candidate: Candidate, strength: float, near: Score | None) -> Score:
        sample, starts = self.sample, []
        tested = trained = error = 0.0
        for k, (shown, y, a) in enumerate(self._splits):
            starts.append(candidate.fit(shown, strength, near.starts[k] if near else None))
            beta = self._predict(shown, starts[-1].fit.beta)
            tested += self._deviance(y, a, beta)
            trained += self._deviance(shown.y, shown.a, beta) / (self._folds - 1)
            error += np.nansum(a * (beta - sample.y) * (beta + sample.y - 2 * y))
        df = (tested - trained) / self._repeats / 2 * (1 - 1 / self._folds)
        converged = all(start.fit.converged for start in starts)
        return Score(tested / self._repeats, df, error / self._repeats, converged, starts)

    def _predict(self, shown: Sample, beta: Floats) -> Floats:
        """A fit fills a gap with about its neighbours' median, which would hide the spikes that it
        kept. So a hidden node is predicted by their mean."""
        sample, hidden = self.sample, self.sample.seen & ~shown.seen
        if not hidden.any():
            return beta
        n, (i, j) = len(beta), sample.graph.edges.T
        c = sample.graph.weights_or_ones
        sums = np.bincount(i, c * beta[j], n) + np.bincount(j, c * beta[i], n)
        degrees = np.bincount(i, c, n) + np.bincount(j, c, n)
        return np.where(hidden, sums / np.where(degrees > 0, degrees, np.nan), beta)

    def _deviance(self, y: Floats, a: Floats, beta: Floats) -> float:
        """In units of the noise's variance. For counts, the terms in y alone are left out."""
        sample = self.sample
        if sample.family not in COUNTS:
            return float(np.nansum(a * (y - beta) ** 2)) / sample.sigma**2
        rest = -xlogy(1 - y, 1 - beta) if sample.family == "binomial" else beta
        dispersion = 1 + sample.overdispersion * np.nanmean(sample.a * sample.y)
        return 2 * float(np.nansum(a * (rest - xlogy(y, beta))) / dispersion)
