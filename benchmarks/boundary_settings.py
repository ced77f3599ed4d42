"""The kinds of data on which `find_boundaries` is judged, each with the law of its noise."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import suite
from scipy.sparse.csgraph import shortest_path
from scipy.special import ndtr

from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.graphs import families
from reproduction.simulation.signals import draw_sparse

Generator = np.random.Generator
Signal = Callable[[Graph, Generator], Floats]


class Observed(NamedTuple):
    y: Floats
    options: dict[str, Any]  # what `find_boundaries` is told
    p_values: Floats | None  # of the raw differences, for someone who is told the noise's whole law


Observer = Callable[[Graph, Floats, Generator], Observed]


class Trial(NamedTuple):
    group: str
    name: str
    graph: Graph
    signal: Signal
    observe: Observer


def constant(graph: Graph, rng: Generator) -> Floats:
    return np.zeros(graph.n_nodes)


def ball(graph: Graph, rng: Generator, parts: int = 3) -> Floats:
    """1 on the third, or other part, of the nodes that lie nearest to a random one."""
    steps = shortest_path(
        abs(graph.laplacian), unweighted=True, indices=rng.integers(graph.n_nodes)
    )
    nearest = np.argsort(steps + rng.random(graph.n_nodes))[: graph.n_nodes // parts]
    return 1.0 * np.isin(np.arange(graph.n_nodes), nearest)


def sparse(share: float, graph: Graph, rng: Generator) -> Floats:
    """The paper's signal of amplitude 8, free to jump across a share of the edges."""
    address = (0, round(share * graph.n_edges))
    return draw_sparse(graph, int(rng.integers(2**31)), [address], 8, 1).truth[:, 0]


def gaussian(
    sigma: float,
    *,
    stated: bool = False,
    family: str = "auto",
    missing: float = 0,
    unevenness: float = 0,
) -> Observer:
    """Gaussian noise, with log-normal observation weights if it is uneven."""

    def observe(graph: Graph, truth: Floats, rng: Generator) -> Observed:
        a = rng.lognormal(0, unevenness, graph.n_nodes)
        y = truth + sigma * rng.standard_normal(graph.n_nodes) / np.sqrt(a)
        y[rng.random(graph.n_nodes) < missing] = np.nan
        scores = graph.differences(y) / sigma / np.sqrt((1 / a[graph.edges]).sum(axis=1))
        options = {"sigma": sigma if stated else None, "family": family}
        options |= {"observation_weights": a if unevenness else None}
        return Observed(y, options, 2 * ndtr(-np.abs(np.nan_to_num(scores))))

    return observe


def non_gaussian(law: str, scale: float, family: str = "auto") -> Observer:
    def draw(rng: Generator, size: int) -> Floats:
        if law == "Laplace":
            return scale * rng.laplace(size=size)
        if law == "uniform":
            return scale * rng.uniform(-2, 2, size)
        if law == "log-normal":
            return scale * rng.lognormal(0, 0.75, size)
        if law == "5% outliers":
            return scale * rng.standard_normal(size) * np.where(rng.random(size) < 0.05, 10, 1)
        return scale * rng.standard_t(int(law.removeprefix("t")), size)

    null = np.sort(np.abs(np.diff(draw(np.random.default_rng(0), 10**6))))

    def observe(graph: Graph, truth: Floats, rng: Generator) -> Observed:
        y = truth + draw(rng, graph.n_nodes)
        p_values = 1 - np.searchsorted(null, np.abs(graph.differences(y))) / (len(null) + 1)
        return Observed(y, {"family": family}, p_values)

    return observe


def counts(family: str, rate: float, exposure: float = 0, overdispersion: float = 0) -> Observer:
    """Counts at `rate`, and at thrice that where the signal is 1. Exposures are log-normal."""

    def observe(graph: Graph, truth: Floats, rng: Generator) -> Observed:
        n, ends, means = graph.n_nodes, graph.edges, rate * (1 + 2 * truth)
        sizes = np.ceil(exposure * rng.lognormal(0, 1, n)) if exposure else np.ones(n)
        if overdispersion:
            means = means * rng.gamma(1 / overdispersion, overdispersion, n)
        binomial = family == "binomial"
        y = rng.binomial(sizes.astype(int), means) if binomial else rng.poisson(sizes * means)
        pooled = y[ends].sum(axis=1) / sizes[ends].sum(axis=1)
        variances = pooled * (1 - binomial * pooled) * (1 / sizes[ends]).sum(axis=1)
        variances += 2 * overdispersion * pooled**2
        scores = graph.differences(y / sizes) / np.sqrt(variances.clip(1e-300))
        options = {"family": family, "exposure": sizes if exposure else None}
        return Observed(1.0 * y, options, 2 * ndtr(-np.abs(scores)))

    return observe


def unstated(draw: Callable[[Graph, Floats, Generator], Floats]) -> Observer:
    """Noise of which nobody is told anything."""
    return lambda graph, truth, rng: Observed(1.0 * draw(graph, truth, rng), {}, None)


def uneven(strength: Signal, sigma: float = 0.15) -> Observer:
    """Gaussian noise, whose strength is a signal of its own."""
    return unstated(lambda g, truth, rng: rng.normal(truth, sigma * strength(g, rng)))


def lost(share: float, low: float, high: float) -> Observer:
    """Poisson counts, a share of which are recorded as 0."""
    return unstated(
        lambda g, t, rng: rng.poisson(low + (high - low) * t) * (rng.random(t.size) > share)
    )


IRREGULAR = {
    "noise by level": {
        "gamma, levels 1 and 4": unstated(lambda g, t, rng: rng.gamma(4, (1 + 3 * t) / 4)),
        "log-normal, 1 and 10": unstated(lambda g, t, rng: 10**t * rng.lognormal(0, 0.3, t.size)),
        "Gaussian, twice as loud": unstated(lambda g, t, rng: rng.normal(t, 0.12 * (1 + t))),
    },
    "noise by place": {
        "a third 1.5 times as loud": uneven(lambda g, rng: 1 + ball(g, rng) / 2),
        "a third 3 times as loud": uneven(lambda g, rng: 1 + 2 * ball(g, rng), 0.1),
        "a third 30 times as loud": uneven(lambda g, rng: 1 + 29 * ball(g, rng), 0.05),
        "a twentieth 4 times as loud": uneven(lambda g, rng: 1 + 3 * ball(g, rng, 20)),
        "40 patches": uneven(lambda g, rng: np.exp(suite.patches(g, rng) / 2)),
        "a gradient": uneven(lambda g, rng: np.linspace(0.4, 2, g.n_nodes)),
    },
    "irregular counts": {
        "30% lost, at 4 and 10": lost(0.3, 4.3, 10),
        "5% lost, at 30 and 70": lost(0.05, 30, 70),
        "in batches": unstated(lambda g, t, rng: rng.poisson(3 * rng.poisson(5 + 20 * t))),
        "underdispersed": unstated(lambda g, t, rng: rng.binomial(20, 0.5 + 0.4 * t)),
    },
    "censored": {
        "half at a floor": unstated(lambda g, t, rng: rng.normal(t, 0.25).clip(0)),
        "floor and ceiling": unstated(lambda g, t, rng: rng.normal(t, 0.25).clip(0.2, 1.1)),
        "rainfall": unstated(
            lambda g, t, rng: rng.exponential(1 + 4 * t) * (rng.random(t.size) < 0.3 + 0.5 * t)
        ),
    },
}


def with_parallel_edges(graph: Graph) -> Graph:
    """Most edges twice, as two-way streets are, and a few of them five times."""
    copies = np.random.default_rng(0).choice([1, 2, 5], graph.n_edges, p=[0.35, 0.6, 0.05])
    return Graph.from_edges(graph.edges.repeat(copies, axis=0), parallel_edges="keep")


def on_suite(graphs: dict[str, Graph]) -> Iterator[Trial]:
    for setting in suite.SETTINGS:
        for name, graph in graphs.items():
            label = f"{setting.name}, σ = {setting.sigma}, {name}"
            yield Trial("suite", label, graph, setting.signal, gaussian(setting.sigma))


def trials() -> Iterator[Trial]:
    large = suite.graphs()
    yield from on_suite(large)

    roads, grid, path = large["roads"], Graph.grid((30, 30)), Graph.grid((1000,))
    papers = {"caveman": families.caveman(4, 10, 0.1, 4).graph, "path of 100": Graph.grid((100,))}
    papers |= {"16² grid": Graph.grid((16, 16))}
    shares = ((0.7, 0.85, 0.95), (0.05, 0.3, 0.8), (0.3, 0.5, 0.8))
    told = {"sparse, σ stated": gaussian(1, stated=True), "sparse, σ unknown": gaussian(1)}
    told["sparse, σ unknown, gaussian"] = gaussian(1, family="gaussian")
    for (name, graph), free in zip(papers.items(), shares, strict=True):
        for share in free:
            for group, observe in told.items():
                label, signal = f"{name}, {share:.0%} free", partial(sparse, share)
                yield Trial(group, label, graph, signal, observe)

    convert = Graph.from_networkx
    small = {"path of 10": Graph.grid((10,)), "path of 30": Graph.grid((30,))}
    small |= {"4² grid": Graph.grid((4, 4)), "8² grid": Graph.grid((8, 8))}
    small |= {"karate club": convert(nx.karate_club_graph()), "mesh of 100": suite.mesh(100)}
    hubs = {"star of 50": families.star(50).graph, "star of 500": families.star(500).graph}
    hubs |= {"wheel of 60": convert(nx.wheel_graph(60)), "complete": families.complete(30).graph}
    hubs |= {"scale-free": convert(nx.barabasi_albert_graph(400, 4, seed=0))}
    hubs |= {"scale-free tree": convert(nx.barabasi_albert_graph(1000, 1, seed=0))}
    medium = {"roads": roads, "30² grid": grid, "path of 1000": path}
    for name, graph in (medium | small | hubs).items():
        yield Trial("constant", name, graph, constant, gaussian(1))
        yield Trial("constant, σ stated", name, graph, constant, gaussian(1, stated=True))
    for group, graphs in (("small graphs", small), ("hubs", hubs)):
        for name, graph in graphs.items():
            yield Trial(f"{group}, σ stated", name, graph, ball, gaussian(0.2, stated=True))
            yield Trial(f"{group}, σ unknown", name, graph, ball, gaussian(0.2))

    kinds = {
        "missing values": {f"{share:.0%}": gaussian(0.25, missing=share) for share in (0.1, 0.5)},
        "observation weights": {f"spread {s}": gaussian(0.25, unevenness=s) for s in (0.5, 2)},
        "counts": {
            "Poisson at 0.5": counts("auto", 0.5),
            "Poisson at 10": counts("auto", 10),
            "overdispersed": counts("auto", 20, overdispersion=0.05),
            "barely overdispersed": counts("auto", 20, overdispersion=0.01),
            "much overdispersed": counts("auto", 20, overdispersion=1),
            "with exposures": counts("poisson", 0.01, 1000),
            "binomial": counts("binomial", 0.2, 30),
        },
        "heavy tails": {law: non_gaussian(law, 0.12) for law in ("t3", "t5", "t10", "Laplace")},
        "light or skewed": {law: non_gaussian(law, 0.12) for law in ("uniform", "log-normal")},
        "heavy tails, robust": {
            law: non_gaussian(law, 0.12, "robust") for law in ("t1", "t3", "5% outliers")
        },
    }
    for group, observers in (kinds | IRREGULAR).items():
        for label, observe in observers.items():
            yield Trial(group, f"{label}, roads", roads, suite.infection, observe)
            yield Trial(group, f"{label}, 30² grid", grid, ball, observe)
            yield Trial(group, f"{label}, constant", path, constant, observe)
            yield Trial(group, f"{label}, constant 16² grid", papers["16² grid"], constant, observe)
    for observers in IRREGULAR.values():
        label, observe = next(iter(observers.items()))
        for name in ("8² grid", "scale-free"):
            yield Trial(
                "irregular, small or hubs", f"{label}, {name}", (small | hubs)[name], ball, observe
            )
    for name in ("caveman", "path of 30", "8² grid"):
        for law in ("t3", "t5", "Laplace", "log-normal"):
            graph = (papers | small)[name]
            yield Trial(
                "small, not Gaussian",
                f"{law}, constant {name}",
                graph,
                constant,
                non_gaussian(law, 1),
            )
    caves = partial(ball, parts=2)
    yield Trial(
        "small graphs, σ unknown", "caveman, σ = 0.1", papers["caveman"], caves, gaussian(0.1)
    )
    doubled = with_parallel_edges(roads)
    yield Trial("parallel edges", "roads", doubled, suite.infection, gaussian(0.3))
    yield Trial("parallel edges", "constant", with_parallel_edges(grid), constant, gaussian(1))
