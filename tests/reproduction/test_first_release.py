"""What users stored with version 0.1 still opens: its configs, and three tables of its record."""

from pathlib import Path

import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

from reproduction.claims.verdicts import judge
from reproduction.graphs.families import path
from reproduction.jobs.config import check_config
from reproduction.jobs.files import read_table, write_table
from reproduction.simulation.calibration import Calibration
from reproduction.studies.example.measure import fit_example
from reproduction.verification.comparison import compare
from reproduction.verification.record import Record

ROOT, STORED = Path(__file__).parents[2], Path(__file__).with_name("first_release")
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/config.yaml").read_text())


def checked(*files):
    config = {}
    for file in files:
        update_config(config, yaml.safe_load(file.read_text()))
    check_config(config, SCHEMA)
    return config


@pytest.mark.parametrize("base", [ROOT / "config", STORED], ids=["today's", "its own"])
@pytest.mark.parametrize("name", ["config", "quick", "example", "own_data"])
def test_a_config_is_valid_over_either_default(monkeypatch, base, name):
    monkeypatch.chdir(ROOT)
    config = checked(base / "config.yaml", STORED / f"{name}.yaml")
    assert config["output"] == ("" if name == "config" else name)


def test_a_record_verifies_its_numbers_and_sets_aside_what_is_newer(tmp_path):
    config, network = checked(STORED / "config.yaml"), path(100)
    settings = config["graphs"]["path"]["example"] | {"estimators": ["lasso", "slope"]}
    calibration = Calibration.compute(network.graph, 0, 100)
    fits = fit_example("path", network, None, 2017, calibration=calibration, **settings)["table"]
    recorded = Record.load(STORED / "expected")
    recorded.tables["example"] = recorded.tables["example"].query("estimator != 'slope_mc'")
    event = read_table(STORED / "expected/event.csv").query("graph == 'path'")
    tables = {
        "graphs": pd.DataFrame({"graph": ["path"], "checksum": network.checksum}),
        "example": pd.concat([fits, fits[:1].assign(estimator="newer")]).assign(graph="path"),
        "claims": judge({}).assign(graph="path", verdict="holds"),
        "event": event.assign(held=0),
    }
    for name, table in tables.items():
        write_table(table, tmp_path / f"{name}.csv")
    rerun = Record.of_run(list(tmp_path.iterdir()), config)
    checks = {c.subject: c for c in compare(recorded, rerun) if c.graph == "path"}
    assert {name: check.status for name, check in checks.items()} == {
        "graph": "agrees",
        "example": "agrees",
        "event": "DIFFERS",
        "claims": "not comparable",
    }
    assert "not in the record: newer, chance_fdr" in checks["example"].detail
