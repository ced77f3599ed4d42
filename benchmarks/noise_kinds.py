"""Kinds of noisy data with a known truth, on which the default `denoise` is judged."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import networkx as nx
import numpy as np
from matplotlib import cbook, image
from scipy.signal import lfilter
from scipy.stats import norm
from suite import infection, mesh, patches

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats

Random = np.random.Generator


class Case(NamedTuple):
    graph: Graph
    truth: Floats
    y: Floats
    a: Floats | None = None
    wild: Bools | None = None  # The error is not counted here, and the oracle does not see these.

    def error(self, beta: Floats) -> float:
        """The mean squared error over the observed nodes, weighted as they are."""
        counted = ~np.isnan(self.y) & (True if self.wild is None else ~self.wild)
        weights = None if self.a is None else self.a[counted]
        return float(np.average((beta - self.truth)[counted] ** 2, weights=weights))


Kind = Callable[[Random], Case]


@cache
def grid(*shape: int) -> Graph:
    return Graph.grid(shape)


def halves(side: int, low: float, high: float) -> Floats:
    return np.repeat([low, high], side * side // 2).astype(float)


def disc(side: int, radius: float = 0.3) -> Floats:
    u, v = np.indices((side, side)).reshape(2, -1) / side
    return 1.0 * (np.hypot(u - 0.5, v - 0.5) < radius)


def field(points: Floats | None) -> Floats:
    return np.sin(5 * np.asarray(points)[:, 0]) * np.cos(3 * np.asarray(points)[:, 1] + 0.1)


def grid_field(side: int) -> Floats:
    return field(np.indices((side, side)).reshape(2, -1).T / side)


def photograph(step: int) -> Floats:
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return image.imread(file).mean(axis=2)[:512:step, ::step].ravel() / 255


def steps(n: int) -> Floats:
    return np.repeat([0.0, 3, 1, 5, 2], n // 5)


def spots(ground: Floats, height: float, signs: tuple[int, ...] = (1,)) -> Floats:
    truth = ground.copy()
    truth[7::53] += height * np.resize(signs, len(truth[7::53]))
    return truth


def gaussian(graph: Graph, truth: Floats, sigma: float | Floats, rng: Random) -> Case:
    return Case(graph, truth, truth + sigma * rng.standard_normal(len(truth)))


def poisson(graph: Graph, truth: Floats, rng: Random, shape: float | None = None) -> Case:
    means = truth if shape is None else truth * rng.gamma(shape, 1 / shape, len(truth))
    return Case(graph, truth, 1.0 * rng.poisson(means))


def additive(graph: Graph, truth: Floats, noise: Floats) -> Case:
    return Case(graph, truth, truth + noise)


def rounded(case: Case) -> Case:
    return case._replace(y=case.y.round())


def with_wild(case: Case, value: float) -> Case:
    wild = np.arange(len(case.y)) == len(case.y) // 3
    return case._replace(y=np.where(wild, value, case.y), wild=wild)


def blacked(case: Case, black: Bools) -> Case:
    return case._replace(truth=case.truth * ~black, y=case.y * ~black)


def with_gaps(case: Case, share: float, rng: Random) -> Case:
    return case._replace(y=np.where(rng.random(len(case.y)) < share, np.nan, case.y))


def enlarged(case: Case, times: int) -> Case:
    shape, block = case.graph.shape, np.ones((times, times))
    truth, y = (np.kron(v.reshape(shape), block).ravel() for v in (case.truth, case.y))
    return Case(grid(*(times * side for side in shape)), truth, y)


def forward_filled(case: Case, share: float, rng: Random) -> Case:
    fresh = np.arange(len(case.y)) * (rng.random(len(case.y)) > share)
    return case._replace(y=case.y[np.maximum.accumulate(fresh)])


def rates(graph: Graph, truth: Floats, exposure: Floats, rng: Random) -> Case:
    return Case(graph, truth, rng.poisson(truth * exposure) / exposure, exposure)


@cache
def near_hub() -> tuple[Graph, Floats]:
    network = nx.barabasi_albert_graph(400, 4, seed=0)
    hub = max(network, key=network.degree)
    nearest = list(nx.single_source_shortest_path_length(network, hub))[:133]
    return Graph.from_networkx(network), 1.0 * np.isin(np.arange(400), nearest)


def on_mesh(nodes: int, sigma: float, rng: Random) -> Case:
    graph = mesh(nodes, int(rng.integers(1000)))
    return gaussian(graph, field(graph.coordinates), sigma, rng)


def on_points(signal: Callable[[Floats], Floats], rng: Random) -> Case:
    points = rng.random((32, 2))
    return gaussian(Graph.from_points(points), signal(points), 0.15, rng)


def infected(graph: Graph, sigma: float, rng: Random) -> Case:
    return gaussian(graph, infection(graph, rng), sigma, rng)


@cache
def sparse_mesh() -> Graph:
    """A mesh with half of its edges, about as sparse as streets."""
    edges = mesh(2000, 7).edges
    return Graph.from_edges(edges[np.random.default_rng(7).random(len(edges)) < 0.5], 2000)


@cache
def communities() -> Graph:
    return Graph.from_networkx(nx.random_partition_graph([50] * 10, 0.3, 0.005, seed=3))


@cache
def tree() -> Graph:
    return Graph.from_networkx(nx.random_labeled_tree(800, seed=3))


def salted(case: Case, share: float, rng: Random) -> Case:
    low, high, n = case.y.min(), case.y.max(), len(case.y)
    return case._replace(y=np.where(rng.random(n) < share, rng.uniform(low, high, n), case.y))


def weighted(graph: Graph, truth: Floats, a: Floats, rng: Random) -> Case:
    return gaussian(graph, truth, 1 / np.sqrt(a), rng)._replace(a=a)


def shares(graph: Graph, truth: Floats, asked: Floats, rng: Random) -> Case:
    return Case(graph, truth, rng.binomial(asked.astype(int), truth) / asked, asked)


def floored(case: Case) -> Case:
    """Values below 0 read as 0. The truth is the mean reading, under noise of σ = 1."""
    mean = case.truth * norm.cdf(case.truth) + norm.pdf(case.truth)
    return case._replace(truth=mean, y=case.y.clip(0))


def multiplied(graph: Graph, truth: Floats, factors: Floats) -> Case:
    return Case(graph, truth, truth * factors)


def autoregression(memory: float, shocks: Floats) -> Floats:
    return lfilter([1], [1, -memory], shocks)


@cache
def small_world() -> Graph:
    return Graph.from_networkx(nx.connected_watts_strogatz_graph(800, 4, 0.03, seed=8))


@cache
def honeycomb() -> Graph:
    return Graph.from_networkx(nx.hexagonal_lattice_graph(20, 20))


@cache
def stations() -> Graph:
    """Points in clusters, each joined to those near it."""
    rng = np.random.default_rng(8)
    return Graph.from_points(rng.random((12, 2)).repeat(60, axis=0) + rng.normal(0, 0.06, (720, 2)))


def thirds(graph: Graph, *levels: float) -> Floats:
    """Three levels, on the thirds of the nodes by their numbers."""
    return np.array(levels, float)[np.arange(graph.n_nodes) * 3 // graph.n_nodes]


G20, G40, G64, PATH = grid(20, 20), grid(40, 40), grid(64, 64), grid(300)
M900 = mesh(900, 5)

# The noise model was designed on these.
DESIGN: dict[str, Kind] = {
    "counts with hot spots": lambda r: poisson(G20, spots(np.ones(400), 49), r),
    "counts with weekly peaks": lambda r: poisson(grid(364), np.resize([30.0] + [3] * 6, 364), r),
    "counts, uneven populations": lambda r: poisson(G20, r.lognormal(3, 1, 400), r),
    "counts on two halves": lambda r: poisson(G20, halves(20, 1, 4), r),
    "the same, and one of 300": lambda r: with_wild(poisson(G20, halves(20, 1, 4), r), 300),
    "the same, and one of −9999": lambda r: with_wild(poisson(G20, halves(20, 1, 4), r), -9999),
    "sparse counts": lambda r: poisson(G40, 0.02 + 0.3 * disc(40), r),
    "overdispersed counts": lambda r: poisson(G40, 5 + 15 * disc(40), r, shape=3),
    "counts as wide as their mean": lambda r: poisson(G40, 5 + 15 * disc(40), r, shape=1),
    "counts on an infection": lambda r: poisson(
        sparse_mesh(), 1 + 4 * infection(sparse_mesh(), r), r
    ),
    "counts per length": lambda r: rates(G40, 0.1 + disc(40), r.lognormal(0, 1, 1600), r),
    "yes or no": lambda r: Case(G40, p := 0.1 + 0.6 * disc(40), 1.0 * r.binomial(1, p)),
    "rounded, and one of −999": lambda r: with_wild(
        rounded(gaussian(G20, halves(20, 10, 13), 1, r)), -999
    ),
    "coarsely rounded": lambda r: rounded(gaussian(G40, 2 * disc(40), 0.35, r)),
    "one value of −3.4e38": lambda r: with_wild(gaussian(G20, halves(20, 100, 103), 1, r), -3.4e38),
    "spots at ±10σ": lambda r: gaussian(G20, spots(np.zeros(400), 10, (1, -1)), 1, r),
    "a black bar": lambda r: blacked(
        gaussian(G64, 100 + 50 * disc(64), 10, r), np.arange(64**2) < 11 * 64
    ),
    "a disc on exact zeros": lambda r: blacked(
        gaussian(G64, 5 * disc(64, 0.25), 1, r), disc(64, 0.25) == 0
    ),
    "enlarged twice": lambda r: enlarged(gaussian(grid(32, 32), disc(32), 0.5, r), 2),
    "enlarged three times": lambda r: enlarged(gaussian(grid(24, 24), disc(24), 0.5, r), 3),
    "half forward-filled": lambda r: forward_filled(gaussian(grid(600), steps(600), 1, r), 0.5, r),
    "a clean wave": lambda r: gaussian(grid(120), np.sin(np.arange(120) * np.pi / 6), 0, r),
    "a quiet wave": lambda r: gaussian(PATH, np.sin(np.arange(300) * np.pi / 6), 0.05, r),
    "a clean infection": lambda r: infected(sparse_mesh(), 0, r),
    "clean patches": lambda r: gaussian(M900, patches(M900, r), 0, r),
    "a clean field": lambda r: on_mesh(500, 0, r),
    "a disc on 32 points": lambda r: on_points(lambda p: 1.0 * (np.hypot(*(p - 0.5).T) < 0.3), r),
    "a field on 32 points": lambda r: on_points(field, r),
    "a walk rougher than its noise": lambda r: gaussian(PATH, r.normal(size=300).cumsum(), 0.4, r),
    "a field on 50 points": lambda r: on_mesh(50, 0.03, r),
    "a field on 100 points": lambda r: on_mesh(100, 0.03, r),
    "a field on 1,000 points": lambda r: on_mesh(1000, 0.03, r),
    "a field on a grid, σ = 0.05": lambda r: gaussian(G64, grid_field(64), 0.05, r),
    "a field on a grid, σ = 0.5": lambda r: gaussian(G64, grid_field(64), 0.5, r),
    "a photograph, σ = 0.02": lambda r: gaussian(grid(128, 128), photograph(4), 0.02, r),
    "a photograph, σ = 0.1": lambda r: gaussian(grid(128, 128), photograph(4), 0.1, r),
    "0/1 round a hub": lambda r: gaussian(*near_hub(), 0.2, r),
    "an infection, σ = 0.1": lambda r: infected(sparse_mesh(), 0.1, r),
    "an infection, σ = 0.2": lambda r: infected(sparse_mesh(), 0.2, r),
    "an infection, σ = 0.8": lambda r: infected(sparse_mesh(), 0.8, r),
    "patches, σ = 0.3": lambda r: gaussian(G40, patches(G40, r), 0.3, r),
    "one jump": lambda r: gaussian(PATH, np.repeat([0, 4.0], 150), 1, r),
    "t₃ noise on a path": lambda r: additive(PATH, steps(300), r.standard_t(3, 300)),
    "t₃ noise on a grid": lambda r: additive(G40, disc(40), 0.3 * r.standard_t(3, 1600)),
    "t₃ noise on patches": lambda r: additive(G40, patches(G40, r), 0.3 * r.standard_t(3, 1600)),
    "exponential noise": lambda r: additive(G40, disc(40), (r.exponential(size=1600) - 1) / 2),
    "noise 3.5 times as strong in a disc": lambda r: gaussian(
        G64, disc(64), 0.2 + 0.5 * disc(64), r
    ),
    "30% missing": lambda r: with_gaps(gaussian(G40, disc(40), 0.4, r), 0.3, r),
    "90% missing": lambda r: with_gaps(gaussian(G64, disc(64), 0.4, r), 0.9, r),
    "values floored at 0": lambda r: floored(gaussian(G40, 3 * disc(40), 1, r)),
    "counts of about 10,000": lambda r: poisson(M900, 1e4 + 200 * patches(M900, r), r),
    "ratings from 1 to 5": lambda r: Case(
        G40, 1 + 4 * (p := 0.3 + 0.4 * disc(40)), 1.0 + r.binomial(4, p)
    ),
    "Laplace noise": lambda r: additive(M900, patches(M900, r), r.laplace(0, 0.3, 900)),
    "uniform noise": lambda r: additive(G40, disc(40), r.uniform(-1, 1, 1600)),
    "log-normal noise": lambda r: Case(G40, t := 1 + disc(40), t * r.lognormal(-0.125, 0.5, 1600)),
    "speckle": lambda r: Case(G64, t := 1 + 2 * disc(64), t * r.gamma(4, 1 / 4, 64**2)),
    "speckle, four times as strong on one half": lambda r: Case(
        G40, t := halves(40, 1, 4), t * r.gamma(4, 1 / 4, 1600)
    ),
    "counts, with 30% lost to zero": lambda r: Case(
        G40, t := halves(40, 3, 7), r.poisson(t / 0.7) * (r.random(1600) < 0.7) * 1.0
    ),
    "noise that grows along a path": lambda r: gaussian(
        grid(1000), steps(1000), np.linspace(0.3, 1.5, 1000), r
    ),
    "3% of values replaced": lambda r: salted(gaussian(G40, 4 * disc(40), 0.3, r), 0.03, r),
    "an 8-bit photograph": lambda r: rounded(gaussian(grid(128, 128), 255 * photograph(4), 15, r)),
    "photon counts": lambda r: poisson(grid(128, 128), 1 + 30 * photograph(4), r),
    "seasonal counts": lambda r: poisson(grid(730), 8 + 6 * np.sin(np.arange(730) / 58), r),
    "counts, none on one half": lambda r: poisson(G40, halves(40, 0, 12), r),
    "shares of a few answers": lambda r: shares(
        M900, 0.5 + 0.3 * field(M900.coordinates), 1.0 + r.poisson(8, 900), r
    ),
    "weights over four orders": lambda r: weighted(
        M900, patches(M900, r), 10 ** r.uniform(-1, 3, 900), r
    ),
    "a random walk": lambda r: gaussian(grid(1000), r.normal(0, 0.3, 1000).cumsum(), 1, r),
    "a sawtooth": lambda r: gaussian(grid(1000), np.arange(1000) % 100 / 20, 0.4, r),
    "thin lines": lambda r: gaussian(G64, 1.0 * (np.arange(64**2) % 8 == 0), 0.25, r),
    "spots of many heights": lambda r: gaussian(
        G40, r.uniform(5, 50, 1600) * (r.random(1600) < 0.03), 1, r
    ),
    "halves 1,000σ apart": lambda r: gaussian(G20, halves(20, 0, 1000), 1, r),
    "five codes of −9999": lambda r: (case := gaussian(G40, disc(40), 0.5, r))._replace(
        y=np.where(wild := r.permutation(1600) < 5, -9999, case.y), wild=wild
    ),
    "dense communities": lambda r: gaussian(communities(), r.normal(size=10).repeat(50), 0.5, r),
    "a tree": lambda r: gaussian(tree(), patches(tree(), r), 0.4, r),
    "a volume": lambda r: gaussian(grid(12, 12, 12), np.repeat([0, 1.0], 864), 0.7, r),
    "noise 4 times as strong on one half": lambda r: gaussian(
        G40, disc(40), halves(40, 0.3, 1.2), r
    ),
    "noise 10 times as strong on half a path": lambda r: gaussian(
        grid(600), steps(600), np.repeat([0.2, 2], 300), r
    ),
    "a burst of noise": lambda r: gaussian(
        grid(500), steps(500), np.where(abs(np.arange(500) - 250) < 25, 3, 0.5), r
    ),
    "uneven noise, half missing": lambda r: with_gaps(
        gaussian(G40, disc(40), halves(40, 0.15, 0.8), r), 0.5, r
    ),
    "20% noise on patches": lambda r: multiplied(
        G40, np.exp(0.7 * patches(G40, r)), r.normal(1, 0.2, 1600)
    ),
    "t₅ noise": lambda r: additive(grid(30, 30), halves(30, 0, 2), r.standard_t(5, 900)),
    "Cauchy noise": lambda r: additive(grid(30, 30), halves(30, 0, 3), r.standard_cauchy(900)),
    "χ² noise on a path": lambda r: additive(grid(600), 2 * steps(600), r.chisquare(2, 600) - 2),
    "rainfall": lambda r: Case(
        G40, 2 * (p := halves(40, 0.2, 0.7)), (r.random(1600) < p) * r.exponential(2, 1600)
    ),
    "spots at 8σ on a path": lambda r: gaussian(PATH, spots(steps(300), 8), 1, r),
    "a walk with hardly any noise": lambda r: gaussian(PATH, r.normal(size=300).cumsum(), 0.1, r),
    "decaying spikes": lambda r: gaussian(
        grid(1000), autoregression(0.8, 5.0 * (r.random(1000) < 0.02)), 0.3, r
    ),
    "a steep trend": lambda r: gaussian(PATH, 2.0 * np.arange(300), 1, r),
    "an epidemic's daily cases": lambda r: poisson(
        PATH, 5 + 500 * np.exp(-(((np.arange(300) - 150) / 40) ** 2)), r, shape=10
    ),
    "Gumbel noise on a honeycomb": lambda r: additive(
        g := honeycomb(), thirds(g, 0, 2, 1), r.gumbel(-0.5772 * 0.6, 0.6, g.n_nodes)
    ),
    "logistic noise in a small world": lambda r: additive(
        g := small_world(), thirds(g, 0, 3, 1), r.logistic(0, 0.5, 800)
    ),
    "t₄ noise on stations": lambda r: additive(
        g := stations(), 2 * field(g.coordinates), 0.4 * r.standard_t(4, 720)
    ),
    "noise of ±1": lambda r: additive(G40, 1.5 * grid_field(40), r.choice([-1.0, 1], 1600)),
    "three instruments, side by side": lambda r: gaussian(
        g := honeycomb(), patches(g, r), thirds(g, 0.1, 0.3, 0.9), r
    ),
    "noise that grows from west to east": lambda r: gaussian(
        g := stations(), field(g.coordinates), 0.1 + 0.6 * g.coordinates[:, 0].clip(0), r
    ),
    "noise by day and by night": lambda r: gaussian(
        grid(1200), np.sin(np.arange(1200) / 90), np.where(np.arange(1200) % 200 < 100, 0.2, 0.8), r
    ),
    "a noisy slab in a volume": lambda r: gaussian(
        g := grid(12, 12, 12), np.resize([0.0] * 6 + [1] * 6, 1728), thirds(g, 0.2, 0.9, 0.2), r
    ),
    "Rayleigh speckle on a disc": lambda r: multiplied(
        G40, 1 + 2 * disc(40), r.rayleigh(np.sqrt(2 / np.pi), 1600)
    ),
    "10% noise on a growing series": lambda r: multiplied(
        grid(600), np.exp(np.arange(600) / 150), r.normal(1, 0.1, 600)
    ),
    "waiting times": lambda r: multiplied(
        g := small_world(), thirds(g, 1, 4, 2), r.exponential(size=800)
    ),
    "shares between 0 and 1": lambda r: Case(
        g := honeycomb(), p := thirds(g, 0.1, 0.5, 0.85), r.beta(10 * p, 10 - 10 * p)
    ),
    "a camera's shot and read noise": lambda r: Case(
        grid(128, 128), t := 200 * photograph(4), 4 * r.poisson(t / 4) + r.normal(0, 3, 128**2)
    ),
    "counts on stations": lambda r: poisson(g := stations(), np.exp(2 + field(g.coordinates)), r),
    "overdispersed counts in a small world": lambda r: poisson(
        g := small_world(), thirds(g, 4, 25, 10), r, shape=4
    ),
    "rare events on a honeycomb": lambda r: poisson(g := honeycomb(), thirds(g, 0.05, 0.5, 0.1), r),
    "whole degrees through two years": lambda r: rounded(
        gaussian(grid(730), 12 + 9 * np.sin(np.arange(730) / 58), 2, r)
    ),
    "a smooth autoregression": lambda r: gaussian(
        grid(800), autoregression(0.9, autoregression(0.7, r.normal(size=800))), 0.5, r
    ),
    "a rough autoregression": lambda r: gaussian(
        grid(800), autoregression(0.6, r.normal(size=800)), 0.3, r
    ),
    "a telegraph signal": lambda r: gaussian(
        grid(1000), (r.random(1000) < 0.08).cumsum() % 2.0, 0.25, r
    ),
    "cones on a honeycomb": lambda r: gaussian(
        g := honeycomb(), np.abs(np.arange(g.n_nodes) % 42 - 21) / 7, 0.3, r
    ),
    "hot spots on a field": lambda r: gaussian(
        g := stations(), spots(field(g.coordinates), 3), 0.25, r
    ),
    "a code of 1e30 among uneven noise": lambda r: with_wild(
        gaussian(g := small_world(), thirds(g, 0, 2, 1), thirds(g, 0.3, 0.3, 1), r), 1e30
    ),
    "a series with a long gap and copies": lambda r: (
        case := forward_filled(gaussian(grid(900), steps(900), 1, r), 0.3, r)
    )._replace(y=np.where(abs(np.arange(900) - 450) < 60, np.nan, case.y)),
    "a dim micrograph with an offset": lambda r: Case(
        G64,
        100 + (t := 5 + 60 * disc(64, 0.2) + 20 * grid_field(64) ** 2),
        100 + 2.5 * r.poisson(t / 2.5) + r.normal(0, 1.5, 64**2),
    ),
    "counts round a hub": lambda r: poisson(near_hub()[0], 3 + 12 * near_hub()[1], r),
}

# These were thought up once the design was fixed.
FRESH: dict[str, Kind] = {
    "triangular noise on a ladder": lambda r: additive(
        g := grid(300, 2), thirds(g, 0, 1, 3), r.triangular(-1.5, 0, 1.5, 600)
    ),
    "Weibull noise on a tree": lambda r: additive(
        tree(), 2 * patches(tree(), r), 0.5 * (r.weibull(1.5, 800) - 0.9027)
    ),
    "t₆ noise on a wave": lambda r: additive(
        grid(900), 3 * np.sin(np.arange(900) / 40), r.standard_t(6, 900)
    ),
    "noise skewed downwards": lambda r: additive(
        M900, 2 * field(M900.coordinates), 0.3 * (3 - r.gamma(3, size=900))
    ),
    "a sensor replaced by a better one": lambda r: gaussian(
        g := grid(750), np.cos(np.arange(750) / 70), thirds(g, 1, 1, 0.3), r
    ),
    "noise that grows towards the rim": lambda r: gaussian(
        G64, grid_field(64), 0.7 - 0.3 * (disc(64, 0.45) + disc(64, 0.25)), r
    ),
    "noisy and quiet communities": lambda r: gaussian(
        communities(), r.normal(0, 2, 10).repeat(50), np.resize([0.3, 1], 10).repeat(50), r
    ),
    "5% error on concentrations": lambda r: multiplied(
        M900, 10 ** (1 + field(M900.coordinates)), r.normal(1, 0.05, 900)
    ),
    "prices with 30% spread": lambda r: multiplied(
        g := stations(), 2e5 * np.exp(field(g.coordinates)), r.lognormal(-0.045, 0.3, 720)
    ),
    "noise that falls as the level rises": lambda r: gaussian(
        G40, t := 2 + grid_field(40), 1 / t**2, r
    ),
    "hourly arrivals": lambda r: poisson(
        grid(720), 2 + 18 * np.sin(np.arange(720) * np.pi / 24) ** 2, r
    ),
    "geometric counts": lambda r: poisson(g := honeycomb(), thirds(g, 1, 6, 3), r, shape=1),
    "marks out of 20": lambda r: Case(
        M900, 20 * (p := 0.6 + 0.25 * field(M900.coordinates)), 1.0 * r.binomial(20, p)
    ),
    "a square wave in tenths": lambda r: (
        case := gaussian(grid(600), np.arange(600) // 25 % 2.0, 0.3, r)
    )._replace(y=case.y.round(1)),
    "a walk with jumps": lambda r: gaussian(
        grid(800), (r.normal(0, 0.2, 800) + 4 * (r.random(800) < 0.01)).cumsum(), 0.5, r
    ),
    "a ridge on a plain": lambda r: gaussian(
        G64, 3 * np.exp(-((np.arange(64**2) % 64 - 30) ** 2) / 4), 0.4, r
    ),
    "cold spots, 40% missing": lambda r: with_gaps(
        gaussian(G40, spots(disc(40), -4), 0.3, r), 0.4, r
    ),
    "a code of 99999 in a trend": lambda r: with_wild(
        gaussian(grid(500), np.arange(500) / 50, 0.5, r), 99999
    ),
}
