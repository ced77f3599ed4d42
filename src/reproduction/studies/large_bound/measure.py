"""The oracle inequality where it says something. Errors and bounds scale with σ², so σ = 1.

With the theorem's weights each jump adds about 75,000σ²/n to the bound on a square grid. Only a
large grid and a few jumps bring it below σ², which is the error of the raw data.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from scipy.fft import dct

from graph_slope import theory, weights
from graph_slope.graph import Graph
from graph_slope.solvers import solve
from reproduction.simulation.estimators import require_converged
from reproduction.simulation.metrics import jumps, mean_squared_error
from reproduction.simulation.theorem import STRONG, against_bound, unit_noise

# The counts allow for each fit's duality gap, so a loose one costs no rigour, and saves most of
# the time.
_TOL = 1e-3


def measure_large_bound(
    seed: int, *, shape: Sequence[int], delta: float, replicates: int
) -> pd.DataFrame:
    """A row as in the study `bound`, with `flat`, the error of the best constant."""
    graph, rows = Graph.grid(shape), []
    lambdas = weights.theorem_weights(graph, 1.0, grid_rho(shape))
    for signal, node in (("corner", 0), ("side", shape[-1] // 2)):
        truth, errors, gaps = STRONG * np.eye(1, graph.n_nodes, node)[0], [], []
        for replicate in range(replicates):
            y = truth + unit_noise(graph, seed, range(replicate, replicate + 1))[:, 0]
            fit = require_converged(solve(graph, y, lambdas, tol=_TOL), "slope", f"the {signal}")
            errors.append(mean_squared_error(fit.beta, truth))
            gaps.append(fit.gap)
        about = {"grid": "×".join(map(str, shape)) + " grid", "bound": "general", "signal": signal}
        about |= {"sparsity": jumps(graph, truth).sum(), "flat": truth.var()}
        bound = theory.oracle_bound(graph, truth, lambdas, 1.0, delta)
        rows.append(about | against_bound(np.array(errors), np.array(gaps), bound, delta))
    return pd.DataFrame(rows)


def grid_rho(shape: Sequence[int]) -> float:
    """ρ of a grid, exactly and with no linear system: its Laplacian's eigenvectors are cosines.

    ρ_e² sums (Dᵀφ)_e²/μ² over the eigenpairs (φ, μ), and (Dᵀφ)_e² is a product over the axes.
    """
    bases = [dct(np.eye(side), axis=0, norm="ortho") for side in shape]
    spectrum = reduce(np.add.outer, [2 - 2 * np.cos(np.pi * np.arange(k) / k) for k in shape])
    spectrum.flat[0] = np.inf
    largest = 0.0
    for along in range(len(shape)):
        squares = spectrum**-2.0
        for axis, basis in enumerate(bases):
            squares = np.tensordot(
                squares, (np.diff(basis) if axis == along else basis) ** 2, (0, 0)
            )
        largest = max(largest, squares.max())
    return float(np.sqrt(largest))
