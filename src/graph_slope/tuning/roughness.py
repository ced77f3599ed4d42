"""σ from how far the nodes lie from their neighbours' mean, which needs no fit."""

import numpy as np
from scipy import sparse

from graph_slope.solvers import Fit
from graph_slope.tuning.sample import Sample

NOISE_SHARE = 0.95  # of the roughness, at least, in a signal that counts as smooth


class Roughness:
    """Hy, where each row of H takes a node from its neighbours' mean, at a noise variance of σ².

    Attributes:
        sigma: the root mean square of Hy. The signal can only add to it, and a smooth one does not.
    """

    def __init__(self, sample: Sample) -> None:
        n, (tails, heads) = len(sample.y), sample.arcs
        degrees = np.bincount(tails, minlength=n)
        adjacency = sparse.csr_array((np.ones(len(tails)), (tails, heads)), shape=(n, n))
        # A leaf's distance from its one neighbour holds the signal's slope, so leaves get no row.
        rows = (sparse.diags_array(1.0 * degrees) - adjacency).tocsr()[np.flatnonzero(degrees > 1)]
        variances = rows.power(2) @ (1 / np.where(sample.seen, sample.a, 1))
        self._sample, self._filter = sample, sparse.diags_array(1 / np.sqrt(variances)) @ rows
        self._values = self._filter @ np.nan_to_num(sample.y)
        self.sigma = float(np.sqrt(np.mean(self._values**2))) if self._values.any() else np.inf

    def is_all_noise(self, lasso: Fit) -> bool:
        """Whether Hy follows this fit no more than noise would. Jumps would make it follow more.

        By Stein's lemma, noise alone gives E⟨Hy, Hβ̂⟩ = σ² tr(H J A⁻¹ Hᵀ), where Graph-Lasso's
        Jacobian J averages over its regions.
        """
        sample, regions = self._sample, lasso.regions
        mass = np.bincount(regions, sample.a)[regions]
        entries = 1 / np.sqrt(np.where(mass > 0, mass, 1))
        averaging = sparse.csr_array((entries, (np.arange(len(regions)), regions)))
        freedom = len(self._values) - (self._filter @ averaging).power(2).sum()
        left = self._values @ (self._filter @ np.nan_to_num(sample.y - lasso.beta))
        return bool(freedom > 0 and left >= NOISE_SHARE * self.sigma**2 * freedom)
