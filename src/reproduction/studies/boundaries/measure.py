"""The discovery rates of the noise sweep's fits, and of the tests on the same draws."""

from collections.abc import Iterable

import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.edge_tests import edges_found
from reproduction.simulation.metrics import discovery_rates, jumps
from reproduction.simulation.signals import HALF_JUMP, Spread, draw_infection

_RATES = ["fdr", "tdr", "gain"]


def measure_boundaries(
    batches: Iterable[pd.DataFrame], network: Network, spread: Spread, seed: int, *, level: float
) -> pd.DataFrame:
    """A row for each estimator and σ. `gain` is the TDR less Benjamini and Hochberg's.

    The columns `pooled_…` average each replicate over low noise, or over high noise, first: its
    draws share their noise, so only whole replicates are independent.
    """
    fits = pd.concat(batches).dropna(subset="fdr")
    fits = fits[fits["tuning"].isin(["oracle", "own"])]
    draws = fits[["replicate", "sigma", "chance_fdr"]].drop_duplicates(["replicate", "sigma"])
    tests = []
    for keys in draws.to_dict("records"):
        draw = draw_infection(network, spread, seed, keys["replicate"], keys["sigma"])
        for name, found in edges_found(draw, level).items():
            fdr, tdr = discovery_rates(found, jumps(draw.graph, draw.truth))
            tests.append(keys | {"estimator": name, "fdr": fdr, "tdr": tdr})
    rows = pd.concat([fits, pd.DataFrame(tests)]).set_index(["replicate", "sigma"])
    plain = rows.loc[rows["estimator"] == "benjamini_hochberg", "tdr"]
    rows = rows.join(plain.rename("plain")).reset_index().sort_values("replicate", kind="stable")
    rows["gain"] = rows["tdr"] - rows["plain"]
    rows["noise"] = (rows["sigma"] < HALF_JUMP).map({True: "low", False: "high"})

    table = summarise([rows], ["estimator", "sigma", "noise"], [*_RATES, "chance_fdr"])
    replicates = rows.groupby(["estimator", "noise", "replicate"])[_RATES].mean()
    replicates = replicates.add_prefix("pooled_")
    pooled = summarise([replicates.reset_index()], ["estimator", "noise"], list(replicates))
    return table.merge(pooled).assign(level=level)
