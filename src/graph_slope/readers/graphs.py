"""A graph from a file of any format."""

from collections.abc import Callable, Container
from os import PathLike
from pathlib import Path

import numpy as np

from graph_slope.graph import Graph, ParallelEdges
from graph_slope.readers.adjacency import read_adjacency
from graph_slope.readers.edge_list import read_edge_list
from graph_slope.readers.geoda import read_gal, read_gwt
from graph_slope.readers.gml import read_gml
from graph_slope.readers.graphml import read_graphml
from graph_slope.readers.listing import Listing
from graph_slope.readers.matrix_market import read_matrix_market
from graph_slope.readers.pajek import read_pajek
from graph_slope.readers.source import blaming, extension, read_text
from graph_slope.readers.spatial import is_spatial, map_graph, read_map
from graph_slope.readers.table import Dialect

# The options that each format has a use for.
FORMATS = {
    "edges": {"weight", "ends", "header", "separator", "decimal"},
    "matrix": {"weight", "header", "separator", "decimal"},
    "graphml": {"weight", "label", "graph_id"},
    "gml": {"weight", "label"},
    "mtx": {"weight"},
    "gal": set[str](),
    "gwt": {"weight"},
    "pajek": {"weight", "label"},
    "map": {"label", "layer", "neighbours", "tolerance"},
}
EXTENSIONS = {f".{name}": name for name in ("graphml", "gml", "mtx", "gal", "gwt", "pajek")}
EXTENSIONS |= {".kwt": "gwt", ".net": "pajek", ".paj": "pajek"}


def format_of(path: Path) -> str:
    return "map" if is_spatial(path) else EXTENSIONS.get(extension(path), "edges")


def read_graph(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    weight: str | None = None,
    parallel_edges: ParallelEdges = "merge",
    label: str | None = None,
    graph_id: str | None = None,
    layer: str | None = None,
    neighbours: int | None = None,
    tolerance: float | None = None,
    ends: tuple[str, str] | None = None,
    known_ids: Container[str] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
) -> Graph:
    """Read a table of edges, a matrix, a map, or a GraphML, GML, Pajek, GAL or GWT file.

    Node ids become the graph's labels, as text. A file that cannot be read in exactly one way
    raises a ValueError that names the cause.

    Args:
        format: "edges", "matrix", "graphml", "gml", "pajek", "mtx", "gal" or "gwt". By default the
            extension tells, and any other extension is an edge list.
        weight: the column or edge attribute with the edge weights; by default there are none.
            A matrix's entries, and the third column where there is no header, are "weight".
        parallel_edges: "keep" makes each repeated or reversed edge count.
        label: the node attribute of a GraphML or GML file, or a map's column, that holds the ids.
        graph_id: which graph to read from a GraphML file with several, by id or number from "1".
        layer: which layer to read from a GeoPackage with several.
        neighbours, tolerance: how a map's shapes are joined; see `Graph.from_geometry`.
        ends: the two columns of an edge list that hold the ids, by name or by number from "1".
        known_ids: ids that are known to be nodes, such as a signal's. They only serve to tell
            whether the first row of an edge list is a header.
        header, separator, decimal, encoding: how the text is written; see `read_signal`.
    """
    path = Path(path)
    dialect = Dialect(header, separator, decimal)
    format = format or format_of(path)
    if format not in FORMATS:
        raise ValueError(f"`format` must be one of {', '.join(FORMATS)}, not {format!r}")
    if ends is not None and (isinstance(ends, str) or len(ends) != 2):
        raise ValueError(f"`ends` must name two columns, not {ends!r}")
    options = {"weight": weight, "label": label, "graph_id": graph_id, "ends": ends} | vars(dialect)
    options |= {"layer": layer, "neighbours": neighbours, "tolerance": tolerance}
    with blaming(path):
        for name in sorted(set().union(*FORMATS.values()) - FORMATS[format]):
            if options[name] is not None:
                raise ValueError(f"`{name}` does not apply to the format {format!r}")
        if format in ("matrix", "mtx", "gwt", "pajek") and weight not in (None, "weight"):
            raise ValueError(f"this file's edge weights go by the name 'weight', not {weight!r}")
        if format == "map":
            frame = read_map(path, label, layer, encoding)
            return map_graph(frame, neighbours, tolerance, needs_ids=known_ids is not None)
        if format == "graphml":  # XML names its own encoding.
            return _as_graph(read_graphml(path, label, weight, graph_id), parallel_edges)
        text = read_text(path, encoding)
        readers: dict[str, Callable[[], Listing]] = {
            "edges": lambda: read_edge_list(text, dialect, ends, weight, known_ids),
            "matrix": lambda: read_adjacency(text, dialect, weight),
            "gml": lambda: read_gml(text, label, weight),
            "mtx": lambda: read_matrix_market(text, weight),
            "gal": lambda: read_gal(text),
            "gwt": lambda: read_gwt(text, weight),
            "pajek": lambda: read_pajek(text, label, weight),
        }
        return _as_graph(readers[format](), parallel_edges)


def _as_graph(listing: Listing, parallel_edges: ParallelEdges) -> Graph:
    # Loops go first, so that their weights, often 0, are not held against the file.
    proper = listing.edges[:, 0] != listing.edges[:, 1]
    edges = listing.edges[proper]
    weights = None if listing.weights is None else listing.weights[proper]
    if weights is not None and (invalid := ~(np.isfinite(weights) & (weights > 0))).any():
        edge = tuple(listing.labels[end] for end in edges[invalid][0])
        raise ValueError(f"edge {edge} needs a positive weight, not {weights[invalid][0]}")
    return Graph.from_edges(
        edges,
        parallel_edges=parallel_edges,
        weights=weights,
        labels=listing.labels,
        coordinates=listing.coordinates,
    )
