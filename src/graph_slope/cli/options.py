"""The command's options, and how they map to the readers' arguments."""

import argparse
from pathlib import Path

LAYOUT = ("header", "separator", "decimal", "encoding")
# For each reader, the option behind each of its arguments.
GRAPH_OPTIONS = {
    "format": "--graph-format",
    "ends": "--ends",
    "label": "--label",
    "graph_id": "--graph-id",
    "weight": "--edge-weight",
    "parallel_edges": "--parallel-edges",
} | {name: f"--graph-{name}" for name in LAYOUT}
SIGNAL_OPTIONS = {
    "node": "--node",
    "value": "--value",
    "weight": "--weight",
    "coordinates": "--coordinates",
} | {name: f"--signal-{name}" for name in LAYOUT}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="graph-slope", description="Denoise signals on graphs.")
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "denoise",
        help="denoise a signal, with nothing to tune",
        description="Denoise a signal on a graph. The noise level, the estimator and its scale "
        "are chosen from the data. Node ids are text, and are matched between the two files.",
        usage="%(prog)s GRAPH SIGNAL --out FILE [--plot FILE] [options]",
    )
    add = command.add_argument
    add(
        "graph",
        type=Path,
        metavar="GRAPH",
        help="an edge list, .graphml, .gml, .net, .mtx, .gal or .gwt",
    )
    add("signal", type=Path, metavar="SIGNAL", help="a table with a row for each node")
    add("--out", type=Path, required=True, metavar="FILE", help="a CSV: node, y, beta, region")
    add("--plot", type=Path, metavar="FILE", help="draw the fit, as .png, .pdf or .svg")

    add = command.add_argument_group("the fit").add_argument
    add("--sigma", type=float, help="the noise level (default: estimated)")
    add(
        "--estimator",
        choices=["auto", "lasso", "slope", "slope_mc"],
        default="auto",
        help="default: Graph-Lasso or Graph-Slope, by estimated risk",
    )
    add(
        "--criterion",
        choices=["auto", "sure", "cv"],
        default="auto",
        help="default: SURE, or cross-validation for counts and heavy tails",
    )
    add("--debias", action="store_true", help="refit, so that jumps are not shrunk")

    add = command.add_argument_group("the signal (columns go by name or number)").add_argument
    add("--node", metavar="COLUMN", help="the node ids")
    add("--value", metavar="COLUMN", action="append", help="the values; repeat it, or give '*'")
    add("--weight", metavar="COLUMN", help="observation weights, proportional to 1/variance")
    add("--coordinates", nargs=2, metavar=("X", "Y"), help="where to draw the nodes")
    add("--allow-missing", action="store_true", help="fill in the nodes that have no row")
    add("--allow-isolated", action="store_true", help="keep the rows that are not in the graph")

    add = command.add_argument_group("the graph").add_argument
    add(
        "--graph-format",
        choices=["edges", "graphml", "gml", "pajek", "mtx", "gal", "gwt"],
        help="default: by the file's extension",
    )
    add("--ends", nargs=2, metavar=("FROM", "TO"), help="an edge list's two columns of ids")
    add("--label", metavar="NAME", help="the GraphML or GML attribute that holds the ids")
    add("--graph-id", metavar="ID", help="which graph to read, if a GraphML file holds several")
    add("--edge-weight", metavar="NAME", help="the column or attribute with the edge weights")
    add("--parallel-edges", choices=["merge", "keep"], help="default: a repeated edge counts once")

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
