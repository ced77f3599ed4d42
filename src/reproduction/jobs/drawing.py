"""Drawing a study's figure, from the files that its declaration asks for."""

from collections.abc import Iterable, Mapping
from pkgutil import resolve_name
from typing import Any

from graph_slope.plotting.style import save
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table


def draw(
    function: str, arguments: Mapping[str, Any], files: Mapping[str, str], images: Iterable[str]
) -> None:
    shown = {
        name: Network.load(file) if file.endswith(".npz") else read_table(file)
        for name, file in files.items()
    }
    save(resolve_name(function)(**shown, **arguments), images)
