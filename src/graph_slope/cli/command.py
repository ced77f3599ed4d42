"""`graph-slope denoise`: read, fit, then write everything or nothing."""

import os
import shutil
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from graph_slope._writing import atomic
from graph_slope.cli.reading import read_inputs
from graph_slope.cli.report import summary, write_csv
from graph_slope.readers.signals import Signal
from graph_slope.readers.source import BINARY, UNZIPPERS
from graph_slope.tuning import Denoised, denoise
from graph_slope.tuning.tables import tabulate

PLOT_SUFFIXES = (".png", ".pdf", ".svg")
MOST_PLOTTED = 4  # signals


def run(options: Namespace) -> str:
    _check_outputs(options)
    graph, signal = read_inputs(options)
    fit = denoise(
        graph,
        signal.values,
        observation_weights=signal.weights,
        sigma=options.sigma,
        estimator=options.estimator,
        criterion=options.criterion,
        debias=options.debias,
    )
    table = tabulate(fit, signal.values.to_numpy())
    try:
        with atomic(options.out.resolve()) as scratch:
            if options.out.exists():  # A private file stays private.
                scratch.touch()
                shutil.copymode(options.out, scratch)
            write_csv(table, scratch)
            if options.plot:
                _plot(fit, table, signal, options)
    except OSError as error:
        outputs = " and ".join(str(path) for path in (options.out, options.plot) if path)
        raise ValueError(f"could not write {outputs}: {error.strerror}") from error
    return summary(fit, sigma_given=options.sigma is not None)


def _check_outputs(options: Namespace) -> None:
    taken: dict[Path, str] = {options.graph.resolve(): "GRAPH", options.signal.resolve(): "SIGNAL"}
    for flag, path in (("--out", options.out), ("--plot", options.plot)):
        if path is None:
            continue
        if _is_stream(path) or (path.exists() and not path.is_file()):
            raise ValueError(f"{flag} must name a regular file, which {path} is not")
        if (other := taken.setdefault(path.resolve(), flag)) != flag:
            raise ValueError(f"{flag} would overwrite {other}, {path}")
    if (suffix := options.out.suffix.lower()) in {*BINARY, *UNZIPPERS, ".tsv"}:
        raise ValueError(f"--out writes a plain CSV file, so it must not end in {suffix}")
    if options.plot and options.plot.suffix.lower() not in PLOT_SUFFIXES:
        raise ValueError(f"--plot must end in one of {', '.join(PLOT_SUFFIXES)}")
    if options.plot and find_spec("matplotlib") is None:
        raise ValueError("--plot needs Matplotlib: pip install matplotlib")


def _is_stream(path: Path) -> bool:
    """Whether this names the command's own output, such as a log that /dev/stdout leads to."""
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return path == Path("-")


def _plot(fit: Denoised, table: pd.DataFrame, signal: Signal, options: Namespace) -> None:
    # Matplotlib is optional, and slow to import.
    from graph_slope.plotting.fits import plot_measured
    from graph_slope.plotting.layout import lay_out
    from graph_slope.plotting.style import save
    from graph_slope.tuning.tables import describe

    points = None if signal.coordinates is None else signal.coordinates.to_numpy()
    network = lay_out(fit.graph, options.graph.name, points)
    fits = describe(fit, "" if fit.columns else str(signal.values.name))
    n = fit.graph.n_nodes
    rows = [
        (network, table[s * n : (s + 1) * n], fits[s : s + 1])
        for s in range(min(len(fits), MOST_PLOTTED))
    ]
    note = f"The first {len(rows)} of {len(fits)} signals" if len(rows) < len(fits) else ""
    save(plot_measured(rows, note), [options.plot.resolve()])
