"""Noise that is added to the signal: its strength in each place, and its tails."""

from dataclasses import replace

import numpy as np

from graph_slope.tuning.chance import uniform
from graph_slope.tuning.noise.copies import is_continuous
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.model import Family, Noise
from graph_slope.tuning.noise.neighbours import Neighbours, robust_deviation
from graph_slope.tuning.noise.strength import local_variances
from graph_slope.tuning.noise.tails import clip_spikes, has_heavy_tails
from graph_slope.tuning.noise.whiteness import whiteness
from graph_slope.tuning.pieces import is_large


def fit_additive(data: Neighbours, family: Family, sigma: float | None, step: float) -> Noise:
    """`step` is what y is rounded to, or 0. What the user has not stated is estimated."""
    # Scaled by a power of two, the values neither round nor overflow when they are squared.
    unit = 2.0 ** np.frexp(data.typical_difference)[1]
    data = data.with_values(data.y / unit)
    if sigma:
        noise = Noise.of(data, "gaussian", "Gaussian noise, as stated.", sigma / unit)
    elif is_continuous(data.differences, step / unit, data.typical_difference):
        noise = _estimate(data, family, step / unit)
    else:
        level = Contrasts(data.pilot).level(trim=False)
        noise = Noise.of(data, "gaussian", "Added noise, which leaves many values equal.", level)
    if family == "robust" or noise.family == "robust":
        noise = _clip(noise, data.with_weights(noise.a), family, stated=bool(sigma))
    elif not noise.sigma:
        noise = Noise.of(data, "none", "No noise was seen: the signal alone may explain the data.")
    if (ratio := np.sqrt(noise.strength.max())) > 1:
        remark = f"It is up to {ratio:,.1f} times as strong in places."
        noise = replace(noise, reason=f"{noise.reason} {remark}")
    return replace(noise, y=noise.y * unit, sigma=sigma or float(noise.sigma * unit), step=step)


def _estimate(data: Neighbours, family: Family, step: float) -> Noise:
    # Trimming a few distinct values would be erratic, so the rounding is undone.
    smooth = data.with_values(data.y + step * (uniform(data.keys, 0) - 0.5)) if step else data
    contrasts, strength = Contrasts(smooth.pilot), np.ones(len(data.y))
    if family != "gaussian" and (on_pilot := local_variances(contrasts)).max() > 1:
        strength = local_variances(Contrasts(smooth)) if is_large(data.seen) else on_pilot
        data, smooth = (values.with_weights(data.a / strength) for values in (data, smooth))
        contrasts = Contrasts(smooth.pilot)

    pilot, level, settled = contrasts.data, contrasts.level(), contrasts.settled()
    white, error = whiteness(pilot)
    variance = level**2 - step**2 / 12 * data.a[data.seen].mean()
    sigma = float(np.sqrt(variance)) if variance > 0 and max(white + error, settled) > 0 else 0.0
    heavy = sigma and family == "auto" and has_heavy_tails(pilot, level)
    reason = "Gaussian noise: where the signal is level, neighbours differ as it predicts."
    return replace(
        Noise.of(data, "robust" if heavy else "gaussian", reason, sigma),
        strength=strength,
        whiteness=float(np.clip(max(white - error / 2, settled), 0.01, 1)),
    )


def _clip(noise: Noise, data: Neighbours, family: Family, *, stated: bool) -> Noise:
    y = clip_spikes(data, noise.sigma if stated else robust_deviation(data.differences))
    reason = "Heavy-tailed noise, whose lone spikes are clipped, as stated."
    if family == "auto":
        reason = "Heavy-tailed noise, whose lone spikes are clipped: they grow out of its bulk."
        root = np.sqrt(np.where(data.seen, data.a, np.nan))
        y += np.nanmean(root * (data.y - y)) / root  # Clipping skewed noise must not move its mean.
    rest = data.with_values(y).pilot
    sigma = Contrasts(rest).level(trim=False) or float(rest.differences.std()) or 1
    return replace(noise, family="robust", reason=reason, y=y, sigma=sigma, whiteness=1.0)
