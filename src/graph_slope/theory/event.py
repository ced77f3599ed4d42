"""The event on which the theorem rests: that the weights dominate the noise."""

from typing import Any

from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.numbers import as_floats
from graph_slope.graph import GraphLike
from graph_slope.laplacian import LaplacianSystem
from graph_slope.norm import as_sequence, dual_norms
from graph_slope.theory.assumptions import as_connected


def noise_dual_norm(graph: GraphLike, noise: Values, lambdas: ArrayLike) -> Any:
    """‖D⁺ε‖*_λ, for one noise vector ε or for a column per vector.

    With the objective's 1/(2n), the event is that this is at most n/2. The slides write √n/2.
    """
    inputs = as_inputs(graph, noise)
    graph, noise = as_connected(inputs.graph), as_floats(inputs.y, "noise")
    weights = as_sequence(lambdas, graph.n_edges, "lambdas")
    if not weights.any():
        raise ValueError("lambdas must not all be 0")
    flows = graph.differences(LaplacianSystem(graph).solve(noise.reshape(graph.n_nodes, -1)))
    return dual_norms(flows.T, weights).reshape(noise.shape[1:])[()]
