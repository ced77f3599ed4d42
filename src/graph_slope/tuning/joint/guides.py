"""Edge weights for each signal, learnt from where the others jump."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.segmentation.segmenting import pilot_fit
from graph_slope.tuning.noise import Noise
from graph_slope.typing import Floats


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


def squared_jumps(graph: Graph, beta: Floats, noise: Noise) -> Floats:
    """In units of the variance of a typical observation."""
    return (
        np.nan_to_num(graph.differences(np.where(noise.kept, np.nan, beta)) / noise.sigma) ** 2
        * noise.a.mean()
    )


def guided_graph(graph: Graph, one: Sketch, others: Floats) -> Graph | None:
    """Weaker edges where the `others` have large squared jumps, if that lowers the sketch's risk.

    The signal's own noise has no part in its weights, so its estimates of risk need no correction.
    """
    c = graph.weights_or_ones / (1 + others)
    return replace(graph, weights=c) if sketch(graph, one.y, one.a, c).risk < one.risk - 2 else None
