"""Running a kernel over a batch: across threads if asked, and always stoppable by Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from graph_slope.solvers.problem import Batch

# Edges times signals: work that is over before anyone could interrupt it.
BRIEF_ITERATIVE, BRIEF_EXACT = 2000, 100_000


def run(kernel: Callable[[Batch], None], batch: Batch, threads: int) -> None:
    signals = len(batch.y)
    if batch.theta.size <= (BRIEF_EXACT if batch.w.size == 1 else BRIEF_ITERATIVE):
        kernel(batch)
        return
    kernel(batch.rows(0, 0))  # Compile here, where Ctrl-C reaches.
    parts = 1 if threads == 1 else min(signals, 8 * threads)
    bounds = [signals * part // parts for part in range(parts + 1)]
    # Python sees no signal while a kernel runs, so this thread only waits, and raises the flag.
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(kernel, [batch.rows(*span) for span in pairwise(bounds)]))
        except BaseException:
            batch.interrupted[0] = True
            raise
