"""An ℓ0 fit by cut-pursuit. This runs in the peers' environment."""

import numpy as np
from pycut_pursuit.cp_d0_dist import cp_d0_dist


def l0_fits(edges, signals, penalties):
    """Local minimisers of ‖y − β‖² + penalty · (number of jumps), for each signal's penalties."""
    edges = edges[np.argsort(edges[:, 0], kind="stable")]
    first = np.searchsorted(edges[:, 0], np.arange(signals.shape[1] + 1)).astype(np.uint32)
    heads = edges[:, 1].astype(np.uint32)

    def fit(y, penalty):
        options = {"cp_it_max": 30, "cp_dif_tol": 1e-4, "verbose": False, "max_num_threads": 1}
        regions, levels = cp_d0_dist(
            1, np.asfortranarray(y[None]), first, heads, edge_weights=float(penalty), **options
        )
        return levels.ravel()[regions]

    rows = zip(signals, penalties, strict=True)
    return {"betas": np.array([[fit(y, penalty) for penalty in row] for y, row in rows])}
