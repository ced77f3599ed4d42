"""What every graph format is read into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from graph_slope.typing import Floats, Integers

COORDINATE_NAMES = (("x", "y"), ("lon", "lat"), ("long", "lat"), ("longitude", "latitude"))


@dataclass(frozen=True, eq=False)
class Listing:
    """A graph as its file lists it, with directions, loops and repeats."""

    labels: tuple[str, ...]
    edges: Integers
    weights: Floats | None = None
    coordinates: Floats | None = None
    directed: bool = False
    attributes: Mapping[str, object] = field(default_factory=dict)


def as_positions(ends: Sequence[object], nodes: Sequence[object]) -> Integers:
    """Turn the ends of the edges, two by two, into a (p, 2) array of positions in `nodes`."""
    position = {node: i for i, node in enumerate(nodes)}
    return np.fromiter(map(position.__getitem__, ends), np.int64, len(ends)).reshape(-1, 2)
