"""The weight sequences that a scale α multiplies: λ = ασ · shape."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.graph import Graph
from graph_slope.norm import as_sequence
from graph_slope.typing import Floats
from graph_slope.weights import lasso_weight, monte_carlo_weights, slope_weights

Estimator = Literal["auto", "lasso", "slope", "slope_mc"]


def lasso_shape(graph: Graph) -> Floats:
    # The formula gives a single edge no weight.
    return np.array([lasso_weight(graph, 1, rho=1) or 1 / graph.n_nodes])


def candidate_shapes(graph: Graph, estimator: Estimator | ArrayLike) -> dict[str, Floats]:
    """The shapes to compare, by name. Graph-Lasso's has a single entry."""
    if not isinstance(estimator, str):
        shape = as_sequence(estimator, graph.n_edges if np.ndim(estimator) else 1, "estimator")
        if not shape.any():
            raise ValueError("an estimator's weights must not all be 0")
        return {"custom": shape[:1] if shape[0] == shape[-1] else shape}
    if estimator not in get_args(Estimator):
        raise ValueError(f"estimator must be one of {get_args(Estimator)}, not {estimator!r}")
    if estimator == "lasso" or graph.n_edges < 2:
        return {"lasso": lasso_shape(graph)}
    if estimator == "slope_mc":
        return {"slope_mc": monte_carlo_weights(graph, 1, rho=1)}
    slope = {"slope": slope_weights(graph, 1, rho=1)}
    return {"lasso": lasso_shape(graph)} | slope if estimator == "auto" else slope


def typical_weight(shape: Floats) -> float:
    """The weight a tenth of the way down, which is much the same at every shape's best scale."""
    return float(shape[len(shape) // 10] or shape.mean())
