import shutil
import subprocess
import sys
from pathlib import Path

import graph_slope

CALLEE = "from graph_slope._kernels.jit import leaf\n@leaf\ndef number():\n    return {}\n"
CALLER = """from graph_slope.callee import number
from graph_slope._kernels.jit import jit
@jit
def answer():
    return number()
"""
PROGRAM = "from graph_slope.caller import answer; print(answer(), len(answer.stats.cache_hits))"


def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path):
    package = tmp_path / "graph_slope"
    shutil.copytree(Path(graph_slope.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    (package / "caller.py").write_text(CALLER)
    outputs = []
    for number in (1, 1, 22):
        (package / "callee.py").write_text(CALLEE.format(number))
        outputs.append(subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path))
    assert [output.split() for output in outputs] == [[b"1", b"0"], [b"1", b"1"], [b"22", b"0"]]
