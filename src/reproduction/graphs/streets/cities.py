"""A street map as a graph to experiment on."""

from dataclasses import replace
from pathlib import Path

from graph_slope.graph import Graph
from reproduction.graphs.network import Network
from reproduction.graphs.streets.reading import read_streets


def city(path: Path, place: str) -> Network:
    """Read a map as the paper does: each direction of a two-way street is an edge of its own."""
    streets = read_streets(path)
    graph = Graph.from_edges(
        streets.arcs, streets.n_nodes, parallel_edges="keep", coordinates=streets.coordinates
    )
    graph = replace(graph, labels=streets.labels)
    credit = "Map data © OpenStreetMap contributors (ODbL)"
    return Network(graph, f"{place}: {streets.description}", credit, arcs=streets.arcs)
