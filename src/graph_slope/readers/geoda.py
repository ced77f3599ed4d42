"""GeoDa's and PySAL's neighbour files, GAL and GWT.

libpysal reads them too, but it brings in geopandas and scikit-learn, and makes 7 of `007`.
"""

from graph_slope.readers.edge_list import read_edge_list
from graph_slope.readers.listing import Listing, as_positions
from graph_slope.readers.numerals import is_numeral
from graph_slope.readers.table import Dialect


def read_gal(text: str) -> Listing:
    """A header, then for each node `id count` and a line of neighbours.

    A pair of neighbours, which the format lists from both sides, is one edge.
    """
    numbered = enumerate(text.split("\n"), start=1)
    lines = ((number, words) for number, line in numbered if (words := line.split()))
    n_nodes = _declared_nodes(*next(lines, (1, [])), "GAL")

    neighbours: dict[str, tuple[int, list[str]]] = {}
    for number, words in lines:
        if len(words) != 2 or not words[1].isdecimal():
            raise ValueError(f"line {number} should hold an id and its number of neighbours")
        node, count = words[0], int(words[1])
        if node in neighbours:
            raise ValueError(f"line {number}: node {node!r} is listed twice")
        neighbours[node] = next(lines, (number, [])) if count else (number, [])
        if (found := len(neighbours[node][1])) != count:
            raise ValueError(f"line {number}: {node!r} has {count} neighbours, but {found} follow")
    if len(neighbours) != n_nodes:
        raise ValueError(f"the header says {n_nodes} nodes, but {len(neighbours)} are listed")

    pairs: dict[tuple[str, str], None] = {}
    for node, (number, others) in neighbours.items():
        for other in others:
            if other not in neighbours:
                raise ValueError(f"line {number}: the neighbour {other!r} is not a listed node")
            if (other, node) not in pairs:
                pairs[node, other] = None
    labels = tuple(neighbours)
    return Listing(labels, as_positions([end for pair in pairs for end in pair], labels))


def read_gwt(text: str, weight: str | None) -> Listing:
    """A header, then `id id value` for each pair of neighbours. Islands are not listed."""
    header = text.lstrip().partition("\n")[0]
    number = text.count("\n", 0, text.index(header)) + 1
    n_nodes = _declared_nodes(number, header.split(), "GWT")
    dialect = Dialect(header=False, separator=" ", decimal=None)
    listing = read_edge_list(text.replace(header, "", 1), dialect, ("1", "2"), weight, None)
    if len(listing.labels) > n_nodes:
        raise ValueError(f"the header says {n_nodes} nodes, but {len(listing.labels)} are listed")
    return listing


def _declared_nodes(number: int, header: list[str], format: str) -> int:
    count = header[min(len(header) - 1, 1)] if header else ""
    is_edge = len(header) == 3 and is_numeral(header[2])
    if is_edge or not count.isdecimal():
        raise ValueError(f"line {number} should be a {format} header: `n`, or `0 n layer variable`")
    return int(count)
