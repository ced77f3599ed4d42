"""The laws that the size of a calm edge's difference may follow, in units of its scale."""

from typing import NamedTuple

import numpy as np

from graph_slope.typing import Floats

# The chances beforehand of Gaussian noise, of Gaussian noise with lone nodes, and of Student's.
KIND_CHANCES = (0.4, 0.2, 0.4)
STUDENT_DEGREES = (1, 1.5, 2, 3, 4, 5, 7, 10, 15)
USUAL_DEGREES = 3  # Fewer are less likely beforehand, by the cube of their ratio to it.
# Lone nodes touch one of these shares of the edges. Their jumps are widely spread, or else have
# one size, which may be too small to stand apart from the noise.
RARE_SHARES, COMMON_SHARES = (0.001, 0.003, 0.01, 0.02, 0.04), (0.1, 0.2, 0.35, 0.5)
SPREAD, SMALL_SIZES, LARGE_SIZES = 5.5, (2, 2.5, 3), (3.5, 4, 5, 7)
OUTLIER_SPREADS = (5.5, 20, 80)


class Law(NamedTuple):
    chance: float  # beforehand
    observed: Floats  # the density on a calm edge
    flat: Floats  # the density on a flat one
    degrees: float = np.inf  # Student's


def candidate_laws(x: Floats, family: str) -> list[Law]:
    """Densities at x. "gaussian" rules out Student's laws; "robust" takes lone nodes for noise."""
    kinds = [[Law(1.0, _bell(x), _bell(x))], _outliers(x) if family == "robust" else _lone_nodes(x)]
    if family != "gaussian":
        kinds.append(_students(x))
    return [
        law._replace(chance=chance * law.chance / sum(other.chance for other in kind))
        for chance, kind in zip(KIND_CHANCES, kinds, strict=False)
        for law in kind
    ]


def _lone_nodes(x: Floats) -> list[Law]:
    # Were Cauchy's jumps or small ones common, a Gaussian of too small a scale could pass for
    # noise whose tails are heavier than its own, or lighter.
    jumps: list[tuple[float, Floats, tuple[float, ...]]] = [(1.0, _cauchy(x, SPREAD), RARE_SHARES)]
    jumps += [(1.0, _bell(x, SPREAD), RARE_SHARES + COMMON_SHARES)]
    for size in SMALL_SIZES + LARGE_SIZES:
        shares = RARE_SHARES if size in SMALL_SIZES else RARE_SHARES + COMMON_SHARES
        density = (_bell(x - size) + _bell(x + size)) / 2
        jumps.append((1 / len(SMALL_SIZES + LARGE_SIZES), density, shares))
    return [
        Law(chance, (1 - share) * _bell(x) + share * density, _bell(x))
        for chance, density, shares in jumps
        for share in shares
    ]


def _outliers(x: Floats) -> list[Law]:
    mixtures = [
        (1 - share) * _bell(x) + share * _cauchy(x, spread)
        for spread in OUTLIER_SPREADS
        for share in RARE_SHARES + COMMON_SHARES
    ]
    return [Law(1.0, mixture, mixture) for mixture in mixtures]


def _students(x: Floats) -> list[Law]:
    """Student's noise is Gaussian, with an inverse gamma variance at each end of the edge."""
    variances = np.exp(np.arange(-3, 17, 0.4))
    bells = _bell(x, np.sqrt(np.add.outer(variances, variances) / 2).reshape(-1, 1))
    laws = []
    for degrees in STUDENT_DEGREES:
        chances = np.exp(-degrees / 2 * (np.log(variances) + 1 / variances))
        density = np.outer(chances, chances).ravel() @ bells / chances.sum() ** 2
        laws.append(Law(min(degrees, USUAL_DEGREES) ** 3, density, density, degrees))
    return laws


def _bell(x: Floats, deviation: Floats | float = 1.0) -> Floats:
    return np.exp(-((x / deviation) ** 2) / 2) / deviation / np.sqrt(2 * np.pi)


def _cauchy(x: Floats, spread: float) -> Floats:
    return spread / np.pi / (spread**2 + x**2)
