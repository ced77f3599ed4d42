"""Step three: choosing the candidate and its strength."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.candidates import lasso
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.noise.copies import is_continuous
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.path import Path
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
    scorer: Scorer = Stein(pilot) if criterion == "sure" else HeldOut(pilot)
    # Graph-Lasso is quick and its df is exact, so it shows the others where to start.
    listed = next((c for c in candidates if c.name == "lasso"), None)
    first = 1.5 * pilot.graph.n_nodes / max(pilot.graph.n_edges, 1)
    guide = Path(listed or lasso(pilot.graph), scorer, first, on_fit)
    paths = (guide if c is listed else guide.rival(c, scorer) for c in candidates)
    if pilot is sample:
        return _compare(paths)

    with ThreadPoolExecutor(1) as spare:

        def begin(path: Path, slowest: str) -> Path:
            if sample.threads > 1 and path.candidate.name == slowest:
                path.open_early(spare)
            return path

        on_pieces = [begin(path, "adaptive") for path in paths]
        # Cross-validation multiplies the fits, so there the pieces always name the winner.
        if criterion == "sure" and _outgrows_pieces(guide):
            scorer = Stein(sample)
            on_whole = [begin(guide.rival(c, scorer), "lasso") for c in candidates]
            # Strong penalties are slow on a whole graph, so they go last and may stop early.
            return _compare(sorted(on_whole, key=lambda p: not p.candidate.first), large=True)
        winner, *others = _compare(on_pieces)
    if not (winner.candidate.walks and _outgrows_pieces(winner)):
        return [winner, *others]
    scorer = Stein(sample) if criterion == "sure" else HeldOut(sample, folds=2)
    return _compare([Path(winner.candidate, scorer, winner.optimum(), on_fit)], large=True)


def _outgrows_pieces(path: Path) -> bool:
    """Whether the best fit's features are so large that only the whole graph can show them."""
    path.search()
    return path.scores[path.best].df < 4 * path.scorer.sample.least_df


def _compare(paths: Iterable[Path], *, large: bool = False) -> list[Path]:
    """Search each in turn, as far as it may still win."""
    tried: dict[str, Path] = {}
    for path in paths:
        name, graph = path.candidate.name, path.scorer.sample.graph
        if name == "slope" and tried and (large or not _slope_may_win(tried)):
            continue
        rival = min((other.least for other in tried.values()), default=math.inf)
        slow = large and graph.n_edges > graph.n_nodes  # Without cycles, every fit is quick.
        path.search(rival + max(HEAD_START.values()), slow=slow)
        tried[name] = path
    return sorted(tried.values(), key=lambda p: p.least - HEAD_START.get(p.candidate.name, 0))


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
