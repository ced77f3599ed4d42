"""The weights of the three estimators on one graph, computed once for every noise level."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from graph_slope import weights
from graph_slope._writing import PathLike
from graph_slope.graph import Graph
from graph_slope.scaling import inverse_scaling_factor
from graph_slope.typing import Floats
from reproduction.jobs.files import read_table, write_table

# The weight sequences that are stored, each named after its estimator.
SEQUENCES = ("lasso", "slope", "slope_mc")


@dataclass(frozen=True)
class Calibration:
    """Each estimator's λ is α·σ·shape. The paper's formulas take α = ρ; tuning chooses α."""

    rho: float
    shapes: Mapping[str, Floats]

    @classmethod
    def closed_form(cls, graph: Graph) -> Self:
        """Graph-Lasso and Graph-Slope without ρ, which is all that a tuned fit of either needs."""
        lasso = np.full(graph.n_edges, weights.lasso_weight(graph, 1.0, rho=1.0))
        return cls(np.nan, {"lasso": lasso, "slope": weights.slope_weights(graph, 1.0, rho=1.0)})

    @classmethod
    def compute(cls, graph: Graph, seed: int, draws: int | None = None) -> Self:
        sampled = weights.monte_carlo_weights(graph, 1.0, rho=1.0, draws=draws, seed=seed)
        shapes = {**cls.closed_form(graph).shapes, "slope_mc": sampled}
        return cls(inverse_scaling_factor(graph), shapes)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        table = read_table(path)
        return cls(float(table["rho"][0]), {name: table[name].to_numpy() for name in SEQUENCES})

    def save(self, path: PathLike) -> None:
        write_table(pd.DataFrame({"rho": self.rho, **self.shapes}), path)

    def lambdas(self, estimator: str, sigma: float, alpha: float) -> Floats | float:
        scaled = alpha * sigma * self.shapes[estimator]
        return float(scaled[0]) if estimator == "lasso" else scaled
