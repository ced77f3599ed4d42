"""Step three: choosing the candidate and its strength."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.candidates import lasso
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.noise.copies import is_continuous
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.path import Path
from graph_slope.tuning.penalised import Penalised
from graph_slope.tuning.risk import HeldOut, Scorer, Stein
from graph_slope.tuning.sample import Sample

Criterion = Literal["auto", "sure", "cv"]

# Within a degree of freedom, which is worth 2, the simpler kind of fit wins.
HEAD_START = {"adaptive": 4, "lasso": 2}


def default_criterion(sample: Sample) -> Criterion:
    """SURE needs noise that is about Gaussian. Otherwise it serves only to obey a stated σ that the
    data contradict, which cross-validation would ignore."""
    if sample.family in COUNTS:
        return "cv"
    differences = Neighbours(sample.graph, sample.y, sample.a).differences
    if sample.family == "gaussian" and is_continuous(differences, sample.step, sample.sigma):
        return "sure"
    contradicted = not 1 / 2 < (differences**2).mean() / sample.sigma**2 < 2
    return "sure" if sample.stated and contradicted else "cv"


def search(
    sample: Sample,
    candidates: Sequence[Candidate],
    criterion: Criterion,
    on_fit: Callable[[], object],
) -> list[Path]:
    """The path of each candidate that was tried, the winner's first."""
    pilot = sample.pilot()
    large = pilot is not sample
    scorer: Scorer = Stein(pilot) if criterion == "sure" else HeldOut(pilot)
    # Graph-Lasso is quick and its df is exact, so it shows the others where to start.
    listed = next((c for c in candidates if c.name == "lasso"), None)
    first = 1.5 * pilot.graph.n_nodes / max(pilot.graph.n_edges, 1)
    guide = Path(listed or lasso(pilot.graph), scorer, first, on_fit)
    guide.search()
    # Cross-validation multiplies the fits, so there the pieces always name the winner.
    if not (large and criterion == "sure" and _outgrows_pieces(guide)):
        paths = _compare(candidates, scorer, guide, on_fit)
        guide = paths[0]
        if not (large and guide.candidate.walks and _outgrows_pieces(guide)):
            return paths
        candidates = [guide.candidate]
    scorer = Stein(sample) if criterion == "sure" else HeldOut(sample, folds=2)
    # Strong penalties are slow on a whole graph, so they go last, where they can stop early.
    candidates = sorted(candidates, key=lambda candidate: isinstance(candidate, Penalised))
    return _compare(candidates, scorer, guide, on_fit)


def _outgrows_pieces(path: Path) -> bool:
    """Whether the best fit's features are so large that only the whole graph can show them."""
    return path.scores[path.best].df < 4 * path.scorer.sample.least_df


def _compare(
    candidates: Sequence[Candidate], scorer: Scorer, guide: Path, on_fit: Callable[[], object]
) -> list[Path]:
    paths: dict[str, Path] = {}
    again, start = scorer is not guide.scorer, guide.strength(guide.best)
    graph = scorer.sample.graph
    slow = again and graph.n_edges > graph.n_nodes  # Without cycles, every fit is quick.
    for candidate in candidates:
        if candidate is guide.candidate and not again:
            paths[candidate.name] = guide
        elif candidate.name != "slope" or not paths or (not again and _slope_may_win(paths)):
            first = start if candidate is guide.candidate else candidate.first or start
            path = Path(candidate, scorer, first, on_fit)
            best = min((other.least for other in paths.values()), default=math.inf)
            path.search(best + max(HEAD_START.values()), slow=slow)
            paths[candidate.name] = path
    return sorted(paths.values(), key=lambda p: p.least - HEAD_START.get(p.candidate.name, 0))


def _slope_may_win(paths: dict[str, Path]) -> bool:
    """Graph-Slope is slow to run and to compile, so the default tries it only where it can matter.

    It gains a little on each degree of freedom where the signal is smooth enough for Laplacian
    smoothing to come close to the best. Where most nodes are unobserved, it is slower still.
    """
    if "laplacian" not in paths:
        return True
    df = paths["lasso"].scores[paths["lasso"].best].df
    behind = paths["laplacian"].least - min(path.least for path in paths.values())
    return df > 100 and behind < df / 2 and paths["lasso"].scorer.sample.seen.mean() > 1 / 2
