"""Running the workflow's scripts in processes that are used again.

Most jobs would take longer to import their packages than to do their work. A worker imports them
once. It runs one job at a time, so its death fails no other job.
"""

import gc
import runpy
import traceback
import warnings
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import Any

# A job has one core, and sums that are shared among threads round differently.
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}
_ONE_THREAD["VECLIB_MAXIMUM_THREADS"] = "1"
_PATIENCE = 30  # seconds without a job, after which a worker ends, even if Snakemake was killed

_idle: list[Any] = []
_starting = Lock()


def run_in_worker(script: Path, job: SimpleNamespace) -> str:
    """Run a script, which sees `job` as `snakemake`. Return the cause of its failure, or ""."""
    with _starting:  # Snakemake calls from several threads, and joblib's import does not bear that.
        worker = _idle.pop() if _idle else _new_worker()
        outcome = worker.submit(_run, script, job)
    cause = outcome.result()
    _idle.append(worker)
    return cause


def _new_worker() -> Any:
    from joblib.externals.loky import ProcessPoolExecutor  # slow to import

    # A worker that has grown large or has waited long is replaced, which loses nothing.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    return ProcessPoolExecutor(1, timeout=_PATIENCE, env=_ONE_THREAD)


def _run(script: Path, job: SimpleNamespace) -> str:
    # At its usual threshold, the garbage collector slows imports by a sixth.
    gc.set_threshold(50_000)
    cause, record = "", "Done.\n"
    try:
        runpy.run_path(str(script), {"snakemake": job})
    except Exception as error:
        cause, record = f"{type(error).__name__}: {error}", traceback.format_exc()
    Path(job.log[0]).write_text(record, encoding="utf-8")
    gc.collect()
    gc.freeze()  # What is left is mostly modules, which no later search need visit.
    return cause
