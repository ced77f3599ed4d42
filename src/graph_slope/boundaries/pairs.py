"""The distinct comparisons that a graph's edges make."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats, Integers


class Pairs(NamedTuple):
    """Pairs of independent observations. One pair stands for all the edges that join the two."""

    ends: Integers
    copies: Integers  # how many edges each pair stands for
    tested: Bools  # whether an edge has a pair
    of_edge: Integers  # the pair of each such edge
    adjacency: sparse.csr_array  # of the pairs, and of the edges to unobserved nodes

    @classmethod
    def of(cls, graph: Graph, observations: Integers, seen: Bools) -> Self:
        """Nodes with one label in `observations` repeat one value, and one stands for all."""
        n = graph.n_nodes
        _, first, label = np.unique(observations, return_index=True, return_inverse=True)
        ends = np.sort(first[label][graph.edges], axis=1)
        apart = ends[:, 0] != ends[:, 1]
        arcs = np.vstack([ends[apart], ends[apart, ::-1]]).T
        adjacency = sparse.csr_array((np.ones(arcs.shape[1], bool), arcs), shape=(n, n))
        tested = apart & seen[ends].all(axis=1)
        keys = ends[tested, 0] * n + ends[tested, 1]
        keys, of_edge, copies = np.unique(keys, return_inverse=True, return_counts=True)
        return cls(np.column_stack(np.divmod(keys, n)), copies, tested, of_edge, adjacency)

    @property
    def hub_share(self) -> float:
        """The largest share of the pairs that meet at one node."""
        return float(np.bincount(self.ends.ravel()).max() / len(self.ends))

    def by_edge(self, probabilities: Floats) -> Floats:
        """Give each edge its pair's value, or 1 if it was not tested."""
        spread = np.ones(len(self.tested))
        spread[self.tested] = probabilities[self.of_edge]
        return spread
