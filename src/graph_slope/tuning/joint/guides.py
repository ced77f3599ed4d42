"""Edge weights for each signal, learnt from where the others jump."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers import minimise
from graph_slope.typing import Floats

LEAST_WEIGHT = 0.02  # Graph-Slope is slow with weights that are more uneven.
POWER = 1
GAMMA = 1.0
STRENGTH = 2.0

# `map`, or that of a pool of threads.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Sketch(NamedTuple):
    """A quick, untuned Graph-Lasso fit to a y whose variance is 1/a."""

    y: Floats
    a: Floats
    beta: Floats
    df: int

    @property
    def risk(self) -> float:
        """SURE, up to a constant."""
        return float(np.nansum(self.a * (self.y - self.beta) ** 2) + 2 * self.df)


def sketch(graph: Graph, y: Floats, a: Floats, c: Floats | None = None) -> Sketch:
    c = graph.weights if c is None else c
    total = graph.n_edges if c is None else c.sum()
    weight = STRENGTH * np.sqrt(a.mean()) / total
    fit = minimise(graph, y, weight, edge_weights=c, observation_weights=a)
    return Sketch(y, a, fit.beta, int(np.count_nonzero(np.bincount(fit.regions, a))))


def guiding_weights(graph: Graph, sketches: Sequence[Sketch], each: Mapper) -> list[Floats | None]:
    """The edge weights of each signal, or None where the others' jumps do not lower its risk.

    A signal's own noise has no part in its weights, so its risk estimates stay unbiased.
    """

    def squared_jumps(one: Sketch) -> Floats:
        return np.nan_to_num(graph.differences(one.beta)) ** 2 * one.a.mean()

    total = sum(map(squared_jumps, sketches))
    own = 1 if graph.weights is None else graph.weights

    def weights(one: Sketch) -> Floats | None:
        others = np.sqrt(np.maximum(total - squared_jumps(one), 0))
        c = own * np.maximum(1 / (1 + (others/GAMMA)**POWER), LEAST_WEIGHT)
        return c if sketch(graph, one.y, one.a, c).risk < one.risk - 2 else None

    return list(each(weights, sketches))
