from concurrent.futures import BrokenExecutor
from types import SimpleNamespace

import pytest

from reproduction.jobs.workers import run_in_worker

PROCESS = "import os; snakemake.output.write_text(str(os.getpid()))"


@pytest.fixture
def run(tmp_path):
    def run(code):
        (tmp_path / "script.py").write_text(code)
        job = SimpleNamespace(output=tmp_path / "result", log=[tmp_path / "log"])
        return run_in_worker(tmp_path / "script.py", job), job.output.read_text()

    return run


def test_a_worker_is_used_again_and_one_that_dies_is_replaced(run):
    cause, first = run(PROCESS)
    assert not cause
    assert run(PROCESS) == ("", first)
    with pytest.raises(BrokenExecutor):
        run("import os; os._exit(1)")
    cause, second = run(PROCESS)
    assert not cause
    assert second != first


def test_a_failed_write_leaves_the_old_file_and_names_the_cause(run, tmp_path):
    (tmp_path / "result").write_text("old")
    code = """
from graph_slope._writing import atomic
with atomic(snakemake.output) as scratch:
    scratch.write_text("half")
    raise OSError("No space left on device")
"""
    assert run(code) == ("OSError: No space left on device", "old")
    assert {path.name for path in tmp_path.iterdir()} == {"script.py", "result", "log"}
    assert "Traceback" in (tmp_path / "log").read_text()
