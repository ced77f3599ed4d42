"""Writing a file whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PathLike = str | Path


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path, which takes the name `path` only if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # The name is fixed, so that a rerun reclaims what a killed job left.
    scratch = path.with_name(f".partial-{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
