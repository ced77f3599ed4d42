"""`graph-slope denoise`: read, fit, then write everything or nothing."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graph_slope.boundaries import Boundaries, find_boundaries
from graph_slope.cli.outputs import output_paths, write_table
from graph_slope.cli.places import read_all, read_attributes
from graph_slope.cli.report import summary
from graph_slope.cli.staging import staged, writing
from graph_slope.readers.signals import Signal
from graph_slope.readers.spatial import is_spatial
from graph_slope.tuning import Denoised, denoise
from graph_slope.tuning.tables import signal_names, tabulate


def run(options: Namespace) -> str:
    paths = output_paths(options)
    graph, signal = read_all(options)
    out = paths["--out"]
    frame = read_attributes(options) if is_spatial(out) else None
    with staged(list(paths.values())) as drafts:
        if frame is not None:
            from graph_slope.cli.layers import check_room  # needs the extra

            with writing(out):
                check_room(frame, signal, drafts[out])
        noise: dict[str, Any] = {
            "sigma": options.sigma,
            "family": options.family,
            "exposure": signal.exposure,
            "observation_weights": signal.weights,
        }
        boundaries = None
        if options.boundaries or options.fdr is not None:
            level = {} if options.fdr is None else {"fdr": options.fdr}
            boundaries = find_boundaries(graph, signal.values, **level, **noise)
        fit = denoise(
            graph,
            signal.values,
            estimator=options.estimator,
            criterion=options.criterion,
            debias=options.debias,
            joint=options.joint,
            **noise,
        )
        with writing(out):
            columns = _write_fit(fit, frame, drafts[out])
        if boundaries is not None and (path := paths.get("--boundaries")):
            with writing(path):
                _write_boundaries(boundaries, fit, drafts[path])
        if path := paths.get("--plot"):
            with writing(path):
                _plot(fit, boundaries, signal, options.graph.name, drafts[path])
    return summary(fit, boundaries, sigma_given=options.sigma is not None, columns=columns)


def _write_fit(fit: Denoised, frame: Any, path: Path) -> list[str]:
    """Return the columns that were added to `frame`, the map, if there is one."""
    if frame is None:
        write_table(tabulate(fit), path)
        return []
    from graph_slope.cli.layers import fit_layer, write_layer  # needs the extra

    layer = fit_layer(frame, tabulate(fit), fit.graph.n_nodes)
    write_layer(layer, path)
    return layer.columns.drop(frame.columns).tolist()


def _write_boundaries(boundaries: Boundaries, fit: Denoised, path: Path) -> None:
    table, n_edges = boundaries.to_pandas(), boundaries.graph.n_edges
    table["signal"] = pd.Index(signal_names(fit)).repeat(n_edges)
    rows = np.flatnonzero(table["found"])
    table = table.iloc[rows].reset_index(drop=True)
    if is_spatial(path):
        from graph_slope.cli.layers import boundary_layer, write_layer  # needs the extra

        if path.suffix.lower() == ".shp":  # It holds no more decimals.
            table = table.round({"p_value": 15, "q_value": 15})
        write_layer(boundary_layer(boundaries.graph, rows % n_edges, table), path)
    else:
        write_table(table, path)


def _plot(
    fit: Denoised, boundaries: Boundaries | None, signal: Signal, title: str, path: Path
) -> None:
    from graph_slope.plotting.style import save  # Matplotlib is optional, and slow to import.

    points = signal.coordinates
    if points is not None and fit.graph.geometry is None and points.notna().all(axis=None):
        graph = replace(fit.graph, coordinates=points.to_numpy(), geographic=signal.geographic)
        fit = replace(fit, graph=graph)
    label = None
    if signal.exposure is not None and not fit.columns:
        label = f"{fit.name} / {signal.exposure.name}"
    save(fit.plot(boundaries=boundaries, title=title, label=label), [path])
