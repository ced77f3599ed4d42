"""The `graph-slope` command."""

import sys
import warnings
from collections.abc import Sequence

from graph_slope.cli.options import build_parser

COMPILING = "compiling the solvers, which takes some seconds; later runs reuse them"


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    try:
        # These are slow to import, so --help comes first.
        from graph_slope._kernels.jit import on_first_compilation
        from graph_slope.cli.command import run

        with warnings.catch_warnings(), on_first_compilation(lambda: _say(COMPILING)):
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            summary = run(options)
        # The files are written by now, so a console that lacks a letter must not fail the run.
        encoding = sys.stdout.encoding or "utf-8"
        print(summary.encode(encoding, "backslashreplace").decode(encoding))
    except OSError as error:
        _say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except (ValueError, ModuleNotFoundError) as error:
        _say(f"error: {error}")
    except MemoryError:
        _say("error: there is not enough memory for this graph")
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _say(message: str) -> None:
    print(f"graph-slope: {message}", file=sys.stderr)
