"""Street maps: a place's drive network, as osmnx saves it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from graph_slope.earth import in_metres
from graph_slope.graph import Graph
from graph_slope.readers.graphml import read_graphml
from graph_slope.readers.source import blaming
from graph_slope.typing import Floats, Integers
from reproduction.graphs.network import Network
from reproduction.graphs.streets.overpass import FALL_BACK, MAP_DATE


@dataclass(frozen=True, eq=False)
class Streets:
    """A directed multigraph without loops, in which a two-way street is two arcs."""

    n_nodes: int
    arcs: Integers
    """(p, 2) node positions: from, to."""
    coordinates: Floats
    """(n, 2) metres east and north."""
    labels: tuple[str, ...]
    description: str
    """Which map this is: "map of 2017-06-01", or "supplied map" if the file does not say."""
    fall_back: str = ""
    """Why the map is not of the date that was asked for, if it is not."""

    def network(self, place: str) -> Network:
        """As in the paper, each direction of a two-way street is an edge of its own."""
        graph = Graph.from_edges(
            self.arcs, self.n_nodes, parallel_edges="keep", coordinates=self.coordinates
        )
        graph = replace(graph, labels=self.labels)
        credit = "Map data © OpenStreetMap contributors (ODbL)"
        return Network(graph, f"{place}: {self.description}", credit, arcs=self.arcs)


def read_streets(path: Path) -> Streets:
    """Read a GraphML street map. A street without a direction is taken to be two-way."""
    with blaming(path):
        listing = read_graphml(path)
        returns = listing.edges[~np.asarray(listing.one_way), ::-1]
        arcs = np.concatenate([listing.edges, returns])
        arcs = arcs[arcs[:, 0] != arcs[:, 1]]
        if not len(arcs):
            raise ValueError("the map has no streets")
        if listing.coordinates is None:
            raise ValueError("a street map needs the coordinates x and y at every node")
    date = listing.attributes.get(MAP_DATE)
    return Streets(
        n_nodes=len(listing.labels),
        arcs=arcs,
        coordinates=in_metres(listing.coordinates),
        labels=listing.labels,
        description=f"map of {date}" if date else "supplied map",
        fall_back=listing.attributes.get(FALL_BACK, ""),
    )
