"""Λ(λ, s), and a bracket on the compatibility factor κ(s)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.graph import Graph, GraphLike
from graph_slope.norm import as_sequence
from graph_slope.theory.assumptions import as_connected, as_sparsities
from graph_slope.theory.spectral import roughest_signal
from graph_slope.typing import Floats


class Bracket(NamedTuple):
    """Two numbers, or two arrays, between which a quantity is proven to lie."""

    lower: Any
    upper: Any


def weight_norm(lambdas: ArrayLike, s: ArrayLike) -> Any:
    """Λ(λ, s) = √(λ_1² + … + λ_s²), for one s or an array of them."""
    weights = as_sequence(lambdas, np.size(lambdas), "lambdas")
    return np.sqrt(np.cumsum(weights**2))[as_sparsities(s, len(weights)) - 1]


def compatibility_factor(graph: GraphLike, lambdas: ArrayLike, s: ArrayLike) -> Bracket:
    """Bracket κ(s) = inf ‖v‖_n / ‖Dᵀv‖₂ over the cone 3Λ(λ, s)‖Dᵀv‖₂ > Σ_{j>s} λ_j |Dᵀv|_(j).

    No v goes below 1/(√n‖D‖), which is the lower end. The upper end is the best of a few trial
    vectors that lie in the cone, and is infinite if none does.
    """
    graph = as_connected(graph)
    weights = as_sequence(lambdas, graph.n_edges, "lambdas")
    sparsities = as_sparsities(s, graph.n_edges)
    widths = 3 * weight_norm(weights, sparsities)
    roughest, eigenvalue = roughest_signal(graph)
    lower = np.full(sparsities.shape, 1 / np.sqrt(graph.n_nodes * eigenvalue))
    upper = np.full(sparsities.shape, np.inf)
    for v in _trials(graph, roughest):
        jumps = sorted_jumps(graph, v)
        length = np.linalg.norm(jumps)
        inside = widths * length > tail_sums(weights * jumps)[sparsities]
        upper = np.minimum(upper, np.where(inside, np.sqrt(np.mean(v**2)) / length, np.inf))
    return Bracket(lower[()], np.maximum(upper, lower)[()])


def sorted_jumps(graph: Graph, signal: Floats) -> Floats:
    """|Dᵀβ|_(j), from the largest down."""
    return np.sort(np.abs(graph.differences(signal)))[::-1]


def tail_sums(terms: Floats) -> Floats:
    """Σ_{j>s} of the terms, for s = 0, …, p."""
    return np.append(np.cumsum(terms[::-1])[::-1], 0)


def _trials(graph: Graph, roughest: Floats) -> Iterator[Floats]:
    """Rough vectors have a small ratio, and those with few jumps lie in the narrow cones."""
    nodes = np.arange(graph.n_nodes)
    for node in np.unique(graph.laplacian.diagonal(), return_index=True)[1]:
        yield (nodes == node).astype(float)
    ranks = np.argsort(np.argsort(-np.abs(roughest), kind="stable"))
    for kept in np.unique(np.geomspace(2, graph.n_nodes, 40).round()):
        yield roughest * (ranks < kept)
