"""What osmnx, as we set it up, makes of each thing that a server can say."""

import datetime
import socket
import time
from types import SimpleNamespace

import osmnx as ox
import pytest
from overpass_server import OverpassServer, Reply, as_json, overloaded, refusal, timed_out, town

from reproduction.graphs.streets import overpass
from reproduction.graphs.streets.overpass import Order, fetch
from reproduction.graphs.streets.reading import read_streets
from reproduction.graphs.streets.replies import explain

WHOLE = as_json(town())


@pytest.fixture
def pauses(monkeypatch):
    """The pauses taken, which move the download's clock on and take no time."""
    taken = []
    clock = SimpleNamespace(sleep=taken.append, monotonic=lambda: time.monotonic() + sum(taken))
    monkeypatch.setattr(overpass, "time", clock)
    return taken


@pytest.fixture
def fetch_from(tmp_path, monkeypatch, pauses):
    """Fetch in this process, and undo the global changes afterwards."""
    for name in ox.settings.__annotations__:
        monkeypatch.setattr(ox.settings, name, getattr(ox.settings, name))
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    monkeypatch.setattr(socket, "gethostbyname", socket.gethostbyname)
    # osmnx waits a second before each geocoding.
    monkeypatch.setattr(ox._nominatim, "time", SimpleNamespace(sleep=lambda _: None))
    path = tmp_path / "town.graphml"

    def run(server, date="2017-06-01", seconds=300, memory=None, url=None):
        with server:
            try:
                url = url or server.url
                fetch(Order("Town", str(path), date, url, server.url, 50, seconds, memory))
            except Exception as error:
                assert not path.exists()
                return explain(error)
        streets = read_streets(path)
        return streets.description + (f"; {streets.fall_back}" if streets.fall_back else "")

    return run


def todays_map():
    return f"map of {datetime.datetime.now(datetime.UTC).date()}"


def test_the_query_carries_the_date(fetch_from):
    server = OverpassServer()
    assert fetch_from(server) == "map of 2017-06-01"
    [query] = server.queries
    assert '[date:"2017-06-01T00:00:00Z"];' in query
    assert ox.settings.doh_url_template is None


def test_no_date_means_today(fetch_from):
    server = OverpassServer()
    assert fetch_from(server, date=None) == todays_map()
    assert server.requests == ["search", "current"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (refusal(), "no museum files"),
        (Reply(b"<html>Error</html>", status=400), "HTTP 400"),
        (as_json({"elements": []}), "No data elements"),
        (as_json(town(4)), "implausibly small"),
        (timed_out(town()), "timed out"),
    ],
    ids=["remark", "400", "empty", "small", "truncated"],
)
def test_a_refused_date_gives_todays_map_and_the_reason(fetch_from, reply, reason):
    outcome = fetch_from(OverpassServer(dated=[reply]))
    assert outcome.startswith(f"{todays_map()}; the map of 2017-06-01 was refused: ")
    assert reason in outcome


def test_more_memory_saves_the_dated_map(fetch_from):
    assert "out of memory" in fetch_from(OverpassServer(dated_memory=1000))
    assert fetch_from(OverpassServer(dated_memory=1000), memory=1000) == "map of 2017-06-01"


PASSING = pytest.mark.parametrize(
    "fault",
    [*(Reply(status=s) for s in (429, 502, 504)), overloaded(), Reply(b"{", missing=100)],
    ids=["429", "502", "504", "html", "cut"],
)


@PASSING
def test_a_passing_fault_is_waited_out(fetch_from, pauses, fault):
    assert fetch_from(OverpassServer(dated=[fault] * 4 + [WHOLE])) == "map of 2017-06-01"
    assert pauses == [30] * 4


@PASSING
def test_a_fault_that_outlasts_the_deadline_does_not_cost_the_dated_map(fetch_from, pauses, fault):
    server = OverpassServer(dated=[fault])
    assert not fetch_from(server).startswith("map of")
    assert "current" not in server.requests
    assert 200 < sum(pauses) < 300


def test_silence_does_not_cost_the_dated_map(fetch_from):
    server = OverpassServer(dated=[Reply(silent=True)])
    assert "timed out" in fetch_from(server, seconds=2)
    assert "current" not in server.requests


def test_a_longer_pause_is_taken_if_asked_for(fetch_from, pauses):
    fetch_from(OverpassServer(dated=[Reply(status=429, retry_after="70"), WHOLE]))
    assert pauses == [70]


def test_the_hosts_other_server_is_tried(fetch_from, monkeypatch):
    working = OverpassServer()
    try:
        busy = OverpassServer(dated=[Reply(status=504)], address=("127.0.0.2", working.server_port))
    except OSError:
        pytest.skip("this system has a single loopback address")
    both = ["127.0.0.2", "127.0.0.1"]
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda host: (host, [], both))
    with busy:
        outcome = fetch_from(working, url=f"http://localhost:{working.server_port}")
    assert outcome == "map of 2017-06-01"
    assert (busy.requests, working.requests) == (["dated"], ["search", "dated"])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=429), "is busy (HTTP 429"),
        (Reply(status=504), "is busy (HTTP 504"),
        (Reply(WHOLE.body, status=500), "is busy (HTTP 500"),
        (Reply(WHOLE.body, status=400), "refused the query (HTTP 400"),
        (timed_out(town()), "did not finish the query: runtime error: timed out"),
        (Reply(WHOLE.body[:-100]), "is truncated or is not JSON"),
        (Reply(WHOLE.body[:-100], missing=100), "is truncated or is not JSON"),
        (Reply(b"<html>Log in to use this network</html>"), "is not JSON"),
        (as_json({"error": "none"}), "lacks the field 'elements'"),
        (as_json({"elements": town()["elements"][9:]}), "missing nodes"),
        (as_json(town(4)), "implausibly small: 12 nodes, where at least 50"),
        (Reply(silent=True), "/interpreter: timed out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_never_a_map(fetch_from, reply, cause):
    assert cause in fetch_from(OverpassServer(current=[reply]), date=None, seconds=2)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(as_json([]), "0 results for query 'Town'"), (Reply(status=429), "/search is busy")],
)
def test_a_failed_geocoding_asks_for_no_map(fetch_from, reply, cause):
    server = OverpassServer(search=[reply])
    assert cause in fetch_from(server)
    assert not server.queries
