"""Measured data, which has no truth to score against."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graph_slope._inputs.labels import by_node
from graph_slope.readers.graphs import read_graph
from graph_slope.readers.source import read_bytes
from graph_slope.tuning import denoise
from graph_slope.tuning.tables import describe, tabulate
from graph_slope.typing import Floats
from reproduction.graphs.families import grid
from reproduction.graphs.network import Network
from reproduction.simulation.seeding import stream


@dataclass(frozen=True)
class Measured:
    network: Network
    quantity: str
    y: Floats
    weights: Floats | None = None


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
    """A rate's variance is inverse to the births, so they weigh it, in thousands."""
    import geopandas  # slow to import

    # These files ship with libpysal, whose own look-up of examples may go online.
    folder = Path(str(distribution("libpysal").locate_file("libpysal/examples/sids2")))
    counties = geopandas.read_file(folder / "sids2.shp")
    counties[["x", "y"]] = [county.centroid.coords[0] for county in counties.geometry]
    counties.index = counties["FIPSNO"].astype(str)
    graph = read_graph(folder / "sids2.gal")
    columns = by_node(graph, counties[["x", "y", "SIDR74", "BIR74"]], "the counties")
    network = Network.laid_out(graph, "North Carolina's counties, 1974–78", columns[:, :2])
    network = replace(network, credit="Counties: Cressie (1993), through libpysal")
    return Measured(network, "SIDS per 1,000 births", columns[:, 2], columns[:, 3] / 1000)


DATA_SETS: dict[str, Callable[[], Measured]] = {"mri": mri, "north_carolina": north_carolina}


def fit_real_data() -> dict[str, Any]:
    kept: dict[str, Any] = {}
    fits = {}
    for name, load in DATA_SETS.items():
        data = load()
        kept[f"{name}_layout"] = data.network
        kept[f"{name}_nodes"], fits[name] = fit_measured(data)
    return kept | {"table": pd.concat(fits, names=["data"]).reset_index("data")}


def fit_measured(data: Measured) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Denoise with the defaults. Returns a row for each node, and one that describes the fit."""
    fit = denoise(data.network.graph, data.y, observation_weights=data.weights, progress=False)
    return tabulate(fit, data.y), describe(fit, data.quantity)
