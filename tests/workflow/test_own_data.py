"""A user's own files go through the workflow with no code."""

import os

import numpy as np
import pandas as pd
import yaml

import graph_slope as gs


def test_the_example_gives_the_librarys_fit_and_follows_its_files(clone):
    config = yaml.safe_load((clone.root / "config/own_data.yaml").read_text())
    town = config["graphs"]["town"]
    town["debiasing"] = {"sigma": 0.2, "first": 0.1, "last": 1, "points": 2, "replicates": 2}
    targets = ["figures/own_data/debiasing.pdf", "figures/own_data/town_signal.pdf"]
    clone.run(config, *targets)
    assert clone.files("figures/own_data/*.pdf") == targets

    streets, readings = (clone.root / town[section]["path"] for section in ("options", "signal"))
    graph, signal = gs.read_graph(streets), gs.read_signal(readings, value="level")
    fit = pd.read_csv(clone.root / "results/own_data/fits/town.csv")
    assert tuple(fit["node"]) == graph.labels != tuple(signal.values.index)
    assert fit["y"].isna().sum() == 2
    np.testing.assert_allclose(fit["beta"], gs.denoise(graph, signal.values).beta, rtol=1e-9)

    readings.write_text(readings.read_text().replace("A1,", "Z9,"))
    os.utime(readings, (0, 0))  # An older file is a change too.
    run = clone.run(config, *targets, fails=True)
    assert "Z9" in run.output
    assert set(run.rules) == {"measure_signal"}
