"""Step three: choosing the candidate and its strength."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.candidates import lasso
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.path import Path
from graph_slope.tuning.risk import HeldOut, Scorer, Stein
from graph_slope.tuning.sample import Sample

Criterion = Literal["auto", "sure", "cv"]

# Risk is a mean over the nodes, so a large graph is tuned on so many pieces, with so many nodes.
PIECES, PILOT = 64, 24_000
# Within a degree of freedom, which is worth 2, the simpler kind of fit wins.
HEAD_START = {"adaptive": 4, "lasso": 2}


def default_criterion(sample: Sample) -> Criterion:
    """SURE needs noise that is about Gaussian, and its variance."""
    if sample.family in COUNTS:
        return "cv"
    gaussian = sample.family == "gaussian" and sample.step < 2 * sample.sigma
    return "sure" if gaussian or sample.stated else "cv"


def search(
    sample: Sample,
    candidates: Sequence[Candidate],
    criterion: Criterion,
    on_fit: Callable[[], object],
) -> list[Path]:
    """The path of each candidate that was tried, the winner's first."""
    whole = sample.size <= 2 * PILOT
    pilot = sample if whole else sample.pieces(PIECES, PILOT)
    paths = _compare(Stein(pilot) if criterion == "sure" else HeldOut(pilot), candidates, on_fit)
    winner = paths[0]
    if whole or not winner.candidate.walks:
        return paths
    if winner.scores[winner.best].df > 4 * pilot.graph.n_components:
        return paths
    # The fit's regions are as large as the pieces, so only the whole graph can show its strength.
    scorer = Stein(sample) if criterion == "sure" else HeldOut(sample, folds=2)
    path = Path(winner.candidate, scorer, winner.strength(winner.best), on_fit)
    path.search(finest=2)
    return [path, *paths[1:]]


def _compare(
    scorer: Scorer, candidates: Sequence[Candidate], on_fit: Callable[[], object]
) -> list[Path]:
    graph = scorer.sample.graph
    # Graph-Lasso is quick and its df is exact, so it shows the others where to start.
    guide = next((c for c in candidates if c.name == "lasso"), None)
    leader = Path(
        guide or lasso(graph), scorer, 1.5 * graph.n_nodes / max(graph.n_edges, 1), on_fit
    )
    leader.search()
    paths = {"lasso": leader} if guide else {}
    for candidate in candidates:
        if candidate is guide or (candidate.name == "slope" and not _slope_may_win(paths)):
            continue
        path = Path(candidate, scorer, candidate.first or leader.strength(leader.best), on_fit)
        best = min((other.least for other in paths.values()), default=math.inf)
        path.search(best + max(HEAD_START.values()))
        paths[candidate.name] = path
    return sorted(paths.values(), key=lambda p: p.least - HEAD_START.get(p.candidate.name, 0))


def _slope_may_win(paths: dict[str, Path]) -> bool:
    """Graph-Slope is the slowest by far. Its fits lie between those of Graph-Lasso and of Laplacian
    smoothing, so it is tried only if those two are close, and ahead of all others."""
    if "laplacian" not in paths:
        return True
    sharp, smooth, best = (
        paths["lasso"].least,
        paths["laplacian"].least,
        min(p.least for p in paths.values()),
    )
    score = paths["lasso"].scores[paths["lasso"].best]
    return max(sharp, smooth) - best < 0.1 * score.df and score.df > 100
