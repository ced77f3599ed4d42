"""The paper's weight sequences, on its 1/(2n) scale. Each is proportional to σ.

Pass `rho` to reuse the inverse scaling factor, or `rho=α` for the shapes that are tuned by α.
"""

import numpy as np

from graph_slope.graph import Graph, GraphLike, as_graph
from graph_slope.typing import Floats

MAX_DRAWS = 100_000
MAX_KEPT = 30_000_000  # Order statistics held in memory at once.


def theorem_weights(graph: GraphLike, sigma: float, rho: float | None = None) -> Floats:
    """8σρ √log(2p/j) / n, for which the oracle inequality is proven."""
    graph = as_graph(graph)
    return 8 * _unit(graph, sigma, rho) * np.sqrt(np.log(2 * _rank_ratios(graph)))


def lasso_weight(graph: GraphLike, sigma: float, rho: float | None = None) -> float:
    """σρ √(2 log p) / n, the Graph-Lasso weight of the paper's figures."""
    graph = as_graph(graph)
    return float(_unit(graph, sigma, rho) * np.sqrt(2 * np.log(max(graph.n_edges, 1))))


def slope_weights(graph: GraphLike, sigma: float, rho: float | None = None) -> Floats:
    """σρ √(2 log(p/j)) / n, the Graph-Slope weights of the paper's figures."""
    graph = as_graph(graph)
    return _unit(graph, sigma, rho) * np.sqrt(2 * np.log(_rank_ratios(graph)))


def monte_carlo_weights(
    graph: GraphLike,
    sigma: float,
    rho: float | None = None,
    draws: int | None = None,
    seed: int = 0,
) -> Floats:
    """The 99th percentile of |g|_(j), rescaled so that λ_1 is `lasso_weight`, as in the figures."""
    graph = as_graph(graph)
    first = lasso_weight(graph, sigma, rho)
    shape = noise_quantiles(graph, 0.99, draws or default_draws(graph), seed)
    return first * shape / shape[:1]


def monte_carlo_theory_weights(
    graph: GraphLike,
    sigma: float,
    level: float | None = None,
    draws: int | None = None,
    seed: int = 0,
) -> Floats:
    """The quantile of 2|g|_(j) at `level`, as in the theory.

    The level is 1 − 1/(3p) by default, or 0.95 where under ten draws would lie beyond that.
    """
    graph = as_graph(graph)
    draws, p = draws or default_draws(graph), max(graph.n_edges, 1)
    if level is None:
        level = 1 - 1 / (3 * p) if draws >= 30 * p else 0.95
    return 2 * _unit(graph, sigma, 1.0) * noise_quantiles(graph, level, draws, seed)


def default_draws(graph: Graph) -> int:
    """100,000 up to 1,000 edges, 2,000 up to 100,000, then fewer: order statistics concentrate."""
    p = graph.n_edges
    return MAX_DRAWS if p <= 1000 else int(np.clip(2e8 / p, 200, 2000))


def noise_quantiles(graph: Graph, level: float, draws: int, seed: int) -> Floats:
    """The quantile at `level` of |D⁺ε|_(j) for standard Gaussian ε, so that g = σD⁺ε/n.

    On large graphs it is taken at as many ranks j as memory allows, densest at both ends, and
    interpolated between them.
    """
    from graph_slope.laplacian import BLOCK, LaplacianSystem  # numba is slow to import

    if not 0 < level < 1 or draws < 2:
        raise ValueError(f"need a level in (0, 1) and 2 draws or more, not {level} and {draws}")
    n, p = graph.n_nodes, graph.n_edges
    if p == 0:
        return np.empty(0)
    ranks = np.arange(p)
    if p * draws > MAX_KEPT:
        sparse = np.geomspace(1, p, max(MAX_KEPT // draws // 2, 2)).round().astype(np.int64)
        ranks = np.union1d(sparse - 1, p - sparse)
    rng, system = np.random.default_rng(seed), LaplacianSystem(graph)
    # With many more draws than nodes, it pays to solve for each node once.
    by_node = (system.gradient @ system.solve(np.eye(n))).T if n * p <= 1e6 < draws * p else None
    block = BLOCK if by_node is None else 1024
    kept = np.empty((len(ranks), draws), np.float32)
    for start in range(0, draws, block):
        noise = rng.standard_normal((min(block, draws - start), n))
        flows = (
            (system.gradient @ system.solve(noise.T, 1e-4)).T
            if by_node is None
            else noise @ by_node
        )
        ascending = np.abs(flows).astype(np.float32, order="C")
        ascending.sort(axis=1)
        kept[:, start : start + block] = ascending[:, p - 1 - ranks].T
    quantiles = np.quantile(kept, level, axis=1, overwrite_input=True)
    return np.minimum.accumulate(np.interp(np.arange(p), ranks, quantiles))


def _unit(graph: Graph, sigma: float, rho: float | None) -> float:
    if rho is None:
        from graph_slope.scaling import inverse_scaling_factor  # numba is slow to import

        rho = inverse_scaling_factor(graph)
    for name, value in (("sigma", sigma), ("rho", rho)):
        if not 0 <= value < np.inf:
            raise ValueError(f"{name} must be finite and ≥ 0, not {value}")
    return sigma * rho / graph.n_nodes


def _rank_ratios(graph: Graph) -> Floats:
    return graph.n_edges / np.arange(1, graph.n_edges + 1)
