"""What the command writes: the table of results, and the summary."""

import re
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graph_slope.readers.numerals import is_numeral
from graph_slope.tuning import Denoised

NAMES = {
    "lasso": "Graph-Lasso",
    "slope": "Graph-Slope",
    "slope_mc": "Graph-Slope (Monte Carlo)",
    "laplacian": "Laplacian smoothing",
    "adaptive": "Adaptive",
    "adaptive_soft": "Adaptive, with soft boundaries",
    "sure": "SURE",
    "cv": "cross-validation",
    "none": "nothing: no noise was found, so the values are unchanged",
}


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Quote the text, and write each number so that it reads back exactly."""
    texts = [name for name in ("node", "signal") if name in table]
    formulas = sorted({text for name in texts for text in table[name] if _is_formula(text)})
    if formulas:
        warnings.warn(
            f"a spreadsheet would run names such as {formulas[0]!r}, so they are written after a '",
            stacklevel=2,
        )
    cells = [map(_quoted if name in texts else _number, table[name].tolist()) for name in table]
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(",".join(table.columns) + "\n")
        file.writelines(",".join(row) + "\n" for row in zip(*cells, strict=True))


def summary(fit: Denoised, *, sigma_given: bool) -> str:
    lines = {"nodes": f"{fit.graph.n_nodes:,}", "edges": f"{fit.graph.n_edges:,}"}
    if fit.columns:
        lines["signals"] = f"{len(fit.columns):,}"
    lines |= {
        "sigma": f"{_span(fit.sigma, '.4g')} ({'given' if sigma_given else 'estimated'})",
        "estimator": _tally(fit.estimator) + (", debiased" if fit.debiased else ""),
        "tuned by": _tally(fit.criterion),
        "scale": _span(fit.scale, ".3g"),
        "regions": _span(fit.regions.max(axis=0) + 1, ","),
        "gap": f"{np.max(fit.gap):.1e}",
    }
    return "\n".join(f"{name:<11}{value}" for name, value in lines.items())


def _is_formula(text: str) -> bool:
    return re.match(r"[-+=@]", text) is not None and not is_numeral(text)


def _quoted(text: str) -> str:
    return '"' + "'" * _is_formula(text) + text.replace('"', '""') + '"'


def _number(value: float) -> str:
    return "" if value != value else repr(value)


def _span(values: Any, style: str) -> str:
    return " to ".join(dict.fromkeys(format(end(values), style) for end in (np.min, np.max)))


def _tally(names: Any) -> str:
    counts = Counter(np.atleast_1d(names).tolist()).most_common()
    return ", ".join(NAMES[name] + (f" ({n})" if len(counts) > 1 else "") for name, n in counts)
