"""The frame around every workflow script."""

import resource
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Log the job's time and memory. On failure, log the traceback and exit with the cause."""
    start = time.perf_counter()
    try:
        yield
    except Exception as error:
        # Printed before it is logged, in case the cause is a full disk.
        print(f"\n{type(error).__name__}: {error}\n", file=sys.stderr)
        Path(log).write_text(traceback.format_exc(), encoding="utf-8")
        raise SystemExit(1) from error
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6
    Path(log).write_text(f"{time.perf_counter() - start:.1f} s, {megabytes:.0f} MB\n")
