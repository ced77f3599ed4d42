"""Saving a study's results."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table, write_text
from reproduction.jobs.latex import to_latex


def save_results(results: Mapping[str, Any], outputs: Any, graph: str | None, caption: str) -> None:
    """Write each result to the output of its name. A graph's table gains the column `graph`."""
    for name, result in results.items():
        if isinstance(result, Network):
            result.save(outputs[name])
        elif name != "table" or str(outputs[name]).endswith(".parquet"):  # such as a batch
            write_table(result, outputs[name])
        elif graph is None:
            publish(result, caption, outputs["table"], outputs["tex"])
        else:
            write_table(result.assign(graph=graph)[["graph", *result]], outputs["table"])


def publish(table: pd.DataFrame, caption: str, csv: PathLike, tex: PathLike) -> None:
    write_table(table, csv)
    write_text(to_latex(table, caption), tex)
