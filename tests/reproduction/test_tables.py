import numpy as np
import pandas as pd

from reproduction.jobs.files import read_table, write_table
from reproduction.jobs.latex import to_latex


def test_errors_stand_beside_their_means_and_text_stays_text():
    table = pd.DataFrame(
        {"graph": ["a_b", "[x] & 5%"], "mse": [0.123456, np.nan], "mse_se": [0.00456, np.nan]}
    )
    latex = to_latex(table, r"\input{x} $")
    assert r"a\_b & 0.1235(46) \\" in latex
    assert r"{[}x] \& 5\% & -- \\" in latex
    assert r"\caption{\textbackslash{}input\{x\} \$}" in latex


def test_a_graph_called_null_survives_a_csv(tmp_path):
    table = pd.DataFrame({"graph": ["null", "nan"], "fdr": [np.nan, 0.5]})
    write_table(table, tmp_path / "table.csv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.csv"), table)
