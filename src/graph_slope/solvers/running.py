"""Running a kernel over a batch: across threads if asked, and always stoppable by Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from graph_slope.solvers.problem import Batch

BRIEF = 2000  # Edges times signals: work that is over before anyone could interrupt it.
PER_SIGNAL = ("y", "limits", "beta", "theta", "gaps", "iterations", "converged")


def run(kernel: Callable[[Batch], None], batch: Batch, threads: int) -> None:
    signals = len(batch.y)
    if batch.theta.size <= BRIEF:
        kernel(batch)
        return
    kernel(_rows(batch, 0, 0))  # Compile here, where Ctrl-C reaches.
    parts = 1 if threads == 1 else min(signals, 8 * threads)
    bounds = [signals * part // parts for part in range(parts + 1)]
    # Python sees no signal while a kernel runs, so this thread only waits, and raises the flag.
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(kernel, [_rows(batch, *span) for span in pairwise(bounds)]))
        except BaseException:
            batch.interrupted[0] = True
            raise


def _rows(batch: Batch, start: int, stop: int) -> Batch:
    names = PER_SIGNAL if len(batch.a) == 1 else (*PER_SIGNAL, "a")
    return batch._replace(**{name: getattr(batch, name)[start:stop] for name in names})
