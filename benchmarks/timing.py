"""Timing one call."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def best_time(call: Callable[[], Result], patience: float = 0.5) -> tuple[float, Result]:
    """The least processor time of up to 7 runs within `patience` seconds, and the result."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < patience:
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return min(times), result
