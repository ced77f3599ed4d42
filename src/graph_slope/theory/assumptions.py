"""What the theorem assumes of its arguments."""

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.graph import Graph, GraphLike, as_graph
from graph_slope.typing import Integers


def as_connected(graph: GraphLike) -> Graph:
    graph = as_graph(graph)
    if graph.weights is not None:
        raise ValueError("the theory is for unweighted graphs, and this one has edge weights")
    if graph.n_edges == 0 or graph.n_components > 1:
        raise ValueError("the theory is for connected graphs of two nodes or more")
    return graph


def as_sparsities(s: ArrayLike, p: int) -> Integers:
    values = np.asarray(s)
    if values.dtype.kind not in "iu" or not np.all((values >= 1) & (values <= p)):
        raise ValueError(f"s must be an integer from 1 to p = {p}, or an array of them, not {s!r}")
    return values.astype(np.int64)


def log_inverse(delta: float) -> float:
    """log(1/δ)."""
    if not 0 < delta < 1:
        raise ValueError(f"delta must lie strictly between 0 and 1, not {delta}")
    return -float(np.log(delta))
