"""How close `denoise` comes to the best tuning that knows the truth, and how long it takes.

python benchmarks/denoising.py [infections] [others] [debiasing] [speed] [--streets FILE]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib import cbook, image

import graph_slope as gs
from graph_slope.typing import Floats
from reproduction.graphs import families
from reproduction.graphs.network import Network
from reproduction.graphs.streets.cities import city
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import estimate, oracle
from reproduction.simulation.metrics import mean_squared_error
from reproduction.simulation.signals import Draw, Spread, draw_infection

SEED = 1
PAIR = ("lasso", "slope")
SIGMAS = (0.2, 0.4, 0.8, 1.6)
Cases = dict[str, tuple[Network, Spread, int]]  # with the number of draws
Rows = Iterator[dict[str, object]]


def infection_cases(streets: Path | None) -> Cases:
    cases = {
        "caveman": (families.caveman(4, 10, 0.1, seed=4), Spread(2, 1), 100),
        "path": (families.path(100), Spread(3, 10), 100),
        "Minnesota": (families.minnesota(), Spread(30, 8), 10),
        "128² grid": (families.grid((128, 128)), Spread(30, 16), 2),
    }
    if streets:
        cases["streets"] = (city(streets, "streets"), Spread(30, 8, step="sweep"), 3)
    return cases


def oracle_error(draws: list[Draw]) -> float:
    """The better estimator's mean MSE, each at the best scale for each draw."""
    calibration = Calibration.closed_form(draws[0].graph)
    errors = [[oracle(d, calibration, name).score(d)["mse"] for d in draws] for name in PAIR]
    return float(np.mean(errors, axis=1).min())


def fixed_scale_error(draws: list[Draw]) -> float:
    """The least mean MSE of either estimator at one scale for all the draws."""
    graph, calibration = draws[0].graph, Calibration.closed_form(draws[0].graph)
    truth, noise = (
        np.column_stack(part) for part in zip(*((d.truth, d.noise) for d in draws), strict=True)
    )
    batch = Draw(graph, truth, noise, draws[0].sigma)
    return min(
        mean_squared_error(estimate(batch, calibration, name, alpha).beta, truth).mean()
        for name, alpha in product(PAIR, np.geomspace(0.02, 5.12, 33))
    )


def compare(draws: list[Draw], best: float) -> dict[str, object]:
    fits = [gs.denoise(draw.graph, draw.y, progress=False) for draw in draws]
    error = np.mean([mean_squared_error(f.beta, d.truth) for f, d in zip(fits, draws, strict=True)])
    return {
        "draws": len(draws),
        "noise": np.sqrt(np.nanmean([(d.y - d.truth) ** 2 for d in draws])),
        "estimated σ": np.mean([fit.sigma for fit in fits]),
        "criterion": pd.Series([fit.criterion for fit in fits]).mode()[0],
        "slope chosen": np.mean([fit.estimator == "slope" for fit in fits]),
        "MSE": error,
        "best MSE": best,
        "ratio": error / best if best else np.nan,
    }


def infections(cases: Cases) -> Rows:
    """Against the oracle, or against the best fixed scale on graphs too small to tune a draw."""
    for (name, (network, spread, count)), sigma in product(cases.items(), SIGMAS):
        draws = [draw_infection(network, spread, SEED, i, sigma) for i in range(count)]
        best = fixed_scale_error(draws) if network.graph.n_nodes <= 100 else oracle_error(draws)
        yield {"graph": name, "σ": sigma} | compare(draws, best)


def photograph(step: int) -> Floats:
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return image.imread(file).mean(axis=2)[:512:step, ::step] / 255


def others(cases: Cases) -> Rows:
    """Signals that are no 0/1 infection under Gaussian noise, against the oracle."""
    rng, grid = np.random.default_rng(SEED), gs.Graph.grid((128, 128))
    roads, spread, _ = cases["Minnesota"]
    infected = draw_infection(roads, spread, SEED, 0, 0).truth
    points = np.asarray(roads.graph.coordinates)
    u, v = np.indices(grid.shape).reshape(2, -1) / 128
    blocks = nx.random_partition_graph([50] * 20, 0.12, 0.015, seed=SEED)  # 70% of edges jump
    signals = {
        "constant": (grid, np.zeros(grid.n_nodes), [1]),
        "infection": (roads.graph, infected, [0]),
        "photograph": (grid, photograph(4).ravel(), [0, 0.02, 0.1]),
        "smooth field": (grid, np.sin(6 * u) * np.cos(4 * v), [0, 0.05, 0.5]),
        "smooth on roads": (roads.graph, np.sin(points / points.std()).sum(axis=1), [0, 0.3]),
        "most edges jump": (
            gs.Graph.from_networkx(blocks),
            rng.normal(size=20).repeat(50),
            [0, 0.3, 1],
        ),
    }
    for name, (graph, truth, sigmas) in signals.items():
        for sigma in sigmas:
            draws = [Draw(graph, truth, rng.standard_normal(len(truth)), sigma)]
            yield {"signal": name} | compare(draws, oracle_error(draws) if sigma else 0)
    rates, sparse_rates = 1 + 4 * infected, 0.02 + 0.3 * infected
    for name, truth, y in (
        ("sparse counts", sparse_rates, rng.poisson(sparse_rates)),
        ("counts", rates, rng.poisson(rates)),
        ("yes or no", 0.1 + 0.7 * infected, rng.binomial(1, 0.1 + 0.7 * infected)),
        ("heavy tails", infected, infected + 0.3 * rng.standard_t(3, len(infected))),
        (
            "30% missing",
            infected,
            np.where(rng.random(len(infected)) < 0.3, np.nan, 1)
            * (infected + 0.4 * rng.standard_normal(len(infected))),
        ),
        ("skewed", infected, infected + 0.5 * (rng.exponential(size=len(infected)) - 1)),
    ):
        draws = [Draw(roads.graph, truth, y - truth, 1.0)]
        yield {"signal": name} | compare(draws, oracle_error(draws))
    disc = 1.0 * (np.hypot(u - 0.5, v - 0.5) < 0.3)
    for name, noise in (
        ("disc, heavy tails", 0.3 * rng.standard_t(3, len(disc))),
        ("disc, skewed", (1 + disc) * (rng.lognormal(-0.125, 0.5, len(disc)) - 1)),
        ("disc, uneven", (0.2 + 0.5 * disc) * rng.standard_normal(len(disc))),
    ):
        draws = [Draw(grid, disc, noise / noise.std(), noise.std())]
        yield {"signal": name} | compare(draws, oracle_error(draws))


def debiasing(cases: Cases) -> Rows:
    """The mean difference across the true jumps, whose height is 1, and the MSE."""
    for name, sigma in product(list(cases)[2:], (0.1, 0.2, 0.8)):
        draw = draw_infection(*cases[name][:2], SEED, 0, sigma)
        row: dict[str, object] = {"graph": name, "σ": sigma}
        for suffix, debias in (("", False), (", debiased", True)):
            beta = gs.denoise(draw.graph, draw.y, debias=debias, progress=False).beta
            jumps = draw.graph.differences(draw.truth)
            row[f"jump{suffix}"] = jumps @ draw.graph.differences(beta) / (jumps @ jumps)
            row[f"MSE{suffix}"] = mean_squared_error(beta, draw.truth)
        yield row


def speed(cases: Cases) -> Rows:
    """Seconds of CPU time, on a graph that the solvers have not seen."""
    rng = np.random.default_rng(SEED)
    gs.denoise(rng.random((8, 8)))
    large = families.grid((512, 512))
    draws = {name: draw_infection(*case[:2], SEED, 0, 0.8) for name, case in cases.items()}
    draws["512² grid"] = draw_infection(large, Spread(30, 64), SEED, 0, 0.8)
    noise = rng.standard_normal(512**2)
    draws["512² photograph"] = Draw(large.graph, photograph(1).ravel(), noise, 0.1)
    draws["512² pure noise"] = Draw(large.graph, 0 * noise, noise, 1)
    draws["path of 512² nodes"] = Draw(
        gs.Graph.grid((512**2,)), np.arange(512**2) // 30000 % 2.0, noise, 1
    )
    for name, draw in draws.items():
        graph = gs.Graph(draw.graph.edges, draw.graph.labels)
        start = time.process_time()
        fit = gs.denoise(graph, draw.y, progress=False)
        seconds = time.process_time() - start
        yield {"case": name, "seconds": seconds, "fits": len(fit.path), "chosen": fit.estimator}


def main() -> None:
    tables = {table.__name__: table for table in (infections, others, debiasing, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--streets", type=Path, help="a street network saved by osmnx")
    options = parser.parse_args()
    cases = infection_cases(options.streets)
    for name in options.tables or tables:
        table = pd.DataFrame(tables[name](cases))
        print(f"{name}\n{table.to_string(index=False, float_format='{:.3g}'.format)}\n", flush=True)


if __name__ == "__main__":
    main()
