"""Where a signal changes, with a controlled false discovery rate."""

from graph_slope.boundaries.interface import find_boundaries
from graph_slope.boundaries.result import Boundaries
from graph_slope.boundaries.stepup import benjamini_hochberg

__all__ = ["Boundaries", "benjamini_hochberg", "find_boundaries"]
