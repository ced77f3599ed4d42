"""The inverse scaling factor ρ."""

import numpy as np

from graph_slope.graph import GraphLike, as_graph
from graph_slope.laplacian import flows


def inverse_scaling_factor(graph: GraphLike) -> float:
    """ρ = max over edges e of ‖L⁺De_e‖₂."""
    graph = as_graph(graph)
    solve, incidence = flows(graph), graph.incidence
    blocks = (incidence[e : e + 64].toarray().T for e in range(0, graph.n_edges, 64))
    return float(max(np.linalg.norm(solve(block), axis=0).max() for block in blocks))
