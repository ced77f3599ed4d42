"""The parts of the benchmark that need no peer still run, and still check the objective."""

from importlib import import_module
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import graph_slope as gs


@pytest.fixture
def solving(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    module = import_module("solving")
    monkeypatch.setattr(module, "best_time", lambda call: (1.0, call()))
    return module


def test_a_small_case_gives_a_row_per_strength(solving):
    case = solving.infected("grid", gs.Graph.grid((10, 10)))
    rows = list(solving.slope("Graph-Slope", [case], patience=60))
    assert [row["case"] for row in rows] == ["grid, weak", "grid, optimal", "grid, strong"]


def test_a_wrong_fit_is_refused(solving, monkeypatch):
    case = solving.infected("grid", gs.Graph.grid((10, 10)))
    monkeypatch.setattr(type(case), "solve", lambda c, w: gs.solve(c.graph, c.y * 1.0001, w))
    with pytest.raises(RuntimeError, match="disagree"):
        list(solving.slope("Graph-Slope", [case], patience=60))


def test_the_benchmark_of_boundaries_scores_each_method_at_each_level(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    module = import_module("boundaries")
    trial = next(trial for trial in module.trials() if trial.group == "small graphs, σ stated")
    table = module.summarise(module.pd.DataFrame(module.measure(trial, draws=4, seed=0)))
    assert table.index.get_level_values("level").tolist() == [0.05, 0.1, 0.2]
    assert (table["ours tdr"] > 0.5).all()
    assert table["plain tdr"].equals(table["told tdr"])


def test_a_stopped_baseline_is_a_lower_bound_until_its_steps_are_recorded(
    solving, monkeypatch, tmp_path
):
    baseline, record = import_module("baseline"), tmp_path / "steps.csv"
    record.write_text("case,steps\n")
    monkeypatch.setattr(baseline, "RECORD", record)
    # Each reading of this clock is a second later, so a step takes one.
    monkeypatch.setattr(baseline, "time", SimpleNamespace(process_time=count().__next__))
    case = solving.infected("grid", gs.Graph.grid((10, 10)))
    lambdas = case.optimal("slope")
    assert baseline.time_baseline(case, lambdas, "grid", 30).capped
    whole = baseline.time_baseline(case, lambdas, "grid", float("inf"))
    estimated = baseline.time_baseline(case, lambdas, "grid", 30)
    assert not estimated.capped
    assert estimated.seconds == pytest.approx(whole.seconds, rel=0.1)
    assert estimated.gap > whole.gap
    assert baseline.time_baseline(case, 2 * lambdas, "grid", 30).capped
