"""Recasting signals as components that can each be tuned alone, and the way back."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from graph_slope.solvers import Fit
from graph_slope.tuning.fitting import Selection
from graph_slope.tuning.joint.gaps import fill_gaps
from graph_slope.tuning.joint.guides import Mapper, Sketch, guiding_weights, sketch
from graph_slope.tuning.joint.rotation import Rotation
from graph_slope.tuning.noise import COUNTS, Noise
from graph_slope.tuning.signals import NoisySignal
from graph_slope.typing import Floats

Tuned = tuple[Fit, Selection]
REFILL=True

def fit_jointly(
    signals: Sequence[NoisySignal], tune: Callable[[NoisySignal], Tuned], each: Mapper
) -> tuple[list[Tuned], Floats | None]:
    """Each signal's fit, and the axes of the components if the signals were mixed.

    Signals with additive noise are turned to their principal axes, and every noisy one gets edge
    weights from where the others jump. Each step is kept only if it lowers the risk of a sketch.
    """
    graph, components = signals[0].graph, list(signals)
    noises: list[Noise] = list(each(NoisySignal.noise, signals))
    noisy = [j for j, noise in enumerate(noises) if noise.family != "none"]
    drawn = each(lambda j: sketch(graph, *_standardised(noises[j])), noisy)
    sketches: dict[int, Sketch] = dict(zip(noisy, drawn, strict=True))

    mixed, rotation = [j for j in noisy if noises[j].family not in COUNTS], None
    if len(mixed) > 1:
        plain = [sketches[j] for j in mixed]
        trial = Rotation([signals[j] for j in mixed], plain)
        turned = list(each(lambda one: sketch(graph, one.y, one.a), trial.components))
        if _turning_helps(trial, plain, turned):
            rotation = trial
            for j, component, one in zip(mixed, trial.components, turned, strict=True):
                components[j], sketches[j] = component, one
    for j, c in zip(noisy, guiding_weights(graph, list(sketches.values()), each), strict=True):
        if c is not None:
            components[j] = replace(components[j], graph=replace(graph, weights=c))

    results: list[Tuned] = list(each(tune, components))
    betas = np.column_stack([fit.beta for fit, _ in results])
    selections = [selection for _, selection in results]
    axes = None
    if rotation is not None:
        axes = np.eye(len(signals))
        axes[np.ix_(mixed, mixed)] = rotation.axes
        risks = rotation.axes**2 @ [selections[j].best.risk for j in mixed]
        for j, beta, risk in zip(mixed, rotation.undo(betas[:, mixed]).T, risks, strict=True):
            noise, best = noises[j], selections[j].best
            betas[:, j] = np.where(noise.kept, noise.y, beta * noise.sigma)
            best = best._replace(risk=risk * noise.sigma**2)
            selections[j] = replace(selections[j], noise=noise, best=best)
    if REFILL:
        idx=[j for j in range(len(signals)) if noises[j].family not in COUNTS]
        gaps=np.column_stack([noises[j].a==0 for j in idx])
        betas[:,idx]=fill_gaps(graph,betas[:,idx],gaps)
    fits = [replace(fit, graph=graph, beta=b) for (fit, _), b in zip(results, betas.T, strict=True)]
    return list(zip(fits, selections, strict=True)), axes


def _standardised(noise: Noise) -> tuple[Floats, Floats]:
    """The values in units of σ, and their weights, without those that are returned as they are."""
    a = np.where(noise.kept, 0, noise.a)
    return np.where(a > 0, noise.y, np.nan) / noise.sigma, a


def _turning_helps(rotation: Rotation, plain: Sequence[Sketch], turned: Sequence[Sketch]) -> bool:
    """SURE on the observed values. The axes were fitted too, which costs a degree of freedom for
    each pair of signals."""
    betas = rotation.undo(np.column_stack([one.beta for one in turned]))
    residuals = sum(np.nansum(one.a * (one.y - beta) ** 2) for one, beta in zip(plain, betas.T, strict=True))
    df = sum(one.df for one in turned)
    return bool(residuals + 2 * df < sum(one.risk for one in plain))
