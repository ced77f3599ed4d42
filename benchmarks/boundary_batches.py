"""Two batches of graphs, signals and laws of noise. The held-out one had no part in the design."""

from collections.abc import Callable, Iterator

import networkx as nx
import numpy as np
from boundary_settings import Generator, Signal, Trial, ball, constant, gaussian, unstated

from graph_slope.graph import Graph
from graph_slope.typing import Floats

Laws = dict[str, Callable[[Graph, Floats, Generator], Floats]]


def terraces(graph: Graph, rng: Generator) -> Floats:
    """Two balls, added: the levels are 0, 1 and 2."""
    return ball(graph, rng, 2) + ball(graph, rng, 5)


def bands(graph: Graph, rng: Generator) -> Floats:
    """0 and 1 by turns, in five runs of the nodes' numbers."""
    return 1.0 * (5 * np.arange(graph.n_nodes) // graph.n_nodes % 2)


def spots(graph: Graph, rng: Generator) -> Floats:
    """Lone nodes of heights from 1 to 2, at one node in 50."""
    return rng.uniform(1, 2, graph.n_nodes) * (rng.permutation(graph.n_nodes) % 50 == 0)


def islands(graph: Graph, rng: Generator) -> Floats:
    """Three small balls, at 1, −1 and 2."""
    return sum(height * ball(graph, rng, 8) for height in (1.0, -1.0, 2.0))


def staircase(graph: Graph, rng: Generator) -> Floats:
    """Four runs of the nodes' numbers, each from ½ to 2 above the last."""
    return rng.uniform(0.5, 2, 4).cumsum()[4 * np.arange(graph.n_nodes) // graph.n_nodes]


def pitted(graph: Graph, rng: Generator) -> Floats:
    """A plateau on half the nodes, and pits anywhere."""
    return ball(graph, rng, 2) - spots(graph, rng)


def _wave(graph: Graph) -> Floats:
    return np.sin(np.linspace(0, 5 * np.pi, graph.n_nodes))


def _below_limit(y: Floats, limit: float) -> Floats:
    return np.where(y < limit, limit / 2, y)


def _some(share: float, t: Floats, rng: Generator) -> Floats:
    return 1.0 * (rng.random(t.size) < share)


DESIGN_LAWS: Laws = {
    "exponential": lambda g, t, rng: t + rng.exponential(0.15, t.size),
    "Gumbel": lambda g, t, rng: rng.gumbel(t, 0.12),
    "logistic": lambda g, t, rng: rng.logistic(t, 0.1),
    "Pareto": lambda g, t, rng: t + 0.3 * rng.pareto(4, t.size),
    "Rayleigh speckle": lambda g, t, rng: rng.rayleigh(5**t),
    "proportions": lambda g, t, rng: rng.beta(2 + 14 * t, 38 - 14 * t),
    "quieter where high": lambda g, t, rng: rng.normal(t, 0.25 / (1 + 2 * t)),
    "strength in waves": lambda g, t, rng: rng.normal(t, 0.12 * 2 ** _wave(g)),
    "t4, half twice as loud": lambda g, t, rng: (
        t + 0.06 * (1 + ball(g, rng, 2)) * rng.standard_t(4, t.size)
    ),
    "two loud spots": lambda g, t, rng: rng.normal(
        t, 0.12 * (1 + 2 * ball(g, rng, 10) + 5 * ball(g, rng, 10))
    ),
    "geometric counts": lambda g, t, rng: rng.geometric(0.3 / 8**t) - 1,
    "negative binomial, 15% lost": lambda g, t, rng: (
        rng.negative_binomial(20, 20 / (20 + 15 * 3**t)) * _some(0.85, t, rng)
    ),
    "log-normal, 10% lost": lambda g, t, rng: rng.lognormal(t, 0.15) * _some(0.9, t, rng),
    "half the detection limit": lambda g, t, rng: _below_limit(rng.lognormal(2 * t, 0.3), 0.9),
    "saturated": lambda g, t, rng: rng.normal(-t, 0.15).clip(max=-0.05),
    "ratings from 1 to 5": lambda g, t, rng: rng.normal(1.7 + 2.3 * t, 0.5).round().clip(1, 5),
}


HELD_OUT_LAWS: Laws = {
    "chi-squared": lambda g, t, rng: t + 0.06 * rng.chisquare(3, t.size),
    "skewed downwards": lambda g, t, rng: t - 0.4 * rng.weibull(1.5, t.size) / 2,
    "arcsine": lambda g, t, rng: t + 0.25 * np.sin(rng.uniform(0, 2 * np.pi, t.size)),
    "t2": lambda g, t, rng: t + 0.05 * rng.standard_t(2, t.size),
    "t7": lambda g, t, rng: t + 0.15 * rng.standard_t(7, t.size),
    "inverse Gaussian": lambda g, t, rng: rng.wald(3**t, 60),
    "10% of the level": lambda g, t, rng: rng.normal(2**t, 0.1 * 2**t),
    "louder at high degree": lambda g, t, rng: rng.normal(t, 0.07 * g.laplacian.diagonal() ** 0.5),
    "strength in bands": lambda g, t, rng: rng.normal(t, 0.08 + 0.16 * bands(g, rng)),
    "a quiet corner": lambda g, t, rng: rng.normal(t, 0.2 - 0.19 * ball(g, rng, 4)),
    "a fifth twice as loud": lambda g, t, rng: rng.normal(t, 0.12 * (1 + _some(0.2, t, rng))),
    "Laplace, in a gradient": lambda g, t, rng: rng.laplace(t, np.geomspace(0.04, 0.2, t.size)),
    "beta-binomial": lambda g, t, rng: rng.binomial(60, rng.beta(8 * 3**t, 40)),
    "Poisson log-normal": lambda g, t, rng: rng.poisson(12 * 4**t * rng.lognormal(0, 0.2, t.size)),
    "Poisson, 45% lost": lambda g, t, rng: rng.poisson(12 * 3**t) * _some(0.55, t, rng),
    "top-coded counts": lambda g, t, rng: rng.poisson(25 / 4**t).clip(max=27),
    "counts rounded to 5": lambda g, t, rng: 5 * np.round(rng.poisson(20 * 3**t) / 5),
    "3% coded as −999": lambda g, t, rng: np.where(_some(0.03, t, rng), -999, rng.normal(t, 0.2)),
    "three quarters at a floor": lambda g, t, rng: rng.normal(t, 0.15).clip(0.1),
}


def design() -> Iterator[Trial]:
    convert, points = Graph.from_networkx, np.random.default_rng(0).random((500, 2))
    blocks = np.full((5, 5), 0.002) + 0.12 * np.eye(5)
    large = {
        "honeycomb": convert(nx.hexagonal_lattice_graph(17, 17)),
        "cube": Graph.grid((8, 8, 8)),
        "nearest neighbours": Graph.from_points(points),
        "small world": convert(nx.connected_watts_strogatz_graph(400, 8, 0.03, seed=0)),
        "ring": convert(nx.cycle_graph(600)),
        "communities": convert(nx.stochastic_block_model([60] * 5, blocks.tolist(), seed=0)),
        "binary tree": convert(nx.balanced_tree(2, 8)),
    }
    small = {
        "ladder": convert(nx.ladder_graph(12)),
        "Florentine families": convert(nx.florentine_families_graph()),
        "Les Misérables": convert(nx.les_miserables_graph()),
        "barbell": convert(nx.barbell_graph(10, 8)),
        "6 × 12 grid": Graph.grid((6, 12)),
    }
    yield from _crossed("design", large, small, (terraces, bands, spots), DESIGN_LAWS)


def held_out() -> Iterator[Trial]:
    convert, cliques = Graph.from_networkx, nx.ring_of_cliques(40, 6)
    kings = nx.strong_product(nx.path_graph(16), nx.path_graph(20))
    large = {
        "triangles": convert(nx.triangular_lattice_graph(20, 36)),
        "torus": convert(nx.grid_2d_graph(12, 45, periodic=True)),
        "king's moves": convert(kings),
        "random discs": convert(nx.random_geometric_graph(450, 0.065, seed=1)),
        "3-regular": convert(nx.random_regular_graph(3, 500, seed=1)),
        "clustered hubs": convert(nx.powerlaw_cluster_graph(400, 2, 0.6, seed=1)),
        "ring of cliques": convert(cliques),
    }
    small = {
        "dodecahedron": convert(nx.dodecahedral_graph()),
        "Davis's women": convert(nx.davis_southern_women_graph()),
        "ring of 45": convert(nx.cycle_graph(45)),
        "4³ cube": Graph.grid((4, 4, 4)),
        "90 points": Graph.from_points(np.random.default_rng(1).random((90, 2))),
    }
    yield from _crossed("held out", large, small, (islands, staircase, pitted), HELD_OUT_LAWS)


def _crossed(
    batch: str,
    large: dict[str, Graph],
    small: dict[str, Graph],
    signals: tuple[Signal, ...],
    laws: Laws,
) -> Iterator[Trial]:
    """Gaussian noise meets every graph and signal. Each other law meets three graphs, in turn."""
    graphs, many, few = large | small, list(large), list(small)
    for name, graph in graphs.items():
        group = f"{batch}, Gaussian, {'large' if name in large else 'small'}"
        for signal in (constant, *signals):
            label, said = f"{signal.__name__}, {name}", gaussian(0.22, family="gaussian")
            yield Trial(group, label, graph, signal, gaussian(0.22))
            if name in small:
                yield Trial(f"{group}, family stated", label, graph, signal, said)
    for k, (law, draw) in enumerate(laws.items()):
        met = (many[k % 7], terraces), (many[(k + 3) % 7], constant), (few[k % 5], ball)
        for name, signal in met:
            group = f"{batch}, other noise, {'large' if name in large else 'small'}"
            label = f"{law}, {signal.__name__}, {name}"
            yield Trial(group, label, graphs[name], signal, unstated(draw))
