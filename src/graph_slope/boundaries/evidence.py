"""Two kinds of evidence on each pair of neighbours: their own difference, and the other nodes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from graph_slope.boundaries.null import learn_null
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.prior import edge_prior
from graph_slope.boundaries.sample import NoiseSample
from graph_slope.boundaries.scores import Scores
from graph_slope.tuning.noise import COUNTS, Family, Noise
from graph_slope.typing import Floats, Integers


class Evidence(NamedTuple):
    p_values: Floats  # two-sided, of each pair's own difference
    chances: Floats  # of a rise and of a fall, given only what is independent of it
    noise: Noise  # as the tests take it


def weigh_as_stated(pairs: Pairs, scores: Scores, noise: Noise) -> Evidence:
    """Counts that follow their law, or Gaussian noise with a known σ."""
    sigma = 1.0
    if noise.family not in COUNTS:
        sigma, reason = noise.sigma, "Gaussian noise, with σ as stated."
        noise = replace(noise, family="gaussian", reason=reason)
    prior = edge_prior(pairs, scores, np.full(len(pairs.ends), sigma, float))
    return Evidence(2 * ndtr(-scores.sizes / sigma), prior.with_mean, noise)


def weigh_as_learnt(
    pairs: Pairs, scores: Scores, noise: Noise, family: Family, keys: Integers
) -> Evidence:
    """Noise whose law and strength are learnt here. Counts vary at least as Poisson's do."""
    sample = NoiseSample.of(pairs.ends, scores, noise, keys)
    accounts = learn_null(sample, family)

    def scales(variances: Floats) -> Floats:
        """Were an edge flat, it might lie on the louder side."""
        return sample.unit * np.sqrt(np.maximum(*variances[sample.ends.T]))

    each = [w * null.law.p_values(scores.sizes / scales(null.variances)) for w, null in accounts]
    p_values = np.sum(each, axis=0).clip(max=1)
    law, variances, _ = max(accounts, key=lambda account: account[0])[1]
    prior = edge_prior(pairs, scores, law.sigma * scales(variances))
    # The mean of an edge's ends is independent of their difference only under Gaussian noise.
    # Under heavy tails a stray value moves both, and would earn weight for its own false jump. So
    # does a value that is louder than was foretold.
    heavy = max(law.heavy, family == "robust")
    doubt = max(heavy, min(np.log(variances).std(), 1))
    chances = prior.with_mean ** (1 - doubt) * prior.without_mean**doubt
    if noise.family in COUNTS:
        p_values = np.maximum(p_values, 2 * ndtr(-scores.sizes))
    noise = _described(noise, sample, law.sigma * sample.unit, variances, heavy=heavy > 1 / 2)
    return Evidence(p_values, chances, noise)


def _described(
    noise: Noise, sample: NoiseSample, sigma: float, variances: Floats, *, heavy: bool
) -> Noise:
    low, high = np.sqrt(np.quantile(variances, [0.01, 0.99]))
    strength = f"up to {high / low:.1f} times as strong" if high > low else "equally strong"
    reason = f"{'Heavy-tailed or skewed' if heavy else 'Nearly Gaussian'} noise, "
    reason += f"{strength} in one place as in another."
    if noise.family in COUNTS:
        reason = f"Counts with {max(sigma, 1) ** 2:.1f} times Poisson's variance. {reason}"
        return replace(noise, reason=reason)
    a, family = noise.a.copy(), "robust" if heavy else "gaussian"
    a[sample.nodes] /= variances
    return replace(noise, family=family, sigma=sigma, a=a, reason=reason)
