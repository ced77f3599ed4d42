"""What `verify` passes, fails, and declines to judge."""

from copy import deepcopy
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import yaml

from reproduction.graphs.families import FAMILIES
from reproduction.jobs.config import check_config
from reproduction.jobs.files import write_table
from reproduction.verification.cells import side_by_side
from reproduction.verification.comparison import all_cells, compare, summary
from reproduction.verification.record import Record
from reproduction.verification.streams import fingerprints

ROOT = Path(__file__).parents[2]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_text())
check_config(CONFIG, yaml.safe_load((ROOT / "workflow/schemas/config.yaml").read_text()))
NOISE = pd.DataFrame({"graph": ["caveman", "caveman", "paris"], "sigma": [0.5, 1, 1]}).assign(
    estimator="slope", tuning="sure", replicates=5000, mse=0.5, mse_se=0.01, fdr=np.nan
)


@pytest.fixture
def verify(tmp_path):
    def run(noise=NOISE, config=CONFIG, paris="0123"):
        caveman = FAMILIES["caveman"](**config["graphs"]["caveman"]["options"]).checksum
        graphs = pd.DataFrame({"graph": ["caveman", "paris"], "checksum": [caveman, paris]})
        write_table(graphs.dropna(), tmp_path / "graphs.csv")
        write_table(noise, tmp_path / "noise.csv")
        return Record.of_run([tmp_path / "graphs.csv", tmp_path / "noise.csv"], config)

    run().save(tmp_path / "expected")
    return lambda **changes: compare(Record.load(tmp_path / "expected"), run(**changes))


def exceptions(checks):
    return {f"{c.graph} {c.subject}": c.status for c in checks if c.status != "agrees"}


def configured(section, **settings):
    config = deepcopy(CONFIG)
    config["graphs"]["caveman"][section] |= settings
    return config


def test_rounding_row_order_and_batches_make_no_difference(verify):
    checks = verify(noise=NOISE.assign(mse=0.5014)[::-1], config=configured("noise", batch=7))
    assert summary(checks).endswith("agrees: 5; DIFFERS: 0; not comparable: 0; not run: 0")


@pytest.mark.parametrize(
    ("noise", "said"),
    [
        (NOISE.assign(mse=[0.5, 0.5016, 0.5]), "sigma=1 tuning=sure was 0.5, is 0.5016"),
        (NOISE.assign(mse=[np.nan, 0.5, 0.5]), "was 0.5, is nan"),
        (NOISE.assign(replicates=[4999, 5000, 5000]), "was 5000, is 4999"),
        (NOISE[1:], "3 of 8 values"),
    ],
)
def test_a_difference_is_named_and_kept_to_its_graph(verify, noise, said):
    checks = verify(noise=noise)
    assert exceptions(checks) == {"caveman noise": "DIFFERS"}
    assert said in summary(checks)


def test_other_settings_and_another_map_are_shown_but_not_judged(verify):
    checks = verify(noise=NOISE.assign(mse=9), config=configured("noise", replicates=3), paris="1")
    unjudged = ["caveman noise", "paris graph", "paris noise"]
    assert exceptions(checks) == dict.fromkeys(unjudged, "not comparable")
    assert "noise.replicates was 100, is 3" in summary(checks)
    assert "no result has been verified" in summary(checks)
    shown = all_cells(checks).query("column == 'mse'")[["recorded", "rerun", "status"]]
    assert shown.to_numpy().tolist() == [[0.5, 9, "not comparable"]] * 3


def test_a_graph_with_no_map_is_not_run(verify):
    assert exceptions(verify(noise=NOISE[:2], paris=None)) == {"paris graph": "not run"}


def test_another_caveman_graph_fails_only_if_its_options_are_the_same(verify, monkeypatch):
    assert "DIFFERS" not in exceptions(verify(config=configured("options", seed=5))).values()
    generate = nx.relaxed_caveman_graph
    monkeypatch.setattr(nx, "relaxed_caveman_graph", lambda *a, seed: generate(*a, seed=seed + 1))
    assert exceptions(verify()) == {"caveman graph": "DIFFERS", "caveman noise": "not comparable"}
    assert "now give another graph; networkx" in summary(verify())


def test_a_changed_random_stream_is_named(verify, monkeypatch):
    class Changed(np.random.Generator):
        def standard_normal(self, size):
            return -super().standard_normal(size)

    monkeypatch.setattr(np.random, "Generator", Changed)
    assert exceptions(verify()) == {"- streams": "DIFFERS"}
    assert "Philox.standard_normal changed; numpy" in summary(verify())


def test_the_installed_packages_give_the_recorded_graphs_and_streams():
    recorded = Record.load(ROOT / CONFIG["expected"])
    assert recorded.streams == fingerprints()
    assert list(recorded.graphs) == CONFIG["run"]
    for name in set(CONFIG["run"]) - {"paris"}:
        graph = CONFIG["graphs"][name]
        built = FAMILIES[graph["family"]](**graph["options"])
        assert built.checksum == recorded.graphs[name]["checksum"], name


@pytest.mark.parametrize(("change", "close"), [(5e-8, True), (0.1, False)])
def test_a_change_is_held_to_the_precision_of_its_metric(change, close):
    recorded = pd.DataFrame({"graph": ["g"], "key": "k", "mse": 7.7, "mse_change": 1e-8})
    cells = side_by_side(recorded, recorded.assign(mse_change=change), ["key"])
    assert cells["close"].tolist() == [True, close]
