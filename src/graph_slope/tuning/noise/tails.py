"""Values that stand far out from their neighbours: the tail of the noise, or apart from it."""

import numpy as np
from scipy.special import chdtri

from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Bools, Floats

FAR = 6.0  # standard deviations beyond the neighbours: no Gaussian noise reaches there
EVIDENCE = 2.0  # the log-likelihood by which a richer noise model must beat a plainer one


def find_wild(data: Neighbours, deviations: Floats) -> Bools:
    """Lone values that are further from their neighbours than noise, or all other values, reach."""
    height = np.abs(data.excess)
    far = height > FAR * deviations
    rest = data.y[(data.degrees > 0) & ~far]
    if not rest.size:
        return np.zeros(len(far), bool)
    low, high = rest.min(), rest.max()
    return far & (height > high - low) & ((data.y < low) | (data.y > high))


def has_heavy_tails(data: Neighbours, contrasts: Contrasts, sigma: float) -> bool:
    """Whether Student's t₄ explains the nodes among level neighbours better than a Gaussian.

    Either law may leave a share of the nodes to the signal, as hot spots of any height. So spikes
    count as noise only if they grow out of its bulk, with no gap between.
    """
    freedom = np.arange(len(data.table) + 1).clip(2) - 1
    limits = (chdtri(freedom, 0.02) / freedom)[data.degrees[contrasts.nodes]]
    z = np.abs(contrasts.first[contrasts.spread < limits * sigma**2]) / sigma
    z, counts = np.unique(z.round(1), return_counts=True)
    scales = np.geomspace(0.6, 1.5, 21)[:, None]
    gaussian = np.exp(-((z / scales) ** 2) / 2) / scales / np.sqrt(2 * np.pi)
    student = 3 / 8 * (1 + (z / scales) ** 2 / 4) ** -2.5 / scales
    signal = 1 / (np.pi * FAR * (1 + (z / FAR) ** 2))
    shares = np.geomspace(1e-3, 0.3, 8)[:, None, None]
    light, heavy = (
        (np.log((1 - shares) * law + shares * signal) @ counts).max() for law in (gaussian, student)
    )
    return bool(heavy > light + EVIDENCE)


def clip_spikes(data: Neighbours, sigma: float) -> Floats:
    """Bring each value to within a standard deviation of its neighbours."""
    reach = sigma / np.sqrt(np.where(data.seen, data.a, np.inf))
    return data.y - data.excess + data.excess.clip(-reach, reach)
