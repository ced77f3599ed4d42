"""Correlated signals, turned to their principal axes: a few components then hold most detail."""

from collections.abc import Sequence

import numpy as np

from graph_slope.tuning.joint.gaps import fill_gaps
from graph_slope.tuning.joint.guides import Sketch
from graph_slope.tuning.signals import NoisySignal
from graph_slope.typing import Floats


class Rotation:
    """The sketches hold the signals in units of their σ, so independent noise stays so."""

    def __init__(self, signals: Sequence[NoisySignal], sketches: Sequence[Sketch]) -> None:
        graph, self._plain = signals[0].graph, sketches
        self._seen = np.column_stack([one.a > 0 for one in sketches])
        table = np.column_stack([np.where(one.a > 0, one.y, one.beta) for one in sketches])
        self._blind, self._centres = np.isnan(table), np.nanmean(table, axis=0)
        table = fill_gaps(graph, np.nan_to_num(table - self._centres), ~self._seen & ~self._blind)
        # A mixture has about the signals' mean variance, which may differ from node to node.
        variances = sum(1 / np.where(one.a > 0, one.a, np.inf) for one in sketches)
        a = self._seen.sum(axis=1) / np.where(variances, variances, 1)
        axes = np.linalg.eigh(table.T @ (a[:, None] * table))[1][:, ::-1]
        self.axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
        values = _combine(table, self.axes)
        values[:, np.ptp(values, axis=0) < 1e-6] = 0  # Identical signals leave only rounding.
        # The signals' noises may be correlated, so each component's σ is estimated afresh.
        sigma = None if signals[0].sigma is None else 1.0
        self.components = [
            NoisySignal(graph, np.where(a > 0, y, np.nan), a, "gaussian", sigma, None)
            for y in values.T
        ]

    def helps(self, turned: Sequence[Sketch]) -> bool:
        """Whether these sketches of the components are better than those of the signals."""
        betas = self.undo(np.column_stack([one.beta for one in turned]))
        observed = self._seen.sum() / sum(one.size for one in turned)
        # The axes were fitted too, with an angle for each pair of signals.
        df = observed * np.mean([one.df for one in turned]) + (len(turned) - 1) / 2
        mixed = (one._replace(beta=b, df=df) for one, b in zip(self._plain, betas.T, strict=True))
        return sum(one.risk for one in mixed) < sum(one.risk for one in self._plain)

    def undo(self, betas: Floats) -> Floats:
        """From a column for each component to one for each signal, still in units of its σ."""
        signals = _combine(np.nan_to_num(betas), self.axes.T) + self._centres
        return np.where(self._blind, np.nan, signals)


def _combine(table: Floats, matrix: Floats) -> Floats:
    """The product, in which equal rows stay exactly equal, as they might not under BLAS."""
    return np.einsum("ij,jk->ik", table, matrix)
