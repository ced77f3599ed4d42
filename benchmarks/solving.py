"""The solvers against their peers. Each function yields rows of the benchmark's table."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from baseline import time_baseline
from cases import STRENGTHS, Case, infected, stepped
from peers import call_peer
from scipy.sparse.linalg import splu
from timing import best_time

import graph_slope as gs
from graph_slope import weights
from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.graphs import families
from reproduction.simulation.baseline import PlainSolver
from reproduction.simulation.signals import draw_sparse

Row = dict[str, Any]
PEERS = Path(__file__).with_name("lasso_peers.py")
PLAIN = "the plain problem"
NAMES = {"lasso": "Graph-Lasso", "slope": "Graph-Slope"}
SAME_OBJECTIVE = 1e-6  # of the constant fit's: a thousand times what our own gap allows


def row(
    work: str, case: str, ours: float, peer: str | None = None, theirs: float | None = None,
    capped: bool = False, **notes: object,
) -> Row:  # fmt: skip
    times = {"ours_seconds": ours, "peer_seconds": theirs, "peer_capped": capped}
    return {"work": work, "case": case, "peer": peer, **times, **notes}


def check(holds: bool, what: str) -> None:
    if not holds:
        raise RuntimeError(f"the solvers disagree: {what}")


def sweeps() -> Iterator[Row]:
    """The mean fit of the sparsity sweeps, over three replicates of every n₀."""
    for name, network, sigma in (
        ("caveman", families.caveman(4, 10, 0.1, 4), 0.2),
        ("path", families.path(100), 0.6),
    ):
        graph = network.graph
        addresses = [(r, free) for r in range(3) for free in range(graph.n_edges)]
        y = draw_sparse(graph, 0, addresses, 8 * sigma, sigma).y
        lambdas, plain = weights.slope_weights(graph, sigma), PlainSolver(graph)
        ours, fit = best_time(lambda: gs.solve(graph, y, lambdas))
        theirs, fits = best_time(
            lambda: [plain.solve(v, graph.n_nodes * lambdas, 1e-5) for v in y.T]
        )
        distance = max(np.sum((a.beta - b) ** 2) for a, b in zip(fits, fit.beta.T, strict=True))
        check(distance <= 2.1e-5, name)
        yield row("Graph-Slope, sweeps", name, ours / len(fits), "NumPy FISTA", theirs / len(fits))


def slope(work: str, cases: Iterable[Case], patience: float) -> Iterator[Row]:
    for case, name, lambdas in _strengths(cases, "slope"):
        ours, fit = best_time(lambda: case.solve(lambdas))
        _check_support(case, lambdas, fit, name)
        plain = time_baseline(case, lambdas, name, patience)
        excess = case.excess(lambdas, plain.beta, fit.beta)
        below, above = np.array([-fit.gap, plain.gap]) / case.constant_objective
        # Each gap bounds the lead of the other, up to the rounding that an outlier brings.
        check(below - 1e-9 <= excess <= above + 1e-9, name)
        yield row(
            work, name, ours, "NumPy FISTA", plain.seconds, plain.capped, steps=fit.iterations
        )


def lasso(work: str, cases: Iterable[Case], patience: float) -> Iterator[Row]:
    for case, name, lambdas in _strengths(cases, "lasso"):
        ours, fit = best_time(lambda: case.solve(lambdas))
        problem = {"edges": case.graph.edges, "y": case.y, "w": case.graph.n_nodes * lambdas}
        times = {}
        if flow := call_peer(PEERS, "max_flow", patience, **problem):
            check(abs(case.excess(lambdas, flow["beta"], fit.beta)) <= 1e-9, name)
            jumps = np.abs(case.graph.differences(flow["beta"]))
            check(np.array_equal(jumps > 1e-9, fit.support), f"{name}, on the support")
            times["PyMaxflow"] = flow["seconds"]
        # cut-pursuit gets the loosest tolerance that reaches the objective, while it can still win.
        for tol in (1e-2, 1e-3, 1e-4, 1e-5, 1e-6):
            to_beat = min(times.values(), default=patience)
            pursuit = call_peer(PEERS, "cut_pursuit", 2 * to_beat + 2, **problem, tol=tol)
            if pursuit is None or pursuit["seconds"] > to_beat:
                break
            if case.excess(lambdas, pursuit["beta"], fit.beta) <= SAME_OBJECTIVE:
                times["cut-pursuit"] = pursuit["seconds"]
                break
        peer = min(times, key=times.__getitem__, default="both")
        yield row(work, name, ours, peer, times.get(peer, patience), not times)


def long_path() -> Iterator[Row]:
    case = stepped("path of 10⁶ nodes", Graph.grid((10**6,)), 1000)
    for _, name, lambdas in _strengths([case], "lasso"):
        ours, fit = best_time(lambda: case.solve(lambdas))
        peer = call_peer(PEERS, "condat", 60, y=case.y, w=10**6 * lambdas)
        check(abs(case.excess(lambdas, peer["beta"], fit.beta)) <= 1e-9, name)
        yield row("Graph-Lasso, path", name, ours, "TVDCondat2013", peer["seconds"])


def warm_paths(case: Case) -> Iterator[Row]:
    """30 scales, from 4 times the optimal one down to a quarter of it."""
    for estimator in ("lasso", "slope"):
        optimal = case.optimal(estimator)
        path = [scale * optimal for scale in np.geomspace(4, 0.25, 30)]

        def warm() -> None:
            graph, fit = Graph(case.graph.edges, case.graph.labels), None
            for lambdas in path:
                fit = gs.solve(graph, case.y, lambdas, warm_start=fit)

        cold, _ = best_time(lambda: [case.solve(lambdas) for lambdas in path])
        yield row(
            f"{NAMES[estimator]}, a warm path", case.name, best_time(warm)[0], "cold solves", cold
        )


def general(case: Case) -> Iterator[Row]:
    """Uneven weights and unobserved nodes, against the plain problem."""
    rng, n, p = np.random.default_rng(2), case.graph.n_nodes, case.graph.n_edges
    c, a, luck = rng.random(p), rng.random(n), rng.random(n)
    variants = {
        "edge weights over one order": {"edge_weights": 10**c / np.mean(10**c)},
        "edge weights over two orders": {"edge_weights": 100**c / np.mean(100**c)},
        "edge weights over three orders": {"edge_weights": 1000**c / np.mean(1000**c)},
        "observation weights over three orders": {"observation_weights": 1000 ** (a - 0.5)},
        "20% missing": {"observation_weights": 1.0 * (luck > 0.2)},
        "80% missing": {"observation_weights": 1.0 * (luck > 0.8)},
    }
    for estimator in NAMES:
        lambdas = case.optimal(estimator)
        plain, _ = best_time(lambda: case.solve(lambdas))
        for name, options in variants.items():
            # The flows that λ must balance grow as the root of the number of observations.
            seen = np.mean(options.get("observation_weights", 1) > 0)
            ours, fit = best_time(lambda: case.solve(lambdas * seen**0.5, **options))
            check(fit.converged, name)
            yield row(f"{NAMES[estimator]}, uneven", f"{case.name}, {name}", ours, PLAIN, plain)


def first_command() -> Iterator[Row]:
    """The command on a small file, before and after its kernels are cached."""
    case = infected("", Graph.grid((10, 10)))
    with tempfile.TemporaryDirectory() as folder:
        edges, values = Path(folder) / "edges.csv", Path(folder) / "values.csv"
        pd.DataFrame(case.graph.edges, columns=["source", "target"]).to_csv(edges, index=False)
        pd.Series(case.y, name="value").to_csv(values, index_label="node")
        command = [sys.executable, "-m", "graph_slope", "denoise", edges, values]
        command += ["--out", Path(folder) / "fit.csv"]
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        for name in ("first run", "second run"):
            start = time.perf_counter()
            subprocess.run(command, env=environment, check=True, capture_output=True)
            yield row("The command on 100 nodes", name, time.perf_counter() - start)


def million() -> Iterator[Row]:
    case = infected("1000² grid", Graph.grid((1000, 1000)))
    for estimator in ("lasso", "slope"):
        lambdas = case.optimal(estimator)
        seconds, _ = best_time(lambda: case.solve(lambdas))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes.
        yield row("A million nodes", f"{case.name}, {estimator}", seconds, peak_gb=round(peak, 2))


def two_threads() -> Iterator[Row]:
    """One large Graph-Lasso, by the clock."""
    for side in (512, 1000):
        case = infected(f"{side}² grid", Graph.grid((side, side)))
        for _, name, lambdas in _strengths([case], "lasso"):
            (one, alone), (two, shared) = (
                best_time(lambda k=k: case.solve(lambdas, threads=k), 2, time.perf_counter)
                for k in (1, 2)
            )
            check(np.array_equal(alone.beta, shared.beta), name)
            yield row("Graph-Lasso, two threads", name, two, "one thread", one)


def rho(name: str, graph: Graph) -> Iterator[Row]:
    def edge_by_edge() -> float:
        solve, largest = splu(graph.laplacian[1:, 1:].tocsc(), "MMD_AT_PLUS_A").solve, 0.0
        for edge in graph.edges:
            column = np.zeros(graph.n_nodes)
            column[edge] = 1, -1
            column[1:], column[0] = solve(column[1:]), 0
            largest = max(largest, column.var() * graph.n_nodes)
        return largest**0.5

    ours, value = best_time(lambda: gs.inverse_scaling_factor(graph))
    theirs, expected = best_time(edge_by_edge)
    check(abs(value - expected) <= 1e-8, "ρ")
    yield row("ρ", name, ours, "a solve per edge", theirs)


def _strengths(cases: Iterable[Case], estimator: str) -> Iterator[tuple[Case, str, Any]]:
    for case in cases:
        optimal = case.optimal(estimator)
        for strength, factor in STRENGTHS.items():
            yield case, f"{case.name}, {strength}", factor * optimal


def _check_support(case: Case, lambdas: Floats, fit: gs.Fit, name: str) -> None:
    """No false jump and no missed one, judged by a solve 1,000 times as fine."""
    exact = gs.solve(case.graph, case.y, lambdas, tol=1e-12, warm_start=fit)
    jumps = np.abs(case.graph.differences(exact.beta))
    check(exact.converged and not (fit.support & ~exact.support).any(), f"{name}, a false jump")
    check(fit.support[jumps > 1e-6 * case.y.std()].all(), f"{name}, a missed jump")
