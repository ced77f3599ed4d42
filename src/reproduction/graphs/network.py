"""A graph as the experiments store it: with its directions, and where it came from."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from graph_slope._writing import PathLike, atomic
from graph_slope.graph import Graph
from graph_slope.plotting.layout import Layout, lay_out
from graph_slope.typing import Integers


@dataclass(frozen=True, kw_only=True)
class Network(Layout):
    """A graph to experiment on. Its labels are saved as text, as a signal file has them.

    Attributes:
        arcs: (tail, head) pairs, the directions in which a sweep passes an infection on.
    """

    arcs: Integers

    @classmethod
    def laid_out(cls, graph: Graph, description: str) -> Self:
        """A user's graph, whose edges all run both ways."""
        return cls(**vars(lay_out(graph, description)), arcs=both_ways(graph))

    @property
    def checksum(self) -> str:
        """A digest of all that the results depend on: the nodes, the edges and their order."""
        numbers = np.concatenate([[self.graph.n_nodes], self.graph.edges.flat, self.arcs.flat])
        return hashlib.sha256(numbers.astype("<i8").tobytes()).hexdigest()[:16]

    def save(self, path: PathLike) -> None:
        geometry = self.graph.geometry
        shapes: dict[str, Any] = {} if geometry is None else {"geometry": geometry.to_json()}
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
                arbitrary=self.arbitrary,
                **shapes,
            )

    @classmethod
    def load(cls, path: PathLike) -> Self:
        with np.load(path) as saved:
            points = saved["coordinates"]
            graph = Graph.from_edges(
                saved["edges"], len(points), parallel_edges="keep", coordinates=points
            )
            if "geometry" in saved:
                from graph_slope.geometry.shapes import Geometry  # slow to import

                graph = replace(graph, geometry=Geometry.from_json(saved["geometry"].item()))
            return cls(
                replace(graph, labels=tuple(saved["labels"].tolist())),
                str(saved["description"]),
                str(saved["credit"]),
                tuple(saved["shape"].tolist()),
                bool(saved.get("arbitrary", False)),
                arcs=saved["arcs"],
            )


def both_ways(graph: Graph) -> Integers:
    """Two arcs for each edge."""
    return np.vstack([graph.edges, graph.edges[:, ::-1]])
