"""Saving a study's results, and joining the graphs' tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table, write_table, write_text
from reproduction.jobs.latex import to_latex


def save_results(results: Mapping[str, Any], outputs: Any, graph: str | None, caption: str) -> None:
    """Write each result to the output of its name. A graph's table gains the column `graph`."""
    for name, result in results.items():
        if isinstance(result, Network):
            result.save(outputs[name])
        elif name != "table":
            write_table(result, outputs[name])
        elif graph is None:
            publish(result, caption, outputs["table"], outputs["tex"])
        else:
            write_table(result.assign(graph=graph)[["graph", *result]], outputs["table"])


def describe_graphs(paths: Sequence[PathLike]) -> pd.DataFrame:
    rows = [
        (name, net.graph.n_nodes, net.graph.n_edges, net.description, net.checksum)
        for name, net in _load_networks(paths).items()
    ]
    return pd.DataFrame(rows, columns=["graph", "n", "p", "description", "checksum"])


def join_tables(
    tables: Sequence[PathLike], networks: Sequence[PathLike], caption: str
) -> tuple[pd.DataFrame, str]:
    """Stack the graphs' tables of a study, and add to the caption what each graph is."""
    graphs = (f"{name} ({net.caption})" for name, net in _load_networks(networks).items())
    return pd.concat(map(read_table, tables)), f"{caption} Graphs: {'; '.join(graphs)}."


def publish(table: pd.DataFrame, caption: str, csv: PathLike, tex: PathLike) -> None:
    write_table(table, csv)
    write_text(to_latex(table, caption), tex)


def _load_networks(paths: Sequence[PathLike]) -> dict[str, Network]:
    return {Path(path).stem: Network.load(path) for path in paths}
