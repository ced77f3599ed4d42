"""The inverse scaling factor ρ = max over edges e of ρ_e = ‖L⁺De_e‖₂.

A random sketch estimates every ρ_e at once, which shortlists the edges to solve for exactly.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse.csgraph import breadth_first_order
from scipy.special import gammaincinv

from graph_slope.errors import EstimateWarning
from graph_slope.graph import Graph, GraphLike, as_graph
from graph_slope.laplacian import BLOCK, LaplacianSystem
from graph_slope.typing import Floats, Integers

RISK = 1e-9  # The chance that the sketch understates the largest ρ_e by more than allowed for.
SKETCH = 6 * BLOCK
BUDGET = 3e10  # In the units of `LaplacianSystem.cost`.


def inverse_scaling_factor(graph: GraphLike) -> float:
    """ρ, in the Euclidean norm.

    Warns:
        EstimateWarning: if too many edges of a large graph come close to the maximum to solve for
            them all. The result is then the largest ρ_e found, and the warning bounds ρ.
    """
    low, high = inverse_scaling_bounds(graph)
    if high > low:
        message = f"ρ is estimated on a graph this large: it lies between {low:.6g} and {high:.6g}"
        warnings.warn(message, EstimateWarning, stacklevel=2)
    return low


def inverse_scaling_bounds(graph: GraphLike, *, budget: float = BUDGET) -> tuple[float, float]:
    """A lower and an upper bound on ρ, equal unless that takes much over `budget` nanoseconds."""
    graph = as_graph(graph)
    n, p = graph.n_nodes, graph.n_edges
    if p == 0:
        return 0.0, 0.0
    if p == n - 1 and graph.n_components == 1:
        low = high = _tree_square(graph)
    else:
        system = LaplacianSystem(graph)
        low, high = _search(system, affordable=int(budget / (system.cost + 20 * p)))
    return low**0.5, high**0.5


def _tree_square(tree: Graph) -> float:
    """An edge that parts m nodes from the others has ρ_e² = m(n − m)/n."""
    n = tree.n_nodes
    order, parents = breadth_first_order(abs(tree.laplacian), 0)
    below, parent = [1] * n, parents.tolist()
    for node in order[:0:-1].tolist():
        below[parent[node]] += below[node]
    m = np.array(below, float)[tree.edges].min(axis=1)
    return float(np.max(m * (n - m) / n / tree.weights_or_ones**2))


def _search(system: LaplacianSystem, affordable: int) -> tuple[float, float]:
    """Bracket ρ² in about `affordable` solves, by edge, by node, or with a longer sketch."""
    p, n = system.gradient.shape
    if n > 2 * SKETCH:
        unsolved, largest, spent = np.ones(p, bool), 0.0, 0
        for length, ceilings in _sketches(system):
            # Solving for a few of the best edges costs no more than the sketch did.
            for edges in _leaders(ceilings * unsolved, length // 2):
                if ceilings[edges[0]] <= largest:
                    break
                columns = system.solve(system.gradient[edges].toarray().T)
                largest = max(largest, float(np.einsum("ij,ij->j", columns, columns).max()))
                unsolved[edges], spent = False, spent + BLOCK
            rivals = ceilings[unsolved & (ceilings > largest)]
            if rivals.size == 0:
                return largest, largest
            if n <= affordable and (n <= 16 * length or spent + 3 * length > affordable):
                break
            if spent + 3 * length > affordable:
                return largest, float(rivals.max())
    identity = (np.eye(n, min(BLOCK, n - j), -j) for j in range(0, n, BLOCK))
    largest = float(np.max(sum(_row_squares(system, block, 1e-11) for block in identity)))
    return largest, largest


def _leaders(scores: Floats, count: int) -> list[Integers]:
    best = np.argsort(-scores)[:count]
    return [best[start : start + BLOCK] for start in range(0, len(best), BLOCK)]


def _sketches(system: LaplacianSystem) -> Iterator[tuple[int, Floats]]:
    """Upper bounds on each ρ_e², from a sketch whose length doubles each time.

    The smoothest directions hold most of ρ_e on roads, so they are measured exactly. The sketch
    of the rest is its true value times a χ² variable.
    """
    rng, tol, n = np.random.default_rng(0), 1e-4, system.gradient.shape[1]
    basis = np.linalg.qr(system.solve(rng.standard_normal((n, BLOCK)), 1e-2))[0]
    exact, sketched = _row_squares(system, basis, tol), 0.0
    length, wanted = 0, SKETCH
    while True:
        noise = rng.standard_normal((n, BLOCK))
        sketched += _row_squares(system, noise - basis @ (basis.T @ noise), tol)
        length += BLOCK
        if length == wanted:
            wanted *= 2
            # The 1% covers the inexact solves.
            yield length, 1.01 * (exact + sketched / (2 * gammaincinv(length / 2, RISK / 20)))


def _row_squares(system: LaplacianSystem, block: Floats, tol: float) -> Any:
    """The squared norm of each row of DᵀL⁺B."""
    flows = system.gradient @ system.solve(block, tol)
    return np.einsum("ij,ij->i", flows, flows)
