"""How close `denoise` comes to tuning against the truth, and how long it takes.

python benchmarks/denoising.py [TABLE ...] [--draws N] [--accidents FILE]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from zlib import crc32

import disease_maps
import networkx as nx
import noise_kinds as kinds
import numpy as np
import pandas as pd
import suite
from noise_kinds import Case, Kind
from skimage import data, restoration

import graph_slope as gs
from graph_slope.solvers import minimise
from graph_slope.typing import Floats

SEED = 2027
Rows = Iterator[dict[str, object]]
denoise = partial(gs.denoise, progress=False)


def oracle_error(case: Case) -> float:
    """Graph-Lasso's least error on this draw, over weights that end up 19% apart."""
    y = case.y if case.wild is None else np.where(case.wild, np.nan, case.y)
    unit = np.sqrt(case.error(case.y)) / len(y)

    def error(power: float) -> float:
        return case.error(
            minimise(case.graph, y, unit * 2.0**power, observation_weights=case.a).beta
        )

    best = min(range(-6, 7), key=error)
    return min(error(best + step / 4) for step in range(-2, 3))


def ratio(ours: Floats, theirs: Floats) -> str:
    """Of two paired means, with its standard error."""
    if not theirs.any():
        return "changed" if ours.any() else "unchanged"
    value = ours.mean() / theirs.mean()
    error = np.std(ours - value * theirs, ddof=1) / np.sqrt(len(ours)) / theirs.mean()
    return f"{value:.3f} ± {error:.3f}"


def judge(table: dict[str, Kind], options: argparse.Namespace) -> Rows:
    for name, kind in table.items():
        cases = (kind(np.random.default_rng([SEED, crc32(name.encode()), k])) for k in range(999))
        errors, families = [], Counter[str]()
        for case in cases:
            fit = denoise(case.graph, case.y, observation_weights=case.a)
            errors.append([case.error(fit.beta), case.error(case.y), oracle_error(case)])
            families[fit.family] += 1
            if len(errors) >= options.draws * (2 if len(case.y) <= 1000 else 1):
                break
        ours, raw, oracle = np.transpose(errors)
        yield {
            "data": name,
            "nodes": len(case.y),
            "model": families.most_common(1)[0][0],
            "MSE / data's": ratio(ours, raw),
            "MSE / oracle's": ratio(ours, oracle),
        }


def design(options: argparse.Namespace) -> Rows:
    return judge(kinds.DESIGN, options)


def fresh(options: argparse.Namespace) -> Rows:
    return judge(kinds.FRESH, options)


def flat(options: argparse.Namespace) -> Rows:
    """The share of draws of pure noise that come back as one constant."""
    graphs = {
        "path of 50": kinds.grid(50),
        "mesh of 50": suite.mesh(50, 1),
        "star of 50": gs.Graph.from_networkx(nx.star_graph(49)),
        "10 × 10 grid": kinds.grid(10, 10),
        "path of 300": kinds.PATH,
    }
    rng = np.random.default_rng(SEED)
    for name, graph in graphs.items():
        row: dict[str, object] = {"graph": name}
        for law, draw, count in (
            ("Gaussian", rng.standard_normal, 20 * options.draws),
            ("Poisson", partial(rng.poisson, 3), 4 * options.draws),
        ):
            flats = sum(not denoise(graph, draw(graph.n_nodes)).support.any() for _ in range(count))
            row[law] = f"{flats} of {count}"
        yield row


def rates(options: argparse.Namespace) -> Rows:
    """The deviance of the held-out half of the cases, against a Poisson CAR fit's."""
    maps = disease_maps.maps()
    graph, _, births = maps["North Carolina, infant deaths, 1974–78"]
    rng = np.random.default_rng(SEED)
    # The Laplacian's second eigenvector runs along the state, so its sign cuts the state in two.
    sides = np.linalg.eigh(graph.laplacian.toarray())[1][:, 1]
    truth = np.where(sides * sides[0] > 0, 0.002, 0.006)
    maps["North Carolina, simulated rates that treble"] = disease_maps.Counts(
        graph, rng.poisson(truth * births), births
    )
    for name, counts in maps.items():
        half, deviances = counts.exposure / 2, []
        for shown, held in counts.halves(2 * options.draws, SEED):
            ours = denoise(counts.graph, shown, exposure=half).beta
            fits = ours, disease_maps.leroux(counts.graph, shown, half)
            deviances.append([disease_maps.deviance(held, half * fit) for fit in fits])
        ours, car = np.transpose(deviances)
        yield {"map": name, "denoise": ours.mean(), "rival": car.mean(), "ratio": ratio(ours, car)}
    if options.accidents:
        yield accidents(disease_maps.streets(options.accidents), options.draws)


def accidents(counts: disease_maps.Counts, splits: int) -> dict[str, object]:
    """Against Graph-Lasso at the one λ that is best on the held-out halves."""
    graph, half, deviances = counts.graph, counts.exposure / 2, []
    weights = np.geomspace(0.03, 1, 16) / graph.n_nodes
    for shown, held in counts.halves(splits, SEED):
        fits = [denoise(graph, shown, exposure=half).beta]
        fits += [minimise(graph, shown / half, w, observation_weights=half).beta for w in weights]
        # A component without an accident would cost Graph-Lasso an infinite deviance.
        fits = [np.where(fit > 0, fit, shown.sum() / half.sum()) for fit in fits]
        deviances.append([disease_maps.deviance(held, half * fit) for fit in fits])
    ours, *fixed = np.transpose(deviances)
    best = min(fixed, key=np.mean)
    row = {"denoise": ours.mean(), "rival": best.mean(), "ratio": ratio(ours, best)}
    return {"map": "accidents on streets, against the best fixed λ"} | row


def debiasing(options: argparse.Namespace) -> Rows:
    """Graph-Lasso's mean difference across an infection's jumps, whose height is 1, and its MSE."""
    graph = kinds.grid(128, 128)
    for sigma in (0.1, 0.2, 0.8):
        case = kinds.infected(graph, sigma, np.random.default_rng(SEED))
        row: dict[str, object] = {"σ": sigma}
        for suffix, debias in (("", False), (", debiased", True)):
            beta = denoise(graph, case.y, estimator="lasso", debias=debias).beta
            jumps = graph.differences(case.truth)
            row[f"jump{suffix}"] = jumps @ graph.differences(beta) / (jumps @ jumps)
            row[f"MSE{suffix}"] = case.error(beta)
        yield row


def timed(call: Callable[[], Floats], clock: Callable[[], float]) -> tuple[float, Floats]:
    start, result = clock(), call()
    return clock() - start, result


def calibrated(image: Floats) -> Floats:
    weights = {"weight": np.geomspace(0.02, 0.5, 10)}
    return restoration.calibrate_denoiser(image, restoration.denoise_tv_chambolle, weights)(image)


def speed(options: argparse.Namespace) -> Rows:
    """Seconds of CPU time on one thread, on a graph that the solvers have not seen.

    Beside scikit-image, each takes the best of three runs.
    """
    rng, photograph = np.random.default_rng(SEED), data.camera() / 255
    for shape in ((40, 40), (1600,)):  # Compile.
        denoise((kinds.grid_field(40) + 0.1 * rng.standard_normal(1600)).reshape(shape))
    cases = {
        "512² photograph": (photograph, 0.1),
        "1000² photograph": (np.tile(photograph, (2, 2))[:1000, :1000], 0.1),
        "512² infection": (suite.infection(kinds.grid(512, 512), rng).reshape(512, 512), 0.8),
        "512² smooth field": (kinds.grid_field(512).reshape(512, 512), 0.5),
        "512² disc": (kinds.disc(512).reshape(512, 512), 1),
        "512² pure noise": (np.zeros((512, 512)), 1),
        "path of 512² nodes": (np.arange(512**2) // 30000 % 2.0, 1),
    }
    for name, (truth, sigma) in cases.items():
        y = truth + sigma * rng.standard_normal(truth.shape)
        methods = {name: lambda y=y: denoise(y, threads=1).to_image()}
        if name == "512² photograph":
            methods["the same, by calibrate_denoiser"] = partial(calibrated, y)
        for label, method in methods.items():
            runs = [timed(method, time.process_time) for _ in range(3 if len(methods) > 1 else 1)]
            seconds, fit = min(runs, key=lambda run: run[0])
            yield {"case": label, "seconds": seconds, "MSE": np.mean((fit - truth) ** 2)}


def threads(options: argparse.Namespace) -> Rows:
    """Seconds by the clock on one thread and on two. The machine must be idle."""
    rng = np.random.default_rng(SEED)
    denoise(rng.standard_normal((40, 40)))
    for stride, count in ((4, 16), (1, 4), (1, 1)):
        truth = data.camera()[::stride, ::stride] / 255
        y = truth.reshape(-1, 1) + 0.1 * rng.standard_normal((truth.size, count))

        def run(cores: int, y: Floats = y, shape: tuple[int, ...] = truth.shape) -> Floats:
            return denoise(gs.Graph.grid(shape), y, threads=cores).beta

        (one, first), (two, second) = (timed(partial(run, k), time.perf_counter) for k in (1, 2))
        row = {"one": one, "two": two, "ratio": one / two, "identical": (first == second).all()}
        yield {"case": f"{count} × {len(truth)}²"} | row


def main() -> None:
    tables = {t.__name__: t for t in (design, fresh, flat, rates, debiasing, speed, threads)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--draws", type=int, default=2, help="per kind of data; more on small ones")
    parser.add_argument("--accidents", type=Path, help="street segments with a column `accidents`")
    options = parser.parse_args()
    for name in options.tables or tables:
        table = pd.DataFrame(tables[name](options))
        print(f"{name}\n{table.to_string(index=False, float_format='{:.4g}'.format)}\n", flush=True)


if __name__ == "__main__":
    main()
