"""The edges that Graph-Slope and the tests report on the noise sweep's first infection."""

import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.edge_tests import edges_found
from reproduction.simulation.estimators import oracle
from reproduction.simulation.metrics import discovery_rates, jumps
from reproduction.simulation.signals import Spread, draw_infection


def find_example(
    network: Network, spread: Spread, seed: int, *, sigma: float, fdr: float
) -> dict[str, pd.DataFrame]:
    """Returns the edges (`truth` and a column per method), and a row of rates per method."""
    draw = draw_infection(network, spread, seed, 0, sigma)
    fitted = oracle(draw, Calibration.closed_form(draw.graph), "slope")
    edges = pd.DataFrame({"slope": fitted.support} | edges_found(draw, fdr))
    truth = jumps(draw.graph, draw.truth)
    false_rates, true_rates = discovery_rates(edges.to_numpy(), truth[:, None])
    table = pd.DataFrame({"estimator": edges.columns, "sigma": draw.sigma, "level": fdr})
    table = table.assign(reported=edges.sum().to_numpy(), fdr=false_rates, tdr=true_rates)
    return {"edges": edges.assign(truth=truth), "table": table}
