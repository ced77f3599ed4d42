"""The kernels' cache is used, never stale, and never needed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import graph_slope

FILES = {
    "constants.py": """from typing import NamedTuple
N = 1
class Pair(NamedTuple):
    a: int; b: int
""",
    "callee.py": """from graph_slope._kernels.jit import leaf
from graph_slope.constants import (
    N,
    Pair,
)
@leaf
def number():
    return N + Pair(0, 10).a + 100
""",
    "caller.py": """from graph_slope import callee
from graph_slope._kernels.jit import jit
@jit
def answer():
    return callee.number()
""",
    "unrelated.py": "from graph_slope._kernels.jit import jit\n",
}
PROGRAM = """
from graph_slope._kernels.jit import on_first_compilation
from graph_slope.caller import answer
with on_first_compilation(lambda: print("compiling")):
    print(answer())
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    package = tmp_path / "graph_slope"
    source = Path(graph_slope.__file__).parent / "_kernels"
    shutil.copytree(source, package / "_kernels", ignore=lambda *_: ["__pycache__"])
    for name, text in {"__init__.py": "", **FILES}.items():
        (package / name).write_text(text)
    return package


def run(package, prelude=""):
    command = [sys.executable, "-c", prelude + PROGRAM]
    return subprocess.check_output(command, cwd=package.parent, text=True).split()


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_the_cache_lasts_until_something_that_the_kernel_uses_changes(package):
    assert run(package) == ["compiling", "101"]
    edit(package / "unrelated.py", "jit\n", "leaf\n")
    assert run(package) == ["101"]
    edit(package / "callee.py", "100", "200")
    assert run(package) == ["compiling", "201"]
    edit(package / "constants.py", "N = 1", "N = 2")
    assert run(package) == ["compiling", "202"]
    edit(package / "constants.py", "a: int; b: int", "b: int; a: int")
    assert run(package) == ["compiling", "212"]


def test_a_truncated_cache_is_rebuilt(package):
    run(package)
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = package.rglob(pattern)
        file.write_bytes(file.read_bytes()[:40])
        assert run(package) == ["compiling", "101"]
    assert run(package) == ["101"]


@pytest.mark.parametrize(
    "move",
    [
        "del caching.IndexDataCacheFile, codegen.JITCodeLibrary",
        "caching.FunctionCache.__init__ = lambda self, function: None",
        "del caching.IndexDataCacheFile.load, caching.IndexDataCacheFile.save",
        "numba.version_info = numba.version_info._replace(short=(9, 0))",
    ],
)
def test_a_kernel_still_runs_when_private_names_of_numba_move(package, move):
    prelude = f"import numba\nfrom numba.core import caching, codegen\n{move}\n"
    assert run(package, prelude) == ["compiling", "101"]


USUAL_CALLS = """
import numpy as np, graph_slope as gs
from graph_slope._kernels.jit import on_first_compilation
image = np.random.default_rng(0).normal(np.arange(20) // 10 * 3, size=(20, 20))
with on_first_compilation(lambda: print("compiling")):
    gs.denoise(None, image)
    gs.find_boundaries(None, image)
"""


def test_compiling_in_advance_leaves_nothing_for_the_usual_calls():
    graph_slope.compile_kernels()
    assert not subprocess.check_output([sys.executable, "-c", USUAL_CALLS], text=True)
