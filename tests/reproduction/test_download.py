"""Whole downloads. Each starts osmnx anew, so the many bad replies are in test_overpass."""

import gzip
import json
import socket
import time
from pathlib import Path

import pytest
from overpass_server import OverpassServer, Reply, closed_url, timed_out, town

from reproduction.graphs.streets import download
from reproduction.graphs.streets.download import DownloadError, download_streets
from reproduction.graphs.streets.reading import read_streets

REAL_REPLY = Path(__file__).parents[3] / "shared/data/osm_small/overpass-response-4.json.gz"


def download_from(url, destination, **options):
    defaults = {"date": "2017-06-01", "overpass_url": url, "nominatim_url": url, "min_nodes": 50}
    download_streets("Town", destination, **defaults | options)


def test_a_download_leaves_the_map_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    resolver = socket.getaddrinfo
    destination = Path("maps/town.graphml")
    with OverpassServer() as server:
        download_from(server.url, destination)
    streets = read_streets(destination)
    assert (streets.n_nodes, len(streets.arcs)) == (60, 216)
    assert streets.description == "map of 2017-06-01"
    assert sorted(Path().rglob("*")) == [destination.parent, destination]
    assert socket.getaddrinfo is resolver


@pytest.mark.skipif(not REAL_REPLY.exists(), reason="the real Overpass reply is not here")
def test_a_real_reply(tmp_path):
    with OverpassServer(json.loads(gzip.decompress(REAL_REPLY.read_bytes()))) as server:
        download_from(server.url, tmp_path / "town.graphml")
    streets = read_streets(tmp_path / "town.graphml")
    assert (streets.n_nodes, len(streets.arcs)) == (391, 1043)  # and 7 loops


def test_a_failure_names_its_cause_and_keeps_the_old_file(tmp_path):
    destination = tmp_path / "town.graphml"
    destination.write_text("old")
    with (
        OverpassServer(current=[timed_out(town())]) as server,
        pytest.raises(DownloadError, match=r"did not finish the query: runtime error"),
    ):
        download_from(server.url, destination, date=None)
    assert list(tmp_path.iterdir()) == [destination]
    assert destination.read_text() == "old"


def test_the_deadline_holds_against_a_reply_that_never_ends(tmp_path):
    with OverpassServer(search=[Reply(missing=10**6, drip=True)]) as server:
        start = time.monotonic()
        with pytest.raises(DownloadError, match="did not finish within 5 s"):
            download_from(server.url, tmp_path / "town.graphml", deadline=5)
        assert time.monotonic() - start < 7
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("service", ["overpass_url", "nominatim_url"])
def test_a_closed_port_is_found_out_before_any_query(tmp_path, service):
    url = closed_url()
    with (
        OverpassServer() as server,
        pytest.raises(DownloadError, match=f"cannot reach {url}: .*refused"),
    ):
        download_from(server.url, tmp_path / "town.graphml", **{service: url})
    assert set(server.requests) <= {"status"}


def test_a_silent_network_is_found_out_long_before_the_deadline(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 0.2)
    with (
        OverpassServer(status=[Reply(silent=True)]) as server,
        pytest.raises(DownloadError, match=r"cannot reach .*no answer within 0\.2 s"),
    ):
        download_from(server.url, tmp_path / "town.graphml")


def test_a_mistyped_date_does_not_pass_for_a_refused_one(tmp_path):
    with pytest.raises(ValueError, match="2017-6-1"):
        download_from(closed_url(), tmp_path / "town.graphml", date="2017-6-1")
