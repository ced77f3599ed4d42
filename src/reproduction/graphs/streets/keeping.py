"""Keeping the map that the results were made from, until another takes its place."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from graph_slope._writing import atomic
from reproduction.graphs.network import Network
from reproduction.graphs.streets.maps import StreetMap
from reproduction.graphs.streets.reading import read_streets
from reproduction.jobs.files import checksum, remove, write_text


def keep_map(street_map: StreetMap, built: Path, results: Sequence[str]) -> None:
    """Keep a copy of the map. If it is not the graph in `built`, remove that graph's `results`.

    The map is read first, so that one which is absent or damaged costs nothing.
    """
    with street_map.reading() as file:
        streets = read_streets(file)
    if not (built.is_file() and _same(streets.network(street_map.place), Network.load(built))):
        remove(results)
    with atomic(street_map.kept) as scratch:
        shutil.copyfile(file, scratch)
    write_text(f"{checksum(file)}\n{streets.fall_back}\n", street_map.record)


def _same(first: Network, second: Network) -> bool:
    return (first.checksum, first.description) == (second.checksum, second.description)
