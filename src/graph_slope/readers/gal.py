"""GeoDa's and PySAL's GAL: a header, then for each node `id count` and a line of neighbours.

libpysal reads it too, but it brings in geopandas and scikit-learn, and makes 7 of `007`.
"""

from pathlib import Path

from graph_slope.readers.listing import Listing, as_positions
from graph_slope.readers.source import read_text


def read_gal(path: Path, encoding: str) -> Listing:
    """A pair of neighbours, which the format lists from both sides, is one edge."""
    numbered = enumerate(read_text(path, encoding).split("\n"), start=1)
    lines = ((number, words) for number, line in numbered if (words := line.split()))
    number, header = next(lines, (1, [""]))
    n_nodes = header[0] if len(header) == 1 else header[1]
    if not n_nodes.isdecimal():
        raise ValueError(f"line {number} should be a GAL header: `n`, or `0 n layer variable`")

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
    if len(neighbours) != int(n_nodes):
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
