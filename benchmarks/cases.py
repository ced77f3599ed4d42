"""The graphs, signals and weights that the solvers are timed on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

import graph_slope as gs
from graph_slope import weights
from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.graphs.network import Network
from reproduction.simulation.signals import Spread

SIGMA, INFECTED = 0.8, 0.35
STRENGTHS = {"weak": 0.5, "optimal": 1.0, "strong": 2.0}


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    graph: Graph
    truth: Floats
    y: Floats

    @property
    def constant_objective(self) -> float:
        """Of the constant fit, less any outlier, which would make every tolerance trivial."""
        return float(self.y[np.abs(self.y) < 100].var() / 2)

    def shape(self, estimator: str) -> Floats | float:
        """The weights λ at α = 1."""
        formula = weights.lasso_weight if estimator == "lasso" else weights.slope_weights
        return formula(self.graph, SIGMA, rho=1.0)

    def optimal(self, estimator: str) -> Floats | float:
        """The weights of least true MSE, among scales a factor √2 apart."""
        shape = self.shape(estimator)
        lambdas, best, fit = shape * self.graph.n_nodes / self.graph.n_edges / 16, np.inf, None
        while True:
            fit = gs.solve(self.graph, self.y, lambdas * 2**0.5, tol=1e-5, warm_start=fit)
            if (error := np.mean((fit.beta - self.truth) ** 2)) >= best * (1 - 1e-3):
                return lambdas
            lambdas, best = lambdas * 2**0.5, error

    def solve(self, lambdas: Floats | float, **options: object) -> gs.Fit:
        """Solve on a new copy of the graph, so that its set-up is paid for every time."""
        return gs.solve(Graph(self.graph.edges, self.graph.labels), self.y, lambdas, **options)

    def excess(self, lambdas: Floats | float, beta: Floats, reference: Floats) -> float:
        """How much higher β's objective is than the reference's, relative to the constant fit's."""
        one, other = (
            np.mean((self.y - b) ** 2) / 2 + gs.sorted_l1_norm(self.graph.differences(b), lambdas)
            for b in (beta, reference)
        )
        return float((one - other) / self.constant_objective)


def noisy(name: str, graph: Graph, truth: Floats) -> Case:
    return Case(name, graph, truth, truth + np.random.default_rng(1).normal(0, SIGMA, len(truth)))


def infected(name: str, graph: Graph) -> Case:
    """One source per 300 nodes, spreading until the infected share is nearest to 35%."""
    network, before = Network(graph, name, arcs=graph.edges), np.zeros(graph.n_nodes)
    for steps in count(1):
        truth = Spread(1 + graph.n_nodes // 300, steps).infect(network, np.random.default_rng(0))
        if truth.mean() >= INFECTED:
            break
        before = truth
    return noisy(name, graph, 1.0 * min(before, truth, key=lambda t: abs(t.mean() - INFECTED)))


def stepped(name: str, graph: Graph, steps: int) -> Case:
    return noisy(name, graph, 1.0 * (np.arange(graph.n_nodes) * steps // graph.n_nodes % 2))


def headline(files: dict[str, Path]) -> Iterator[Case]:
    for name, path in files.items():
        yield infected(name, gs.read_graph(path))
    yield infected("128² grid", Graph.grid((128, 128)))
    yield infected("512² grid", Graph.grid((512, 512)))
    points = np.random.default_rng(0).random((20_000, 2))
    nearest = KDTree(points).query(points, 7)[1]
    pairs = np.column_stack([nearest[:, 0].repeat(6), nearest[:, 1:].ravel()])
    yield infected("nearest neighbours", Graph.from_edges(pairs))
    yield infected("scale-free", Graph.from_networkx(nx.barabasi_albert_graph(20_000, 4, seed=0)))


def varied() -> Iterator[Case]:
    """Shapes of graph and data that the headline cases lack."""
    n, convert = 20_000, Graph.from_networkx
    yield infected("random tree", convert(nx.random_labeled_tree(n, seed=0)))
    yield stepped("star", convert(nx.star_graph(n - 1)), 4)
    yield stepped("complete, 300 nodes", convert(nx.complete_graph(300)), 2)
    yield infected("disconnected", convert(nx.gnm_random_graph(n, n, seed=0)))
    yield infected("28³ grid", Graph.grid((28, 28, 28)))
    yield stepped("long path", Graph.grid((n,)), 10)
    grid = infected("", Graph.grid((141, 141)))
    yield Case("grid, integer y", grid.graph, grid.truth, grid.y.round())
    spike = 1e6 * (np.arange(grid.graph.n_nodes) == 5000)
    yield Case("grid, one outlier", grid.graph, grid.truth + spike, grid.y + spike)
