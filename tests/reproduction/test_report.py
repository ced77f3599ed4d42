"""The page says only what the run's tables say, links both ways, and names no local path."""

import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest
import yaml
from PIL import Image

from reproduction.claims.verdicts import CLAIMS, judge
from reproduction.jobs.provenance import commit
from reproduction.report.contents import Entry
from reproduction.report.exhibits import exhibit
from reproduction.report.glossary import Glossary
from reproduction.report.page import render_report
from reproduction.report.recipe import Recipe, recipe
from reproduction.studies.noise.summary import summarise as summarise_noise
from reproduction.studies.rho.measure import measure_rho
from reproduction.studies.sparsity.summary import summarise as summarise_sparsity

TEMPLATES = Path(__file__).parents[2] / "workflow/report"
TEXT = '<b onclick="x">Tom & {{ Jerry }}</b>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.links, self.ids, self.text = html, [], [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.text += data

    def between(self, anchor, closing):
        return Page(self.html.partition(f'id="{anchor}"')[2].partition(closing)[0])


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    rho = measure_rho(
        **dict.fromkeys(["grid", "hypercube", "complete", "star", "path", "ring"], 64)
    )
    (folder / "tables").mkdir()
    rho.to_csv(folder / "tables/rho.csv", index=False)
    entries = [Entry("theory_rho"), Entry("graph", "caveman")]
    for entry in entries:
        Image.new("RGB", (30, 20)).save(folder / f"{entry.name}.png")
    html = render_report(
        TEMPLATES,
        judge({"rho": {"": rho}}),
        [exhibit(entry, folder, folder) for entry in entries],
        graphs=pd.DataFrame({"graph": ["paris"], "n": 9, "p": 12, "description": TEXT}),
        recipe=Recipe(TEXT, TEXT, [TEXT], TEXT),
        figures="figures",
        results="results",
        commit=TEXT,
        seed=1,
        omitted=[],
        maps=["paris"],
        versions={},
    )
    return Page(html)


def test_a_users_text_stays_text(page):
    assert "b" not in page.tags
    assert page.text.count(TEXT) == 8


def test_the_page_is_self_contained_and_every_link_has_one_target(page):
    outside = [link for link in page.links if not link.startswith(("data:", "#"))]
    assert outside == ["https://arxiv.org/abs/1706.06977"]
    assert len(set(page.ids)) == len(page.ids)
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.ids)
    assert {f"claim-{claim.id}" for claim in CLAIMS} <= set(page.ids)


def test_a_verdict_and_its_figure_link_to_each_other(page):
    links = page.between("claim-rho-star", "</section>").links
    assert {"#theory_rho", "#table-theory_rho"} <= set(links)
    assert "#claim-rho-star" in page.between("theory_rho", "</figure>").links


def test_the_papers_figures_stand_apart_from_ours(page):
    order = ["statements", "paper", "caveman_graph", "questions", "additions", "theory_rho"]
    assert sorted(order, key=page.ids.index) == order


def test_a_run_that_tested_little_claims_little(page):
    assert "This run cannot say." in page.text
    assert "This one has 9 and 12, so it is not the same map." in page.text


def test_a_term_is_introduced_once_with_those_that_define_it():
    glossary = Glossary({"n, p": "sizes", "ρ": "a norm", "α": "replaces ρ", "jump": "a change"})
    assert glossary.introduce("Jumps at α, in no place") == ["ρ", "α", "jump"]
    assert glossary.introduce("log p and ρ") == ["n, p"]


@pytest.mark.parametrize(("errors", "best"), [([1, 2], "Graph-Lasso"), ([2, 1], "Graph-Slope")])
def test_a_captions_sentence_follows_its_table(errors, best):
    rows = pd.DataFrame({"estimator": ["lasso", "slope"], "mse": errors, "mse_se": 0.1})
    summary = summarise_noise(rows.assign(sigma=0.5, tuning="oracle"))
    assert summary.sentence == f"The least mean MSE is that of {best} (oracle-tuned) at σ = 0.5."
    assert summary.table[best].tolist() == ["4 ± 0.4"]


def test_sparsities_are_pooled_by_their_numbers_of_fits():
    rows = pd.DataFrame(
        {"sparsity": [0, 1, 9, 10], "replicates": [9, 1, 3, 1], "fdr": [0, 1, 0, 1]}
    )
    table = summarise_sparsity(rows.assign(estimator="lasso"), "fdr").table
    assert table.to_numpy().tolist() == [["1 to 9", "0.25"], ["10", "1"]]


def test_the_recipe_names_a_committed_config_and_spells_out_any_other(tmp_path):
    root = tmp_path / "clone"
    (root / "config").mkdir(parents=True)
    (root / "config/small.yaml").write_text("output: small")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Add a config"]):
        subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True)
    local = {"paris_source": str(tmp_path / "paris.graphml"), "osm": {"cache": str(tmp_path)}}
    config = local | {"run": ["paris"], "graphs": {"paris": {"options": {"date": "2017-06-01"}}}}

    shipped = recipe(root, config, local | {"output": "small"}, [])
    assert (shipped.options, shipped.settings) == ("--cores 8 --configfile config/small.yaml", "")
    assert "2017" not in shipped.config

    graphs = {"graphs": {"paris": {"options": {"path": str(tmp_path / "edges.csv")}}}}
    own = recipe(root, config | graphs, local | graphs, ["paris"])
    assert own.options == "--cores 8 --configfile settings.yaml --config paris_source=none"
    assert own.files == [yaml.safe_load(own.settings)["graphs"]["paris"]["options"]["path"]]
    assert str(tmp_path) not in repr([shipped, own])


def test_a_folder_that_is_no_checkout_has_no_commit(tmp_path):
    assert commit(tmp_path).startswith("unknown")
