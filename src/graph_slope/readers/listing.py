"""What every graph format is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from graph_slope.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Listing:
    """A graph as its file lists it, with directions, loops and repeats."""

    labels: tuple[str, ...]
    edges: Integers
    weights: Floats | None = None
    coordinates: Floats | None = None
    directed: bool = False
    attributes: Mapping[str, object] = field(default_factory=dict)
