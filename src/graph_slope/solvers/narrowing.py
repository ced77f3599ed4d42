"""Wild values: narrowing the empty stretches of y's range, so that rounding spares the rest.

The penalty moves a node by a bounded amount, its reach. So no fit bridges a gap in the values that
is much wider than that, and an edge across it pulls with the same force however wide it is. Such
gaps are narrowed before the solve and widened again after it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graph_slope.typing import Floats

# A gap is narrowed to this many times the reach plus all narrower gaps. The jumps across it then
# keep their ranks, on which Graph-Slope depends, and twelve digits remain for the other nodes.
WIDEST = 1e4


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
        cluster = np.searchsorted((self.lows + self.widths)[:-1] / 2 + self.lows[1:] / 2, values)
        offsets = np.clip(
            values - self.lows[cluster], -self.margin, self.widths[cluster] + self.margin
        )
        return self.narrowed_lows[cluster] + offsets

    def widen(self, values: Floats) -> Floats:
        """The inverse map. Only an unobserved node can lie within a gap, and keeps its share."""
        return np.interp(values, self._corners(self.narrowed_lows), self._corners(self.lows))

    def _corners(self, lows: Floats) -> Floats:
        return np.column_stack([lows - self.margin, lows + self.widths + self.margin]).ravel()
