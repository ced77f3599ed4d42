"""GraphML and GML, through networkx."""

import gc
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx
import numpy as np

from graph_slope.readers.listing import COORDINATE_NAMES, Listing, as_positions
from graph_slope.readers.source import canonical, read_bytes, read_text
from graph_slope.typing import Floats

# networkx validates little, so a malformed file can fail in any of these ways.
_MALFORMED = (nx.NetworkXError, ParseError, AttributeError, LookupError, TypeError, ValueError)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pause the garbage collector, whose passes over a growing XML tree take half the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_uncollected()
def read_graphml(path: Path, label: str | None = None, weight: str | None = None) -> Listing:
    """Nodes come in file order, and edges grouped by source, which is how osmnx writes them."""
    content = read_bytes(path)
    try:
        network = nx.read_graphml(BytesIO(content), force_multigraph=True)
    except _MALFORMED as error:
        raise ValueError(f"not valid GraphML: {error}") from error
    return _listing(network, label, weight)


def read_gml(path: Path, label: str | None, weight: str | None, encoding: str) -> Listing:
    """Nodes go by their `label` if all have one, as networkx writes them, or else by their id."""
    text = read_text(path, encoding)
    # Only networkx declares its multigraphs, yet it refuses a repeated edge in any other file.
    text = re.sub(r"(?m)^\s*graph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
    try:
        network = nx.parse_gml(text, label=None)
    except _MALFORMED as error:
        raise ValueError(f"not valid GML: {error}") from error
    if label is None and all("label" in data for data in network.nodes.values()):
        label = "label"
    return _listing(network, label, weight)


def _listing(network: nx.MultiGraph, label: str | None, weight: str | None) -> Listing:
    return Listing(
        labels=_labels(network, label),
        edges=as_positions([end for edge in network.edges() for end in edge], list(network)),
        weights=None if weight is None else _weights(network, weight),
        coordinates=_coordinates(network),
        directed=network.is_directed(),
        attributes=network.graph,
    )


def _labels(network: nx.MultiGraph, attribute: str | None) -> tuple[str, ...]:
    labels = []
    for node, data in network.nodes.items():
        label = node if attribute is None else ({"id": node} | data).get(attribute)
        if label is None:
            raise ValueError(f"node {node!r} has no attribute {attribute!r}, only {list(data)}")
        labels.append(canonical(str(label)).strip())
    for label, count in Counter(labels).most_common(1):
        if count > 1:
            raise ValueError(f"{count} nodes are called {label!r}: set `label` to 'id' or a name")
    return tuple(labels)


def _weights(network: nx.MultiGraph, attribute: str) -> Floats:
    defaults = network.graph.get("edge_default", {})
    weights = []
    for u, v, own in network.edges(data=True):
        data = defaults | own
        if attribute not in data:
            raise ValueError(f"edge {(u, v)} has no attribute {attribute!r}, only {list(data)}")
        try:
            weights.append(float(data[attribute]))
        except (TypeError, ValueError):
            raise ValueError(f"edge {(u, v)}: {data[attribute]!r} is not a number") from None
    return np.array(weights)


def _coordinates(network: nx.MultiGraph) -> Floats | None:
    """The first pair of attributes that places every node, if there is one."""
    nodes = [_flattened(data) for data in network.nodes.values()]
    for x, y in COORDINATE_NAMES:
        try:
            points = np.array([(data[x], data[y]) for data in nodes], dtype=np.float64)
        except (KeyError, TypeError, ValueError):
            continue
        if np.isfinite(points).all():
            return points
    return None


def _flattened(data: dict[str, Any]) -> dict[str, Any]:
    """A node's attributes in lower case, with those that GML nests under `graphics`."""
    graphics = data.get("graphics")
    merged = graphics | data if isinstance(graphics, dict) else data
    return {name.lower(): value for name, value in merged.items()}
