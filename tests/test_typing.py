"""What a user's type checker sees of the public names."""

import os
import subprocess
import sys
from pathlib import Path

import graph_slope as gs

PROGRAM = """import graph_slope as gs
reveal_type(gs.solve(gs.Graph.grid((2,)), [0, 1], 0.1))
reveal_type(gs.__version__)
gs.sovle
gs.denoise([0, 1], sigam=1)
"""


def test_mypy_sees_signatures_and_rejects_misspelt_names(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "--no-site-packages"]
    environment = os.environ | {"MYPYPATH": str(Path(gs.__file__).parents[1])}
    lines = subprocess.run(
        [*command, "user.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    ).stdout.splitlines()
    assert lines[0].endswith('.Fit"')
    assert lines[1].endswith('str"')
    assert 'no attribute "sovle"' in lines[2]
    assert 'keyword argument "sigam"' in lines[3]


def test_the_citation_has_the_packages_version():
    citation = (Path(__file__).parents[1] / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\nversion: {gs.__version__}\n" in citation
