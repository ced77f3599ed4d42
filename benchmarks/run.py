"""Run the benchmarks, one thread each, and write their tables to results/benchmark."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # These are read once, when NumPy is imported.

import cases
import pandas as pd
import solving
from summary import draw, tables

import graph_slope as gs
from graph_slope.solvers import compile_kernels

# Benchmarks that print tables of their own, with the option for any real data that each takes.
SCRIPTS = {
    "denoising": "accidents",
    "adaptive": "coriell",
    "joint": "molene",
    "boundaries": None,
    "maps": None,
}
PEER_PATIENCE = 60  # Seconds that Graph-Lasso's peers may take.


def timings(files: dict[str, Path], patience: float) -> dict[str, Callable[[], Iterable[dict]]]:
    """The parts that add rows to the table of times."""
    headline = cache(lambda: list(cases.headline(files)))
    varied = cache(lambda: list(cases.varied()))

    def rho() -> Iterable[dict]:
        if "Paris" in files:
            yield from solving.rho("Paris", gs.read_graph(files["Paris"], parallel_edges="keep"))

    def regression() -> Iterable[dict]:
        from regression import rows

        return rows()

    return {
        "million": solving.million,  # first, so that the peak memory is its own
        "slope": lambda: solving.slope("Graph-Slope", headline(), patience),
        # Some of these never close their gap, so they are always cut short.
        "varied-slope": lambda: solving.slope("Graph-Slope, other shapes", varied(), 1),
        "sweeps": solving.sweeps,
        "lasso": lambda: solving.lasso("Graph-Lasso", headline(), PEER_PATIENCE),
        "varied-lasso": lambda: solving.lasso("Graph-Lasso, other shapes", varied(), PEER_PATIENCE),
        "path": solving.long_path,
        "threads": solving.two_threads,
        "warm": lambda: solving.warm_paths(next(cases.headline(files))),
        "general": lambda: solving.general(next(cases.headline(files))),
        "rho": rho,
        "first": solving.first_command,
        "regression": regression,
    }


def run_script(name: str, options: argparse.Namespace) -> None:
    command = [sys.executable, Path(__file__).with_name(f"{name}.py")]
    if (option := SCRIPTS[name]) and (data := getattr(options, option)):
        command += [f"--{option}", data]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    (options.out / f"{name}.txt").write_bytes(printed)
    sys.stdout.buffer.write(printed)


def report(rows: list[dict], out: Path) -> None:
    table = pd.DataFrame(rows).astype({"peer_seconds": float})
    table["ratio"] = table["peer_seconds"] / table["ours_seconds"]
    table.to_csv(out / "benchmark.csv", index=False, float_format="%.4g")
    (out / "benchmark.md").write_text(tables(table), encoding="utf-8")
    if table["ratio"].notna().any():
        draw(table, out / "benchmark.png")


def main() -> None:
    names = [*timings({}, 0), *SCRIPTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(names)}; by default all")
    parser.add_argument("--paris", type=Path, help="the street map, as GraphML")
    parser.add_argument("--luxembourg", type=Path, help="DIMACS10's luxembourg_osm, as .mtx")
    for script, option in SCRIPTS.items():
        if option:
            parser.add_argument(f"--{option}", type=Path, help=f"see {script}.py --help")
    parser.add_argument(
        "--patience", type=float, default=1, help="seconds of NumPy FISTA for each case, or inf"
    )
    parser.add_argument("--out", type=Path, default=Path("results/benchmark"))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(names):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    given = {"Paris": options.paris, "Luxembourg": options.luxembourg}
    timed = timings({name: path for name, path in given.items() if path}, options.patience)

    compile_kernels()
    options.out.mkdir(parents=True, exist_ok=True)
    rows = []
    for part in options.parts or names:
        start = time.perf_counter()
        if part in SCRIPTS:
            run_script(part, options)
        else:
            for row in timed[part]():
                cells = (f"{v:.4g}" if isinstance(v, float) else v for v in row.values())
                print(*cells, sep=" | ", flush=True)
                rows.append(row)
            if rows:  # After every part, so that an interruption loses little.
                report(rows, options.out)
        print(f"[{part} took {time.perf_counter() - start:.0f} s]", flush=True)
    if rows:
        print((options.out / "benchmark.md").read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
