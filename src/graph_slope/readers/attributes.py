"""Labels, weights and coordinates, from the attributes in a GraphML or GML file."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from graph_slope.readers.listing import COORDINATE_NAMES, Listing, as_positions, distinct
from graph_slope.readers.source import canonical
from graph_slope.typing import Floats

Attributes = dict[str, Any]
Edge = tuple[Hashable, Hashable, Attributes]


def attributed_listing(
    nodes: Mapping[Any, Attributes], edges: Sequence[Edge], label: str | None, weight: str | None
) -> Listing:
    try:
        positions = as_positions([end for edge in edges for end in edge[:2]], list(nodes))
    except KeyError as error:
        raise ValueError(f"an edge ends at {error}, which is not declared as a node") from None
    return Listing(
        labels=distinct([_label(node, data, label) for node, data in nodes.items()]),
        edges=positions,
        weights=None if weight is None else np.array([_weight(edge, weight) for edge in edges]),
        coordinates=_coordinates(nodes),
    )


def _label(node: Hashable, data: Attributes, attribute: str | None) -> str:
    label = node if attribute is None else ({"id": node} | data).get(attribute)
    if label is None:
        raise ValueError(f"node {node!r} has no attribute {attribute!r}, only {list(data)}")
    return canonical(str(label)).strip()


def _weight(edge: Edge, attribute: str) -> float:
    u, v, data = edge
    if attribute not in data:
        raise ValueError(f"edge {(u, v)} has no attribute {attribute!r}, only {list(data)}")
    try:
        return float(data[attribute])
    except (TypeError, ValueError):
        raise ValueError(f"edge {(u, v)}: {data[attribute]!r} is not a number") from None


def _coordinates(nodes: Mapping[Any, Attributes]) -> Floats | None:
    """The first pair of attributes that places every node, if there is one."""
    flattened = [_flattened(data) for data in nodes.values()]
    for x, y in COORDINATE_NAMES:
        try:
            points = np.array([(data[x], data[y]) for data in flattened], dtype=np.float64)
        except (KeyError, TypeError, ValueError):
            continue
        if np.isfinite(points).all():
            return points
    return None


def _flattened(data: Attributes) -> Attributes:
    """A node's attributes in lower case, with those that GML nests under `graphics`."""
    graphics = data.get("graphics")
    merged = graphics | data if isinstance(graphics, dict) else data
    return {name.lower(): value for name, value in merged.items()}
