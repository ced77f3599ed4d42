"""A graph as the experiments store it: with its directions, and where it came from."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graph_slope.arrays import Integers
from graph_slope.experiments.files import PathLike, atomic
from graph_slope.graph import Graph


@dataclass(frozen=True)
class Network:
    """A graph, with what the signals and the figures need to know beyond its edges.

    Attributes:
        graph: always has coordinates. Its labels are saved as text, as a signal file has them.
        arcs: (tail, head) pairs, the directions in which a sweep passes an infection on.
        description: a few words for captions, such as the date of a map.
        credit: whom a figure must credit for the data.
        shape: the sides of a path or grid, which is drawn as a curve or an image; otherwise ().
    """

    graph: Graph
    arcs: Integers
    description: str
    credit: str = ""
    shape: tuple[int, ...] = ()

    @property
    def caption(self) -> str:
        return f"{self.description}, n = {self.graph.n_nodes:,}, p = {self.graph.n_edges:,}"

    @property
    def checksum(self) -> str:
        """A digest of all that the results depend on: the nodes, the edges and their order."""
        numbers = np.concatenate([[self.graph.n_nodes], self.graph.edges.flat, self.arcs.flat])
        return hashlib.sha256(numbers.astype("<i8").tobytes()).hexdigest()[:16]

    def save(self, path: PathLike) -> None:
        with atomic(path) as scratch:
            np.savez(
                scratch,
                edges=self.graph.edges,
                coordinates=np.asarray(self.graph.coordinates),
                labels=np.array([str(label) for label in self.graph.labels]),
                arcs=self.arcs,
                description=self.description,
                credit=self.credit,
                shape=np.array(self.shape, int),
            )

    @classmethod
    def load(cls, path: PathLike) -> Self:
        with np.load(path) as saved:
            points = saved["coordinates"]
            graph = Graph.from_edges(
                saved["edges"], len(points), parallel_edges="keep", coordinates=points
            )
            return cls(
                replace(graph, labels=tuple(saved["labels"].tolist())),
                saved["arcs"],
                str(saved["description"]),
                str(saved["credit"]),
                tuple(saved["shape"].tolist()),
            )


def both_ways(graph: Graph) -> Integers:
    """Two arcs for each edge."""
    return np.vstack([graph.edges, graph.edges[:, ::-1]])
