"""The noise model of one signal: which values are observations of it, and how they vary."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.tuning.noise.copies import distinct, find_copies, rounding_step
from graph_slope.tuning.noise.counts import count_unit, overdispersion
from graph_slope.tuning.noise.level import Contrasts, shows_noise
from graph_slope.tuning.noise.model import COUNTS, Family, Noise
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.noise.tails import FAR, clip_spikes, find_wild, has_heavy_tails
from graph_slope.typing import Bools, Floats


class Law(NamedTuple):
    """How distinct observations vary; the fields are those of `Noise`."""

    family: str
    reason: str
    sigma: float
    y: Floats
    variance: Floats
    step: float = 0.0
    overdispersion: float = 0.0


def estimate_noise(
    graph: Graph,
    y: Floats,
    a: Floats | None = None,
    *,
    family: Family = "auto",
    sigma: float | None = None,
    exposure: Floats | None = None,
) -> Noise:
    """Model the noise of y, which has the precisions a or, if it is counts, an exposure."""
    if exposure is not None:
        family = "poisson" if family == "auto" else family
        y, a = y / np.where(exposure > 0, exposure, np.nan), exposure
    a = np.where(np.isnan(y), 0.0, 1.0 if a is None else a)
    y = np.where(a > 0, y, np.nan)
    data = Neighbours(graph, y, a)
    # Scaled by a power of two, the values neither round nor overflow when squared.
    typical = _typical_difference(data)
    scale = 1.0 if family in COUNTS else 2.0 ** np.frexp(typical)[1]

    wild = find_wild(data, typical / np.sqrt(np.where(a > 0, a, np.nan)))
    unit = float(family in COUNTS)
    if family == "auto" and sigma is None:
        unit = count_unit(y[data.seen & ~wild], a[data.seen & ~wild])
    if unit:
        expected = np.abs(y - data.excess) * a / unit
        wild &= find_wild(data, unit * np.sqrt(expected + 1) / np.where(a > 0, a, np.nan)) | (y < 0)
    heights, data = np.abs(data.excess) * np.sqrt(a), data.without(wild)

    copies, noiseless = np.arange(len(y)), np.zeros(len(y), bool)
    step = rounding_step(data.y)
    if family not in COUNTS:
        values = np.round(a * data.y / unit) if unit else data.y
        copies, noiseless = find_copies(data, values, 1 if unit else step, noisy=bool(sigma))
    data, places = distinct(data, copies, noiseless)

    law = _law(data, family, sigma, unit, step, scale)
    if law.family == "robust":  # Wild values that this noise can reach are filled in.
        reach = np.inf if family == "robust" else FAR * law.sigma * len(y) ** (1 / 4)
        spikes = wild & (heights < reach)
        y, a, wild = np.where(spikes, np.nan, y), np.where(spikes, 0, a), wild & ~spikes
    kept = wild | noiseless
    y = np.where(kept | (a == 0), y, law.y[places])
    variance = np.where(kept, 0, law.variance[places])
    reason = " ".join(
        [law.reason, *_remarks(wild, noiseless, int(np.sum(places >= 0)) - len(data.y))]
    )
    return Noise(
        law.family, reason, law.sigma, y, a, variance, copies, kept, law.step, law.overdispersion
    )


def _typical_difference(data: Neighbours) -> float:
    sizes = np.abs(data.differences)
    return float(np.median(sizes[sizes > 0])) / 0.6745 if sizes.any() else 1.0


def _law(
    data: Neighbours, family: Family, sigma: float | None, unit: float, step: float, scale: float
) -> Law:
    if family in COUNTS and data.seen.any():
        return _count_law(data, family, f"{family.capitalize()} counts, as asked.")
    if sigma == 0:
        return _no_noise(data, "No noise, as stated.")
    if not data.differences.any() or not (sigma or shows_noise(data)):
        return _no_noise(data, "No noise was seen: too few values stand out from their neighbours.")
    if unit == 1 and set(np.unique(data.a)) <= {0, 1} and np.nanmax(data.y) == 1:
        return _count_law(data, "binomial", "Binomial with one trial: every value is 0 or 1.")
    if unit and (kappa := overdispersion(data, unit)) is not None:
        reason = "Poisson counts: the values are whole counts, and "
        reason += (
            f"neighbours vary as m + {kappa:.2g}·m² at a mean of m."
            if kappa
            else "what varies more than such counts do is taken for signal."
        )
        return _count_law(data, "poisson", reason, unit, kappa)
    return _additive_law(data, family, sigma, step, scale)


def _no_noise(data: Neighbours, reason: str) -> Law:
    return Law("none", reason, 0.0, data.y, np.zeros(len(data.y)))


def _count_law(
    data: Neighbours, family: str, reason: str, unit: float = 1.0, kappa: float = 0.0
) -> Law:
    def variance(rate: Floats, a: Floats) -> Floats:
        return rate * (unit - rate * (family == "binomial")) / a + kappa * rate**2

    a, y = data.a[data.seen], data.y[data.seen]
    # Half a count keeps σ above 0 where there are none.
    mean = (a @ y + unit / 2) / (a.sum() + (family == "binomial"))
    sigma = float(np.sqrt(variance(mean, a.mean()) * a.mean()))
    variances = variance(data.local_mean(), np.where(data.seen, data.a, np.nan))
    return Law(family, reason, sigma, data.y, variances, unit, kappa)


def _additive_law(
    data: Neighbours, family: Family, sigma: float | None, step: float, scale: float
) -> Law:
    scaled = replace(data, y=data.y / scale)
    reason = "Gaussian noise, with σ as stated."
    level = (sigma or 0) / scale
    heavy = family == "robust"
    trim = 2 * int(np.count_nonzero(data.differences)) > len(data.differences)
    if sigma is None:
        contrasts = Contrasts(scaled)
        level = contrasts.sigma(trim=trim)
        if not level:
            return _no_noise(data, "No noise was seen: the signal is smooth at the finest scale.")
        reason = "Gaussian noise, as asked."
        if family == "auto":
            heavy = trim and has_heavy_tails(scaled, contrasts, level)
            reason = "Gaussian noise: neighbours differ as it would make them."
    if heavy:
        reason = "Heavy-tailed noise, whose lone spikes are clipped"
        reason += ", as asked." if family == "robust" else ": they grow out of its bulk."
        clipped = clip_spikes(scaled, max(level, _typical_difference(scaled)))
        if family == "auto":  # Clipping skewed noise must not move its mean.
            clipped += np.nansum(scaled.a * (scaled.y - clipped)) / scaled.a.sum()
        scaled = replace(scaled, y=clipped)
        if sigma is None:
            level = Contrasts(scaled).sigma(trim=False) or level
    sigma = sigma or level * scale
    variance = sigma**2 / np.where(data.seen, data.a, np.nan)
    return Law("robust" if heavy else "gaussian", reason, sigma, scaled.y * scale, variance, step)


def _remarks(wild: Bools, noiseless: Bools, repeats: int) -> list[str]:
    counts = {
        "Lone values far beyond it, kept as they are": wild.sum(),
        "Values in blocks without noise, kept as they are": noiseless.sum(),
        "Values that repeat a neighbour's, counted once": repeats,
    }
    return [f"{remark}: {count:,}." for remark, count in counts.items() if count > 0]
