"""cut-pursuit on a Graph-Lasso regression. Runs in the peers' environment."""

from functools import partial
from typing import Any

import numpy as np
from pycut_pursuit.cp_d1_ql1b import cp_d1_ql1b
from timing import best_time


def cut_pursuit(X: Any, y: Any, edges: Any, weight: float, goal: float) -> dict[str, Any]:
    """Its quickest run to reach the objective `goal`, over its tolerance and its relaxation.

    The objective is ½‖y − Xβ‖² + weight·‖Dᵀβ‖₁. Putting the arrays in its layout is not timed.
    """
    X, edges = np.asfortranarray(X), edges[np.argsort(edges[:, 0], kind="stable")]
    first_edge = np.searchsorted(edges[:, 0], np.arange(X.shape[1] + 1)).astype(np.uint32)
    heads, best = edges[:, 1].astype(np.uint32), {"seconds": np.inf}
    for relaxation in (1.5, 1.0):
        for tol in (1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 1e-4, 1e-5):
            run = partial(
                cp_d1_ql1b, y, X, first_edge, heads, edge_weights=float(weight), cp_dif_tol=tol,
                cp_it_max=100, pfdr_rho=relaxation, verbose=0, max_num_threads=1,
                Gram_if_square=False,
            )  # fmt: skip
            seconds, (regions, levels) = best_time(run, patience=1e-9)
            beta = levels[regions]
            jumps = beta[edges[:, 0]] - beta[edges[:, 1]]
            if np.sum((y - X @ beta) ** 2) / 2 + weight * np.abs(jumps).sum() <= goal:
                if seconds < 1:  # Like ours, a short run is repeated.
                    seconds = min(seconds, best_time(run)[0])
                if seconds < best["seconds"]:
                    best = {"seconds": seconds, "beta": beta}
                break
    return best
