"""GML, through networkx."""

import re

from graph_slope.readers.attributes import attributed_listing
from graph_slope.readers.listing import Listing

# Strings and comments are matched only so that nothing is found inside them.
_FOREIGN_NUMBER = re.compile(r'(?i)"[^"]*"|#.*|(?<![\w.])(?:(\d+)(?=e[-+]?\d)|(inf|nan)\b)')


def read_gml(text: str, label: str | None, weight: str | None) -> Listing:
    """Nodes go by their `label` if all have one, as networkx writes them, or else by their id."""
    import networkx as nx  # slow to import

    if re.search(r"(?i)<(\w+:)?FeatureCollection|opengis\.net/gml", text[:2000]):
        raise ValueError("this is geographic GML, not a graph: save it as a GeoPackage")
    text = _FOREIGN_NUMBER.sub(_respelt, text)
    # Only networkx declares its multigraphs, yet it refuses a repeated edge in any other file.
    text = re.sub(r"(?m)^\s*graph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
    try:
        network = nx.parse_gml(text, label=None)
    # networkx validates little, so a malformed file can fail in any of these ways.
    except (nx.NetworkXError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"not valid GML: {error}") from error
    if label is None and all("label" in data for data in network.nodes.values()):
        label = "label"
    return attributed_listing(network.nodes, list(network.edges(data=True)), label, weight)


def _respelt(token: re.Match[str]) -> str:
    """networkx knows only 1.e-05 and INF. It takes 1e-05 for the number 1 and an attribute e."""
    mantissa, special = token.groups()
    return f"{mantissa}." if mantissa else special.upper() if special else token[0]
