"""Linear systems in a graph's Laplacian."""

import numpy as np
from scipy.sparse.linalg import splu


def flows(graph):
    """The map ε ↦ D⁺ε = DᵀL⁺ε, and the map b ↦ L⁺b, for a column per signal."""
    factor = splu(graph.laplacian[1:, 1:].tocsc(), permc_spec="MMD_AT_PLUS_A")

    def pseudo_inverse(b):
        x = np.zeros_like(b)
        x[1:] = factor.solve((b - b.mean(axis=0))[1:])
        return x - x.mean(axis=0)

    return pseudo_inverse
