"""Edge weights for each signal, learnt from where the others jump."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.segmentation.segmenting import pilot_fit, segment
from graph_slope.solvers import Fit
from graph_slope.typing import Floats


class Sketch(NamedTuple):
    """A quick, untuned fit to a y whose variance is 1/a."""

    y: Floats
    a: Floats
    beta: Floats
    df: float

    @classmethod
    def of(cls, y: Floats, a: Floats, fit: Fit) -> "Sketch":
        return cls(y, a, fit.beta, float(np.count_nonzero(np.bincount(fit.regions, a))))

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.a))

    @property
    def risk(self) -> float:
        """SURE, summed over the nodes. That of y itself is `size`."""
        return float(np.nansum(self.a * (self.y - self.beta) ** 2)) + 2 * self.df - self.size


def sketch(graph: Graph, y: Floats, a: Floats) -> Sketch:
    return Sketch.of(y, a, pilot_fit(graph, y, a, 1.0))


class Guide:
    """A signal's sketch, and its segmentation, whose jumps are sharper than the sketch's."""

    def __init__(self, graph: Graph, y: Floats, a: Floats) -> None:
        unit = a[a > 0].mean()
        found = segment(graph, y, a / unit, 1 / np.sqrt(unit), "gaussian")
        self._graph, self._levels = graph, found.mean * np.sqrt(a.mean())
        self._sketch = Sketch.of(y, a, found.pilot)

    def squared_jumps(self) -> Floats:
        """In units of the variance of a typical observation."""
        return np.nan_to_num(self._graph.differences(self._levels)) ** 2

    def graph(self, total: Floats) -> Graph:
        """With weaker edges where the other signals jump, if that lowers the sketch's risk.

        `total` sums all the signals' squared jumps. This one's are left out, so that its noise has
        no part in its weights, and its estimates of risk need no correction.
        """
        others, plain = np.maximum(total - self.squared_jumps(), 0), self._sketch
        guided = replace(self._graph, weights=self._graph.weights_or_ones / (1 + others))
        return guided if sketch(guided, plain.y, plain.a).risk < plain.risk - 2 else self._graph
