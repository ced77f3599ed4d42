import inspect
from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from reproduction.catalogue.estimators import TUNING_TITLES
from reproduction.graphs.families import FAMILIES
from reproduction.jobs.config import ConfigError, batches, check_config, graph_size
from reproduction.simulation.tunings import TUNINGS

ROOT = Path(__file__).parents[2]
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/config.yaml").read_text())


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)  # A config's paths start there.


def checked(overrides):
    config = yaml.safe_load((ROOT / "config/config.yaml").read_text())
    update_config(config, yaml.safe_load(overrides))
    check_config(config, SCHEMA)
    return config


@pytest.mark.parametrize("file", sorted((ROOT / "config").glob("*.yaml")), ids=lambda f: f.name)
def test_the_shipped_configs_are_valid_and_write_to_folders_of_their_own(file):
    config = checked(file.read_text())
    assert config["output"] == ("" if file.stem == "config" else file.stem)
    assert config["graphs"]["paris"]["spread"]["probability"] == 0.75


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("sed: 1", "top level.*'sed'.*Did you mean 'seed'"),
        ("output: ../elsewhere", "at output"),
        ("run: [pariss]", "at run: 'pariss' is not among"),
        ("paris_source: missing.graphml", "paris_source: 'missing.graphml' is not"),
        ("pairs_source: none", "pairs_source: no graph"),
        ("graphs: {path: {sparsity: {replicate: 5}}}", "path.sparsity.*mean 'replicates'"),
        ("graphs: {path: {sparsity: {replicates: 0}}}", "path.sparsity.replicates: 0"),
        ("graphs: {path: {sparsity: {replicates: 5.0}}}", "replicates: 5.0 is not of type"),
        ("graphs: {path: {sparsity: {sigma: 1e-4}}}", "sparsity.sigma: '1e-4' is not of type"),
        (
            "graphs: {path: {noise: {sigmas: [.nan]}}}",
            "noise.sigmas.0: nan is not of type 'number'",
        ),
        ("graphs: {path: {options: {nodes: 1}}}", "path.options.nodes: 1"),
        ("graphs: {path: {figures: [tuning]}}", "'tuning' needs the section"),
        ("graphs: {path: {figures: [audit]}}", "path.figures.0: 'audit' is not one of"),
        ("illustrations: [mse]", "illustrations.0: 'mse' is not one of"),
        ("graphs: {paris: {options: {date: '2017-13-01'}}}", "paris.options.date"),
        ("graphs: {paris: {tuning: {first: 9}}}", "paris.tuning: 'first' must be less"),
        ("graphs: {new: {family: star, figures: []}}", "new.options: 'nodes' is a required"),
        ("graphs: {path: {bound: {delta: 0.5}}}", "path.bound.delta"),
        ("graphs: {paris: {audit: {replicates: 1}}}", "'audit' needs the section 'sparsity'"),
        ("graphs: {path: {signal: {path: absent.csv}}}", "signal.path: 'absent.csv' is not"),
        ("graphs: {x: {family: file, figures: [], options: {path: no.csv}}}", "x.options.path"),
        ("graphs: {minnesota: {debiasing: {first: 9}}}", "debiasing: 'first' must be less"),
        ("graphs: {path: {spread: {sources: 101}}}", "spread.sources: .* only 100 nodes"),
        ("graphs: {path: {example: {free_edges: 100}}}", "free_edges: .* at most 99 edges"),
        ("graphs: {grid: {regression: {fractions: [0.01, 1]}}}", "fractions: .* needs 5"),
        ("rho: {gird: 64}", "at rho: 'gird'"),
        ("graphs: {a b: {family: minnesota, figures: []}}", "at graphs: 'a b'"),
        ("graphs: {x: {family: minnesota, figures: [], infection: {sigma: 1}}}", "'spread'"),
    ],
)
def test_mistakes_are_refused_by_name(overrides, message):
    with pytest.raises(ConfigError, match=message):
        checked(overrides)


def test_the_schema_offers_what_the_code_has():
    definitions = SCHEMA["$defs"]
    graph = definitions["graph"]["properties"]
    assert set(graph["family"]["enum"]) == {*FAMILIES, "streets", "file"}
    assert {*definitions["tuning_name"]["enum"], "own"} == set(TUNINGS) == set(TUNING_TITLES)
    for name, family in FAMILIES.items():
        assert definitions[name].get("required", []) == list(inspect.signature(family).parameters)


@pytest.mark.parametrize("family", sorted(FAMILIES.keys() - {"minnesota"}))
def test_a_size_that_is_read_from_the_options_is_the_graphs(family):
    values = {"nodes": 7, "shape": [3, 4, 5], "dimension": 4, "cliques": 3, "size": 6}
    values |= {"rewiring": 0, "seed": 1}
    options = {name: values[name] for name in inspect.signature(FAMILIES[family]).parameters}
    graph = FAMILIES[family](**options).graph
    assert graph_size(family, options) == (graph.n_nodes, graph.n_edges)


def test_batches_cover_each_replicate_once():
    assert batches({"replicates": 7, "batch": 3}) == [range(3), range(3, 6), range(6, 7)]
