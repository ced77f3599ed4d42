"""Arrays of edges: checking them, tidying them, and listing those of a grid."""

import math
from collections.abc import Sequence
from numbers import Integral
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.numbers import as_weights, require
from graph_slope.typing import Floats, Integers

ParallelEdges = Literal["merge", "keep"]

MAX_SIZE = 100_000_000  # nodes, and edges


def as_pairs(edges: ArrayLike) -> Integers:
    pairs = np.asarray(edges)
    if pairs.size == 0:
        return np.empty((0, 2), np.int64)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"edges must have shape (p, 2), not {pairs.shape}")
    whole = pairs.dtype.kind == "f" and np.isfinite(pairs).all() and not (pairs % 1).any()
    if pairs.dtype.kind not in "iu" and not whole:
        raise ValueError(f"edges must hold integer node positions, not {pairs.dtype} values")
    return pairs.astype(np.int64, copy=False)


def check_size(n_nodes: int, n_edges: int) -> None:
    if n_nodes < 1:
        raise ValueError("a graph needs at least one node")
    if max(n_nodes, n_edges) > MAX_SIZE:
        raise ValueError(f"{n_nodes:,} nodes and {n_edges:,} edges: the limit is {MAX_SIZE:,} each")


def check_bounds(pairs: Integers, n_nodes: int) -> None:
    check_size(n_nodes, len(pairs))
    if pairs.size and not 0 <= pairs.min() <= pairs.max() < n_nodes:
        row = np.flatnonzero(((pairs < 0) | (pairs >= n_nodes)).any(axis=1))[0]
        raise ValueError(f"edge {row} is {pairs[row].tolist()}: nodes are 0 to {n_nodes - 1}")


def tidy(
    pairs: Integers, n_nodes: int, weights: ArrayLike | None, parallel_edges: ParallelEdges
) -> tuple[Integers, Floats | None]:
    """Drop the loops, put each edge's smaller node first, and merge the repeats if asked to."""
    if parallel_edges not in ("merge", "keep"):
        raise ValueError(f"parallel_edges must be 'merge' or 'keep', not {parallel_edges!r}")
    check_bounds(pairs, n_nodes)
    low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
    kept = np.flatnonzero(low != high)
    c = None
    if weights is not None:
        c = as_weights(weights, "weights", len(pairs), "edge", zero=True)
        require((c > 0) | (low == high), c, "weights", "> 0")
    if parallel_edges == "merge":
        keys = low[kept] * n_nodes + high[kept]
        _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
        if c is not None:
            c[kept[first]] = np.bincount(copies, c[kept]) / np.bincount(copies)
        kept = kept[np.sort(first)]
    return np.column_stack([low[kept], high[kept]]), None if c is None else c[kept]


def as_sides(shape: Sequence[int]) -> tuple[int, ...]:
    if np.ndim(shape) != 1 or not all(isinstance(s, Integral) and s >= 0 for s in shape):
        raise ValueError(f"a grid's shape lists its sides, such as (32, 48), not {shape!r}")
    return tuple(map(int, shape))


def grid_edges(sides: tuple[int, ...]) -> Integers:
    """The edges between neighbouring cells, in increasing order."""
    n_nodes = math.prod(sides)
    check_size(n_nodes, sum(n_nodes - n_nodes // max(side, 1) for side in sides))
    # For each cell and each axis from the last: the cell, and the next one along that axis.
    pairs = np.empty((*sides, len(sides), 2), np.int64)
    exists = np.ones((*sides, len(sides)), bool)
    nodes = np.arange(n_nodes).reshape(sides)
    for axis in range(len(sides)):
        pairs[..., -1 - axis, 0] = nodes
        pairs[..., -1 - axis, 1] = nodes + math.prod(sides[axis + 1 :])
        exists[..., -1 - axis].swapaxes(0, axis)[-1] = False
    return np.compress(exists.ravel(), pairs.reshape(-1, 2), axis=0)
