"""Anderson acceleration of a fixed-point iteration."""

import numpy as np

from graph_slope.typing import Floats

REGULARISATION = 1e-10


class Anderson:
    """Combines the last few images so that the same combination of their residuals is least."""

    def __init__(self, size: int, memory: int) -> None:
        self._images, self._residuals = np.empty((2, memory, size))
        self._gram = np.empty((memory, memory))
        self._count = 0

    def forget(self) -> None:
        self._count = 0

    def extrapolate(self, image: Floats, residual: Floats) -> Floats:
        slot = self._count % len(self._gram)
        self._count += 1
        held = min(self._count, len(self._gram))
        self._images[slot], self._residuals[slot] = image, residual
        self._gram[slot, :held] = self._gram[:held, slot] = self._residuals[:held] @ residual
        gram = self._gram[:held, :held].copy()
        gram.flat[:: held + 1] += REGULARISATION * gram.diagonal() + 1e-300
        mix = np.linalg.solve(gram / gram[slot, slot], np.ones(held))
        return mix / mix.sum() @ self._images[:held]
