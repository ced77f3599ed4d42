"""Recasting signals as components that can each be tuned alone, and the way back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers import Fit
from graph_slope.tuning.fitting import Reduction, Selection
from graph_slope.tuning.joint.gaps import fill_gaps
from graph_slope.tuning.joint.guides import Guide, Sketch, sketch
from graph_slope.tuning.joint.rotation import Rotation
from graph_slope.tuning.noise import COUNTS, Noise
from graph_slope.tuning.selection import Criterion, default_criterion
from graph_slope.tuning.signals import NoisySignal
from graph_slope.typing import Floats

MOST_SIGNALS = 2000  # Their correlations make a square matrix.

Tuned = tuple[Fit, Selection]
Tuner = Callable[[Graph, Noise, Criterion], Tuned]  # The criterion is a default.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or a pool's


def fit_jointly(
    signals: Sequence[NoisySignal], tune: Tuner, each: Mapper
) -> tuple[list[Tuned], Floats | None]:
    """Each signal's fit, and the axes of the components if the signals were mixed.

    Signals with additive noise are turned to their principal axes, and each noisy one gets edge
    weights from where the others jump. Each step is kept only if it lowers the risk of a sketch.
    """
    if len(signals) > MOST_SIGNALS:
        raise ValueError(f"joint=True takes at most {MOST_SIGNALS:,} signals, not {len(signals):,}")
    graph = signals[0].graph
    noises: list[Noise] = list(each(NoisySignal.noise, signals))
    noisy = [j for j, noise in enumerate(noises) if noise.family != "none"]
    sketches = each(lambda j: sketch(graph, *_standardised(noises[j])), noisy)
    plain = dict(zip(noisy, sketches, strict=True))

    mixed = [j for j in noisy if noises[j].family not in COUNTS]
    rotation, components = None, list(noises)
    criterion: Criterion = "auto"
    if 1 < len(mixed) < graph.n_nodes:
        trial = Rotation([signals[j] for j in mixed], [plain[j] for j in mixed])
        turned = list(each(lambda one: sketch(graph, one.y, one.a), trial.components))
        if trial.helps(turned):
            rotation, models = trial, _believed(list(each(NoisySignal.noise, trial.components)))
            for j, model in zip(mixed, models, strict=True):
                components[j] = model
            # Mixing hides the ties that showed the noise to be clipped, and SURE to be unsound.
            if all(default_criterion(Reduction(graph, noises[j]).sample) == "cv" for j in mixed):
                criterion = "cv"

    results = _fit_in_concert(graph, components, lambda g, n: tune(g, n, criterion), each)
    fits, selections = (list(part) for part in zip(*results, strict=True))
    betas, axes = np.column_stack([fit.beta for fit in fits]), None
    if rotation is not None:
        axes = np.eye(len(signals))
        axes[np.ix_(mixed, mixed)] = rotation.axes
        risks = rotation.axes**2 @ [selections[j].best.risk for j in mixed]
        for j, beta, risk in zip(mixed, rotation.undo(betas[:, mixed]).T, risks, strict=True):
            noise = noises[j]
            betas[:, j] = np.where(noise.kept, noise.y, beta * noise.sigma)
            best = selections[j].best._replace(risk=risk * noise.sigma**2)
            selections[j] = replace(selections[j], noise=noise, best=best)
    _interpolate(betas, signals, noises, plain)
    fits = [replace(fit, graph=graph, beta=beta) for fit, beta in zip(fits, betas.T, strict=True)]
    return list(zip(fits, selections, strict=True)), axes


def _believed(components: list[Noise]) -> list[Noise]:
    """The last component has the least detail, so it shows how much of the others' σ² is noise."""
    least = components[-1].sigma ** 2 * components[-1].whiteness
    shares = (min(least / one.sigma**2, 1) if one.sigma else 1 for one in components)
    pairs = zip(components, shares, strict=True)
    return [replace(one, whiteness=max(one.whiteness, share)) for one, share in pairs]


def _fit_in_concert(
    graph: Graph, noises: Sequence[Noise], tune: Callable[[Graph, Noise], Tuned], each: Mapper
) -> list[Tuned]:
    """Fit each noisy signal under the guidance of the others."""

    def guide_of(noise: Noise) -> Guide | None:
        return None if noise.family == "none" else Guide(graph, *_standardised(noise))

    guides: list[Guide | None] = list(each(guide_of, noises))
    total = sum((guide.squared_jumps() for guide in guides if guide), np.zeros(graph.n_edges))

    def fit(j: int) -> Tuned:
        return tune(guide.graph(total) if (guide := guides[j]) else graph, noises[j])

    return list(each(fit, range(len(noises))))


def _standardised(noise: Noise) -> tuple[Floats, Floats]:
    """The values in units of σ and their weights, without those that are returned as they are."""
    a = np.where(noise.kept, 0, noise.a)
    return np.where(a > 0, noise.y, np.nan) / noise.sigma, a


def _interpolate(
    betas: Floats,
    signals: Sequence[NoisySignal],
    noises: Sequence[Noise],
    sketches: dict[int, Sketch],
) -> None:
    """Where a signal's sketch is worse than its data, fill its gaps from the data instead."""
    rough = [j not in sketches or sketches[j].risk > sketches[j].size for j in range(len(noises))]
    additive = np.array([noise.family not in COUNTS for noise in noises])
    missing = np.column_stack([noise.a == 0 for noise in noises]) & ~np.isnan(betas)
    if not (wanted := missing & additive & rough).any():
        return
    table = np.where(missing, betas, np.column_stack([signal.observed for signal in signals]))
    for j, one in sketches.items():  # A wild value would swamp the correlations.
        wild = noises[j].kept
        table[wild, j], missing[wild, j] = one.beta[wild] * noises[j].sigma, True
    betas[wanted] = fill_gaps(signals[0].graph, np.nan_to_num(table), missing)[wanted]
