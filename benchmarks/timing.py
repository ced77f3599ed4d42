"""Timing one call."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def best_time(
    call: Callable[[], Result],
    patience: float = 0.5,
    clock: Callable[[], float] = time.process_time,
) -> tuple[float, Result]:
    """The least time of up to 7 runs within `patience` seconds, and the result."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < patience:
        start = clock()
        result = call()
        times.append(clock() - start)
    return min(times), result
