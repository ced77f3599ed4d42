"""Random streams that are addressed by name, so that no draw depends on which others are made."""

import hashlib
import json
from collections.abc import Iterable, Iterator

import numpy as np


def named_seed(*names: str | int) -> int:
    """A 128-bit seed that depends on the names alone, in every process and Python version."""
    return int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest()[:16], "little")


def streams(seed: int, addresses: Iterable[tuple[int, int]]) -> Iterator[np.random.Generator]:
    """Yield the stream at each (replicate, level). Finish with one before taking the next.

    Philox is a counter-based generator, so an address is just a place to count from. Moving one
    generator there is ten times quicker than seeding a new one, which costs as much as a small fit.
    """
    philox = np.random.Philox(key=seed)
    generator, state = np.random.Generator(philox), philox.state
    for address in addresses:
        state["state"]["counter"][2:] = address
        philox.state = state
        yield generator


def stream(seed: int, replicate: int, level: int = 0) -> np.random.Generator:
    return next(streams(seed, [(replicate, level)]))
