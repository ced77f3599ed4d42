"""What each departure of the authors' released notebook does to the metrics, one at a time."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from graph_slope.graph import Graph
from graph_slope.laplacian import LaplacianSystem
from graph_slope.typing import Bools, Floats
from reproduction.graphs.network import Network
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import estimate
from reproduction.simulation.metrics import METRICS, jumps, score
from reproduction.simulation.signals import Draw, draw_sparse
from reproduction.studies.audit.notebook import stopped_early

GAP, THRESHOLD = 1e-5, 1e-6  # where the notebook stops, and above what it sees a jump


def measure_audit(
    network: Network,
    calibration: Calibration,
    seed: int,
    *,
    estimators: Sequence[str],
    sigma: float,
    amplitude: float,
    replicates: int,
    stride: int,
) -> pd.DataFrame:
    """Refit the sparsity sweep's first draws. A `_change` is from the method, on the same draws."""
    graph = network.graph
    addresses = list(product(range(replicates), range(0, graph.n_edges, stride)))
    draw = draw_sparse(graph, seed, addresses, amplitude * sigma, sigma)
    true_support, rho = jumps(graph, draw.truth), calibration.rho
    signal = np.where(true_support.any(axis=0), "jumps", "constant")
    scales = {"none": rho, "weights_times_n": rho * graph.n_nodes, "node_rho": node_rho(graph)}
    pieces = []
    for estimator in estimators:
        exact = {name: estimate(draw, calibration, estimator, a) for name, a in scales.items()}
        fits = {name: (fitted.beta, fitted.support) for name, fitted in exact.items()}
        fits["threshold"] = _thresholded(draw, calibration.lambdas(estimator, sigma, rho))
        scores = {
            name: pd.DataFrame(score(*fit, draw.truth, true_support)) for name, fit in fits.items()
        }
        for departure, rows in scores.items():
            changes = (rows - scores["none"]).add_suffix("_change")
            keys = {"signal": signal, "estimator": estimator, "departure": departure}
            pieces.append(rows.join(changes).assign(**keys))
    metrics = [*METRICS, *(f"{metric}_change" for metric in METRICS)]
    return summarise(pieces, ["signal", "estimator", "departure"], metrics)


def node_rho(graph: Graph) -> float:
    """The largest norm of a row of L⁺D, where ρ is the largest of a column."""
    return float(np.sqrt(LaplacianSystem(graph).solve(np.eye(graph.n_nodes)).diagonal().max()))


def _thresholded(draw: Draw, lambdas: Floats | float) -> tuple[Floats, Bools]:
    graph = draw.graph
    beta = stopped_early(graph, draw.y, np.full(graph.n_edges, graph.n_nodes * lambdas), GAP)
    return beta, np.abs(graph.differences(beta)) > THRESHOLD
