"""Running a study's measurement, on the arguments that its declaration asks for."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import Spread


def measure(
    function: str, arguments: Mapping[str, Any], files: Mapping[str, Any], stream: list[str]
) -> dict[str, Any]:
    """Return the table under "table", beside whatever else the study keeps."""
    given = dict(arguments)
    if "network" in files:
        given["network"] = Network.load(files["network"])
    if "calibration" in files:
        given["calibration"] = Calibration.load(files["calibration"])
    if "batches" in files:
        given["batches"] = map(read_table, files["batches"])
    if given.get("spread"):
        given["spread"] = Spread(**given["spread"])
    if stream:
        given["seed"] = named_seed(given["seed"], *stream)
    result = resolve_name(function)(**given)
    return result if isinstance(result, dict) else {"table": result}
