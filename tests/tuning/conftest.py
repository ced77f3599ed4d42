from importlib import import_module
from pathlib import Path

import pytest


def benchmark(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
        return import_module(name)


@pytest.fixture(scope="session")
def kinds():
    return benchmark("noise_kinds")


@pytest.fixture(scope="session")
def disease_maps():
    pytest.importorskip("libpysal")
    return benchmark("disease_maps")
