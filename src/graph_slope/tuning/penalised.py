"""Graph-Lasso and Graph-Slope as candidates."""

from dataclasses import dataclass

import numpy as np

from graph_slope.solvers import minimise
from graph_slope.tuning.candidate import Estimate
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats

# Strong Graph-Slope weights on a long, flat graph take very many steps, so a trial stops here.
TRIAL_STEPS = 2000


@dataclass(frozen=True, eq=False)
class Penalised:
    """λ is a multiple of `shape`, which has one entry for Graph-Lasso."""

    name: str
    shape: Floats
    first: float | None = None
    walks: bool = True
    nudge: float = 0.1

    def lambdas(self, sample: Sample, strength: float) -> Floats:
        # A tenth of the way down, the weights are much the same at every shape's best scale.
        typical = self.shape[len(self.shape) // 10] or self.shape.mean()
        return stretch(self.shape, sample.graph.n_edges) * (strength * sample.weight / typical)

    def fit(
        self, sample: Sample, strength: float, start: Estimate | None, *, final: bool = False
    ) -> Estimate:
        lambdas, y, a = self.lambdas(sample, strength), sample.y, sample.a
        graph, warm = sample.penalised, None if start is None else start.fit
        if len(lambdas) == 1:
            fit = minimise(
                graph,
                y,
                lambdas.item(),
                observation_weights=a,
                warm_start=warm,
                threads=sample.threads,
            )
            mass = np.bincount(fit.regions, a)[fit.regions]
            return Estimate(fit, a / np.where(mass > 0, mass, 1), exact=True)
        if final:
            return Estimate(minimise(graph, y, lambdas, observation_weights=a))
        fit = minimise(
            graph,
            y,
            lambdas,
            observation_weights=a,
            tol=1e-6,
            max_iter=TRIAL_STEPS,
            warm_start=warm,
        )
        return Estimate(fit)


def stretch(sequence: Floats, edges: int) -> Floats:
    """The same profile of weights over another number of edges. A single weight stays single."""
    if len(sequence) in (1, edges):
        return sequence
    return sequence[np.linspace(0, len(sequence) - 1, max(edges, 1)).round().astype(np.int64)]
