"""Running other people's solvers in an environment of their own.

cut-pursuit imports only under NumPy 1 and is under the GPL, so it is never a dependency.
"""

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("GRAPH_SLOPE_PEERS", HERE.parent / ".venv-peers"))


def call_peer(script: Path, function: str, timeout: float, **arrays: Any) -> dict[str, Any] | None:
    """The dict that `function(**arrays)` in `script` returns, or None if it runs out of time."""
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder) / "arrays.npz"
        np.savez(exchange, **arrays)
        command = [ENVIRONMENT / "bin" / "python", __file__, script, function, exchange]
        # cut-pursuit starts a thread per core in places, whatever it is asked for.
        one = os.environ | {"OMP_THREAD_LIMIT": "1"}
        try:
            subprocess.run(command, env=one, check=True, timeout=timeout, stdout=subprocess.DEVNULL)
        except subprocess.TimeoutExpired:
            return None
        return _load(exchange)


def _load(path: Path | str) -> dict[str, Any]:
    with np.load(path) as saved:
        return {name: saved[name][()] for name in saved}


if __name__ == "__main__":
    script, function, exchange = sys.argv[1:]
    np.savez(exchange, **runpy.run_path(script)[function](**_load(exchange)))
