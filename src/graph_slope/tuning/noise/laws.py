"""The law by which independent observations vary: as counts, by added noise, or not at all."""

from dataclasses import replace

import numpy as np

from graph_slope.tuning.noise.counts import heterogeneity
from graph_slope.tuning.noise.level import Contrasts, shows_noise
from graph_slope.tuning.noise.model import COUNTS, Family, Noise
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.noise.tails import clip_spikes, has_heavy_tails
from graph_slope.typing import Floats

# Neighbours whose means vary by more than this, as a squared share of the mean, differ in size, as
# counties do. That is signal.
MOST_OVERDISPERSION = 0.65


def fit_law(
    data: Neighbours, family: Family, sigma: float | None, unit: float, step: float
) -> Noise:
    """`unit` is what one count adds to a·y, or 0; `step` is what y is rounded to, or 0."""
    if family in COUNTS and data.seen.any():
        return _counts(data, family, f"{family.capitalize()} counts, as stated.", unit)
    if sigma == 0:
        return _silence(data, "No noise, as stated.")
    if not data.differences.any():
        return _silence(data, "No noise was seen: no two neighbours differ.", sigma or 0.0)
    if not (sigma or family == "robust" or shows_noise(data)):
        return _silence(data, "No noise was seen: too few values stand out from their neighbours.")
    if unit == 1 and np.isin(data.a, (0, 1)).all() and np.nanmax(data.y) == 1:
        return _counts(data, "binomial", "Binomial with one trial: every value is 0 or 1.", unit)
    if not unit or (kappa := heterogeneity(data, unit)) is None:
        return _additive(data, family, sigma, step)
    if 0 < kappa < MOST_OVERDISPERSION:
        reason = f"Overdispersed counts: at a mean of m, neighbours vary by m + {kappa:.2g} m²."
        return _counts(data, "poisson", reason, unit, kappa)
    reason = "Poisson counts: the values are whole counts, and neighbours differ "
    reason += "so widely that the rest is taken for signal." if kappa else "as such counts do."
    return replace(_counts(data, "poisson", reason, unit), heterogeneity=kappa)


def _model(data: Neighbours, family: str, reason: str, sigma: float, variance: Floats) -> Noise:
    n = len(data.y)
    return Noise(family, reason, sigma, data.y, data.a, variance, np.arange(n), np.zeros(n, bool))


def _silence(data: Neighbours, reason: str, sigma: float = 0.0) -> Noise:
    return _model(data, "none", reason, sigma, np.zeros(len(data.y)))


def _counts(data: Neighbours, family: str, reason: str, unit: float, kappa: float = 0.0) -> Noise:
    def variance(rate: Floats, a: Floats) -> Floats:
        return rate * (unit - rate * (family == "binomial")) / a + kappa * rate**2

    a, y = data.a[data.seen], data.y[data.seen]
    # Half a count keeps σ above 0 where there are none.
    mean = (a @ y + unit / 2) / (a.sum() + (family == "binomial"))
    sigma = float(np.sqrt(variance(mean, a.mean()) * a.mean()))
    variances = variance(data.local_mean(), np.where(data.seen, data.a, np.nan))
    model = _model(data, family, reason, sigma, variances)
    return replace(model, step=unit, overdispersion=kappa, heterogeneity=kappa)


def _additive(data: Neighbours, family: Family, sigma: float | None, step: float) -> Noise:
    # Scaled by a power of two, the values neither round nor overflow when they are squared.
    scale = 2.0 ** np.frexp(data.typical_difference)[1]
    scaled, level, heavy = data.scaled(scale), (sigma or 0) / scale, family == "robust"
    reason = "Gaussian noise, as stated."
    if sigma is None:
        trim = 2 * int(np.count_nonzero(data.differences)) > len(data.differences)
        contrasts = Contrasts(scaled)
        level = contrasts.sigma(trim=trim)
        if not (level or heavy):
            return _silence(data, "No noise was seen: the values are smooth at the finest scale.")
        if family == "auto":
            heavy = trim and has_heavy_tails(scaled, contrasts, level)
            reason = "Gaussian noise: where the signal is level, neighbours differ as it predicts."
    if heavy:
        reason = "Heavy-tailed noise, whose lone spikes are clipped"
        reason += ", as stated." if family == "robust" else ": they grow out of its bulk."
        clipped = clip_spikes(scaled, level if sigma else max(level, scaled.typical_difference))
        if family == "auto":  # Clipping skewed noise must not move its mean.
            clipped += np.nansum(scaled.a * (scaled.y - clipped)) / scaled.a.sum()
        scaled, data = replace(scaled, y=clipped), replace(data, y=clipped * scale)
        level = Contrasts(scaled).sigma(trim=False) or scaled.typical_difference
    sigma = sigma or float(level * scale)
    variance = sigma**2 / np.where(data.seen, data.a, np.nan)
    model = _model(data, "robust" if heavy else "gaussian", reason, sigma, variance)
    return replace(model, step=step)
