"""One large Graph-Lasso on several threads, which share out the regions of each round.

Regions do not touch each other's data, and each is searched from the same node as on one thread.
So the result is the same to the last bit.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import jit
from graph_slope.solvers.lasso.cuts import settle, solve_by_cuts
from graph_slope.solvers.lasso.flow import FlowNetwork, new_network, with_own_queues
from graph_slope.solvers.problem import Batch, problem_of
from graph_slope.solvers.regions import first_nodes
from graph_slope.typing import Indices

SHARES_PER_THREAD = 8  # Regions differ in cost, so each thread takes a new share when it is free.


def solve_in_shares(batch: Batch, adjacency: Adjacency, threads: int) -> None:
    """Solve a batch of one signal."""
    network, n = new_network(adjacency, batch.interrupted), batch.y.shape[1]
    shares = SHARES_PER_THREAD * threads

    def settle_share(seeds: Indices) -> None:
        own = with_own_queues(network)
        own.seeds[: seeds.size] = seeds
        _settle(batch, own, seeds.size)

    with ThreadPoolExecutor(threads) as pool:
        while n_seeds := solve_by_cuts(batch, network, True):
            seeds = network.seeds[:n_seeds]
            share_of = _regions(batch, network)[seeds] // (n // shares + 1)
            list(pool.map(settle_share, (seeds[share_of == k] for k in range(shares))))


@jit
def _regions(batch: Batch, network: FlowNetwork) -> Indices:
    uncut = np.empty(batch.c.size, np.bool_)
    for e in range(uncut.size):
        uncut[e] = network.capacity[network.arcs[e]] > 0
    return first_nodes(network.depth.size, batch.tail, batch.head, uncut)


@jit
def _settle(batch: Batch, network: FlowNetwork, n_seeds: int) -> None:
    settle(problem_of(batch, 0), network, batch.beta[0], n_seeds)
