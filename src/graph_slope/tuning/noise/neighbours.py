"""Each observation beside its neighbours' observations, which is all that shows the noise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import ndtri

from graph_slope.graph import Graph
from graph_slope.tuning.chance import node_keys
from graph_slope.tuning.pieces import is_large, pieces
from graph_slope.typing import Bools, Floats, Integers

CAUTION = 3.0  # A change of model takes so many standard errors, or units of log-likelihood.
FEW = 30  # nodes: on so few, a signal that shows at all cannot be told from the noise
MOST_NEIGHBOURS = 10  # A hub is compared with so many, which keeps memory in proportion.


def robust_deviation(values: Floats) -> float:
    """The σ of a Gaussian about 0 that has the same median size."""
    return float(np.median(np.abs(values)) / ndtri(3 / 4))


def typical_size(differences: Floats) -> float:
    """The median size of those that are not 0, scaled to be the deviation of Gaussian ones."""
    return robust_deviation(differences[differences != 0]) if differences.any() else 1.0


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Values y with precisions a on a graph. A node is unobserved where a is 0."""

    graph: Graph
    y: Floats
    a: Floats

    @cached_property
    def seen(self) -> Bools:
        return self.a > 0

    @cached_property
    def keys(self) -> Integers:
        return node_keys(self.graph, self.y, self.a)

    @cached_property
    def pairs(self) -> tuple[Integers, Integers]:
        """The ends of the edges between observations; if those are few, of paths across gaps."""
        codes = np.sort(self.graph.edges[:, 0] * len(self.y) + self.graph.edges[:, 1])
        # Parallel edges make one pair.
        tails, heads = np.divmod(codes[np.diff(codes, prepend=-1) > 0], len(self.y))
        if self.seen.all():
            return tails, heads
        direct = self.seen[tails] & self.seen[heads]
        if 2 * direct.sum() >= self.seen.sum():
            return tails[direct], heads[direct]
        ends = self._nearest_observed()[self.graph.edges]
        tails, heads = Graph.from_edges(ends[(ends >= 0).all(axis=1)], len(self.y)).edges.T
        return tails, heads

    @cached_property
    def differences(self) -> Floats:
        """Across each pair, scaled so that noise alone would give them a variance of σ²."""
        i, j = self.pairs
        return (self.y[i] - self.y[j]) / np.sqrt(1 / self.a[i] + 1 / self.a[j])

    @cached_property
    def typical_difference(self) -> float:
        return typical_size(self.differences)

    @cached_property
    def table(self) -> Integers:
        """A column of neighbours for each node, padded with −1."""
        n, (i, j) = len(self.y), self.pairs
        nodes, others = np.concatenate([i, j]), np.concatenate([j, i])
        degrees = np.bincount(nodes, minlength=n)
        if degrees.max() > MOST_NEIGHBOURS:
            # Each node ranks the others in its own way, or a few would stand in for them all.
            order = np.argsort(nodes * n + (self.keys[others] - self.keys[nodes]) % n)
        else:
            order = np.argsort(nodes, kind="stable")
        others, starts = np.append(others[order], -1), np.cumsum(degrees) - degrees
        places = np.arange(np.clip(degrees.max(), 1, MOST_NEIGHBOURS))[:, None]
        return others[np.where(places < degrees, starts + places, -1)]

    @cached_property
    def degrees(self) -> Integers:
        return (self.table >= 0).sum(axis=0)

    @cached_property
    def around(self) -> Floats:
        """The neighbours' values, padded with NaN."""
        return self.of(self.y, np.nan)

    def of(self, values: Floats, padding: float = 0.0) -> Floats:
        return np.append(values, padding)[self.table]

    @cached_property
    def nearest(self) -> Floats:
        """The point of the neighbours' range that is nearest to each value.

        Among four neighbours or more, the highest and lowest are left out, so that two spikes
        side by side do not hide each other.
        """
        ordered, nodes = np.sort(self.around, axis=0), np.arange(len(self.y))
        skipped = (self.degrees >= 4).astype(np.int64)
        low, high = ordered[skipped, nodes], ordered[self.degrees - 1 - skipped, nodes]
        alone = self.degrees == 0
        if not alone.all():  # These have only the rest of the graph to be compared with.
            low[alone], high[alone] = self.y[~alone].min(), self.y[~alone].max()
        return self.y.clip(low, high)

    @cached_property
    def excess(self) -> Floats:
        """How far each value lies above its neighbours or, if negative, below them."""
        return np.nan_to_num(self.y - self.nearest)

    def local_mean(self) -> Floats:
        """The weighted mean of each node and its neighbours."""
        mass = np.nan_to_num(self.a * self.y)
        total = self.a + self.of(self.a).sum(axis=0)
        return (mass + self.of(mass).sum(axis=0)) / np.where(self.seen, total, np.nan)

    @property
    def pilot(self) -> "Neighbours":
        """These data or, if they are many, a few pieces of them."""
        if not is_large(self.seen):
            return self
        graph, inside = self._pieces
        return Neighbours(graph, self.y[inside], self.a[inside])

    @cached_property
    def _pieces(self) -> tuple[Graph, Bools]:
        return pieces(Graph(np.column_stack(self.pairs), range(len(self.y))), self.seen, self.keys)

    def widened(self) -> "Neighbours":
        """Along a path, two neighbours blur a node's own noise, so the next two are added."""
        bridges = np.sort(self.table[:2, self.degrees == 2].T.reshape(-1, 2))
        if not len(bridges):
            return self
        graph = Graph(np.vstack([np.column_stack(self.pairs), bridges]), range(len(self.y)))
        return Neighbours(graph, self.y, self.a)

    def with_values(self, y: Floats) -> "Neighbours":
        return self._sharing_structure(y, self.a)

    def with_weights(self, a: Floats) -> "Neighbours":
        """`a` must be 0 at the same nodes."""
        return self._sharing_structure(self.y, a)

    def _sharing_structure(self, y: Floats, a: Floats) -> "Neighbours":
        other = Neighbours(self.graph, y, a)
        found = vars(self).keys() & {"pairs", "table", "degrees", "_pieces"}  # slow to find again
        vars(other).update({name: vars(self)[name] for name in found}, keys=self.keys)
        return other

    def without(self, nodes: Bools) -> "Neighbours":
        if not nodes.any():
            return self
        return Neighbours(self.graph, np.where(nodes, np.nan, self.y), np.where(nodes, 0, self.a))

    def some(self, nodes: Bools, count: int) -> Integers:
        """At most `count` of these nodes, chosen at random."""
        chosen = np.flatnonzero(nodes)
        if len(chosen) <= count:
            return chosen
        return np.sort(chosen[np.argpartition(self.keys[chosen], count)[:count]])

    def _nearest_observed(self) -> Integers:
        """The observed node that is fewest hops from each node, or −1. Keys break the ties."""
        from scipy.sparse.csgraph import dijkstra  # slow to import

        n, sources = len(self.y), np.flatnonzero(self.seen)
        # From an added root, a node's distance is n for each hop, plus 1 + its source's key.
        edges = np.vstack([self.graph.edges, self.graph.edges[:, ::-1]])
        edges = np.vstack([edges, np.column_stack([np.full(len(sources), n), sources])])
        lengths = np.append(np.full(2 * self.graph.n_edges, float(n)), self.keys[sources] + 1)
        distances = dijkstra(sparse.csr_array((lengths, edges.T), (n + 1, n + 1)), indices=n)[:n]
        reached = np.isfinite(distances)
        keys = (np.where(reached, distances, 1).astype(np.int64) - 1) % n
        return np.where(reached, np.argsort(self.keys)[keys], -1)
