"""The result of `find_boundaries`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Boundaries:
    """A test of every edge, in the order of `graph.edges`. Several signals add a last axis.

    Attributes:
        fdr: the false discovery rate that `found` is chosen for.
        q_values: the least such rate at which each edge is found; 1 where an end is missing.
        p_values: the two-sided p-value of each edge's own difference, whatever lies round it.
        jumps: the value or rate observed at an edge's second node, less that at its first; NaN
            where an end is missing.
        noise: the noise model that the tests assume, or a tuple with one for each signal.
        columns: the names of several signals, if they have any.
    """

    graph: Graph
    fdr: float
    q_values: Floats
    p_values: Floats
    jumps: Floats
    noise: Any
    columns: Sequence[Hashable] | None = None

    @property
    def found(self) -> Bools:
        """Whether each edge is a boundary: its q-value is at most `fdr`."""
        return self.q_values <= self.fdr

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each edge: source, target, jump, p_value, q_value and found.

        Several signals are stacked, and named in the column `signal`.
        """
        import pandas as pd

        count = self.q_values.shape[1] if self.q_values.ndim == 2 else 1
        labels = pd.Index(list(self.graph.labels), tupleize_cols=False)
        sources, targets = (labels[np.tile(end, count)] for end in self.graph.edges.T)
        table = pd.DataFrame({"source": sources, "target": targets})
        table["jump"], table["p_value"], table["q_value"], table["found"] = (
            values.T.ravel() for values in (self.jumps, self.p_values, self.q_values, self.found)
        )
        if self.q_values.ndim == 2:
            names = pd.Index(self.columns or range(count), tupleize_cols=False)
            table["signal"] = names.repeat(self.graph.n_edges)
        return table

    def __repr__(self) -> str:
        found = self.found.sum(axis=0).tolist()
        return f"Boundaries(found={found}, n_edges={self.graph.n_edges}, fdr={self.fdr})"
