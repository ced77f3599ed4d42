"""Measured data, which has no truth to score against."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graph_slope.graph import Graph
from graph_slope.readers.source import read_bytes
from graph_slope.tuning import denoise
from graph_slope.tuning.tables import describe, tabulate
from graph_slope.typing import Floats
from reproduction.graphs.families import grid
from reproduction.graphs.network import Network
from reproduction.simulation.seeding import stream


@dataclass(frozen=True)
class Measured:
    """`noise` holds what is known of it, as arguments of `denoise`."""

    network: Network
    quantity: str
    y: Floats
    noise: dict[str, Any] = field(default_factory=dict)


def mri(added_noise: float = 15.0) -> Measured:
    """The scan is interpolated, so it has no independent noise of its own to remove."""
    from matplotlib.cbook import get_sample_data  # slow to import

    scan = read_bytes(Path(get_sample_data("s1045.ima.gz", asfileobj=False)))
    y = np.frombuffer(scan, ">u2").astype(float)
    y += added_noise * stream(0, 0).standard_normal(len(y))
    description = f"MRI slice, with Gaussian noise of σ = {added_noise:g} added"
    network = replace(grid((256, 256)), description=description, credit="MRI: Matplotlib's samples")
    return Measured(network, "intensity", y)


def north_carolina() -> Measured:
    """Deaths are counts, and their exposure is the births, in thousands."""
    import geopandas  # slow to import

    # These files ship with libpysal, whose own look-up of examples may go online.
    file = distribution("libpysal").locate_file("libpysal/examples/sids2/sids2.shp")
    counties = geopandas.read_file(str(file)).set_index("FIPSNO")
    network = Network.laid_out(Graph.from_geometry(counties), "North Carolina's counties, 1974–78")
    network = replace(network, credit="Counties: Cressie (1993), through libpysal")
    deaths, births = counties[["SID74", "BIR74"]].to_numpy(float).T
    noise = {"family": "poisson", "exposure": births / 1000}
    return Measured(network, "SIDS per 1,000 births", deaths, noise)


DATA_SETS: dict[str, Callable[[], Measured]] = {"mri": mri, "north_carolina": north_carolina}


def fit_real_data() -> dict[str, Any]:
    kept: dict[str, Any] = {}
    fits = {}
    for name, load in DATA_SETS.items():
        data = load()
        kept[f"{name}_layout"] = data.network
        kept[f"{name}_nodes"], fits[name] = beside_graph_slope(data)
    return kept | {"table": pd.concat(fits, names=["data"]).reset_index("data")}


def beside_graph_slope(data: Measured) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of `fit_measured`, with further columns for Graph-Slope's own fit."""
    nodes, fit = fit_measured(data)
    slope_nodes, slope = fit_measured(data, estimator="slope")
    own = slope[["scale", "regions"]].add_prefix("slope_")
    return nodes.assign(slope_beta=slope_nodes["beta"]), fit.join(own)


def fit_measured(data: Measured, **options: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Denoise with nothing tuned by hand. Returns a row for each node, and one for the fit."""
    fit = denoise(data.network.graph, data.y, progress=False, threads=1, **data.noise, **options)
    fit = replace(fit, name=data.quantity)
    return tabulate(fit), describe(fit)
