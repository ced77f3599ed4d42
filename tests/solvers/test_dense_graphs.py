"""Dense graphs and hubs, for which the kernels arrange their work differently."""

import networkx as nx
import numpy as np
import pytest

import graph_slope as gs

GRAPHS = {
    "complete": nx.complete_graph(31),
    "clique with a tail": nx.lollipop_graph(38, 6),
    "star": nx.star_graph(500),
}


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("estimator", ["lasso", "slope"])
def test_the_fit_is_that_of_fista(name, estimator):
    graph = gs.Graph.from_networkx(GRAPHS[name])
    n, p = graph.n_nodes, graph.n_edges
    y = np.arange(n) % 2 + np.random.default_rng(0).normal(size=n)
    lambdas = (np.linspace(1, 0.1, p) if estimator == "slope" else 0.5) / (2 * p)
    fit = gs.solve(graph, y, lambdas)
    expected = gs.solve(graph, y, lambdas, method="fista", tol=1e-11)
    assert fit.converged
    assert fit.support.any()
    np.testing.assert_allclose(fit.beta, expected.beta, atol=1e-6)
