"""One signal as the tuning sees it: in units that make y, a and σ of order 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers import Fit
from graph_slope.typing import Bools, Floats, Integers


@dataclass(frozen=True, eq=False)
class Sample:
    """y_i = β_i + σ ε_i / √a_i on the nodes that are `seen`; elsewhere y is NaN and a is 0."""

    graph: Graph
    y: Floats
    a: Floats
    y_unit: float
    a_unit: float

    @classmethod
    def of(cls, graph: Graph, y: Floats, a: Floats | None) -> Self:
        a = np.where(np.isnan(y), 0.0, 1.0 if a is None else a)
        seen = a > 0
        if not seen.any():
            return cls(graph, np.full(len(y), np.nan), a, 1.0, 1.0)
        y_unit, a_unit = float(np.ptp(y[seen])) or 1.0, float(a[seen].mean())
        y = np.where(seen, y - np.median(y[seen]), np.nan) / y_unit
        return cls(graph, y, a / a_unit, y_unit, a_unit)

    @cached_property
    def seen(self) -> Bools:
        return self.a > 0

    @cached_property
    def size(self) -> int:
        return int(self.seen.sum())

    @cached_property
    def edges(self) -> Integers:
        """The edges with both ends observed."""
        return self.graph.edges[self.seen[self.graph.edges].all(axis=1)]

    @cached_property
    def arcs(self) -> tuple[Integers, Integers]:
        """Each pair of observed neighbours, once from each side, in order of the first."""
        n = len(self.y)
        keys = np.sort(np.concatenate([self.edges @ [n, 1], self.edges @ [1, n]]))
        return np.divmod(keys[np.diff(keys, prepend=-1) > 0], n)

    @cached_property
    def differences(self) -> Floats:
        return self.y[self.edges[:, 0]] - self.y[self.edges[:, 1]]

    @property
    def sigma_unit(self) -> float:
        return self.y_unit * float(np.sqrt(self.a_unit))

    def squared_error(self, beta: Floats) -> float:
        """Σ a_i (y_i − β_i)², over the nodes that have both."""
        return float(np.nansum(self.a * (self.y - beta) ** 2))

    def count_regions(self, fit: Fit) -> int:
        """Regions that hold an observation: Graph-Lasso's degrees of freedom."""
        return int(np.count_nonzero(np.bincount(fit.regions[self.seen])))
