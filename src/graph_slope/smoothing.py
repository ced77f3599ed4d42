"""Laplacian smoothing."""

from scipy import sparse
from scipy.sparse.linalg import spsolve

from graph_slope.graph import as_graph


def laplacian_smoothing(graph, y, strength):
    """argmin 1/(2n) ‖y − β‖² + strength ‖Dᵀβ‖²."""
    graph = as_graph(graph)
    system = sparse.eye_array(graph.n_nodes) + 2 * graph.n_nodes * strength * graph.laplacian
    return spsolve(system.tocsc(), y).reshape(y.shape)
