"""`denoise`: from a user's graph and data to a tuned, exact fit."""

import os
import warnings
from concurrent.futures import ThreadPoolExecutor
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from graph_slope._inputs.alone import is_colour_image
from graph_slope._inputs.arguments import Inputs, Values
from graph_slope._inputs.observations import warn_of_blind
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph, GraphLike
from graph_slope.solvers import Fit
from graph_slope.tuning.candidates import Estimator, candidates
from graph_slope.tuning.fitting import Selection, fit_signal
from graph_slope.tuning.joint import filter_image, fit_jointly
from graph_slope.tuning.noise import COUNTS, Family, Noise
from graph_slope.tuning.result import Denoised
from graph_slope.tuning.selection import Criterion
from graph_slope.tuning.signals import NoisySignal, as_signals
from graph_slope.typing import Floats


def denoise(
    graph: "GraphLike | None",
    y: Values | None = None,
    *,
    sigma: Values | None = None,
    family: Family = "auto",
    exposure: Values | None = None,
    estimator: Estimator | ArrayLike = "auto",
    criterion: Criterion = "auto",
    debias: bool = False,
    joint: bool | None = None,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
    progress: bool | None = None,
    threads: int | None = None,
) -> Denoised:
    """Estimate the signal β behind y: model the noise, estimate each fit's risk, and choose.

    The same data always give the same fit, however the nodes are numbered. `denoise(image)` takes
    an image or volume alone.

    Args:
        graph, y, edge_weights, observation_weights: as for `solve`. Several signals are each
            tuned on their own, unless `joint`.
        sigma: the noise level in y_i = β_i + σ ε_i / √a_i, or one per signal, which a Series or
            dict gives by the signal's name; by default it is estimated.
        family: the law of the noise. "gaussian" keeps lone spikes, and "robust" takes them for
            noise. "poisson" and "binomial" take y for counts, and fit their rate. "auto" decides
            from the data, and the result's `noise` says how.
        exposure: for counts, the population, time or number of trials behind each, in any form
            that y takes; by default 1. With family="auto" it means Poisson counts.
        estimator: "lasso", "slope", "slope_mc", "laplacian", or a sequence of weights to rescale;
            "adaptive" for a few flat regions with unshrunk jumps, or "adaptive_soft" for the same
            with their uncertain boundaries blurred. "auto" keeps the one of least estimated risk.
        criterion: "sure" assumes Gaussian noise; "cv" predicts held-out nodes, or held-out cases
            of counts. "auto" is SURE, except for counts and coarsely rounded values.
        debias: refit on the solution's face, at twice the chosen scale; see `debias`.
        joint: whether several signals should share what they have in common: their correlation
            and their boundaries. By default only the channels of a colour image do.
        progress: whether to show a progress bar; by default only on a terminal.
        threads: how many cores to use; by default all. The results do not depend on it.
    """
    if criterion not in get_args(Criterion):
        raise ValueError(f"criterion must be one of {get_args(Criterion)}, not {criterion!r}")
    if threads is not None and (not isinstance(threads, int | np.integer) or threads < 1):
        raise ValueError(f"threads must be a positive integer, not {threads!r}")
    if criterion == "sure" and (family in COUNTS or exposure is not None):
        raise ValueError("criterion='sure' assumes Gaussian noise, so counts need 'cv' or 'auto'")
    inputs, signals = as_signals(
        graph,
        y,
        sigma=sigma,
        family="gaussian" if criterion == "sure" and family == "auto" else family,
        exposure=exposure,
        edge_weights=edge_weights,
        observation_weights=observation_weights,
    )
    if joint not in (None, True, False):
        raise ValueError(f"joint must be True, False or None, not {joint!r}")
    if joint is None:
        joint = len(inputs.graph.shape) == 2 and is_colour_image(graph if y is None else y)
    joint = joint and len(signals) > 1
    rivals = candidates(signals[0].graph, estimator, debias=debias)
    filtered = joint and len(inputs.graph.shape) == 2 and len(rivals) > 1 and not debias
    if filtered:  # The filters gain more than Graph-Slope would, and sooner.
        rivals = [rival for rival in rivals if rival.name != "slope"]
    cores = threads or _cores()
    workers = min(cores, len(signals))
    with tqdm(
        disable=None if progress is None else not progress,
        delay=0 if progress else 0.5,
        leave=False,
        bar_format="denoising: {n} fits tried, {elapsed}",
    ) as bar:

        def tune(graph: Graph, noise: Noise, usual: Criterion = "auto") -> tuple[Fit, Selection]:
            tuned = fit_signal(
                graph,
                noise,
                rivals,
                usual if criterion == "auto" else criterion,
                debias=debias,
                threads=cores // workers,
                on_fit=bar.update,
            )
            return filter_image(*tuned) if filtered else tuned

        with ThreadPoolExecutor(workers) as pool:
            each = map if workers == 1 else pool.map
            if joint:
                results, axes = fit_jointly(signals, tune, each)
            else:
                results, axes = list(each(lambda s: tune(s.graph, s.noise()), signals)), None
    fits, selections = (list(part) for part in zip(*results, strict=True))
    _warn(fits, selections)
    return _assemble(inputs, signals, fits, selections, debias, axes)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _warn(fits: list[Fit], selections: list[Selection]) -> None:
    warn_of_blind(fits[0].graph, np.isnan([fit.beta for fit in fits]), stacklevel=4)
    for fit, chosen in zip(fits, selections, strict=True):
        name = chosen.best.estimator
        if chosen.cut_short:
            message = (
                f"the search for {name}'s scale stopped where fits became too slow, so a better "
                "scale may exist; estimator='lasso' has no such limit"
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        if not fit.converged:
            message = f"the chosen {name} fit did not converge (gap {fit.gap:.3g})"
            warnings.warn(message, ConvergenceWarning, stacklevel=3)


def _assemble(
    inputs: Inputs,
    signals: list[NoisySignal],
    fits: list[Fit],
    selections: list[Selection],
    debiased: bool,
    axes: Floats | None,
) -> Denoised:
    def gather(values: list[Any]) -> Any:
        return values[0] if inputs.y.ndim == 1 else np.stack(values, axis=-1)

    graph = fits[0].graph
    names = ("beta", "dual", "gap", "converged", "iterations")
    lambdas: list[Any] = [fit.lambdas for fit in fits]
    if inputs.y.ndim == 2:
        lambdas = [np.broadcast_to(sequence, graph.n_edges) for sequence in lambdas]
    return Denoised(
        graph=graph,
        **{name: gather([getattr(fit, name) for fit in fits]) for name in names},
        lambdas=gather(lambdas),
        columns=inputs.columns,
        name=inputs.name,
        y=inputs.y,
        exposure=None if signals[0].exposure is None else gather([s.exposure for s in signals]),
        observed=gather([signal.observed for signal in signals]),
        family=gather([s.noise.family for s in selections]),
        noise=gather([s.noise.reason for s in selections]),
        estimator=gather([s.best.estimator for s in selections]),
        criterion=gather([s.criterion for s in selections]),
        sigma=gather([s.sigma for s in selections]),
        scale=gather([s.best.scale for s in selections]),
        risk=gather([s.best.risk for s in selections]),
        debiased=debiased,
        axes=axes,
        selections=selections,
        _stated={
            "family": signals[0].family,
            "sigma": None if signals[0].sigma is None else gather([s.sigma for s in signals]),
            "observation_weights": inputs.a,
        },
    )
