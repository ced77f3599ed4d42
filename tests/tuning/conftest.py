from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def kinds():
    """The benchmark's kinds of data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
        return import_module("noise_kinds")
