"""A user's own signal file, denoised with the defaults."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from graph_slope._inputs.labels import by_node
from graph_slope.readers.signals import read_signal
from reproduction.graphs.network import Network
from reproduction.studies.real_data.measure import Measured, fit_measured


def fit_signal(network: Network, **options: Any) -> dict[str, Any]:
    data = read_measured(network, **options)
    nodes, table = fit_measured(data)
    return {"table": table, "nodes": nodes, "layout": data.network}


def read_measured(network: Network, path: str, **options: Any) -> Measured:
    """A user's signal file, matched to the nodes by id. `options` are those of `read_signal`."""
    signal, graph = read_signal(Path(path).expanduser(), **options), network.graph
    y = by_node(graph, signal.values, path, missing=True)
    weights = None if signal.weights is None else by_node(graph, signal.weights, path)
    if signal.coordinates is not None:
        points = by_node(graph, signal.coordinates, path, missing=True)
        network = replace(
            Network.laid_out(graph, network.description, points), credit=network.credit
        )
    return Measured(network, str(signal.values.name), y, weights)
