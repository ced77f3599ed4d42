"""The law by which independent observations vary: as counts, by added noise, or not at all."""

from functools import partial

from graph_slope.tuning.noise.additive import fit_additive
from graph_slope.tuning.noise.counts import count_model, fit_counts
from graph_slope.tuning.noise.model import COUNTS, Family, Noise
from graph_slope.tuning.noise.neighbours import FEW, Neighbours
from graph_slope.tuning.noise.whiteness import shows_noise


def fit_law(
    data: Neighbours, family: Family, sigma: float | None, unit: float, step: float
) -> Noise:
    """`unit` is what one count adds to a·y, or 0; `step` is what y is rounded to, or 0."""
    silent = partial(Noise.of, data, "none")
    if family in COUNTS and data.seen.any():
        return count_model(data, family, f"{family.capitalize()} counts, as stated.", unit)
    if sigma == 0:
        return silent("No noise, as stated.")
    if not data.differences.any():
        return silent("No noise was seen: no two neighbours differ.", sigma or 0.0)
    if sigma or family == "robust":
        return fit_additive(data, family, sigma, step)
    if not shows_noise(data):
        return silent("No noise was seen: too few values stand out from their neighbours.")
    if unit and (counts := fit_counts(data, unit)):
        return counts
    if data.seen.sum() < FEW:
        return silent("Too few values to tell noise from signal. State sigma to denoise.")
    return fit_additive(data, family, sigma, step)
