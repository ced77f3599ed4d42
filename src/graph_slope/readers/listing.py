"""What every graph format is read into."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from graph_slope.graph.places import DEGREES, PLANE
from graph_slope.typing import Bools, Floats, Integers

COORDINATE_NAMES = (*PLANE, *DEGREES)
MAX_DECLARED = 20_000_000  # A header of one line can declare any number of nodes.


@dataclass(frozen=True, eq=False)
class Listing:
    """A graph as its file lists it, with directions, loops and repeats."""

    labels: tuple[str, ...]
    edges: Integers
    weights: Floats | None = None
    coordinates: Floats | None = None
    one_way: Bools | None = None  # Which edges are directed, in GraphML.
    attributes: Mapping[str, str] = field(default_factory=dict)


def as_positions(ends: Sequence[object], nodes: Sequence[object]) -> Integers:
    """Turn the ends of the edges, two by two, into a (p, 2) array of positions in `nodes`."""
    position = {node: i for i, node in enumerate(nodes)}
    return np.fromiter(map(position.__getitem__, ends), np.int64, len(ends)).reshape(-1, 2)


def distinct(labels: Sequence[str]) -> tuple[str, ...]:
    for label, count in Counter(labels).most_common(1):
        if count > 1:
            raise ValueError(f"{count} nodes are called {label!r}: set `label` to 'id' or a name")
    return tuple(labels)


def check_declared(n_nodes: int) -> int:
    if n_nodes > MAX_DECLARED:
        raise ValueError(f"{n_nodes:,} nodes are over the limit of {MAX_DECLARED:,}")
    return n_nodes
