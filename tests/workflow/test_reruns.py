"""The workflow gives the same tables however it is run, and reruns just what an edit affects."""

import os
import resource
from copy import deepcopy

import pandas as pd
import pytest

from reproduction.catalogue.studies import FIGURES

CONFIG = {
    "run": ["loop", "hub"],
    "illustrations": [],
    "graphs": {
        "loop": {
            "family": "ring",
            "options": {"nodes": 12},
            "figures": ["mse", "noise"],
            "monte_carlo_draws": 200,
            "sparsity": {"sigma": 0.5, "replicates": 4},
            "spread": {"sources": 1, "steps": 2},
            "noise": {"sigmas": [0.2, 0.4], "replicates": 2},
        },
        "hub": {"family": "star", "options": {"nodes": 5}, "figures": ["graph"]},
    },
}


@pytest.fixture(scope="module")
def built(clone):
    clone.run(CONFIG)
    return clone


def changed(section, **settings):
    config = deepcopy(CONFIG)
    config["graphs"]["loop"][section] |= settings
    return config


def test_a_run_builds_the_figures_and_tables_and_a_second_does_nothing(built):
    figures = ["hub_graph", "loop_mse", "loop_noise"]
    assert built.files("figures/*") == [f"figures/{f}.{x}" for f in figures for x in ("pdf", "png")]
    statistics = ["replicates", "mse", "mse_se", "fdr", "fdr_se", "tdr", "tdr_se"]
    for name, key in (("sparsity", "sparsity"), ("noise", "tuning")):
        table = pd.read_csv(built.root / f"results/tables/{name}.csv")
        assert list(table)[:11] == ["graph", "estimator", "sigma", key, *statistics]
        assert "n = 12, p = 12" in (built.root / f"results/tables/{name}.tex").read_text()
    assert "Nothing to be done" in built.run(CONFIG).output


def test_both_reports_show_the_figures_with_the_same_captions(built):
    built.run(CONFIG, "--report", "snakemake.html")
    own, snakemakes = (
        (built.root / file).read_text(encoding="utf-8")
        for file in ("results/report.html", "snakemake.html")
    )
    assert str(built.root.parent) not in own
    for said in ("loop: the noise level", FIGURES["mse"].caption[:40]):
        assert said in own
        assert said in snakemakes
    assert "snakemake figures/hub_graph.pdf --cores 8 --configfile settings.yaml" in own


def test_other_batches_a_kill_and_a_full_disk_end_in_the_same_bytes(built):
    config = changed("sparsity", batch=3) | {"output": "other", "run": ["loop"]}
    command = ["figures/other/loop_mse.pdf", "--rerun-incomplete"]
    built.kill_during("sweep_sparsity", config, *command)
    built.run(config, "--unlock")

    def fill_disk():  # Only the images are larger.
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    run = built.run(config, *command, fails=True, preexec_fn=fill_disk)
    assert "sweep_sparsity" in run.rules  # One of the two may have ended before the kill.
    assert "OSError: [Errno 27] File too large" in run.output
    assert not built.files("figures/other/*")

    assert built.run(config, *command).rules == ["plot_mse"]
    for file in ("results/{}tables/loop/sparsity.csv", "figures/{}loop_mse.pdf"):
        first, second = (built.root / file.format(folder) for folder in ("", "other/"))
        assert first.read_bytes() == second.read_bytes()


def test_verify_passes_a_recorded_run_and_fails_on_a_changed_number(built):
    built.run(CONFIG, "record")
    assert "agrees: 6; DIFFERS: 0" in built.run(CONFIG, "verify").output
    file = built.root / "resources/expected/noise.csv"
    pd.read_csv(file).eval("mse = 2 * mse").to_csv(file, index=False)
    output = built.run(CONFIG, "verify", fails=True).output
    assert "not as in resources/expected: loop noise\n" in output
    assert "DIFFERS" in (built.root / "results/verification.csv").read_text()
    other = built.run(CONFIG | {"output": "quick"}, "record", fails=True)
    assert "set `expected` too" in other.output


def test_changing_a_setting_reruns_only_what_uses_it(built):
    run = built.run(changed("noise", sigmas=[0.2, 0.4, 0.8]), "--dry-run")
    noise = ["join_tables", "plot_noise", "average_noise", "sweep_noise"]
    assert run.rules == sorted([*noise, "judge_claims", "write_report", "all"])


def test_more_replicates_add_batches_and_rerun_none(built):
    run = built.run(changed("sparsity", batch=4, replicates=8), "--dry-run")
    assert run.rules.count("sweep_sparsity") == 1
    assert not {"build_graph", "compute_weights", "plot_graph", "plot_noise"} & set(run.rules)


@pytest.mark.parametrize(
    ("file", "rerun", "spared"),
    [
        (
            "graph_slope/plotting/style.py",
            {"plot_graph", "plot_noise", "plot_mse"},
            {"sweep_noise", "sweep_sparsity"},
        ),
        (
            "graph_slope/solvers/slope/fista.py",
            {"compile_kernels", "sweep_noise", "sweep_sparsity"},
            {"build_graph", "plot_graph"},
        ),
        ("graph_slope/tuning/risk.py", {"sweep_noise"}, {"sweep_sparsity"}),
        (
            "reproduction/catalogue/estimators.py",
            {"plot_mse", "plot_noise"},
            {"compute_weights", "sweep_noise", "sweep_sparsity"},
        ),
    ],
    ids=["plots", "solver", "tuning", "colours"],
)
def test_editing_source_reruns_its_layer(built, file, rerun, spared):
    source = built.root / "src" / file
    original = source.rename(source.with_suffix(".original"))
    source.write_bytes(original.read_bytes() + b"# An edit.\n")
    try:
        rules = set(built.run(CONFIG, "--dry-run").rules)
    finally:
        original.replace(source)
    assert rerun <= rules
    assert not spared & rules


def test_a_mistyped_key_stops_the_run_before_any_job(clone):
    run = clone.run(changed("noise", replicate=3), fails=True)
    assert "graphs.loop.noise" in run.output
    assert "Did you mean 'replicates'?" in run.output
    assert not run.rules


def test_the_paper_target_is_the_papers_subset(clone):
    run = clone.run({"paris_source": "none", "output": "paper"}, "paper", "--dry-run")
    assert {rule for rule in run.rules if rule.startswith("sweep")} == {"sweep_sparsity"}
    assert not {"measure_bound", "measure_rho", "measure_real_data", "judge_claims"} & set(
        run.rules
    )
    assert run.rules.count("build_graph") == 2
    assert "figures/paper/path_example.pdf" in run.output


def test_a_run_needs_no_linear_programming_solver(clone, monkeypatch):
    """PuLP's solver is an x86 program on macOS, where Apple's processors may not run it."""
    solver = clone.root / "bin/cbc"  # PuLP prefers one on the PATH to its own.
    solver.parent.mkdir()
    solver.write_bytes(b"a program for another processor")
    solver.chmod(0o755)
    monkeypatch.setenv("PATH", str(solver.parent), prepend=os.pathsep)
    config = CONFIG | {"output": "unsolved"}
    targets = [f"results/unsolved/graphs/{graph}.npz" for graph in CONFIG["run"]]
    run = clone.run(config, *targets, "--scheduler", "ilp", fails=True)
    assert "Exec format error" in run.output
    assert clone.run(config, *targets).rules == ["build_graph"] * 2
