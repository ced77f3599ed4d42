"""Graph-Lasso by other packages. This runs in the peers' environment, with weights w = nλ."""

import sys
from pathlib import Path

import maxflow
import numpy as np
from pycut_pursuit.cp_d1_ql1b import cp_d1_ql1b
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from TVDCondat2013 import tvd_2013

sys.path.insert(0, str(Path(__file__).parent))
from timing import best_time


def cut_pursuit(edges, y, w, tol):
    edges = edges[np.argsort(edges[:, 0], kind="stable")]
    first = np.searchsorted(edges[:, 0], np.arange(len(y) + 1)).astype(np.uint32)
    heads = edges[:, 1].astype(np.uint32)
    options = {"cp_dif_tol": tol, "cp_it_max": 1000, "verbose": 0, "max_num_threads": 1}
    seconds, (regions, levels) = best_time(
        lambda: cp_d1_ql1b(y, 1.0, first, heads, edge_weights=float(w), **options)
    )
    return {"seconds": seconds, "beta": levels[regions]}


def max_flow(edges, y, w):
    seconds, beta = best_time(lambda: _divide_and_conquer(*edges.T.copy(), y.copy(), w))
    return {"seconds": seconds, "beta": beta}


def condat(y, w):
    seconds, beta = best_time(lambda: tvd_2013(y, w))
    return {"seconds": seconds, "beta": beta}


def _divide_and_conquer(tail, head, y, w):
    """Cut all unfinished regions at their means in one maximum flow, until none splits."""
    beta, nodes = np.empty(len(y)), np.arange(len(y))
    while len(tail):
        n = len(nodes)
        links = sparse.csr_array((np.ones(len(tail), bool), (tail, head)), shape=(n, n))
        n_regions, region = connected_components(links, directed=False)
        beta[nodes] = means = (np.bincount(region, y) / np.bincount(region))[region]
        network, capacities = maxflow.GraphFloat(n, len(tail)), np.full(len(tail), w)
        ids = network.add_nodes(n)
        network.add_edges(tail, head, capacities, capacities)
        network.add_grid_tedges(ids, (y - means).clip(0), (means - y).clip(0))
        network.maxflow()
        below = network.get_grid_segments(ids)
        cut = below[tail] != below[head]
        flow = np.where(below[head[cut]], w, -w)
        y += np.bincount(head[cut], flow, n) - np.bincount(tail[cut], flow, n)
        splits = np.bincount(region[tail[cut]], minlength=n_regions)[region] > 0
        kept, renumbered = splits[tail] & ~cut, np.cumsum(splits) - 1
        tail, head, nodes, y = (
            renumbered[tail[kept]],
            renumbered[head[kept]],
            nodes[splits],
            y[splits],
        )
    beta[nodes] = y
    return beta
