"""A table as LaTeX."""

import math

import numpy as np
import pandas as pd

_HEADINGS = {
    "replicates": "fits",
    "sigma": r"$\sigma$",
    "alpha": r"$\alpha$",
    "mse": "MSE",
    "mse_refit": "refit MSE",
    "height_refit": "refit height",
    "fdr": "FDR",
    "tdr": "TDR",
}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # After a row's \\, a bracket or a star would be read as its option.
        "*": "{*}",
        "×": r"$\times$",
        "\n": " ",
    }
)


def escape(text: str) -> str:
    """Make LaTeX print `text` as it stands."""
    return text.translate(_ESCAPES)


def to_latex(table: pd.DataFrame, caption: str) -> str:
    """A table for the longtable and booktabs packages, with 0.123 ± 0.045 set as 0.123(45)."""
    # The workflow never debiases measured data, and the page has no room to say so.
    columns = [name for name in table.columns if not name.endswith("_se") and name != "debiased"]
    alignment = "".join("r" if table[name].dtype.kind in "if" else "l" for name in columns)
    heading = " & ".join(_HEADINGS.get(name, escape(name)) for name in columns)
    rows = (
        " & ".join(_cell(row[name], row.get(f"{name}_se", math.nan)) for name in columns) + r" \\"
        for row in table.to_dict("records")
    )
    lines = [
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{longtable}}{{{alignment}}}",
        rf"\caption{{{escape(caption)}}} \\",
        rf"\toprule {heading} \\ \midrule \endfirsthead",
        rf"\toprule {heading} \\ \midrule \endhead",
        r"\bottomrule \endfoot",
        *rows,
        r"\end{longtable}\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _cell(value: str | float, error: float) -> str:
    if not isinstance(value, float):
        return escape(str(value))
    if math.isnan(value):
        return "--"
    if not error > 1e-9 * abs(value):  # There is none, or it is mere rounding.
        if 0 < abs(value) < 1e-6:
            return f"{value:.1e}"
        return np.format_float_positional(value, precision=4, fractional=False, trim="-")
    decimals = max(0, 1 - math.floor(math.log10(error)))  # two digits of the error
    return f"{value:.{decimals}f}({error * 10**decimals:.0f})"
