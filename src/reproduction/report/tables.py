"""The tables that a reader sees: which graphs were run, and any table as LaTeX."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from graph_slope._writing import PathLike
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table, write_table, write_text

_CAPTIONS = {
    "sparsity": "Means (standard errors) by the true number of jumps, with formula weights.",
    "noise": "Means (standard errors) on infections, by noise level.",
    "tuning": "Means (standard errors) on infections, by the scale of the weights.",
    "debiasing": "Means (standard errors) of the fits and their refits, by the weights' scale.",
    "regression": "Means (standard errors) of the coefficients' error, by measurements.",
    "signal": "The fits to the measured signals.",
    "example": "The fits in the example figures.",
    "infection": "The oracle-tuned fits to one infection.",
    "bound": "Quantiles of the error and brackets on its bounds, over the noise variance.",
    "event": "The draws in which the theorem's event held.",
    "audit": "Means (standard errors) under each departure of the authors' released notebook.",
    "convergence": "The relative duality gap by iteration.",
}
_HEADINGS = {
    "replicates": "fits",
    "sigma": r"$\sigma$",
    "alpha": r"$\alpha$",
    "mse": "MSE",
    "mse_refit": "refit MSE",
    "height_refit": "refit height",
    "fdr": "FDR",
    "tdr": "TDR",
}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # After a row's \\, a bracket or a star would be read as its option.
        "*": "{*}",
        "×": r"$\times$",
        "\n": " ",
    }
)


def describe_graphs(paths: Sequence[PathLike]) -> pd.DataFrame:
    rows = [
        (name, net.graph.n_nodes, net.graph.n_edges, net.description, net.checksum)
        for name, net in _load_networks(paths).items()
    ]
    return pd.DataFrame(rows, columns=["graph", "n", "p", "description", "checksum"])


def join_tables(
    experiment: str, tables: Sequence[PathLike], networks: Sequence[PathLike]
) -> tuple[pd.DataFrame, str]:
    """Stack the graphs' tables of an experiment. The caption says what each graph is."""
    if not tables:
        raise ValueError(f"no graph that is run and has a map takes part in {experiment!r}")
    graphs = (f"{name} ({net.caption})" for name, net in _load_networks(networks).items())
    return pd.concat(
        map(read_table, tables)
    ), f"{_CAPTIONS[experiment]} Graphs: {'; '.join(graphs)}."


def publish(table: pd.DataFrame, caption: str, csv: PathLike, tex: PathLike) -> None:
    write_table(table, csv)
    write_text(to_latex(table, caption), tex)


def escape(text: str) -> str:
    """Make LaTeX print `text` as it stands."""
    return text.translate(_ESCAPES)


def to_latex(table: pd.DataFrame, caption: str) -> str:
    """A table for the longtable and booktabs packages, with 0.123 ± 0.045 set as 0.123(45)."""
    # The workflow never debiases measured data, and the page has no room to say so.
    columns = [name for name in table.columns if not name.endswith("_se") and name != "debiased"]
    alignment = "".join("r" if table[name].dtype.kind in "if" else "l" for name in columns)
    heading = " & ".join(_HEADINGS.get(name, escape(name)) for name in columns)
    rows = (
        " & ".join(_cell(row[name], row.get(f"{name}_se", math.nan)) for name in columns) + r" \\"
        for row in table.to_dict("records")
    )
    lines = [
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{longtable}}{{{alignment}}}",
        rf"\caption{{{escape(caption)}}} \\",
        rf"\toprule {heading} \\ \midrule \endfirsthead",
        rf"\toprule {heading} \\ \midrule \endhead",
        r"\bottomrule \endfoot",
        *rows,
        r"\end{longtable}\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _cell(value: str | float, error: float) -> str:
    if not isinstance(value, float):
        return escape(str(value))
    if math.isnan(value):
        return "--"
    if not error > 1e-9 * abs(value):  # There is none, or it is mere rounding.
        if 0 < abs(value) < 1e-6:
            return f"{value:.1e}"
        return np.format_float_positional(value, precision=4, fractional=False, trim="-")
    decimals = max(0, 1 - math.floor(math.log10(error)))  # two digits of the error
    return f"{value:.{decimals}f}({error * 10**decimals:.0f})"


def _load_networks(paths: Sequence[PathLike]) -> dict[str, Network]:
    return {Path(path).stem: Network.load(path) for path in paths}
