"""The summary that the command prints."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from graph_slope._wording import CRITERIA, ESTIMATORS, FAMILIES
from graph_slope.boundaries import Boundaries
from graph_slope.tuning import Denoised
from graph_slope.tuning.tables import signal_names

_LISTED = 4  # signals, beyond which they are only counted


def summary(
    fit: Denoised, boundaries: Boundaries | None, *, sigma_given: bool, columns: list[str]
) -> str:
    """`columns` are those that the results added to a map."""
    graph, names = fit.graph, [str(name) for name in signal_names(fit)]
    lines = [("signal", names[0]) if len(names) == 1 else ("signals", _some(names))]
    lines += [("nodes", f"{graph.n_nodes:,}"), ("edges", f"{graph.n_edges:,}")]
    degrees = np.bincount(graph.edges.ravel(), minlength=graph.n_nodes)
    if islands := [str(graph.labels[node]) for node in np.flatnonzero(degrees == 0).tolist()]:
        lines.append(("islands", _some(islands)))
    reasons = np.atleast_1d(fit.noise).tolist()
    if len(set(reasons)) == 1:
        lines.append(("noise", reasons[0]))
    elif len(names) <= _LISTED:
        lines += [("noise", f"{name}: {why}") for name, why in zip(names, reasons, strict=True)]
    else:
        lines.append(("noise", f"{_tally(fit.family, FAMILIES)}. For {names[0]}: {reasons[0]}"))
    if fit.axes is not None:
        lines.append(("joint", "the signals were mixed into components, each with its estimator"))
    if fit.exposure is None:  # A rate's noise depends on its own exposure, so one σ says little.
        source = "given" if sigma_given else "estimated"
        lines.append(("sigma", f"{_span(fit.sigma, '.4g')} ({source})"))
    lines += [
        ("estimator", _tally(fit.estimator, ESTIMATORS) + ", debiased" * fit.debiased),
        ("tuned by", _tally(fit.criterion, CRITERIA)),
        ("scale", _span(fit.scale, ".3g")),
        ("regions", _span(fit.regions.max(axis=0) + 1, ",")),
        ("gap", f"{np.max(fit.gap):.1e}"),
    ]
    if boundaries is not None:
        counts = _span(boundaries.found.sum(axis=0), ",")
        lines.append(("boundaries", f"{counts}, at a false discovery rate of {boundaries.fdr:g}"))
    if columns:
        lines.append(
            ("columns", ", ".join(columns[: 4 * _LISTED]) + ", …" * (len(names) > _LISTED))
        )
    return "\n".join(f"{name:<12}{value}" for name, value in lines)


def _some(names: list[str]) -> str:
    return f"{len(names):,} ({', '.join(names[:_LISTED])}{', …' * (len(names) > _LISTED)})"


def _span(values: Any, style: str) -> str:
    return " to ".join(dict.fromkeys(format(end(values), style) for end in (np.min, np.max)))


def _tally(codes: Any, words: Mapping[str, str]) -> str:
    counts = Counter(np.atleast_1d(codes).tolist()).most_common()
    return ", ".join(words.get(code, code) + f" ({n})" * (len(counts) > 1) for code, n in counts)
