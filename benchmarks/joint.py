"""What `joint=True` gains: on colour photographs, on shared regions, and on gaps in time series.

python benchmarks/joint.py [colour] [speed] [shared] [stations] [--molene FILE]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import suite
from scipy import stats

import graph_slope as gs

SIDE, HELD_OUT, DRAWS = 192, 0.15, 5
Rows = Iterator[dict[str, object]]


def interval(values: list[float]) -> str:
    reach = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return f"{np.mean(values):.3f} ± {reach:.3f}"


def decibels(graph: gs.Graph | None, y: np.ndarray, truth: np.ndarray, **options: bool) -> float:
    beta = gs.denoise(graph, y, **options).beta
    return float(-10 * np.log10(np.mean((beta.ravel() - truth.ravel()) ** 2)))


def photographs() -> Iterator[tuple[str, np.ndarray]]:
    from matplotlib import cbook
    from matplotlib.image import imread
    from skimage import data
    from sklearn.datasets import load_sample_image

    for name in ("chelsea", "coffee", "rocket"):
        yield name, getattr(data, name)()
    for name in ("china", "flower"):
        yield name, load_sample_image(f"{name}.jpg")
    yield "grace_hopper", imread(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))
    yield "hubble", data.hubble_deep_field()
    yield "retina", data.retina()[::3, ::3]


def colour(_: argparse.Namespace) -> Rows:
    """The PSNR of the middle of each photograph, saved with 8 bits after noise was added."""
    rng = np.random.default_rng(0)
    for (name, image), sigma in product(photographs(), (10, 25, 50)):
        top, left = (np.array(image.shape[:2]) - SIDE) // 2
        truth = image[top : top + SIDE, left : left + SIDE] / 255
        y = np.round(255 * truth + sigma * rng.standard_normal(truth.shape)) / 255
        alone, together = decibels(None, y, truth, joint=False), decibels(None, y, truth)
        row = {"image": name, "σ × 255": sigma, "alone": alone, "together": together}
        yield row | {"gain, dB": together - alone}


def speed(_: argparse.Namespace) -> Rows:
    """The processor time for a photograph of 512² pixels, with σ = 25 out of 255."""
    from skimage import data

    y = data.astronaut() + np.random.default_rng(0).normal(0, 25, (512, 512, 3))
    for joint in (False, True):
        gs.denoise(y[:SIDE, :SIDE], joint=joint)  # This loads the kernels.
        start = time.process_time()
        gs.denoise(y, joint=joint, threads=1)
        yield {"joint": joint, "seconds": time.process_time() - start}


def shared(_: argparse.Namespace) -> Rows:
    """Signals on 40 patches of a 50² grid, each at levels of its own."""
    graph = gs.Graph.grid((50, 50))
    for count, sigma, same in [(3, 0.3, True), (6, 0.3, True), (6, 1.0, True), (3, 0.3, False)]:
        gains = []
        for rng in map(np.random.default_rng, range(DRAWS)):
            truth = np.column_stack([suite.patches(graph, rng) for _ in range(count)])
            if same:
                pieces = np.unique(truth[:, 0], return_inverse=True)[1]
                truth = rng.standard_normal((suite.PATCHES, count))[pieces]
            y = truth + sigma * rng.standard_normal(truth.shape)
            gains.append(decibels(graph, y, truth, joint=True) - decibels(graph, y, truth))
        yield {"signals": count, "σ": sigma, "same patches": same, "gain, dB": interval(gains)}


def stations(options: argparse.Namespace) -> Rows:
    """The RMSE of hourly temperatures that were held out at random."""
    if not options.molene:
        return
    truth = pd.read_csv(options.molene, index_col=0).T
    truth.index = pd.to_datetime(truth.index, format="%Y%m%d%H%M%S")
    methods = {
        "interpolation in time": lambda table: table.interpolate(limit_direction="both"),
        "each station alone": lambda table: gs.denoise(table).to_pandas(),
        "joint=True": lambda table: gs.denoise(table, joint=True).to_pandas(),
        "joint=True, sigma=0": lambda table: gs.denoise(table, joint=True, sigma=0).to_pandas(),
    }
    masks = [np.random.default_rng(10 + k).random(truth.shape) < HELD_OUT for k in range(3)]
    for name, method in methods.items():
        errors = [(method(truth.mask(m)).to_numpy() - truth.to_numpy())[m] for m in masks]
        yield {"method": name, "RMSE, K": interval([np.sqrt(np.mean(e**2)) for e in errors])}


def main() -> None:
    tables = {table.__name__: table for table in (colour, speed, shared, stations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument(
        "--molene", type=Path, help="a row for each station, a column for each hour"
    )
    options = parser.parse_args()
    for name in options.tables or tables:
        table = pd.DataFrame(tables[name](options))
        print(f"{name}\n{table.to_string(index=False, float_format='{:.2f}'.format)}\n", flush=True)


if __name__ == "__main__":
    main()
