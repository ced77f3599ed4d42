"""Compiling the library's kernels before they are first needed."""

import numpy as np

from graph_slope import solvers
from graph_slope.boundaries import find_boundaries
from graph_slope.graph import Graph
from graph_slope.tuning import denoise


def compile_kernels() -> None:
    """Compile and cache what `solve`, `denoise` and `find_boundaries` usually need."""
    solvers.compile_kernels()
    graph = Graph.grid((8, 8))
    y = np.repeat([0.0, 10.0], 32) + np.random.default_rng(0).standard_normal(64)
    denoise(graph, y, estimator="adaptive", progress=False)
    find_boundaries(graph, y)
