"""Two kinds of evidence on each pair of neighbours: their own difference, and the other nodes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from graph_slope.boundaries.counts import count_scores
from graph_slope.boundaries.null import NullLaw, calm_edges, fit_null
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.prior import Prior, edge_prior
from graph_slope.tuning.noise import Family, Noise
from graph_slope.typing import Bools, Floats

DOUBT = 1 / 3  # Noise is not trusted to be Gaussian once heavy tails have this probability.
MOST_GAIN = 2  # in an edge's chances from the mean of its ends, if the noise is nearly Gaussian
WITHIN_STEP = (-0.56, -0.14, 0.14, 0.56)  # as spread as the difference of two rounding errors
NAMES = {"gaussian": "Gaussian", "robust": "Heavy-tailed"}


class Evidence(NamedTuple):
    p_values: Floats  # two-sided, of each pair's own difference
    signs: Floats  # of that difference; 0 where it is too small to have a direction
    chances: Floats  # of a rise and of a fall, given only what is independent of it
    noise: Noise  # as the tests take it


def weigh_counts(pairs: Pairs, noise: Noise) -> Evidence:
    """Poisson or binomial counts. Two equal rates share out their total whatever its size."""
    if noise.heterogeneity > noise.overdispersion:
        # A fit may take what varies from node to node for signal. A test cannot be sure of it.
        reason = f"Counts that vary as m + {noise.heterogeneity:.2g}·m² at a mean of m."
        noise = replace(noise, overdispersion=noise.heterogeneity, reason=reason)
    rates, exposures = np.nan_to_num(noise.y).clip(0), noise.a / noise.step
    counts, binomial = rates * exposures, noise.family == "binomial"
    with np.errstate(divide="ignore", invalid="ignore"):
        curvatures = noise.overdispersion - (1 / exposures if binomial else np.zeros(len(rates)))
        scores = count_scores(counts[pairs.ends], exposures[pairs.ends], curvatures[pairs.ends])
        pooled = counts[pairs.ends].sum(axis=1) / exposures[pairs.ends].sum(axis=1)
        variances = (1 / exposures + noise.overdispersion * counts.sum() / exposures.sum()) / 4

    def stabilised(rates: Floats) -> Floats:
        """On this scale the noise's variance hardly depends on the rate."""
        return np.arcsin(np.sqrt(rates.clip(0, 1))) if binomial else np.sqrt(rates)

    prior = edge_prior(pairs, stabilised(rates), variances, stabilised(pooled))
    return Evidence(2 * ndtr(-np.abs(scores)), np.sign(scores), prior.with_mean, noise)


def weigh_measurements(
    pairs: Pairs, y: Floats, noise: Noise, family: Family, sigma_stated: bool
) -> Evidence:
    """Values with additive noise: Gaussian if σ is stated, and otherwise of a law learnt here."""
    jumps = y[pairs.ends[:, 1]] - y[pairs.ends[:, 0]]
    errors = np.sqrt((1 / noise.a[pairs.ends]).sum(axis=1))
    sizes = np.abs(jumps) / errors
    # Rounding can stretch a difference, so half a step of it is not believed.
    believed = (sizes - noise.step / 2 / errors).clip(0)
    if sigma_stated and family != "robust":
        chances = _prior(pairs, y / noise.sigma, noise.a).with_mean
        noise = _described(noise, "gaussian", noise.sigma, "Gaussian noise, with σ as stated.")
        return Evidence(2 * ndtr(-believed / noise.sigma), np.sign(jumps), chances, noise)

    # The noise model's σ is of use only if it is that of the values as they were observed.
    rough = noise.sigma if noise.family == "gaussian" else np.median(sizes[sizes > 0]) / ndtri(0.75)
    prior = _prior(pairs, y / rough, noise.a)
    law = _learn_null(pairs, calm_edges(prior), sizes, noise.step / errors, family)
    if family != "auto":
        noise = _described(noise, family, law.sigma, f"{NAMES[family]} noise, as asked.")
    else:
        likelier = "robust" if law.heavy > 1 / 2 else "gaussian"
        reason = f"{NAMES[likelier]} noise: the edges in calm surroundings give heavy tails "
        noise = _described(noise, likelier, law.sigma, f"{reason}a chance of {law.heavy:.0%}.")
    return Evidence(law.p_values(believed), np.sign(jumps), _trusted(prior, law), noise)


def _learn_null(pairs: Pairs, calm: Bools, sizes: Floats, steps: Floats, family: Family) -> NullLaw:
    calm = calm & (sizes + steps > 0)
    if not calm.any():
        calm = sizes > 0
    # A rounded size stands for all those that round to it, or its law would have gaps.
    sizes = np.abs(sizes[calm] + np.outer(WITHIN_STEP, steps[calm]))
    # Edges that meet at a node share its noise. So each counts for less than one observation, and
    # a hub that happens to lie on its true value hides its part of their variance.
    shares = 2 / (pairs.degrees[calm].min(axis=1) + 1) / len(WITHIN_STEP)
    sizes /= np.sqrt(1 - pairs.hub_share / 2)
    return fit_null(sizes.ravel(), np.tile(shares, len(WITHIN_STEP)), family)


def _trusted(prior: Prior, law: NullLaw) -> Floats:
    """The mean of an edge's ends is independent of their difference only under Gaussian noise.

    Under any other, a stray value moves both, and would earn weight for its own false jump.
    """
    if law.heavy > DOUBT:
        return prior.without_mean
    if law.student > DOUBT:
        return np.minimum(prior.with_mean, MOST_GAIN * prior.without_mean)
    return prior.with_mean


def _described(noise: Noise, family: str, sigma: float, reason: str) -> Noise:
    return replace(noise, family=family, sigma=sigma, reason=reason)


def _prior(pairs: Pairs, y: Floats, a: Floats) -> Prior:
    y = np.where(a > 0, y, 0)
    with np.errstate(divide="ignore"):
        return edge_prior(
            pairs, y, 1 / a, (a * y)[pairs.ends].sum(axis=1) / a[pairs.ends].sum(axis=1)
        )
