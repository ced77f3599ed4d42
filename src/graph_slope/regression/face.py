"""Graph-Lasso's minimiser among the β with given regions and signs of jumps, where it is smooth."""

import numpy as np
from scipy import linalg, sparse

from graph_slope.graph import Graph
from graph_slope.regression.design import Design
from graph_slope.solvers import Fit
from graph_slope.typing import Floats

DAMPING = 1e-12  # Of the mean curvature: keeps the directions that X cannot see where they are.
MAX_ENTRIES = 20_000_000


def face_cost(design: Design, fit: Fit) -> float:
    """Roughly the nanoseconds that `minimise_on_face` takes."""
    k = float(fit.regions.max() + 1)
    return k * k * (len(design.y) + k / 3) / 40


def minimise_on_face(
    design: Design, fit: Fit, slope: Floats, weight: float
) -> tuple[Floats, Floats] | None:
    """Newton's step from `fit.beta` over its regions, given a subgradient of the penalty there.

    Returns β and its residual; or None if the samples do not determine it, or memory is short.
    """
    regions, n, m = fit.regions, len(fit.beta), len(design.y)
    sizes = np.bincount(regions)
    if len(sizes) > min(m + fit.graph.n_components, MAX_ENTRIES // m):
        return None
    entries = 1 / np.sqrt(sizes)[regions]
    basis = sparse.csr_array((entries, regions, np.arange(n + 1)))
    columns = design.forward(basis)
    hessian = columns.T @ columns
    hessian.flat[:: len(hessian) + 1] += DAMPING * (
        hessian.trace() / len(hessian) + design.curvature
    )
    residual = design.y - columns @ np.bincount(regions, entries * fit.beta)
    descent = residual @ columns - np.bincount(regions, entries * slope)
    factor = linalg.cho_factor(hessian.T, overwrite_a=True, check_finite=False)
    change = linalg.cho_solve(factor, descent, check_finite=False)
    beta = fit.beta + entries * change[regions]
    # A minimiser's penalty is below any objective. One far above has run off where X is blind.
    objective = residual @ residual / 2 + weight * _variation(fit.graph, fit.beta)
    if weight * _variation(fit.graph, beta) > 2 * objective:
        return None
    return beta, residual - columns @ change


def _variation(graph: Graph, beta: Floats) -> float:
    sizes = np.abs(graph.differences(beta))
    return float(sizes.sum() if graph.weights is None else sizes @ graph.weights)
