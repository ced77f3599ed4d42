"""Regions: the sets of nodes that small enough differences join."""

import numpy as np

from graph_slope._kernels.jit import inner, jit, leaf, summing
from graph_slope.solvers.problem import Problem
from graph_slope.typing import Bools, Floats, Indices, Integers


@inner
def fuse(problem: Problem, beta: Floats, threshold: float) -> None:
    """Average β in place over the regions that its differences of at most `threshold` join."""
    first = _join_near(problem.tail, problem.head, beta, threshold)
    shift, mass = np.zeros(beta.size), np.zeros(beta.size)
    for i in range(beta.size):
        shift[first[i]] += problem.a[i] * (beta[i] - beta[first[i]])
        mass[first[i]] += problem.a[i]
    for i in range(beta.size):
        beta[i] = beta[first[i]] + (shift[i] / mass[i] if mass[i] else 0.0)


@summing
def smallest_jump(problem: Problem, beta: Floats) -> float:
    """The least difference that is not zero, or 1 if that is less."""
    smallest = 1.0
    for e in range(problem.c.size):
        jump = abs(beta[problem.tail[e]] - beta[problem.head[e]])
        smallest = min(smallest, jump + (jump == 0))
    return smallest


@jit
def label_regions(tail: Indices, head: Indices, betas: Floats) -> Integers:
    labels = np.empty(betas.shape, np.int64)
    for s in range(len(betas)):
        first, count = _join_near(tail, head, betas[s], 0.0), 0
        for i in range(first.size):
            labels[s, i] = count if first[i] == i else labels[s, first[i]]
            count += first[i] == i
    return labels


@inner
def _join_near(tail: Indices, head: Indices, beta: Floats, threshold: float) -> Indices:
    """`first_nodes` for the edges that differ by at most `threshold`. NaN joins NaN."""
    near = np.empty(tail.size, np.bool_)
    for e in range(tail.size):
        near[e] = not abs(beta[tail[e]] - beta[head[e]]) > threshold
    return first_nodes(beta.size, tail, head, near)


@inner
def first_nodes(n: int, tail: Indices, head: Indices, joined: Bools) -> Indices:
    """The first node of each node's region, by union-find."""
    root = np.empty(n, np.uint32)
    for i in range(n):
        root[i] = i
    for e in range(tail.size):
        if joined[e]:
            one, other = _find(root, tail[e]), _find(root, head[e])
            root[max(one, other)] = min(one, other)
    for i in range(n):
        root[i] = root[root[i]]
    return root


@leaf
def _find(root: Indices, i: int) -> int:
    while root[i] != i:
        root[i] = root[root[i]]
        i = root[i]
    return i
