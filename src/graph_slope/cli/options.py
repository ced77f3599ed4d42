"""The command's options, and how they map to the readers' arguments."""

import argparse
from pathlib import Path
from typing import Any

LAYOUT = ("header", "separator", "decimal", "encoding")
# For each reader, the option behind each of its arguments.
GRAPH_OPTIONS = {
    "format": "--graph-format",
    "ends": "--ends",
    "label": "--label",
    "graph_id": "--graph-id",
    "weight": "--edge-weight",
    "parallel_edges": "--parallel-edges",
    "layer": "--layer",
    "neighbours": "--neighbours",
    "tolerance": "--tolerance",
} | {name: f"--graph-{name}" for name in LAYOUT}
SIGNAL_OPTIONS = {
    "node": "--node",
    "value": "--value",
    "weight": "--weight",
    "exposure": "--exposure",
    "coordinates": "--coordinates",
} | {name: f"--signal-{name}" for name in LAYOUT}


def given(options: argparse.Namespace, flag: str) -> Any:
    return getattr(options, flag[2:].replace("-", "_"))


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="graph-slope", description="Denoise signals on graphs.")
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "denoise",
        help="denoise a signal, with nothing to tune",
        description="Denoise a signal on a graph. The noise model, the estimator and its scale "
        "are chosen from the data. A map, or a table of points, is a graph and a signal at once. "
        "With two files, node ids are matched between them, as text.",
        usage="%(prog)s GRAPH [SIGNAL] --out FILE [--boundaries FILE] [--plot FILE] [options]",
    )
    add = command.add_argument
    add(
        "graph",
        type=Path,
        metavar="GRAPH",
        help="a map (.shp, .gpkg, .geojson), a table of points, an edge list, or a .graphml, "
        ".gml, .net, .mtx, .gal or .gwt file",
    )
    signal = add("signal", type=Path, metavar="SIGNAL", help="a table with a row for each node")
    signal.required = False  # With nargs="?", no option could come between the two files.

    add = command.add_argument_group("the outputs (the extension decides the format)").add_argument
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FILE",
        help="the fit: a .csv or .tsv table, or for a map also .gpkg, .geojson or .shp",
    )
    add("--boundaries", type=Path, metavar="FILE", help="the edges across which the signal changes")
    add("--fdr", type=float, metavar="RATE", help="their false discovery rate (default: 0.1)")
    add("--plot", type=Path, metavar="FILE", help="draw the fit, as .png, .pdf or .svg")

    add = command.add_argument_group("the fit").add_argument
    add(
        "--family",
        choices=["auto", "gaussian", "robust", "poisson", "binomial"],
        default="auto",
        help="the law of the noise (default: found from the data; with --exposure, poisson)",
    )
    add("--sigma", type=float, help="the noise level (default: estimated)")
    add(
        "--estimator",
        choices=["auto", "lasso", "slope", "slope_mc", "laplacian", "adaptive", "adaptive_soft"],
        default="auto",
        help="default: the one of least estimated risk",
    )
    add(
        "--criterion",
        choices=["auto", "sure", "cv"],
        default="auto",
        help="how the risk is estimated (default: as suits the noise)",
    )
    add("--joint", action="store_true", help="fit several signals together, not one by one")
    add("--debias", action="store_true", help="refit, so that jumps are not shrunk")

    add = command.add_argument_group("the signal (columns go by name or number)").add_argument
    add("--node", metavar="COLUMN", help="the node ids")
    add("--value", metavar="COLUMN", action="append", help="the values; repeat it, or give '*'")
    add("--weight", metavar="COLUMN", help="observation weights, proportional to 1/variance")
    add("--exposure", metavar="COLUMN", help="the population or number of trials behind each count")
    add("--coordinates", nargs=2, metavar=("X", "Y"), help="where the nodes are")
    add("--allow-missing", action="store_true", help="fill in the nodes that have no row")
    add("--allow-isolated", action="store_true", help="keep the rows that are not in the graph")

    add = command.add_argument_group("the graph").add_argument
    add(
        "--graph-format",
        choices=["edges", "matrix", "graphml", "gml", "pajek", "mtx", "gal", "gwt"],
        help="default: by the file's extension",
    )
    add("--ends", nargs=2, metavar=("FROM", "TO"), help="an edge list's two columns of ids")
    add(
        "--label",
        metavar="NAME",
        help="the attribute of a map, GraphML or GML file that holds the ids",
    )
    add("--graph-id", metavar="ID", help="which graph to read, if a GraphML file holds several")
    add("--edge-weight", metavar="NAME", help="the column or attribute with the edge weights")
    add("--parallel-edges", choices=["merge", "keep"], help="default: a repeated edge counts once")

    add = command.add_argument_group("a map, or a table of points").add_argument
    add("--layer", metavar="NAME", help="which layer to read, if a GeoPackage holds several")
    add("--tolerance", type=float, metavar="GAP", help="how far apart shapes may be, and touch")
    add("--neighbours", type=int, metavar="COUNT", help="how many each point gets (default: 4)")
    add("--geographic", action="store_true", help="a table's x and y are longitude and latitude")

    add = command.add_argument_group("how a file is written (default: found from it)").add_argument
    for file in ("graph", "signal"):
        add(f"--{file}-header", type=_yes_or_no, metavar="{yes,no}")
        add(f"--{file}-separator", type=lambda text: text.replace("\\t", "\t"), metavar="CHARACTER")
        add(f"--{file}-decimal", metavar="MARK")
        add(f"--{file}-encoding", metavar="NAME", help="default: UTF-8")
    return parser


def _yes_or_no(text: str) -> bool:
    if text not in ("yes", "no"):
        raise argparse.ArgumentTypeError(f"give yes or no, not {text!r}")
    return text == "yes"
