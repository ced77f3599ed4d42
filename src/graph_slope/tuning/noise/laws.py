"""The law by which independent observations vary: as counts, by added noise, or not at all."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from graph_slope.tuning.chance import uniform
from graph_slope.tuning.noise.copies import is_continuous
from graph_slope.tuning.noise.counts import (
    heterogeneity,
    moment_overdispersion,
    most_overdispersion,
)
from graph_slope.tuning.noise.level import FEW, Contrasts, shows_noise
from graph_slope.tuning.noise.model import COUNTS, Family, Noise
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.noise.tails import clip_spikes, has_heavy_tails
from graph_slope.typing import Floats

# Neighbours whose means vary by more than this, as a squared share of the mean, differ in size, as
# counties do. That is signal, unless the negative binomial law fits even the largest counts.
MOST_OVERDISPERSION = 0.75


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
        if sigma or family == "robust" or data.seen.sum() >= FEW:
            return _additive(data, family, sigma, step)
        return _silence(data, "Too few values to tell noise from signal. State sigma to denoise.")
    # In doubt the data are kept: where few nodes measure κ, and where large counts are at stake.
    doubt = 1 + 40 / data.seen.sum() + np.nanmean(data.a * data.y) / unit / 200
    widest = doubt * max(kappa, moment_overdispersion(data, unit))
    is_noise = kappa and widest < max(MOST_OVERDISPERSION, 1.2 * kappa)
    if is_noise and (noisy := min(kappa, most_overdispersion(data, unit))):
        reason = f"Overdispersed counts: at a mean of m, neighbours vary by m + {noisy:.2g} m²."
        return replace(_counts(data, "poisson", reason, unit, noisy), heterogeneity=kappa)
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
    return replace(model, step=unit, overdispersion=kappa)


def _additive(data: Neighbours, family: Family, sigma: float | None, step: float) -> Noise:
    # Scaled by a power of two, the values neither round nor overflow when they are squared.
    scale = 2.0 ** np.frexp(data.typical_difference)[1]
    scaled = data.with_values(data.y / scale)
    level, fall, heavy = (
        (sigma / scale, 1.0, False) if sigma else _level_and_tails(scaled, step / scale)
    )
    if family == "robust" or (heavy and family == "auto"):
        reason = "Heavy-tailed noise, whose lone spikes are clipped"
        reason += ", as stated." if family == "robust" else ": they grow out of its bulk."
        usual = float(np.median(np.abs(scaled.differences)) / ndtri(3 / 4))
        clipped = clip_spikes(scaled, level if sigma else usual)
        if family == "auto":  # Clipping skewed noise must not move its mean.
            clipped += np.nansum(scaled.a * (scaled.y - clipped)) / scaled.a.sum()
        rest = data.with_values(clipped)
        level = Contrasts(rest).level(trim=False).safe or float(rest.differences.std()) or 1
        family, data = "robust", data.with_values(clipped * scale)
    elif not level:
        return _silence(data, "No noise was seen: even neighbours may differ by the signal alone.")
    elif sigma or family == "gaussian":
        family, reason = "gaussian", "Gaussian noise, as stated."
    else:
        family = "gaussian"
        reason = "Gaussian noise: where the signal is level, neighbours differ as it predicts."
    sigma = sigma or float(level * scale)
    variance = (sigma / np.sqrt(np.where(data.seen, data.a, np.nan))) ** 2
    return replace(_model(data, family, reason, sigma, variance), step=step, fall=fall)


def _level_and_tails(data: Neighbours, step: float) -> tuple[float, float, bool]:
    """σ, how far its estimates fell, and whether the tails are heavy."""
    if not is_continuous(data.differences, step, data.typical_difference):
        return Contrasts(data).level(trim=False).safe, 1.0, False
    if step:  # Trimming a few distinct values would be erratic, so the rounding is undone.
        data = data.with_values(data.y + step * (uniform(data.keys, 0) - 0.5))
    contrasts = Contrasts(data)
    least, level, fall = contrasts.level(trim=True)
    heavy = level > 0 and has_heavy_tails(data, contrasts, least)
    variance = max(level**2 - step**2 / 12 * data.a[data.seen].mean(), 0)
    return float(np.sqrt(variance)), fall, heavy
