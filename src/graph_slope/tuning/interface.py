"""`denoise`: from a user's graph and data to a tuned, exact fit."""

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from graph_slope._inputs.arguments import Inputs, Values, as_inputs
from graph_slope._inputs.labels import is_labelled
from graph_slope._inputs.numbers import as_floats, require
from graph_slope.errors import ConvergenceWarning, UnobservedWarning
from graph_slope.graph import GraphLike
from graph_slope.solvers import Fit, solve
from graph_slope.tuning import debiasing
from graph_slope.tuning.result import Denoised
from graph_slope.tuning.risk import step_budget
from graph_slope.tuning.sample import Sample
from graph_slope.tuning.selection import Criterion, Selection, select
from graph_slope.tuning.shapes import Estimator, candidate_shapes

# A refit no longer damps the jumps that noise made, so it needs stronger weights to remove them.
REFIT_SCALE = 2.0
FINAL_BUDGETS = 25  # The full-accuracy fit may take as many steps as so many trials.
USUAL_FITS = 7  # per estimator; it only paces the progress bar


def denoise(
    graph: "GraphLike | None",
    y: Values | None = None,
    *,
    sigma: Values | None = None,
    estimator: Estimator | ArrayLike = "auto",
    criterion: Criterion = "auto",
    debias: bool = False,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
    progress: bool | None = None,
) -> Denoised:
    """Estimate β from y_i = β_i + σ ε_i / √a_i, with the weights of least estimated risk.

    The same input always gives the same fit. `denoise(image)` takes an image or volume alone.

    Args:
        graph, y, edge_weights, observation_weights: as for `solve`. Several signals are each
            tuned on their own.
        sigma: the noise level, or one per signal, which a Series or dict gives by the signal's
            name; by default it is estimated.
        estimator: "lasso", "slope", "slope_mc", or a sequence of weights to rescale. "auto" tries
            Graph-Lasso and Graph-Slope, and keeps the one with the lower estimated risk.
        criterion: "sure" assumes Gaussian noise; "cv" predicts held-out nodes instead. "auto" is
            SURE, unless the noise has heavy tails or neighbours are often equal, as counts are.
        debias: refit on the solution's face, at twice the chosen scale; see `debias`.
        progress: whether to show a progress bar; by default only on a terminal.
    """
    if criterion not in get_args(Criterion):
        raise ValueError(f"criterion must be one of {get_args(Criterion)}, not {criterion!r}")
    if y is None:
        if not isinstance(graph, np.ndarray | list):
            raise ValueError("y is missing: only an image or volume, as an array, can come alone")
        graph, y = None, np.asanyarray(graph)
    inputs = as_inputs(graph, y, observation_weights, edge_weights)
    graph = inputs.graph if inputs.c is None else replace(inputs.graph, weights=inputs.c)
    signals = inputs.y.reshape(graph.n_nodes, -1).T
    sigmas = _as_sigmas(sigma, inputs.columns or range(len(signals)))
    shapes = candidate_shapes(graph, estimator)

    fits: list[Fit] = []
    selections, share = [], USUAL_FITS * len(shapes) + 2
    hidden = None if progress is None else not progress
    with tqdm(
        total=share * len(signals),
        disable=hidden,
        delay=0 if progress else 0.5,
        leave=False,
        bar_format="denoising {percentage:3.0f}% |{bar}| {elapsed}",
    ) as bar:

        def advance() -> None:
            bar.update(int(bar.n < share * (len(fits) + 1) - 2))

        for signal, level in zip(signals, sigmas, strict=True):
            with warnings.catch_warnings():
                # Trials may stop short or hide a whole component; the final fit speaks for itself.
                warnings.simplefilter("ignore", ConvergenceWarning)
                warnings.simplefilter("ignore", UnobservedWarning)
                chosen = select(
                    Sample.of(graph, signal, inputs.a), shapes, level, criterion, advance
                )
            lambdas = chosen.lambdas.squeeze() * (REFIT_SCALE if debias else 1)
            if chosen.cut_short:
                warnings.warn(
                    f"the search for {chosen.best.estimator}'s scale stopped where fits became too "
                    "slow, so a better scale may exist; estimator='lasso' has no such limit",
                    ConvergenceWarning,
                    stacklevel=2,
                )
            steps = FINAL_BUDGETS * step_budget(graph.n_edges)
            fit = solve(graph, signal, lambdas, observation_weights=inputs.a, max_iter=steps)
            if debias:
                fit = replace(fit, beta=debiasing.debias(fit, signal, observation_weights=inputs.a))
            fits.append(fit)
            selections.append(chosen)
            bar.update(share * len(fits) - bar.n)
    return _assemble(inputs, fits, selections, debias)


def _as_sigmas(sigma: Values | None, signals: Sequence[Hashable]) -> list[float | None]:
    count = len(signals)
    if sigma is None:
        return [None] * count
    given: Any = sigma
    if is_labelled(given):
        if absent := [name for name in signals if name not in given]:
            raise ValueError(f"sigma has no value for the signal {absent[0]!r}")
        given = [given[name] for name in signals]
    levels = as_floats(given, "sigma")
    require(levels >= 0, levels, "sigma", "≥ 0")
    if levels.shape not in ((), (count,)):
        raise ValueError(f"sigma needs one value, or one per signal ({count}), not {levels.size}")
    return np.broadcast_to(levels, count).tolist()


def _assemble(
    inputs: Inputs, fits: list[Fit], selections: list[Selection], debiased: bool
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
        estimator=gather([s.best.estimator for s in selections]),
        criterion=gather([s.criterion for s in selections]),
        sigma=gather([s.sigma for s in selections]),
        scale=gather([s.best.scale * (REFIT_SCALE if debiased else 1) for s in selections]),
        risk=gather([np.nan if debiased else s.best.risk for s in selections]),
        debiased=debiased,
        selections=selections,
    )
