"""A user's own signal file, denoised with the defaults."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from graph_slope._inputs.labels import by_node
from graph_slope._inputs.maps import count_streets_once
from graph_slope.readers.signals import read_signal
from reproduction.graphs.network import Network
from reproduction.studies.real_data.measure import Measured, fit_measured


def fit_signal(network: Network, **options: Any) -> dict[str, Any]:
    data = read_measured(network, **options)
    nodes, table = fit_measured(data)
    return {"table": table, "nodes": nodes, "layout": data.network}


def read_measured(network: Network, path: str, family: str = "auto", **options: Any) -> Measured:
    """A user's signal file, matched to the nodes by id. `options` are those of `read_signal`."""
    signal, graph = read_signal(Path(path).expanduser(), **options), network.graph

    def of_nodes(values: Any) -> Any:
        return None if values is None else by_node(graph, values, path, missing=True)

    points = of_nodes(signal.coordinates)
    if points is not None and np.isfinite(points).all() and graph.geometry is None:
        placed = replace(graph, coordinates=points, geographic=signal.geographic)
        network = replace(Network.laid_out(placed, network.description), credit=network.credit)
    noise = {
        "family": family,
        "exposure": of_nodes(signal.exposure),
        "observation_weights": of_nodes(signal.weights),
    }
    once, y = count_streets_once(network.graph, of_nodes(signal.values))
    return Measured(replace(network, graph=once), str(signal.values.name), y, noise)
