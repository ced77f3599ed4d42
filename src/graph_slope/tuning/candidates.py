"""The estimators that `denoise` chooses among."""

from collections.abc import Callable
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.graph import Graph
from graph_slope.norm import as_sequence
from graph_slope.tuning.adaptive import Adaptive
from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.penalised import Penalised
from graph_slope.tuning.quadratic import Quadratic
from graph_slope.weights import lasso_weight, monte_carlo_weights, slope_weights

Estimator = Literal["auto", "lasso", "slope", "slope_mc", "laplacian", "adaptive", "adaptive_soft"]


def lasso(graph: Graph) -> Penalised:
    # The formula gives a single edge no weight.
    return Penalised("lasso", np.array([lasso_weight(graph, 1, rho=1) or 1 / graph.n_nodes]))


NAMED: dict[str, Callable[[Graph], Candidate]] = {
    "lasso": lasso,
    "slope": lambda graph: Penalised("slope", slope_weights(graph, 1, rho=1)),
    "slope_mc": lambda graph: Penalised("slope_mc", monte_carlo_weights(graph, 1, rho=1)),
    "laplacian": lambda graph: Quadratic(),
    "adaptive": lambda graph: Adaptive("adaptive", soft=False),
    "adaptive_soft": lambda graph: Adaptive("adaptive_soft", soft=True),
}
# In the order in which they are tried, which also settles ties.
DEFAULT = ("lasso", "laplacian", "adaptive", "adaptive_soft", "slope")
WITH_FACES = ("lasso", "slope")  # those of the default that `debias` can refit


def candidates(graph: Graph, estimator: Estimator | ArrayLike, *, debias: bool) -> list[Candidate]:
    if not isinstance(estimator, str):
        shape = as_sequence(estimator, graph.n_edges if np.ndim(estimator) else 1, "estimator")
        if not shape.any():
            raise ValueError("an estimator's weights must not all be 0")
        return [Penalised("custom", shape[:1] if shape[0] == shape[-1] else shape)]
    if estimator not in get_args(Estimator):
        raise ValueError(f"estimator must be one of {get_args(Estimator)}, not {estimator!r}")
    if graph.n_edges < 2:
        return [lasso(graph)]
    names = (WITH_FACES if debias else DEFAULT) if estimator == "auto" else (estimator,)
    chosen = [NAMED[name](graph) for name in names]
    if debias and not isinstance(chosen[0], Penalised):
        raise ValueError(f"debias=True refits Graph-Lasso or Graph-Slope, not {estimator!r}")
    return chosen
