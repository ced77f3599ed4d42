"""Fingerprints of NumPy's random streams, which a new version is free to change."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from reproduction.simulation.seeding import stream

_GENERATORS: dict[str, Callable[[], np.random.Generator]] = {
    "Philox": lambda: stream(1, 2, 3),
    "default_rng": lambda: np.random.default_rng(1),
}
_SIZE = 1000


def _shuffled(rng: np.random.Generator) -> Any:
    rng.shuffle(values := np.arange(_SIZE))
    return values


_DRAWS: dict[str, Callable[[np.random.Generator], Any]] = {
    "choice": lambda rng: rng.choice([-1.0, 1.0], _SIZE),
    "integers": lambda rng: rng.integers(np.arange(1, _SIZE)),
    "normal": lambda rng: rng.normal(0, 2, _SIZE),
    "permutation": lambda rng: rng.permutation(_SIZE),
    "random": lambda rng: rng.random(_SIZE),
    "shuffle": _shuffled,
    "standard_normal": lambda rng: rng.standard_normal(_SIZE),
    "uniform": lambda rng: rng.uniform(-1, 1, _SIZE),
}


def fingerprints() -> dict[str, str]:
    """A digest of each kind of draw, in single precision, which any processor rounds alike."""
    return {
        f"{name}.{method}": hashlib.sha256(draw(start()).astype("<f4").tobytes()).hexdigest()[:16]
        for name, start in _GENERATORS.items()
        for method, draw in _DRAWS.items()
    }
