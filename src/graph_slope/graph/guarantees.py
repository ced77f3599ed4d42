"""What holds of every Graph, however it was made. The kernels rely on it, and check no bounds."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graph_slope._inputs.numbers import as_floats, as_weights
from graph_slope.graph.edges import as_pairs, check_bounds, grid_edges
from graph_slope.typing import Floats, Integers

# Graphs on one grid share its edges, so a copy with other weights or labels need not check them.
_GRIDS: WeakValueDictionary[tuple[int, ...], Integers] = WeakValueDictionary()


def frozen_grid(sides: tuple[int, ...]) -> Integers:
    if (edges := _GRIDS.get(sides)) is None:
        edges = _GRIDS[sides] = _frozen(grid_edges(sides))
    return edges


def valid_labels(labels: Iterable[Hashable]) -> Sequence[Hashable]:
    if isinstance(labels, range) and labels == range(len(labels)):
        return labels
    names = tuple(labels)
    if len(set(names)) < len(names):
        raise ValueError(f"{len(names)} nodes need {len(names)} distinct labels")
    return names


def valid_edges(edges: ArrayLike, n_nodes: int, sides: tuple[int, ...]) -> Integers:
    if sides and math.prod(sides) == n_nodes:
        grid = frozen_grid(sides)
        if edges is grid or np.array_equal(as_pairs(edges), grid):
            return grid
    pairs = _frozen(as_pairs(edges))
    check_bounds(pairs, n_nodes)
    if not (ordered := pairs[:, 0] < pairs[:, 1]).all():
        row = ordered.argmin()
        raise ValueError(
            f"edge {row} is {pairs[row].tolist()}, but its first node must be the smaller; "
            "Graph.from_edges takes edges in any direction, and drops loops"
        )
    if sides:
        raise ValueError(f"these nodes and edges are not those of a {sides} grid: give shape=()")
    return pairs


def valid_weights(weights: ArrayLike | None, n_edges: int) -> Floats | None:
    if weights is None:
        return None
    return _frozen(as_weights(weights, "weights", n_edges, "edge", zero=False))


def valid_coordinates(coordinates: ArrayLike | None, n_nodes: int) -> Floats | None:
    if coordinates is None:
        return None
    points = as_floats(coordinates, "coordinates")
    if points.shape != (n_nodes, 2):
        raise ValueError(f"coordinates must have shape ({n_nodes}, 2), not {points.shape}")
    return _frozen(points)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that lives in `bytes`, so that not even its flags can make it writeable."""
    return np.ndarray(array.shape, array.dtype, array.tobytes())
