"""Preconditioned conjugate gradients, for one right-hand side or a column for each."""

from collections.abc import Callable

import numpy as np

from graph_slope.typing import Floats

Operator = Callable[[Floats], Floats]


def conjugate_gradients(
    multiply: Operator, precondition: Operator, residual: Floats, enough: Floats, steps: int
) -> Floats | None:
    """Solve for each column of `residual`, or return None if so many `steps` are too few.

    A column is solved once its residual r has r · precondition(r) ≤ `enough`. The `residual` is
    overwritten.
    """
    x, direction = np.zeros_like(residual), precondition(residual)
    energy = dots(residual, direction)
    for _ in range(steps):
        if (energy <= enough).all():
            return x
        image = multiply(direction)
        step = energy / (dots(direction, image) + 1e-300)
        residual -= np.multiply(image, step, out=image)
        x += np.multiply(direction, step, out=image)
        corrected = precondition(residual)
        energy, before = dots(residual, corrected), energy
        direction *= energy / (before + 1e-300)
        direction += corrected
    return None


def dots(u: Floats, v: Floats) -> Floats:
    """The product of each column of u with the same column of v."""
    return u @ v if u.ndim == 1 else np.einsum("ij,ij->j", u, v)
