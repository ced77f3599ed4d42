"""GraphML, through the standard XML parser.

networkx's reader drops nested graphs, makes up undeclared nodes, and refuses some valid files for
attributes that are of no use here.
"""

from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

import numpy as np

from graph_slope.readers.attributes import Attributes, attributed_listing
from graph_slope.readers.listing import Listing
from graph_slope.readers.source import read_bytes
from graph_slope.typing import Bools, Integers


def read_graphml(
    path: Path, label: str | None = None, weight: str | None = None, graph_id: str | None = None
) -> Listing:
    """Nodes come in file order, and edges in the order that networkx gives them."""
    content = read_bytes(path)
    try:
        root = fromstring(content)
    except (ParseError, LookupError) as error:
        raise ValueError(f"not valid GraphML: {error}") from error
    graph = _chosen(root.findall("{*}graph"), graph_id)
    space = graph.tag.removesuffix("graph")
    keys = _Keys(root, space)
    for kind in ("hyperedge", "locator"):
        if next(graph.iter(space + kind), None) is not None:
            raise ValueError(f"the graph has a <{kind}>, but only nodes and edges can be read")
    nodes: dict[str, Attributes] = {}
    for element in graph.iter(space + "node"):
        if (node := _required(element, "id")) in nodes:
            raise ValueError(f"node {node!r} is declared twice")
        nodes[node] = keys.attributes(element, "node")
    edges, directions = [], []
    for part in graph.iter(space + "graph"):
        usual = "true" if part.get("edgedefault", graph.get("edgedefault")) == "directed" else ""
        for element in part.findall(space + "edge"):
            data = keys.attributes(element, "edge") if weight else {}
            edges.append((_required(element, "source"), _required(element, "target"), data))
            directions.append(element.get("directed", usual).strip() in ("true", "1"))
    listing = attributed_listing(nodes, edges, label, weight)
    one_way = np.array(directions, bool)
    pairs, order = _grouped_by_source(listing.edges, one_way)
    return replace(
        listing,
        edges=pairs[order],
        weights=None if listing.weights is None else listing.weights[order],
        one_way=one_way[order],
        attributes=keys.attributes(graph, "graph"),
    )


class _Keys:
    """The names and defaults of the attributes, wherever the file declares them."""

    def __init__(self, root: Element, space: str) -> None:
        self._tag = space + "data"
        self._names: dict[str | None, str] = {}
        self._defaults: dict[str, Attributes] = {"graph": {}, "node": {}, "edge": {}}
        for key in root.iter(space + "key"):
            self._names[key.get("id")] = name = key.get("attr.name") or _required(key, "id")
            for kind, defaults in self._defaults.items():
                if key.get("for", "all") in (kind, "all") and (text := key.findtext("{*}default")):
                    defaults[name] = text

    def attributes(self, element: Element, kind: str) -> Attributes:
        found = self._defaults[kind].copy()
        for data in element.findall(self._tag):
            if not len(data):
                key = _required(data, "key")
                found[self._names.get(key, key)] = data.text or ""
            # yEd draws a node with elements of its own.
            elif (geometry := data.find(".//{*}Geometry")) is not None:
                found |= {"x": geometry.get("x"), "y": geometry.get("y")}
                found["label"] = data.findtext(".//{*}NodeLabel")
        return found


def _chosen(graphs: list[Element], graph_id: str | None) -> Element:
    if not graphs:
        raise ValueError("not valid GraphML: it has no <graph>")
    if graph_id is None and len(graphs) == 1:
        return graphs[0]
    ids = [graph.get("id") for graph in graphs]
    numbers = [str(i + 1) for i in range(len(graphs))]
    if ids.count(graph_id) == 1 and graph_id is not None:
        return graphs[ids.index(graph_id)]
    if graph_id in numbers:
        return graphs[numbers.index(graph_id)]
    choices = ids if all(ids) and len(set(ids)) == len(ids) else numbers
    raise ValueError(f"set `graph_id` to the graph to read: the file holds {choices[:12]}")


def _grouped_by_source(edges: Integers, one_way: Bools) -> tuple[Integers, Integers]:
    """The edges with each undirected one's earlier node first, and the order that groups them."""
    pairs = np.where(one_way[:, None], edges, np.sort(edges, axis=1))
    keys = pairs @ [pairs.max(initial=0) + 1, 1]
    _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
    return pairs, np.lexsort((first[copies], pairs[:, 0]))


def _required(element: Element, name: str) -> str:
    if (value := element.get(name)) is None:
        kind = element.tag.rpartition("}")[2]
        raise ValueError(f"not valid GraphML: a <{kind}> has no {name}")
    return value
