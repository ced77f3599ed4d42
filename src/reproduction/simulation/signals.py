"""The true signals β*, and their noisy observations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats
from reproduction.graphs.network import Network, both_ways
from reproduction.simulation.seeding import stream, streams

HALF_JUMP = 0.5  # An infection's jumps are 1. Noise is called low below this, and high from it.


@dataclass(frozen=True)
class Draw:
    """y = β* + σε on a graph: one signal, or a column per signal."""

    graph: Graph
    truth: Floats
    noise: Floats
    sigma: float

    @property
    def y(self) -> Floats:
        return self.truth + self.sigma * self.noise


def draw_sparse(
    graph: Graph, seed: int, addresses: Sequence[tuple[int, int]], amplitude: float, sigma: float
) -> Draw:
    """The paper's signals, a column for each (replicate, n₀) in `addresses`.

    A Gaussian vector is projected on the signals that can jump only across n₀ random edges.
    """
    joined = np.ones((len(addresses), graph.n_edges), bool)
    gaussians = np.empty((len(addresses), 2, graph.n_nodes))
    for i, rng in enumerate(streams(seed, addresses)):
        if (free := addresses[i][1]) > graph.n_edges:
            raise ValueError(f"cannot free {free} edges of a graph that has {graph.n_edges}")
        joined[i, :free] = False
        rng.shuffle(joined[i])
        rng.standard_normal(out=gaussians[i])
    truth = amplitude * average_over_components(graph, joined, gaussians[:, 0])
    return Draw(graph, truth.T, gaussians[:, 1].T, sigma)


def average_over_components(graph: Graph, joined: Bools, signals: Floats) -> Floats:
    """Project each row of `signals` on the signals that are constant across its `joined` edges."""
    from scipy.sparse.csgraph import connected_components  # slow to import

    # One search over disjoint copies of the graph serves every row.
    row, edge = np.nonzero(joined)
    ends = tuple(row * graph.n_nodes + end[edge] for end in graph.edges.T)
    copies = sparse.csr_array((np.ones(len(edge)), ends), shape=(signals.size,) * 2)
    labels = connected_components(copies, directed=False)[1]
    means = np.bincount(labels, signals.ravel()) / np.bincount(labels)
    return means[labels].reshape(signals.shape)


@dataclass(frozen=True)
class Spread:
    """An infection: in each step, an infected node infects each neighbour with some probability.

    A "synchronous" step goes one hop along every edge, both ways. A "sweep" visits the nodes in
    order and follows the arcs, updating in place, so that it can go several hops.
    """

    sources: int
    steps: int
    probability: float = 0.75
    step: Literal["synchronous", "sweep"] = "synchronous"

    def infect(self, network: Network, rng: np.random.Generator) -> Bools:
        graph = network.graph
        if self.sources > graph.n_nodes:
            raise ValueError(f"cannot pick {self.sources} sources among {graph.n_nodes} nodes")
        infected = np.zeros(graph.n_nodes, bool)
        infected[rng.permutation(graph.n_nodes)[: self.sources]] = True
        if self.step == "sweep":
            arcs = network.arcs[np.argsort(network.arcs[:, 0], kind="stable")]
        else:
            arcs = both_ways(graph)
        for _ in range(self.steps):
            passing = arcs[rng.random(len(arcs)) < self.probability]
            if self.step == "sweep":
                for tail, head in passing.tolist():
                    if infected[tail]:
                        infected[head] = True
            else:
                infected[passing[infected[passing[:, 0]], 1]] = True
        return infected


def draw_infection(
    network: Network, spread: Spread, seed: int, replicate: int, sigma: float
) -> Draw:
    """A 0/1 infection. A replicate has the same β* and ε at every σ."""
    rng = stream(seed, replicate)
    truth = spread.infect(network, rng).astype(float)
    return Draw(network.graph, truth, rng.standard_normal(len(truth)), float(sigma))
