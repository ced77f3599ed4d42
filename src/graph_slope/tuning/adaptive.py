"""The adaptive estimator as a candidate: a segmentation, with sharp boundaries or soft ones."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from graph_slope.segmentation.readings import sum_by
from graph_slope.segmentation.segmenting import segment
from graph_slope.solvers import minimise
from graph_slope.tuning.candidate import Estimate
from graph_slope.tuning.chance import uniform
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Bools, Floats

NUDGE = 0.3  # in σ: a smaller one would seldom reverse a choice, and its measure would be erratic
NUDGED_NODES, MOST_NUDGES = 16_000, 4
# Where flat regions are the wrong model, as on photographs, the fit moves more than a projection
# would, and its risk comes out too low. This share of the excess is counted as degrees of freedom.
MISFIT = 0.075
# Fits that are d apart, in units of σ, differ in risk by d² ± 2d: two standard errors at d = 4.
DISTINCT = 4.0
LEAST_STEP = 0.01  # in σ: a soft boundary ends where the posterior mean changes by less


class Analysis:
    """A sample's segmentation and posterior mean, which both candidates use."""

    def __init__(self, sample: Sample) -> None:
        # No reference to the sample is kept, so that the two can be freed together.
        self.graph, self.y, self.family = sample.graph, sample.y, sample.family
        self.unit = float(sample.a[sample.seen].mean())
        self.a, self.sigma = sample.a / self.unit, sample.sigma / np.sqrt(self.unit)
        self.regions, self.mean, self._least_df, self.pilot = segment(
            self.graph, self.y, self.a, self.sigma, self.family
        )
        self._slopes: Floats | None = None

    @cached_property
    def weights(self) -> Floats:
        """The posterior mean is known at unobserved nodes too, where it counts as the least do."""
        return np.where(self.a > 0, self.a, self.a[self.a > 0].min())

    @cached_property
    def blur(self) -> Floats:
        """The posterior mean, less its average over each region."""
        totals = sum_by(self.regions, self.weights * self.mean)
        return np.nan_to_num(
            self.mean - (totals / sum_by(self.regions, self.weights))[self.regions]
        )

    def leverage(self, sample: Sample, beta: Floats) -> Floats:
        """A row for each nudge of the data, after which everything is learnt afresh.

        That measures the mean. Any other β has the mean's risk plus its squared distance from the
        mean, and its leverage is what makes SURE say so.
        """
        if self._slopes is None:
            count = min(-(-NUDGED_NODES // sample.size), MOST_NUDGES)
            signs = (uniform(sample.keys, 1 + k) < 0.5 for k in range(count))
            slopes = sorted(map(self._slope, signs), key=lambda slope: np.nansum(slope**2))
            # On a small graph, one region that a nudge has conjured up would outweigh all else.
            rows = np.where(self.a > 0, slopes[: MOST_NUDGES - 1], np.nan)
            df, unrest = (np.nansum(rows**power) / len(rows) for power in (1, 2))
            # A few nudges can miss the degrees of freedom of choices that none of them reverses.
            missed = max(self._least_df - df, 0) + MISFIT * max(unrest - df, 0)
            self._slopes = rows + missed / sample.size
        shift = (beta - self.mean) * (self.y - self.mean) * self.a / self.sigma**2
        return self._slopes + shift

    def _slope(self, up: Bools) -> Floats:
        nudge = np.where(up, NUDGE, -NUDGE) * self.sigma / np.sqrt(self.weights)
        sigma = self.sigma * np.hypot(1, NUDGE)  # or it would find levels in the added noise
        moved = segment(self.graph, self.y + nudge, self.a, sigma, self.family, self.pilot)
        return (moved.mean - self.mean) / nudge


_ANALYSES: WeakKeyDictionary[Sample, Analysis] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Adaptive:
    """Graph-Lasso on the posterior mean, with no penalty across the segmentation's boundaries.

    Elsewhere the penalty is strong enough to make the fit flat. If `soft`, the boundaries take
    in all the edges along which the posterior mean passes from one level to the next.
    """

    name: str
    soft: bool
    first: float | None = 1.0
    walks: bool = False
    nudge: float = NUDGE

    def fit(
        self, sample: Sample, strength: float, start: Estimate | None, *, final: bool = False
    ) -> Estimate:
        if sample not in _ANALYSES:
            _ANALYSES[sample] = Analysis(sample)
        found, graph = _ANALYSES[sample], sample.graph
        inside = np.equal(*found.regions[graph.edges.T])
        if self.soft and found.a @ found.blur**2 > (DISTINCT * found.sigma) ** 2:
            inside &= np.abs(graph.differences(found.mean)) < LEAST_STEP * found.sigma
        # No edge need carry more than all that its region has to level.
        weight = found.sigma + sum_by(found.regions, found.weights * np.abs(found.blur)).max()
        fit = minimise(
            graph,
            found.mean,
            weight * found.unit / graph.n_nodes,
            edge_weights=np.where(inside, 1, np.finfo(float).eps),  # A weight cannot be 0.
            observation_weights=found.weights * found.unit,
        )
        return Estimate(fit, lambda: found.leverage(sample, fit.beta), exact=True)
