"""For each of the library's packages, a little work that compiles the kernels which studies use.

Each has a module of its own, so that an edit to one package reruns only the jobs that import it.
"""

import numpy as np

from graph_slope.graph import Graph

GRAPH = Graph.grid((8, 8))
NOISE = np.random.default_rng(0).standard_normal((64, 64))
Y = np.repeat([0.0, 10.0], 32) + NOISE[0]
