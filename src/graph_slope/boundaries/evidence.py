"""Two kinds of evidence on each pair of neighbours: their own difference, and the other nodes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri, stdtr

from graph_slope.boundaries.counts import count_scores
from graph_slope.boundaries.null import calm_edges, fit_null, ranked_p_values
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.prior import Prior, edge_prior
from graph_slope.tuning.noise import Noise
from graph_slope.typing import Floats

HEAVY_TAILS = (
    "Neighbours in calm surroundings differ with heavier tails than Gaussian noise would give, "
    "so each edge is ranked among them."
)


class Evidence(NamedTuple):
    p_values: Floats  # two-sided, of each pair's own difference
    signs: Floats  # of that difference; 0 where it is too small to have a direction
    chances: Floats  # of a rise and of a fall, given only what is independent of it
    noise: Noise  # as the tests take it


def weigh_counts(pairs: Pairs, noise: Noise) -> Evidence:
    """Poisson or binomial counts. Two equal rates share out their total whatever its size."""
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
    pairs: Pairs, y: Floats, noise: Noise, sigma_stated: bool, tails_stated: bool
) -> Evidence:
    """Values with additive noise. Unless they are stated, its scale and tails are fitted here.

    A test depends on the law's far tail, and so needs a closer fit than denoising does.
    """
    jumps = y[pairs.ends[:, 1]] - y[pairs.ends[:, 0]]
    errors = np.sqrt((1 / noise.a[pairs.ends]).sum(axis=1))
    sizes = np.abs(jumps) / errors
    sigma = noise.sigma or np.median(sizes[sizes > 0]) / ndtri(0.75)
    prior = _prior(pairs, y / sigma, noise.a)
    calm, degrees_of_freedom = calm_edges(prior), np.inf
    if not sigma_stated and (fitted := calm & (sizes > 0)).any():
        # Edges that meet at a node share its noise, so together they count about once.
        shares = 1 / np.bincount(pairs.ends.ravel())[pairs.ends[fitted]].min(axis=1)
        law = fit_null(sizes[fitted], shares)
        noise, degrees_of_freedom = replace(noise, sigma=law.sigma), shares.sum()
        if law.heavy and not tails_stated:
            noise = replace(noise, family="robust", reason=HEAVY_TAILS)
        sigma = law.sigma

    if noise.family == "robust":
        # A wild value moves the mean along with the difference, so the mean must be left out.
        return Evidence(ranked_p_values(sizes, calm), np.sign(jumps), prior.without_mean, noise)
    scores = (np.abs(jumps) - noise.step / 2).clip(0) / errors / sigma
    return Evidence(2 * stdtr(degrees_of_freedom, -scores), np.sign(jumps), prior.with_mean, noise)


def _prior(pairs: Pairs, y: Floats, a: Floats) -> Prior:
    y = np.where(a > 0, y, 0)
    with np.errstate(divide="ignore"):
        return edge_prior(pairs, y, 1 / a, (a * y)[pairs.ends].sum(axis=1) / a[pairs.ends].sum(axis=1))
