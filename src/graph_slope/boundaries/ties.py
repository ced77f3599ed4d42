"""Values that are not what was measured: rounded, cut off at a limit, lost, or codes."""

import numpy as np
from scipy.special import ndtri

from graph_slope.tuning.noise.neighbours import FEW, typical_size
from graph_slope.typing import Bools, Floats, Integers

FAR = 3  # typical differences between neighbours
FEWEST_LOST = 3  # Fewer may be equal by chance.


def is_mostly_level(edges: Integers, values: Floats) -> bool:
    """Whether most neighbours are equal. Here and below, missing values are NaN."""
    gaps, seen = np.abs(np.diff(values[edges]).ravel()), ~np.isnan(values)
    # On a few nodes, coarse rounding does as much by luck, but it leaves some nodes alone.
    alone = seen & (np.bincount(edges[gaps == 0].ravel(), minlength=len(values)) == 0)
    return bool(np.sum(gaps == 0) >= np.sum(gaps > 0) and (seen.sum() >= FEW or not alone.any()))


def at_limits(values: Floats) -> Bools:
    return (values == np.fmin.reduce(values)) | (values == np.fmax.reduce(values))


def find_codes(values: Floats, *, counts: bool) -> Bools:
    """Codes for "no value": negative counts, and nines such as −999 far outside the others."""
    sizes = np.abs(values).clip(1, 1e15)
    short = 10 ** np.ceil(np.log10(sizes)) - sizes
    nines = (sizes >= 99) & np.isclose(short[:, None], [1, 0.1, 0.01], 1e-2).any(axis=1)
    low, high = (end.reduce(values[~nines], initial=np.nan) for end in (np.fmin, np.fmax))
    return nines & (np.maximum(low - values, values - high) > high - low) | counts & (values < 0)


def find_lost(edges: Integers, values: Floats) -> Bools:
    """The nodes whose value is the least only since it was lost, as in zero-inflated counts.

    That shows where nodes have it among neighbours that lie far above. If they are about as common
    there as they are overall, no node with that value can be believed.
    """
    seen = ~np.isnan(values)
    least = np.fmin.reduce(values)
    low, n = values == least, len(values)
    if low.sum() < FEWEST_LOST:
        return np.zeros(n, bool)
    above = edges[(values[edges] > least).all(axis=1)]
    high = values > least + FAR * ndtri(3 / 4) * typical_size(np.diff(values[above]))
    nodes, others = edges.ravel(), edges[:, ::-1].ravel()
    among_high = seen & (np.bincount(nodes, 2 * high[others] - seen[others], n) > 0)
    strays = low & among_high
    if strays.sum() < FEWEST_LOST or not above.size:
        return np.zeros(n, bool)
    return low if 3 * low[among_high].mean() > low[seen].mean() else strays
