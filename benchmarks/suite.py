"""The signals with sharp boundaries on which fits and their boundaries are judged."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import Delaunay

from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.graphs import families

SOURCES, CONTAGION, INFECTED = 30, 0.75, 0.35
PATCHES = 40


def mesh(nodes: int, seed: int = 0) -> Graph:
    """The Delaunay triangulation of random points in a square."""
    points = np.random.default_rng(seed).random((nodes, 2))
    triangles = Delaunay(points).simplices
    sides = np.stack([triangles, np.roll(triangles, 1, axis=1)], axis=-1)
    return Graph.from_edges(sides.reshape(-1, 2), coordinates=points)


def graphs() -> dict[str, Graph]:
    """The graphs to report on. Methods are designed on others."""
    return {
        "roads": families.minnesota().graph,
        "grid": Graph.grid((80, 80)),
        "mesh": mesh(5000),
        "path": Graph.grid((5000,)),
    }


def infection(graph: Graph, rng: np.random.Generator) -> Floats:
    """The paper's 0/1 infection from 30 sources, stopped once it has reached 35% of the nodes."""
    arcs = np.vstack([graph.edges, graph.edges[:, ::-1]])
    infected = np.zeros(graph.n_nodes, bool)
    infected[rng.choice(graph.n_nodes, SOURCES, replace=False)] = True
    while infected.mean() < INFECTED:
        exposed = arcs[infected[arcs[:, 0]] & ~infected[arcs[:, 1]], 1]
        if not exposed.size:
            break
        infected[exposed[rng.random(exposed.size) < CONTAGION]] = True
    return infected.astype(float)


def patches(graph: Graph, rng: np.random.Generator) -> Floats:
    """40 connected pieces, each round a random node, at standard Gaussian levels."""
    n = graph.n_nodes
    centres = rng.choice(n, PATCHES, replace=False)
    lengths = sparse.csr_array((rng.uniform(0.5, 1.5, graph.n_edges), graph.edges.T), shape=(n, n))
    nearest = dijkstra(lengths, False, centres, return_predecessors=True, min_only=True)[2]
    pieces = np.unique(nearest, return_inverse=True)[1]
    return rng.standard_normal(pieces.max() + 1)[pieces]


class Setting(NamedTuple):
    signal: Callable[[Graph, np.random.Generator], Floats]
    sigma: float

    @property
    def name(self) -> str:
        return self.signal.__name__

    def draw(self, graph: Graph, seed: int) -> tuple[Floats, Floats]:
        """The truth and its noisy observation. Settings are independent, even for one seed."""
        rng = np.random.default_rng([seed, graph.n_edges, SETTINGS.index(self)])
        truth = self.signal(graph, rng)
        return truth, truth + self.sigma * rng.standard_normal(graph.n_nodes)


SETTINGS = [
    *(Setting(infection, sigma) for sigma in (0.1, 0.2, 0.4, 0.8)),
    *(Setting(patches, sigma) for sigma in (0.1, 0.3, 1.0)),
]
