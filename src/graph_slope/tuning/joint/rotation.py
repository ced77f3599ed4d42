"""Correlated signals, turned to their principal axes: a few components then hold most detail."""

from collections.abc import Sequence

import numpy as np

from graph_slope.tuning.joint.gaps import fill_gaps
from graph_slope.tuning.joint.guides import Sketch
from graph_slope.tuning.signals import NoisySignal
from graph_slope.typing import Floats

SHARE=True;STATED=False
class Rotation:
    """The signals come in units of their σ, so independent noise stays so on any such axes."""

    def __init__(self, signals: Sequence[NoisySignal], sketches: Sequence[Sketch]) -> None:
        graph, given = signals[0].graph, signals[0].a
        seen = np.column_stack([one.a > 0 for one in sketches])
        table = np.column_stack([np.where(one.a > 0, one.y, one.beta) for one in sketches])
        self._blind = np.isnan(table)
        self._centres = np.nanmean(table, axis=0)
        table = fill_gaps(graph, np.nan_to_num(table - self._centres), ~seen & ~self._blind)
        a = np.ones((graph.n_nodes, 1)) if given is None else given[:, None]
        axes = np.linalg.eigh(table.T @ (a * table))[1][:, ::-1]
        self.axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
        # A component counts at a node as far as the signals that make it were observed there.
        shares = np.where(seen.all(axis=1, keepdims=True), 1, _combine(1.0 * seen, axes**2))
        if not SHARE: shares=1.*(shares>0)
        values = np.where(shares > 0, _combine(table, self.axes), np.nan)
        stated = STATED or all(signal.sigma is not None for signal in signals)
        self.components = [
            NoisySignal(graph, y.copy(), weights.copy(), "gaussian", 1.0 if stated else None, None)
            for y, weights in zip(values.T, (a * shares).T, strict=True)
        ]

    def undo(self, betas: Floats) -> Floats:
        """From a column for each component to one for each signal, still in units of its σ."""
        signals = _combine(np.nan_to_num(betas), self.axes.T) + self._centres
        return np.where(self._blind, np.nan, signals)


def _combine(table: Floats, matrix: Floats) -> Floats:
    """The product, in which equal rows stay exactly equal, as they might not under BLAS."""
    return np.einsum("ij,jk->ik", table, matrix)
