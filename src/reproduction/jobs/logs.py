"""The frame around every workflow script."""

import gc
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def logged(log: str) -> Iterator[None]:
    """On failure, log the traceback and exit with the cause alone."""
    try:
        yield
    except Exception as error:
        # Printed before it is logged, in case the cause is a full disk.
        print(f"\n{type(error).__name__}: {error}\n", file=sys.stderr)
        Path(log).write_text(traceback.format_exc(), encoding="utf-8")
        raise SystemExit(1) from error
    gc.freeze()  # Spares the process a last search for garbage among all that it has imported.
    Path(log).write_text("Done.\n", encoding="utf-8")
