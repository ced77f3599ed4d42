"""One signal as the candidates see it: independent observations, of order 1."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from graph_slope.graph import Graph
from graph_slope.tuning.chance import node_keys
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.pieces import is_large, pieces
from graph_slope.typing import Bools, Floats, Integers


@dataclass(frozen=True, eq=False)
class Sample:
    """y_i = β_i + σ ε_i / √a_i on the nodes that are `seen`; elsewhere y is NaN and a is 0.

    For counts, y is the rate, a·y the count, and σ holds at the mean rate. The other fields are
    those of `Noise`, and how many cores its fits may use.
    """

    graph: Graph
    y: Floats
    a: Floats
    sigma: float
    family: str = "gaussian"
    step: float = 0.0
    overdispersion: float = 0.0
    stated: bool = False
    strength: Floats | None = None
    given_keys: Integers | None = None
    threads: int = 1

    @cached_property
    def seen(self) -> Bools:
        return self.a > 0

    @cached_property
    def size(self) -> int:
        return int(self.seen.sum())

    @cached_property
    def keys(self) -> Integers:
        """What random draws are made by, in place of the nodes' positions."""
        return node_keys(self.graph, self.y, self.a) if self.given_keys is None else self.given_keys

    @cached_property
    def penalised(self) -> Graph:
        """The graph for a penalty, which counts each jump in units of the noise around it."""
        if self.strength is None:
            return self.graph
        deviations = np.sqrt(self.strength[self.graph.edges].max(axis=1))
        return replace(self.graph, weights=self.graph.weights_or_ones / deviations)

    @cached_property
    def weight(self) -> float:
        """Graph-Lasso's λ at strength 1, where an edge can carry one node's noise."""
        c = self.penalised.weights_or_ones if self.graph.n_edges else 1.0
        return self.sigma * float(np.sqrt(self.a.mean()) / np.mean(c)) / self.graph.n_nodes

    @cached_property
    def components(self) -> Integers:
        return self.graph.components()

    @cached_property
    def least_df(self) -> float:
        """The degrees of freedom of a flat fit: the number of components that are observed."""
        return float(np.count_nonzero(np.bincount(self.components, self.a)))

    def pooled(self) -> Self:
        """Shrink each component's rates towards the overall rate, as far as its exposure warrants.

        No edge does that for an island. The prior is worth the exposure at which Poisson noise
        equals the variance between the nodes' true rates (empirical Bayes, by moments).
        """
        if self.family not in COUNTS or not self.size:
            return self
        y, a, binomial = self.y[self.seen], self.a[self.seen], self.family == "binomial"
        mean = a @ y / a.sum()
        if not 0 < mean < (1 if binomial else np.inf):  # Half a count is Jeffreys's prior.
            return replace(self, y=0 * self.y + (a @ y + 0.5) / (a.sum() + binomial))
        if self.graph.n_components == 1:
            return self
        noise = mean * (1 - mean * binomial)
        # The variance between rates is never known to be below its standard error.
        between = max(a @ (y - mean) ** 2 - len(y) * noise, noise * np.sqrt(2 * len(y))) / a.sum()
        exposures = np.bincount(self.components, self.a)[self.components]
        return replace(self, y=self.y + (mean - self.y) / (1 + exposures * between / noise))

    def pilot(self) -> Self:
        """This sample or, if it is large, a few pieces of it."""
        if not is_large(self.seen):
            return self
        graph, inside = pieces(self.graph, self.seen, self.keys)
        strength = None if self.strength is None else self.strength[inside]
        y, a, keys = self.y[inside], self.a[inside], self.keys[inside].argsort().argsort()
        return replace(self, graph=graph, y=y, a=a, strength=strength, given_keys=keys)
