"""Wild values: narrowing the empty stretches of y's range, so that rounding spares the rest.

The penalty moves a node by a bounded amount, its reach. So no fit bridges a gap in the values that
is much wider than that, and an edge across it pulls with the same force however wide it is. Such
gaps are narrowed before the solve and widened again after it.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graph_slope._inputs.observations import Observations
from graph_slope.graph import Graph
from graph_slope.typing import Floats, Integers

# A gap is narrowed to this many times the reach plus all narrower gaps. The jumps across it then
# keep their ranks, on which Graph-Slope depends, and twelve digits remain for the other nodes.
WIDEST = 1e4
# A node of less weight than this has no reach to speak of: it may end anywhere, pulling towards its
# value with its weight times the distance. Its weight grows as that distance is narrowed.
LIGHT = 1e-2


@dataclass(frozen=True)
class Narrowing:
    """An increasing map that shifts each cluster of values as a whole."""

    lows: Floats  # Where each cluster starts,
    widths: Floats
    narrowed_lows: Floats  # and where it starts afterwards.
    margin: float  # A fitted value this near to a cluster belongs to it.

    @classmethod
    def of(cls, values: Floats, reach: float) -> Self | None:
        """The map for these values, or None if no gap between them is too wide."""
        values = np.unique(values)
        gaps = np.diff(values)
        sizes = np.sort(gaps)
        rests = reach + np.concatenate([[0], np.cumsum(sizes[:-1])])
        too_wide = np.flatnonzero((sizes > WIDEST * rests) & (rests > 0))
        if not too_wide.size:
            return None
        ends = np.flatnonzero(gaps >= sizes[too_wide[0]])
        lows, highs = values[np.r_[0, ends + 1]], values[np.r_[ends, -1]]
        margin, original = float(rests[too_wide[0]]), gaps[ends]
        narrowed = original.copy()
        for size in sizes[too_wide]:  # Wider gaps shrink in proportion, which keeps their order.
            wider = original >= size
            narrowed[wider] = original[wider] / size * WIDEST * (margin + narrowed[~wider].sum())
        widths = highs - lows
        return cls(lows, widths, np.r_[0, np.cumsum(widths[:-1] + narrowed)], margin)

    def narrow(self, values: Floats) -> Floats:
        cluster = self._clusters(values)
        offsets = np.clip(
            values - self.lows[cluster], -self.margin, self.widths[cluster] + self.margin
        )
        return self.narrowed_lows[cluster] + offsets

    def widen(self, values: Floats) -> Floats:
        """The inverse map. Only an unobserved node can lie within a gap, and keeps its share."""
        return np.interp(values, self._corners(self.narrowed_lows), self._corners(self.lows))

    def shrinkage(self, values: Floats, origin: float) -> Floats:
        """How many times nearer each value comes to the cluster that holds `origin`."""
        home = self._clusters(np.array(origin))
        before, after = (lows - lows[home] for lows in (self.lows, self.narrowed_lows))
        before[home] = after[home] = 1
        return (before / after)[self._clusters(values)]

    def _clusters(self, values: Floats) -> Integers:
        return np.searchsorted((self.lows + self.widths)[:-1] / 2 + self.lows[1:] / 2, values)

    def _corners(self, lows: Floats) -> Floats:
        return np.column_stack([lows - self.margin, lows + self.widths + self.margin]).ravel()


def narrow_wild_values(
    graph: Graph, observed: Observations, c: Floats, w: float
) -> tuple[Observations, dict[int, Narrowing]]:
    """Narrow the signals that need it, for the largest weight w; also return each one's map."""
    y, a, narrowings = observed.y, observed.a, {}
    for s in (y.max(axis=1) - y.min(axis=1) > WIDEST * w).nonzero()[0].tolist():
        mass = a[s if len(a) > 1 else 0]
        seen = mass > 0
        degrees = sum(np.bincount(end, c, graph.n_nodes) for end in graph.ends)
        reach = w * np.max(degrees * seen / mass.clip(LIGHT))
        if narrowing := Narrowing.of(y[s, seen], reach):
            if (light := seen & (mass < LIGHT)).any():
                a = a if len(a) == len(y) else a.repeat(len(y), axis=0)
                shrinkage = narrowing.shrinkage(y[s, light], np.median(y[s, mass >= mass.mean()]))
                a[s, light] = np.minimum(mass[light] * shrinkage, 1)
            y[s], narrowings[s] = narrowing.narrow(y[s]), narrowing
    return (observed if a is observed.a else replace(observed, a=a)), narrowings
