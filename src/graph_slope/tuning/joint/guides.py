"""Edge weights for each signal, learnt from where the others jump."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.segmentation.segmenting import pilot_fit
from graph_slope.typing import Floats

HALVING = 0.5  # The others' squared jumps, in units of σ², that halve an edge's weight.
LEAST_WEIGHT = 0.02  # Graph-Slope is slow with weights that are more uneven.

# `map`, or that of a pool of threads.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Sketch(NamedTuple):
    """A quick, untuned fit to a y whose variance is 1/a."""

    y: Floats
    a: Floats
    beta: Floats
    df: float

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.a))

    @property
    def risk(self) -> float:
        """SURE, summed over the nodes. That of y itself is `size`."""
        return float(np.nansum(self.a * (self.y - self.beta) ** 2)) + 2 * self.df - self.size


def sketch(graph: Graph, y: Floats, a: Floats, c: Floats | None = None) -> Sketch:
    fit = pilot_fit(graph, y, a, 1.0, edge_weights=c)
    return Sketch(y, a, fit.beta, float(np.count_nonzero(np.bincount(fit.regions, a))))


def guiding_weights(graph: Graph, sketches: Sequence[Sketch], each: Mapper) -> list[Floats | None]:
    """The edge weights of each signal, or None where the others' jumps do not lower its risk.

    A signal's own noise has no part in its weights, so its estimates of risk need no correction.
    """

    def squared_jumps(one: Sketch) -> Floats:
        return np.nan_to_num(graph.differences(one.beta)) ** 2 * one.a.mean()

    total = sum(map(squared_jumps, sketches))
    given = 1 if graph.weights is None else graph.weights

    def weights(one: Sketch) -> Floats | None:
        others = np.maximum(total - squared_jumps(one), 0)
        c = given * np.maximum(1 / (1 + others / HALVING), LEAST_WEIGHT)
        return c if sketch(graph, one.y, one.a, c).risk < one.risk - 2 else None

    return list(each(weights, sketches))
