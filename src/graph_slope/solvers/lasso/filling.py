"""Graph-Lasso's tie-break at unobserved nodes: midway between the lowest and highest minimiser."""

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import ONE, jit
from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats, Indices


def fill_midway(adjacency: Adjacency, a: Floats, w: float, beta: Floats, theta: Floats) -> None:
    """Move the unobserved nodes of the minimiser β, whose dual point is θ, in place."""
    observed = np.flatnonzero(a)
    ascending = observed[np.argsort(beta[observed])].astype(np.uint32)
    flows = np.empty(2 * theta.size)
    flows[adjacency.arcs], flows[adjacency.twins[adjacency.arcs]] = theta, -theta
    nearly_full = w * (1 - 1e-9)
    highest = _bounds(adjacency, flows > -nearly_full, ascending, beta)
    lowest = _bounds(adjacency, flows < nearly_full, ascending[::-1].copy(), beta)
    beta[:] = (lowest + highest) / 2


def fuse_filled(graph: Graph, a: Floats, tie: float, beta: Floats) -> None:
    """Remove the jumps of at most `tie` that rounding leaves between equal midpoints, in place."""
    jumps = np.abs(graph.differences(beta))
    if ((jumps > 0) & (jumps <= tie)).any():
        regions, levels = graph.components(jumps <= tie), np.empty(beta.size)
        levels[regions] = beta
        levels[regions[a > 0]] = beta[a > 0]
        np.copyto(beta, levels[regions], where=a == 0)


@jit
def _bounds(adjacency: Adjacency, binding: Bools, sources: Indices, beta: Floats) -> Floats:
    """Give each node the value of the first source that reaches it along binding arcs.

    Every minimiser has β_i ≤ β_j wherever the flow from i to j could still grow.
    """
    starts, targets = adjacency.starts, adjacency.targets
    bounds, stack = beta.copy(), np.empty(beta.size, np.uint32)
    reached = np.zeros(beta.size, np.bool_)
    for source in sources:
        reached[source] = True
    for source in sources:
        stack[0], size = source, 1
        while size:
            size -= 1
            i = stack[size]
            for arc in range(starts[i], starts[i + ONE]):
                j = targets[arc]
                if binding[arc] and not reached[j]:
                    reached[j], bounds[j], stack[size], size = True, beta[source], j, size + 1
    return bounds
