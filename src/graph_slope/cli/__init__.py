"""The `graph-slope` command."""

import sys
import warnings
from collections.abc import Sequence

from graph_slope.cli.options import build_parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    try:
        from graph_slope.cli.command import run  # slow to import, so --help comes first

        with warnings.catch_warnings():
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
