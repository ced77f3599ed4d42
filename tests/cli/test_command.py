import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import graph_slope as gs
from graph_slope.cli import main

IDS = ["007", "7", "NA", "a,b", *(f"n{i}" for i in range(26))]
Y = pd.Series(np.arange(30) // 15 * 3 + np.random.default_rng(0).normal(0, 0.5, 30), IDS)
EDGES = pd.DataFrame({"source": IDS[:-1], "target": IDS[1:]})
DATA = Path(__file__).parents[3] / "shared/data"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    EDGES.to_csv("edges.csv", index=False)
    save(Y[::-1])


def save(values, **columns):
    pd.DataFrame({"value": values, **columns}).to_csv("y.csv", index_label="id")


def run(*options):
    return main(["denoise", "edges.csv", "y.csv", "--out", "fit.csv", *options])


def result():
    text = {"dtype": {"node": str}, "keep_default_na": False, "na_values": [""]}
    text["converters"] = dict.fromkeys(("y", "beta"), lambda cell: float(cell or "nan"))
    return pd.read_csv("fit.csv", **text)


def test_the_command_gives_the_librarys_fit(capsys):
    assert run() == 0
    table, fit = result(), gs.denoise(EDGES, Y)
    assert table.to_dict("list") == {
        "node": IDS,
        "y": Y.tolist(),
        "beta": fit.beta.tolist(),
        "region": fit.regions.tolist(),
        "signal": ["value"] * 30,
    }
    summary = dict(line.split("  ", 1) for line in capsys.readouterr().out.splitlines())
    assert [int(summary[key]) for key in ("nodes", "edges")] == [30, 29]
    assert int(summary["regions"]) == fit.regions.max() + 1
    assert float(summary["sigma"].split()[0]) == pytest.approx(fit.sigma, rel=1e-3)


def test_options_reach_the_fit():
    a = pd.Series(1.0 + np.arange(30) % 3, IDS)
    save(Y, births=a)
    options = "--weight BIRTHS --sigma 2 --estimator slope --criterion cv --debias"
    assert run(*options.split()) == 0
    same = {"sigma": 2, "estimator": "slope", "criterion": "cv", "debias": True}
    assert (
        result()["beta"].tolist()
        == gs.denoise(EDGES, Y, observation_weights=a, **same).beta.tolist()
    )


def test_counts_give_rates_and_the_summary_names_the_noise(capsys):
    asked = pd.Series(50 + np.arange(30), IDS)
    yes = pd.Series(np.random.default_rng(0).binomial(asked, np.repeat([0.1, 0.7], 15)), IDS)
    save(yes, asked=asked)
    noise = {"family": "binomial", "exposure": asked}
    options = "--family binomial --exposure asked --boundaries jumps.csv --fdr 0.01"
    assert run(*options.split()) == 0
    table, fit = result(), gs.denoise(EDGES, yes, **noise)
    assert list(table) == ["node", "y", "beta", "region", "signal", "exposure", "rate"]
    assert (table["y"].tolist(), table["beta"].tolist()) == (yes.tolist(), fit.beta.tolist())
    assert fit.noise in capsys.readouterr().out
    jumps = pd.read_csv("jumps.csv")
    assert jumps[["source", "target", "signal"]].to_numpy().tolist() == [["n10", "n11", "value"]]
    q_values = gs.find_boundaries(EDGES, yes, fdr=0.01, **noise).q_values
    assert jumps["q_value"].item() == pytest.approx(q_values[14])


def test_options_may_come_between_the_files():
    assert main(["denoise", "edges.csv", "--out", "fit.csv", "y.csv"]) == 0
    assert result()["y"].tolist() == Y.tolist()


def test_signals_can_be_fitted_jointly():
    table = pd.DataFrame({"value": Y, "other": Y.to_numpy()[::-1]})
    save(Y, other=table["other"])
    assert run("--value", "*", "--joint", "--boundaries", "jumps.tsv") == 0
    together, apart = (gs.denoise(EDGES, table, joint=joint).beta for joint in (True, False))
    assert result()["beta"].tolist() == together.T.ravel().tolist() != apart.T.ravel().tolist()
    assert set(pd.read_csv("jumps.tsv", sep="\t")["signal"]) == {"value", "other"}


def test_a_european_spreadsheet_reads_the_same():
    run()
    clean = Path("fit.csv").read_bytes()
    table = Y.to_csv(sep=";", decimal=",", header=["value"], index_label="ID")
    Path("y.csv").write_text(f"Survey\n\n{table}\n;\n", encoding="utf-8-sig")
    assert (run(), Path("fit.csv").read_bytes()) == (0, clean)


def test_several_signals_are_stacked_and_names_stay_text(capsys):
    save(Y, **{r"=SUM($\x$)": -Y})
    assert run("--value", "value", "--value", "3", "--plot", "fit.svg") == 0
    first, second = (rows for _, rows in result().groupby("signal", sort=False))
    np.testing.assert_allclose(first["beta"], -second["beta"])
    assert set(second["signal"]) == {r"'=SUM($\x$)"}
    assert "spreadsheet" in capsys.readouterr().err


def test_values_without_ids_need_ordered_nodes(capsys):
    Y.rename("rate").to_csv("y.csv", index=False)
    assert run() != 0
    assert "an edge list gives its nodes no order" in capsys.readouterr().err
    Path("edges.csv").write_text("".join(f"{i},{i - 1}\n" for i in range(2, 31)))
    assert run() == 0
    assert result().set_index("node")["y"].to_dict() == {str(i + 1): y for i, y in enumerate(Y)}


def test_a_heading_that_passes_for_a_row_is_not_made_an_island(capsys):
    Path("y.csv").write_text("Zone 1,0.5\n" + Y.to_csv(header=False))
    assert run("--allow-isolated") == 1
    assert "may be a header or data: set --signal-header" in capsys.readouterr().err
    assert run("--signal-header", "yes") == 0
    assert result()["node"].tolist() == IDS


def test_unmatched_ids_can_be_allowed():
    save(pd.concat([Y.drop("n3"), pd.Series({"island": 9.0})]))
    assert run("--allow-missing", "--allow-isolated", "--plot", "fit.png") == 0
    table = result().set_index("node")
    assert table.loc["island", "beta"] == pytest.approx(9)
    assert np.isnan(table.loc["n3", "y"])
    assert abs(table.loc["n3", "beta"]) < 1
    assert Path("fit.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        (Y.drop("007"), "", "no value for the node '007': --allow-missing"),
        (Y.rename({"7": "x"}), "--allow-missing", "the id 'x', which the graph lacks"),
        (Y.rename({"7": "07"}), "--allow-missing --allow-isolated", "'07' and '7' look like one"),
        (Y.rename({"7": "007"}), "", "'007' of column 'id' is on lines 2 and 3"),
        (Y.mask(Y.index == "7", np.inf), "", "line 3"),
        (Y, "--value rate", "no column 'rate'"),
        (Y, "--signal-decimal x", "--signal-decimal must be"),
        (Y, "--label name", "--label does not apply"),
        (Y, "--sigma -1", "sigma must be"),
        (Y, "--plot fit.doc", "--plot must end in"),
        (Y, "--plot y.csv/fit.png", "could not write"),
        (Y, "--out y.csv", "--out would overwrite SIGNAL"),
        (Y, "--out .", "regular file"),
        (Y, "--out -", "regular file"),
        (Y, "--out fit.xlsx", "unlike fit.xlsx"),
        (Y, "--out fit.csv.gz", "unlike fit.csv.gz"),
        (Y, "--out fit.gpkg", "only if the graph is a shapefile"),
        (Y, "--boundaries fit.csv", "--boundaries would overwrite --out"),
        (Y.astype(object).mask(Y.index == "7", "2020_1"), "", "line 3: '2020_1' is not a number"),
        (None, "", "y.csv: No such file"),
    ],
)
def test_a_failure_says_why_and_writes_nothing(values, options, message, capsys):
    Path("y.csv").unlink() if values is None else save(values)
    Path("fit.csv").write_text("earlier results")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run(*options.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("header", [True, False])
def test_true_and_false_are_one_and_zero(header):
    (Y > 1).to_csv("y.csv", header=header)
    assert run() == 0
    assert result()["y"].tolist() == (1.0 * (Y > 1)).tolist()


def test_a_private_output_stays_private():
    Path("fit.csv").touch(0o600)
    assert (run(), len(result()), Path("fit.csv").stat().st_mode & 0o777) == (0, 30, 0o600)


def test_a_log_that_takes_the_output_is_not_replaced():
    Path("fit.csv").write_text("earlier lines")
    stdout = os.dup(1)
    with Path("fit.csv").open("a") as log:
        os.dup2(log.fileno(), 1)
        try:
            status = run()
        finally:
            os.dup2(stdout, 1)
            os.close(stdout)
    assert (status, Path("fit.csv").read_text()) == (1, "earlier lines")


def test_ctrl_c_while_drawing_leaves_nothing(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("graph_slope.cli.command._plot", interrupt)
    assert run("--plot", "fit.png") == 130
    assert {path.name for path in Path().iterdir()} == {"edges.csv", "y.csv"}


def test_a_plot_without_matplotlib_is_refused_at_once(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert run("--plot", "fit.png") == 1
    assert "--plot needs Matplotlib" in capsys.readouterr().err
    assert not Path("fit.csv").exists()


def test_the_command_draws_a_map_without_the_workflows_packages():
    source = Path(gs.__file__).parents[1]
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    extras = project["optional-dependencies"]
    optional = {re.match(r"[\w-]+", name)[0] for name in extras["workflow"] + extras["regression"]}
    optional -= {"graph-slope", "pillow"}  # Matplotlib itself needs Pillow.
    absent = [m for m, names in packages_distributions().items() if names[0].lower() in optional]
    assert {"snakemake", "osmnx", "sklearn"} <= set(absent)
    save(Y, lon=np.linspace(2, 3, 30), lat=48 + Y / 10)
    module, function = project["scripts"]["graph-slope"].split(":")
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); sys.path[0] = {str(source)!r};"
        f"import {module}; sys.exit({module}.{function}())"
    )
    options = ["denoise", "edges.csv", "y.csv", "--out", "fit.csv", "--plot", "fit.png"]
    subprocess.run([sys.executable, "-c", program, *options], check=True)
    assert Path("fit.png").read_bytes().startswith(b"\x89PNG")


def test_help_waits_for_no_library():
    command = [sys.executable, "-X", "importtime", "-m", "graph_slope", "denoise", "--help"]
    done = subprocess.run(command, cwd=Path(gs.__file__).parents[1], capture_output=True, text=True)
    assert "--out FILE" in done.stdout
    assert "numpy" not in done.stderr


@pytest.mark.skipif(not DATA.exists(), reason="the real data sets are not here")
def test_county_rates_are_drawn_together():
    paths = [str(DATA / "nc_sids" / name) for name in ("sids2.gal", "sids2.csv")]
    assert (
        main(["denoise", *paths, "--value", "SIDR74", "--weight", "BIR74", "--out", "fit.csv"]) == 0
    )
    table = result()
    assert len(table) == 100
    assert 0 < table["beta"].std() < table["y"].std()
    assert table["region"].nunique() < 50
