"""The result of a solve."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from graph_slope.graph import Graph
from graph_slope.solvers.regions import label_regions
from graph_slope.typing import Bools, Floats, Integers

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Fit:
    """A minimiser and its certificate. Several signals add a last axis to every result.

    Attributes:
        beta: the fitted value of each node, exactly constant on each region.
        dual: θ, one value per edge, feasible for the weights nλ, with a ⊙ (y − β) ≈ D(c ⊙ θ).
        gap: how far, at most, the objective is above its minimum, on the 1/(2n) scale.
        converged: whether the gap met the tolerance and the support had settled.
        iterations: first-order steps taken, or rounds of cuts for Graph-Lasso.
        lambdas: the weights λ; a single number for Graph-Lasso.
        columns: the names of the signals, if y was a DataFrame.
    """

    graph: Graph
    beta: Floats = field(repr=False)
    dual: Floats = field(repr=False)
    gap: Any
    converged: Any
    iterations: Any
    lambdas: float | Floats = field(repr=False)
    columns: tuple[Hashable, ...] | None = field(default=None, repr=False)

    @cached_property
    def support(self) -> Bools:
        """Whether β jumps across each edge."""
        return np.abs(self.graph.differences(self.beta)) > 0

    @cached_property
    def regions(self) -> Integers:
        """Each node's region of constant β, numbered from 0 in order of first appearance."""
        rows = np.array(self.beta.reshape(self.graph.n_nodes, -1).T, order="C")
        return label_regions(*self.graph.ends, rows).T.reshape(self.beta.shape)

    def to_pandas(self) -> "pd.Series | pd.DataFrame":
        """β indexed by the nodes' labels: a Series, or a DataFrame for several signals."""
        import pandas as pd

        index = pd.Index(self.graph.labels, name="node", tupleize_cols=False)
        if self.beta.ndim == 1:
            return pd.Series(self.beta, index, name="beta", copy=True)
        return pd.DataFrame(self.beta, index, self.columns and list(self.columns), copy=True)

    def to_image(self) -> Floats:
        """β in the shape of the grid."""
        if not self.graph.shape:
            raise ValueError("only a fit on `Graph.grid`, or to an image, has an image's shape")
        return self.beta.reshape(*self.graph.shape, *self.beta.shape[1:])

    def plot(
        self,
        y: Any = None,
        *,
        boundaries: Any = None,
        signals: Sequence[Hashable] | None = None,
        residual: bool = False,
        title: str = "",
        label: str | None = None,
        credit: str = "",
    ) -> "Figure":
        """Draw the data beside the fit: as a map, an image, a curve or a layout. Needs Matplotlib.

        Args:
            y: the data. A result of `denoise` has its own.
            boundaries: edges to mark: a result of `find_boundaries`, or a flag for each edge.
                For a result of `denoise`, True finds them, with the same options for the noise.
            signals: which of several to draw, by name or position; by default the first four.
            residual: whether to draw the data minus the fit as well.
            title, label, credit: text for the figure's top, the values' scale, and its foot.
        """
        # By name, because no fit depends on the drawing code, which depends on the fits.
        return import_module("graph_slope.plotting.fits").plot_fit(
            self,
            y,
            boundaries=boundaries,
            signals=signals,
            residual=residual,
            title=title,
            label=label,
            credit=credit,
        )
