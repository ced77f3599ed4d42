"""The event on which the theorem rests: that the weights dominate the noise."""

from typing import Any

from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.numbers import as_floats
from graph_slope.graph import GraphLike
from graph_slope.laplacian import LaplacianSystem
from graph_slope.norm import as_sequence, dual_norms
from graph_slope.theory.assumptions import as_connected
from graph_slope.typing import Floats


def noise_dual_norm(graph: GraphLike, noise: Values, lambdas: ArrayLike) -> Any:
    """‖D⁺ε‖*_λ, for one noise vector ε or for a column per vector.

    With the objective's 1/(2n), the event is that this is at most n/2. The slides write √n/2.
    """
    flows = noise_on_edges(graph, noise)
    weights = as_sequence(lambdas, len(flows), "lambdas")
    if not weights.any():
        raise ValueError("lambdas must not all be 0")
    return dual_norms(flows.T, weights)


def noise_on_edges(graph: GraphLike, noise: Values) -> Floats:
    """D⁺ε, with a row for each edge."""
    inputs = as_inputs(graph, noise)
    graph, noise = as_connected(inputs.graph), as_floats(inputs.y, "noise")
    potentials = LaplacianSystem(graph).solve(noise.reshape(graph.n_nodes, -1))
    return graph.differences(potentials.reshape(noise.shape))
