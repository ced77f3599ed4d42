"""What the observations say about the level of a set of nodes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers import Fit
from graph_slope.typing import Floats, Integers

LEEWAY = 1.1  # the factor by which σ may be off
UNSEEN_WEIGHT = 1e-9
PRIOR_CASES = 0.5  # Jeffreys's: a region that saw no case still has a rate above 0.


@dataclass(frozen=True, eq=False)
class Readings:
    """Independent y_i with variance σ²/a_i, all finite and with a > 0.

    If `family` is "poisson" or "binomial" they are rates, and σ holds at the mean rate.
    """

    graph: Graph
    y: Floats
    a: Floats
    sigma: float
    family: str
    size: int  # how many nodes were really observed

    @classmethod
    def of(cls, pilot: Fit, y: Floats, a: Floats, sigma: float, family: str) -> Self:
        """Where a is 0, a node takes the pilot's value, with next to no say."""
        seen = a > 0
        y = np.where(seen, y, np.where(np.isnan(pilot.beta), np.median(y[seen]), pilot.beta))
        return cls(pilot.graph, y, np.where(seen, a, UNSEEN_WEIGHT), sigma, family, int(seen.sum()))

    @cached_property
    def mean(self) -> float:
        return float(np.average(self.y, weights=self.a))

    @cached_property
    def coupling(self) -> Floats:
        """The edge weights, scaled so that those at a node sum to 1 on average."""
        graph = self.graph
        c = graph.weights_or_ones
        return c * (graph.n_nodes / (2 * c.sum()))

    def deviance(self, y: Floats, level: Floats) -> Floats:
        """How far the log-likelihood of y falls at `level`, for each unit of a."""
        if self.family == "poisson":
            return (_entropy(y, level) - y + level) * (self.mean / self.sigma**2)
        if self.family == "binomial":
            entropy = _entropy(y, level) + _entropy(1 - y, 1 - level)
            return entropy * (self.mean * (1 - self.mean) / self.sigma**2)
        return (y - level) ** 2 / (2 * self.sigma**2)

    def dispersion(self, deviance: float) -> float:
        """The noise's variance over σ², as a fit with this whole deviance shows it.

        Levels would otherwise multiply to explain a slight excess. Few counts do not show it.
        """
        if self.family in ("poisson", "binomial"):
            return 1.0
        return float(np.clip(2 * deviance / self.size, 1 / LEEWAY**2, LEEWAY**2))

    def totals(self, labels: Integers) -> tuple[Floats, Floats]:
        """Σ a and Σ a y over the nodes with each label."""
        return sum_by(labels, self.a), sum_by(labels, self.a * self.y)

    def levels(self, mass: Floats, total: Floats) -> Floats:
        """The level of each set of nodes, from its `totals`."""
        prior = 0.0
        if self.family in ("poisson", "binomial"):
            rarer = min(self.mean, 1 - self.mean) if self.family == "binomial" else self.mean
            prior = PRIOR_CASES * (self.sigma / rarer) ** 2
        return (total + prior * self.mean) / (mass + prior)


def sum_by(labels: Integers, values: Floats) -> Floats:
    return np.bincount(labels, values).astype(float, copy=False)


def _entropy(y: Floats, level: Floats) -> Floats:
    tiny = np.finfo(float).tiny
    return y * (np.log(np.maximum(y, tiny)) - np.log(np.maximum(level, tiny)))
