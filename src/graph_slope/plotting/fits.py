"""`fit.plot()`: what a fit says of itself, as a figure."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from graph_slope._inputs.labels import by_node
from graph_slope._wording import heading
from graph_slope.boundaries import find_boundaries
from graph_slope.graph import Graph
from graph_slope.plotting.comparison import Comparison, plot_comparisons
from graph_slope.plotting.layout import lay_out
from graph_slope.solvers import Fit
from graph_slope.tuning import Denoised
from graph_slope.tuning.tables import describe
from graph_slope.typing import Bools, Floats

MOST_PLOTTED = 4  # signals, unless the user picks them


def plot_fit(
    fit: Fit,
    y: Any = None,
    *,
    boundaries: Any = None,
    signals: Sequence[Hashable] | None = None,
    residual: bool = False,
    title: str = "",
    label: str | None = None,
    credit: str = "",
) -> Figure:
    """See `Fit.plot`."""
    beta = fit.beta.reshape(fit.graph.n_nodes, -1)
    data = _data(fit, y)
    if residual and data is None:
        raise ValueError("the residual needs the data: give `y`")
    if boundaries is True and isinstance(fit, Denoised):
        boundaries = find_boundaries(fit.graph, fit.y, exposure=fit.exposure, **fit._stated)
    found = _found(fit, boundaries, beta.shape[1])
    names, quantities, headings = _wording(fit)
    chosen = _chosen(names, signals)
    in_colour = len(fit.graph.shape) == 2 and len(names) in (3, 4) and not (fit.columns or signals)
    graph, nodes, edges = _visible(fit.graph)
    title = title or f"{fit.graph.n_nodes:,} nodes, {fit.graph.n_edges:,} edges"
    title += " (the middle slice)" * (len(fit.graph.shape) > 2)
    layout = replace(lay_out(graph, title), credit=credit)

    comparisons = []
    for signal in [slice(None)] if in_colour else chosen:
        first = signal if isinstance(signal, int) else 0
        text = headings[first] if not in_colour else "Fit"
        marked = None
        if found is not None:
            marked = np.asarray(found[edges].any(axis=1) if in_colour else found[edges, signal])
            text += f"; {_count(marked, boundaries)}"
        comparison = Comparison(
            layout=layout,
            title=title,
            y=None if data is None else data[nodes, signal],
            fits={text: beta[nodes, signal]},
            quantity=quantities[first] if label is None else label,
            found=marked,
            residual=residual,
        )
        comparisons.append(comparison)
    are_some = not in_colour and not signals and len(chosen) < len(names)
    return plot_comparisons(
        comparisons, f"The first {len(chosen)} of {len(names)} signals" * are_some
    )


def _data(fit: Fit, y: Any) -> Floats | None:
    if y is None and not isinstance(fit, Denoised):
        return None
    values = (
        fit.observed
        if isinstance(fit, Denoised) and y is None
        else by_node(fit.graph, y, "y", missing=True)
    )
    if values.shape != fit.beta.shape:
        raise ValueError(f"y must have the fit's shape, {fit.beta.shape}, not {values.shape}")
    return values.reshape(len(values), -1)


def _found(fit: Fit, boundaries: Any, n_signals: int) -> Bools | None:
    """A row for each edge, and a column for each signal."""
    if boundaries is None or boundaries is False:
        return None
    graph = getattr(boundaries, "graph", fit.graph)
    found = np.asarray(getattr(boundaries, "found", boundaries))
    p = fit.graph.n_edges
    is_per_edge = found.dtype == bool and found.shape in ((p,), (p, n_signals))
    if not (is_per_edge and np.array_equal(graph.edges, fit.graph.edges)):
        raise ValueError(
            "boundaries must be the result of `find_boundaries` on the same graph and data, or "
            f"True or False for each of the {p:,} edges"
        )
    return np.broadcast_to(found.T, (n_signals, p)).T


def _count(found: Bools, boundaries: Any) -> str:
    count = f"{found.sum():,} boundar{'y' if found.sum() == 1 else 'ies'}"
    return f"{count} at FDR {boundaries.fdr:g}" if hasattr(boundaries, "fdr") else count


def _wording(fit: Fit) -> tuple[list[Hashable], list[str], list[str]]:
    """For each signal: what `signals` calls it, what was measured, and its fit's heading."""
    count = fit.beta.size // fit.graph.n_nodes
    names = list(fit.columns or range(count))
    if not isinstance(fit, Denoised):
        quantities = [str(name) for name in names] if fit.beta.ndim > 1 else [""]
        return names, quantities, ["Fit"] * count
    if fit.beta.ndim == 1:
        names = [fit.name]
    unit = " per unit of exposure" * (fit.exposure is not None)
    quantities = [f"{'' if name is None else name}{unit}".strip() for name in names]
    if fit.axes is not None:  # Its estimators belong to the components, not to the signals.
        return names, quantities, ["Joint fit"] * count
    return names, quantities, [heading(row) for row in describe(fit).to_dict("records")]


def _chosen(names: list[Hashable], signals: Sequence[Hashable] | None) -> list[int]:
    if not signals:
        return list(range(min(len(names), MOST_PLOTTED)))
    wanted = [signals] if isinstance(signals, str) else list(signals)
    if absent := [name for name in wanted if name not in names]:
        raise ValueError(f"there is no signal {absent[0]!r}; they start with {names[:5]}")
    return [names.index(name) for name in wanted]


def _visible(graph: Graph) -> tuple[Graph, Any, Any]:
    """The graph to draw, and which nodes and edges it has: of a volume, the middle slice."""
    if len(graph.shape) <= 2:
        return graph, slice(None), slice(None)
    middle = tuple(side // 2 for side in graph.shape[:-2])
    nodes = np.arange(graph.n_nodes).reshape(graph.shape)[middle].ravel()
    within = ((graph.edges >= nodes[0]) & (graph.edges <= nodes[-1])).all(axis=1)
    return Graph.grid(graph.shape[-2:]), nodes, within
