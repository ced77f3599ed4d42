"""Pajek's networks: `*Vertices n`, lines that describe them, then sections of edges.

networkx's reader fails where the vertices have no lines, as igraph writes them, and misreads lists
of neighbours.
"""

import re
from collections.abc import Iterator

import numpy as np

from graph_slope.readers.listing import Listing, check_declared, distinct
from graph_slope.readers.numerals import is_numeral

Link = tuple[str, str, str]  # two vertex numbers and a weight


def read_pajek(text: str, label: str | None, weight: str | None) -> Listing:
    """Nodes go by their labels, or by their numbers if they have none or `label` is "id"."""
    if label not in (None, "id", "label"):
        raise ValueError(f"a Pajek node has an 'id' and a 'label', but no {label!r}")
    names: list[str] = []
    points: dict[int, list[float]] = {}
    edges, weights = [], []
    for number, section, row, words in _lines(text):
        try:
            if section == "*vertices" and row == 0:
                if names:
                    raise ValueError("a second network starts here: save each in its own file")
                names = [str(i + 1) for i in range(check_declared(int(words[1])))]
            elif section == "*vertices":
                node = _position(words[0], len(names))
                if len(words) > 1 and label != "id":
                    names[node] = words[1].strip('"').strip() or names[node]
                if len(words) > 3 and all(map(is_numeral, words[2:4])):
                    points[node] = [float(word) for word in words[2:4]]
            elif row:
                for source, target, value in _links(section, row, words, len(names)):
                    edges.append((_position(source, len(names)), _position(target, len(names))))
                    weights.append(float(value) if weight else 1.0)
        except (IndexError, ValueError) as error:
            cause = "it ends too soon" if isinstance(error, IndexError) else error
            raise ValueError(f"line {number}: {cause}") from None
    pairs = np.array(edges, np.int64).reshape(-1, 2)
    places = np.array([points[i] for i in sorted(points)]) if len(points) == len(names) else None
    return Listing(distinct(names), pairs, None if weight is None else np.array(weights), places)


def _lines(text: str) -> Iterator[tuple[int, str, int, list[str]]]:
    """Each line's number, section, place in the section (0 for its heading), and words."""
    section, row = "", 0
    for number, line in enumerate(text.split("\n"), start=1):
        words = re.findall(r'"(?:[^"\\]|\\.)*"|\S+', line)
        if not words or words[0][0] in "%#":
            continue
        section, row = (words[0].lower(), 0) if words[0][0] == "*" else (section, row + 1)
        if section in ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy"):
            return  # A project file goes on to data about its network.
        if not re.fullmatch(r"\*(network|vertices|(arcs|edges)(list)?|matrix)", section):
            raise ValueError(
                f"line {number} should start a Pajek section, such as *Vertices or *Edges; "
                "for another kind of file, set `format`"
            )
        yield number, section, row, words


def _links(section: str, row: int, words: list[str], n_nodes: int) -> list[Link]:
    if section == "*matrix":
        if len(words) != n_nodes:
            raise ValueError(f"a row of the matrix needs {n_nodes} entries, not {len(words)}")
        return [(str(row), str(j + 1), entry) for j, entry in enumerate(words) if float(entry)]
    if section.endswith("list"):
        return [(words[0], other, "1") for other in words[1:]]
    has_weight = len(words) > 2 and not words[2].isalpha()  # A word starts the edge's style.
    return [(words[0], words[1], words[2] if has_weight else "1")]


def _position(vertex: str, n_nodes: int) -> int:
    if not (vertex.isdecimal() and 1 <= int(vertex) <= n_nodes):
        raise ValueError(f"{vertex!r} is not among the vertices 1 to {n_nodes}")
    return int(vertex) - 1
