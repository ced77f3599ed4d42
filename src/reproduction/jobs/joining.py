"""The tables that hold every graph of a run."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.graphs.network import Network
from reproduction.graphs.streets.maps import fall_back
from reproduction.jobs.files import read_table


def describe_graphs(networks: Sequence[PathLike], map_records: Sequence[str]) -> pd.DataFrame:
    reasons = {Path(record).stem: fall_back(record) for record in map_records}
    rows = []
    for name, network in _load_networks(networks).items():
        graph, description = network.graph, network.description
        if reasons.get(name):
            description += f", in place of the date that was asked for ({reasons[name]})"
        rows.append((name, graph.n_nodes, graph.n_edges, description, network.checksum))
    return pd.DataFrame(rows, columns=["graph", "n", "p", "description", "checksum"])


def join_tables(
    tables: Sequence[PathLike], networks: Sequence[PathLike], caption: str
) -> tuple[pd.DataFrame, str]:
    """Stack the graphs' tables of a study, and add to the caption what each graph is."""
    graphs = (f"{name} ({net.caption})" for name, net in _load_networks(networks).items())
    return pd.concat(map(read_table, tables)), f"{caption} Graphs: {'; '.join(graphs)}."


def _load_networks(paths: Sequence[PathLike]) -> dict[str, Network]:
    return {Path(path).stem: Network.load(path) for path in paths}
