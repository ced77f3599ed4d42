"""How ρ grows with the size of a graph, beside the bounds of the authors' slides."""

import math
from collections.abc import Callable

import pandas as pd

from graph_slope.graph import Graph
from graph_slope.scaling import inverse_scaling_factor
from graph_slope.theory import fiedler_bound
from reproduction.graphs.families import FAMILIES

# The slides' table. They give nothing for the path and the ring.
STATED: dict[str, Callable[[int], float]] = {
    "grid": math.log,
    "hypercube": lambda n: 1.0,
    "complete": lambda n: 1 / n,
    "star": lambda n: 1.0,
}


def measure_rho(**largest: int) -> pd.DataFrame:
    """ρ for each family, as n doubles from 8 up to the family's `largest`."""
    rows = []
    for family in (*STATED, "path", "ring"):
        for doublings in range(3, largest[family].bit_length()):
            graph = _member(family, doublings)
            n = graph.n_nodes
            stated = STATED[family](n) if family in STATED else math.nan
            rows.append((family, n, inverse_scaling_factor(graph), stated, fiedler_bound(graph)))
    return pd.DataFrame(rows, columns=["family", "n", "rho", "stated", "fiedler_bound"])


def _member(family: str, doublings: int) -> Graph:
    """The family's graph of 2^doublings nodes, or the nearest square grid."""
    sizes = {"grid": [round(2 ** (doublings / 2))] * 2, "hypercube": doublings}
    return FAMILIES[family](sizes.get(family, 2**doublings)).graph
