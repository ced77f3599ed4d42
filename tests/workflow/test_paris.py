"""A missing map costs only its own figures, and results go only when another map comes."""

import os
import shutil

import pandas as pd
import pytest
from overpass_server import OverpassServer, refusal, timed_out, town

from reproduction.graphs.streets.download import download_streets
from reproduction.graphs.streets.reading import read_streets

CONFIG = {
    "run": ["hub", "paris"],
    "illustrations": [],
    "graphs": {
        "hub": {"family": "star", "options": {"nodes": 5}, "figures": ["graph"]},
        "paris": {
            "options": {"min_nodes": 10},
            "figures": ["infection"],
            "spread": {"sources": 2, "steps": 1},
        },
    },
}
FIGURE = "figures/paris_infection.pdf"


@pytest.fixture
def fresh(clone):
    for folder in ("figures", "results", "resources", ".snakemake"):
        shutil.rmtree(clone.root / folder, ignore_errors=True)
    return clone


def stamps(clone):
    files = [FIGURE, *clone.files("results/tables/**/*.*"), "results/report.html"]
    return {file: (clone.root / file).stat().st_mtime_ns for file in files}


def graphs(clone):
    return (clone.root / "results/tables/graphs.csv").read_text()


def test_a_failed_download_is_reported_and_tried_again_until_it_succeeds(fresh):
    ending = fresh.run(CONFIG).output[-900:]
    for said in ("Paris was not built", "cannot reach", "resources/maps/paris.graphml"):
        assert said in ending
    assert fresh.files("figures/*.pdf") == ["figures/hub_graph.pdf"]
    assert "paris" not in graphs(fresh)
    assert "paris was not run" in (fresh.root / "results/report.html").read_text(encoding="utf-8")

    again = fresh.run(CONFIG)
    assert set(again.rules) - {"all"} == {"download_map"}
    assert "Paris was not built" in again.output[-900:]

    truncated = [timed_out(town())]
    with OverpassServer(dated=truncated, current=truncated) as server:
        output = fresh.run(CONFIG, FIGURE, server=server.url, fails=True).output
    assert "Paris was not built" in output
    assert "timed out" in output
    assert not fresh.files("resources/maps/*")

    with OverpassServer() as server:
        assert "not built" not in fresh.run(CONFIG, server=server.url).output
    assert fresh.files("figures/*.pdf") == ["figures/hub_graph.pdf", FIGURE]
    assert 'paris,60,216,"Paris, France: map of 2017-06-01"' in graphs(fresh)
    assert "map of 2017-06-01" in (fresh.root / "results/tables/infection.tex").read_text()
    assert "Nothing to be done" in fresh.run(CONFIG).output

    made = stamps(fresh)
    shutil.move(fresh.root / "resources/maps/paris.graphml", fresh.root / "moved.graphml")
    for source in ("osmnx", "none", "moved.graphml"):
        run = fresh.run(CONFIG | {"paris_source": source})
        said = (
            "Paris keeps the map of an earlier run" if source == "osmnx" else "Nothing to be done"
        )
        assert said in run.output
        assert stamps(fresh) == made


def test_the_other_graphs_do_not_wait_for_the_download(fresh):
    assert {"download_map", "plot_graph"} <= set(fresh.run(CONFIG, "--dry-run").rules)


def test_a_supplied_map_replaces_an_earlier_one_even_if_it_is_older(fresh):
    cache, other = fresh.root / "resources/maps/paris.graphml", fresh.root / "other.graphml"
    for side, file in ((5, cache), (6, other)):
        with OverpassServer(town(side)) as server:
            urls = {"overpass_url": server.url, "nominatim_url": server.url}
            download_streets("Town", file, date=None, min_nodes=1, **urls)
    config, table = CONFIG | {"run": ["paris"]}, "results/tables/graphs.csv"
    assert "download_map" not in fresh.run(config, table).rules
    assert "paris,21," in graphs(fresh)

    (fresh.root / "figures").mkdir()
    (fresh.root / FIGURE).write_text("the earlier map")
    os.utime(other, (0, 0))
    other.replace(cache)
    fresh.run(config, table)
    assert "paris,32," in graphs(fresh)
    assert not fresh.files("figures/*")

    cache.write_bytes(cache.read_bytes()[:2000])
    output = fresh.run(config, table, fails=True).output
    assert "ValueError: resources/maps/paris.graphml" in output
    assert "Delete it, and the next run downloads it again" in output
    assert "paris,32," in graphs(fresh)
    assert fresh.files("results/graphs/*") == ["results/graphs/paris.npz"]


def test_a_fall_back_to_the_days_map_gives_its_reason(fresh):
    with OverpassServer(dated=[refusal()]) as server:
        run = fresh.run(CONFIG | {"run": ["paris"]}, "results/tables/graphs.csv", server=server.url)
    reason = read_streets(fresh.root / "resources/maps/paris.graphml").fall_back.rstrip(".")
    assert f"is not of the date that was asked for: {reason}" in run.output
    assert reason in pd.read_csv(fresh.root / "results/tables/graphs.csv")["description"][0]
