"""Choosing σ, the estimator and its weights for one signal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from graph_slope.tuning.noise import dithered, has_heavy_tails, is_clean, is_discrete, rough_sigma
from graph_slope.tuning.path import Path
from graph_slope.tuning.risk import HeldOut, Stein, trial_fit
from graph_slope.tuning.roughness import Roughness
from graph_slope.tuning.sample import Sample
from graph_slope.tuning.shapes import typical_weight
from graph_slope.typing import Floats

Criterion = Literal["auto", "sure", "cv"]

# Left to run on, the estimate of σ can slide to 0 along with the weights, and on a small graph
# chance is enough to start it.
MOST_ROUNDS, NODES_PER_ROUND = 8, 250
MARGIN = 2.0  # in units of σ²/n: one degree of freedom


class Trial(NamedTuple):
    """A point of the path, with λ = scale · σ · shape. Under cross-validation df is NaN."""

    estimator: str
    scale: float
    risk: float
    df: float


@dataclass(frozen=True)
class Selection:
    """In the user's units. The criterion is "none" where there was nothing to remove."""

    criterion: str
    sigma: float
    best: Trial
    lambdas: Floats
    path: tuple[Trial, ...]
    cut_short: bool = False  # Weights next to the best were too slow to try.


def select(
    sample: Sample,
    shapes: Mapping[str, Floats],
    sigma: float | None,
    criterion: Criterion,
    on_fit: Callable[[], object],
) -> Selection:
    if _is_best_left_alone(sample, sigma, criterion):
        unchanged = Trial(next(iter(shapes)), 0.0, (sigma or 0.0) ** 2, sample.size)
        return Selection("none", sigma or 0.0, unchanged, np.zeros(1), ())
    if criterion == "auto":
        criterion = "cv" if is_discrete(sample) or has_heavy_tails(sample) else "sure"
    if criterion == "sure" and not is_discrete(sample):
        sample = dithered(sample)
    level = rough_sigma(sample) if sigma is None else sigma / sample.sigma_unit

    def path_from(start: Floats) -> Path:
        return Path(Stein(sample, level) if criterion == "sure" else HeldOut(sample), start, on_fit)

    # Graph-Lasso is quick and its df is exact, so it finds σ and shows the others where to start.
    lasso = path_from(_first_weight(sample, level))
    roughness = Roughness(sample) if sigma is None and sample.size >= NODES_PER_ROUND else None
    ceiling = roughness.sigma if roughness else np.inf
    for _ in range(min(1 + sample.size // NODES_PER_ROUND, MOST_ROUNDS) if sigma is None else 0):
        step = lasso.search(level)
        level = min(_residual_sigma(sample, lasso, step, criterion), ceiling) or level
    weight = lasso.lambdas(lasso.search(level))
    paths = {
        name: lasso if len(shape) == 1 else path_from(weight * shape / typical_weight(shape))
        for name, shape in shapes.items()
    }
    # On a smooth signal Graph-Lasso loses, and its staircase has fitted some of the noise.
    if (
        roughness
        and _winner({"lasso": lasso} | paths, level) != "lasso"
        and roughness.is_all_noise(trial_fit(sample, sample.y, weight))
    ):
        level = ceiling

    def trial(name: str, step: int) -> Trial:
        lambdas, score = paths[name].lambdas(step), paths[name].scores[step]
        scale = lambdas[0] * np.sqrt(sample.a_unit) / (level * shapes[name][0])
        risk = score.risk(level) * sample.y_unit**2 if score.converged else np.nan
        return Trial(name, float(scale), risk, score.df if criterion == "sure" else np.nan)

    winner = _winner(paths, level)
    path, step = paths[winner], paths[winner].search(level)
    return Selection(
        criterion,
        level * sample.sigma_unit if sigma is None else sigma,
        trial(winner, step),
        path.lambdas(step) * sample.y_unit * sample.a_unit,
        tuple(trial(name, s) for name in paths for s in sorted(paths[name].scores)),
        any(not score.converged for s, score in path.scores.items() if abs(s - step) <= 1),
    )


def _is_best_left_alone(sample: Sample, sigma: float | None, criterion: Criterion) -> bool:
    if sigma == 0 or not sample.graph.n_edges or not sample.y[sample.seen].any():
        return True
    # A stated σ is taken at its word unless exact ties rule the noise out.
    return (sigma is None or (criterion == "auto" and is_discrete(sample))) and is_clean(sample)


def _first_weight(sample: Sample, sigma: float) -> Floats:
    """A guess at Graph-Lasso's best λ, which only saves fits: nλ = 3σ over the mean degree."""
    graph = sample.graph
    total = graph.n_edges if graph.weights is None else graph.weights.sum()
    return np.array([1.5 * sigma / total])


def _residual_sigma(sample: Sample, lasso: Path, step: int, criterion: str) -> float:
    """√(RSS / (n − df)) near Graph-Lasso's best fit, or 0 if that leaves no freedom."""
    if criterion == "cv":
        scores = [Stein(sample, 0.0)(lasso.lambdas(step))]
    else:
        # Shrunken jumps swell the residuals, and weaker weights fit some of the noise: σ lies
        # between the two, and nearer the weaker fit's the more the signal jumps.
        scores = [lasso.visit(step - 1)]
        if 2 * scores[0].df < sample.size:
            scores.append(lasso.visit(step))
    freedom = sum(sample.size - score.df for score in scores)
    return float(np.sqrt(sum(score.error for score in scores) / freedom)) if freedom else 0.0


def _winner(paths: Mapping[str, Path], sigma: float) -> str:
    """The first, Graph-Lasso, unless another beats it by more than a tie would."""
    scores = [path.scores[path.search(sigma)] for path in paths.values()]
    risks = [score.risk(sigma) if score.converged else np.inf for score in scores]
    risks[0] -= MARGIN * sigma**2 / scores[0].size
    return list(paths)[int(np.argmin(risks))]
