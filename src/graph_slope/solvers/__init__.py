"""Solvers for Graph-Lasso and Graph-Slope."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from graph_slope.arrays import as_floats
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph, as_graph
from graph_slope.norm import as_sequence
from graph_slope.solvers.fista import fista


@dataclass(frozen=True)
class Fit:
    graph: Graph
    beta: Any
    dual: Any
    gap: Any
    iterations: Any
    converged: Any

    @property
    def support(self):
        return self.graph.differences(self.beta) != 0

    @property
    def regions(self):
        return np.apply_along_axis(self.graph.components, 0, ~self.support)


def solve(graph, y, lambdas, *, method="auto", tol=1e-9, max_iter=200_000, warm_start=None):
    graph, y = as_graph(graph), as_floats(y, "y")
    w = graph.n_nodes * as_sequence(lambdas, graph.n_edges, "lambdas")
    step = 1 / np.bincount(graph.edges.ravel())[graph.edges].sum(axis=1).max()
    fits = [
        fista(graph.edges, column - column.mean(), w, step, tol, max_iter)
        for column in y.reshape(len(y), -1).T
    ]
    beta, dual, gap, iterations, converged = (
        np.array(field).T if y.ndim == 2 else field[0] for field in zip(*fits, strict=True)
    )
    if not np.all(converged):
        warnings.warn("the solver did not converge", ConvergenceWarning, stacklevel=2)
    return Fit(graph, beta + y.mean(axis=0), dual, gap / len(y), iterations, converged)


def compile_kernels() -> None:
    solve(Graph.grid([3]), [0, 1, 3], [0.2, 0.1])
