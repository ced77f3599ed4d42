"""GraphML, through networkx."""

from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx
import numpy as np

from graph_slope.readers.listing import Listing
from graph_slope.readers.source import read_bytes


def read_graphml(path: Path) -> Listing:
    """Nodes come in file order, and edges grouped by source, which is how osmnx writes them."""
    try:
        network = nx.read_graphml(BytesIO(read_bytes(path)), force_multigraph=True)
    except (ParseError, nx.NetworkXError, KeyError) as error:
        raise ValueError(f"not valid GraphML: {error}") from error
    position = {node: i for i, node in enumerate(network)}
    edges = [(position[u], position[v]) for u, v in network.edges()]
    points = [(data.get("x"), data.get("y")) for data in network.nodes.values()]
    return Listing(
        labels=tuple(network),
        edges=np.array(edges, dtype=np.int64).reshape(-1, 2),
        coordinates=None if any(None in xy for xy in points) else np.array(points, dtype=float),
        directed=network.is_directed(),
        attributes=network.graph,
    )
