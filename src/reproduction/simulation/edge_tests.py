"""The rules that test each edge for a jump, in place of fitting the signal."""

import numpy as np
from scipy.special import ndtr

from graph_slope.boundaries import benjamini_hochberg, find_boundaries
from graph_slope.typing import Bools
from reproduction.simulation.signals import Draw


def edges_found(draw: Draw, level: float) -> dict[str, Bools]:
    """Each rule's boundaries at this FDR. The baseline is told σ, and `find_boundaries` is not."""
    scores = np.abs(draw.graph.differences(draw.y)) / (np.sqrt(2) * draw.sigma)
    return {
        "benjamini_hochberg": benjamini_hochberg(2 * ndtr(-scores)) <= level,
        "find_boundaries": find_boundaries(draw.graph, draw.y, fdr=level).found,
    }
