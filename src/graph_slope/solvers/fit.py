"""The result of a solve."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from graph_slope.arrays import Bools, Floats, Integers
from graph_slope.graph import Graph
from graph_slope.solvers.regions import label_regions


@dataclass(frozen=True, eq=False)
class Fit:
    """A minimiser and its certificate. Several signals add a last axis to every result.

    Attributes:
        beta: the fitted value of each node, exactly constant on each region.
        dual: θ, one value per edge, feasible for the weights nλ, with a ⊙ (y − β) ≈ D(c ⊙ θ).
        gap: how far, at most, the objective is above its minimum, on the 1/(2n) scale.
        converged: whether the gap met the tolerance and the support had settled.
        iterations: first-order steps taken, or rounds of cuts for Graph-Lasso.
        lambdas: the weights λ; a single number for Graph-Lasso.
    """

    graph: Graph
    beta: Floats = field(repr=False)
    dual: Floats = field(repr=False)
    gap: Any
    converged: Any
    iterations: Any
    lambdas: float | Floats = field(repr=False)

    @cached_property
    def support(self) -> Bools:
        """Whether β jumps across each edge."""
        return np.abs(self.graph.differences(self.beta)) > 0

    @cached_property
    def regions(self) -> Integers:
        """Each node's region of constant β, numbered from 0 in order of first appearance."""
        rows = np.array(self.beta.reshape(self.graph.n_nodes, -1).T, order="C")
        return label_regions(*self.graph.ends, rows).T.reshape(self.beta.shape)
