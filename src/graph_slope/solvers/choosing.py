"""Which kernel solves a batch, and the set-up that each graph needs for it once."""

from collections.abc import Callable
from typing import Literal, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from graph_slope._kernels.adjacency import Adjacency, adjacency_of
from graph_slope._kernels.spectrum import largest_eigenvalue
from graph_slope.graph import Graph
from graph_slope.solvers.lasso.chain import is_chain, solve_chain
from graph_slope.solvers.lasso.cuts import solve_by_cuts
from graph_slope.solvers.problem import Batch
from graph_slope.solvers.slope.first_order import solve_first_order
from graph_slope.solvers.slope.preconditioner import Pattern, analyse

Method = Literal["auto", "fista"]
Result = TypeVar("Result")


def choose_kernel(graph: Graph, batch: Batch, method: Method) -> Callable[[Batch], None]:
    if method == "fista":
        if not batch.a.all():
            raise ValueError("method 'fista' needs every node observed: use method 'auto'")
        weighted = sparse.diags_array(batch.c) @ graph.incidence / np.sqrt(batch.a[0])
        step = 1 / largest_eigenvalue(weighted.T @ weighted)
        return lambda part: solve_first_order(part, _pattern(graph), step)
    if batch.w.size > 1:
        pattern = _pattern(graph)
        return lambda part: solve_first_order(part, pattern, 0.0)
    if batch.w[0] and is_chain(graph.n_nodes, *graph.ends) and batch.a.min() > 0:
        return lambda part: _solve_chain(graph, part)
    return lambda part: solve_by_cuts(part, adjacency(graph))


def _solve_chain(graph: Graph, batch: Batch) -> None:
    solve_chain(batch, np.empty(graph.n_nodes))
    for s in np.flatnonzero(~batch.converged).tolist():
        solve_by_cuts(batch.rows(s, s + 1), adjacency(graph))


def _once_per_graph(prepare: Callable[[Graph], Result]) -> Callable[[Graph], Result]:
    results: WeakKeyDictionary[Graph, Result] = WeakKeyDictionary()

    def remembered(graph: Graph) -> Result:
        if graph not in results:
            results[graph] = prepare(graph)
        return results[graph]

    return remembered


@_once_per_graph
def adjacency(graph: Graph) -> Adjacency:
    return adjacency_of(graph.n_nodes, *graph.ends)


@_once_per_graph
def _pattern(graph: Graph) -> Pattern:
    return analyse(adjacency(graph))
