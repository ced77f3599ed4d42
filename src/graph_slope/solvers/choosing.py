"""Which kernel solves a batch, and the set-up that each graph needs for it once."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from scipy import sparse

from graph_slope._kernels.adjacency import Adjacency, adjacency_of
from graph_slope._kernels.spectrum import largest_eigenvalue
from graph_slope.graph import Graph
from graph_slope.graph.remembering import once_per_graph
from graph_slope.solvers.lasso.chain import is_chain, solve_chain
from graph_slope.solvers.lasso.cuts import solve_by_cuts
from graph_slope.solvers.lasso.flow import new_network
from graph_slope.solvers.lasso.sharing import solve_in_shares
from graph_slope.solvers.problem import Batch
from graph_slope.solvers.running import BRIEF_EXACT
from graph_slope.solvers.slope.admm import solve_by_admm
from graph_slope.solvers.slope.fista import solve_by_fista
from graph_slope.solvers.slope.preconditioner import Pattern, analyse

Method = Literal["auto", "fista"]

# A step for each edge doubles the cost of ADMM's iterations. That pays after SOON of them if the
# weights span a WIDE ratio, and with unobserved nodes only in a fit that takes very many.
WIDE, SOON, LATE = 5, 52, 256


def choose_kernel(
    graph: Graph, batch: Batch, method: Method, threads: int
) -> Callable[[Batch], None]:
    if method == "fista":
        if not batch.a.all():
            raise ValueError("method 'fista' needs every node observed: use method 'auto'")
        weighted = sparse.diags_array(batch.c) @ graph.incidence / np.sqrt(batch.a.min(axis=0))
        step = 1 / largest_eigenvalue(weighted.T @ weighted)
        return lambda part: solve_by_fista(part, step)
    if batch.w.size > 1:
        pattern, uneven_from = _pattern(graph), _uneven_from(batch)
        return lambda part: solve_by_admm(part, pattern, uneven_from)
    could_be_chain = graph.n_edges == graph.n_nodes - 1 and batch.a.min() > 0
    if batch.w[0] and could_be_chain and is_chain(batch.tail, batch.head):
        return lambda part: _solve_chain(graph, part)
    if threads > 1 and len(batch.y) == 1 and graph.n_edges > BRIEF_EXACT:
        return lambda part: solve_in_shares(part, adjacency(graph), threads)
    return lambda part: _solve_by_cuts(graph, part)


def _uneven_from(batch: Batch) -> int | None:
    """The iteration from which ADMM gives each edge its own step, if it ever does."""
    if any(x.max() > WIDE * x[x > 0].min() for x in (batch.c, batch.a)):
        return SOON
    return None if batch.a.all() else LATE


def _solve_chain(graph: Graph, batch: Batch) -> None:
    solve_chain(batch, np.empty(graph.n_nodes))
    for s in np.flatnonzero(~batch.signals["converged"]).tolist():
        batch.signals["iterations"][s] = 0
        _solve_by_cuts(graph, batch.rows(s, s + 1))


def _solve_by_cuts(graph: Graph, batch: Batch) -> None:
    solve_by_cuts(batch, new_network(adjacency(graph), batch.interrupted), False)


@once_per_graph
def adjacency(graph: Graph) -> Adjacency:
    return adjacency_of(graph.n_nodes, *graph.ends)


@once_per_graph
def _pattern(graph: Graph) -> Pattern:
    return analyse(adjacency(graph))
