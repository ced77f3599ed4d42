"""Time the library against its peers, one thread each, and write a table and a figure."""

import argparse
import os
from collections.abc import Callable, Iterable
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # These are read once, when NumPy is imported.

import cases
import pandas as pd
import solving
from summary import draw, summarise

import graph_slope as gs
from graph_slope.solvers import compile_kernels


def parts(files: dict[str, Path], patience: float) -> dict[str, Callable[[], Iterable[dict]]]:
    def first_case() -> cases.Case:
        return next(cases.headline(files))

    def rho() -> Iterable[dict]:
        for name, path in list(files.items())[: "Paris" in files]:
            yield from solving.rho(name, gs.read_graph(path, parallel_edges="keep"))

    def regression() -> Iterable[dict]:
        from regression import rows

        return rows()

    return {
        "million": solving.million,  # first, so that the peak memory is its own
        "sweeps": solving.sweeps,
        "slope": lambda: solving.slope("Graph-Slope", cases.headline(files), patience),
        "lasso": lambda: solving.lasso("Graph-Lasso", cases.headline(files), patience),
        "path": solving.long_path,
        "warm": lambda: solving.warm_paths(first_case()),
        "general": lambda: solving.general(first_case()),
        "rho": rho,
        "varied-slope": lambda: solving.slope("Graph-Slope, varied", cases.varied(), patience / 6),
        "varied-lasso": lambda: solving.lasso("Graph-Lasso, varied", cases.varied(), patience / 6),
        "regression": regression,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts({}, 0))}; default: all")
    parser.add_argument("--paris", type=Path, help="the street map, as GraphML")
    parser.add_argument("--luxembourg", type=Path, help="DIMACS10's luxembourg_osm, as .mtx")
    parser.add_argument("--patience", type=float, default=120, help="seconds to wait for a peer")
    parser.add_argument("--out", type=Path, default=Path("results/benchmark"))
    options = parser.parse_args()
    given = {"Paris": options.paris, "Luxembourg": options.luxembourg}
    available = parts({name: path for name, path in given.items() if path}, options.patience)
    if unknown := set(options.parts) - set(available):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    compile_kernels()
    options.out.mkdir(parents=True, exist_ok=True)
    rows = []
    for part in options.parts or available:
        for row in available[part]():
            print(
                *(f"{v:.4g}" if isinstance(v, float) else v for v in row.values()),
                sep=" | ",
                flush=True,
            )
            rows.append(row)
        if rows:  # After every part, so that an interruption loses little.
            table = pd.DataFrame(rows).astype({"peer_seconds": float})
            table["ratio"] = table["peer_seconds"] / table["ours_seconds"]
            table.to_csv(options.out / "benchmark.csv", index=False, float_format="%.4g")
    if not rows:
        parser.error("the part rho needs --paris")
    print(summarise(table).to_string(float_format="%.3g"))
    draw(table, options.out / "benchmark.png")


if __name__ == "__main__":
    main()
