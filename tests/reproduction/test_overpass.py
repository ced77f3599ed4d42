"""What osmnx, as we set it up, makes of each thing that a server can say."""

import datetime
import socket
from types import SimpleNamespace

import osmnx as ox
import pytest
from overpass_server import OverpassServer, Reply, as_json, refusal, timed_out, town

from reproduction.graphs.streets.overpass import Order, explain, fetch
from reproduction.graphs.streets.reading import read_streets

WHOLE = as_json(town())


@pytest.fixture
def fetch_from(tmp_path, monkeypatch):
    """Fetch in this process, and undo the global changes afterwards."""
    for name in ox.settings.__annotations__:
        monkeypatch.setattr(ox.settings, name, getattr(ox.settings, name))
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    # osmnx waits a second before each geocoding.
    monkeypatch.setattr(ox._nominatim, "time", SimpleNamespace(sleep=lambda _: None))
    path = tmp_path / "town.graphml"

    def run(server, date="2017-06-01", seconds=60):
        with server:
            try:
                fetch(Order("Town", str(path), date, server.url, server.url, 50, seconds))
            except Exception as error:
                assert not path.exists()
                return explain(error)
        return read_streets(path).description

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
    "reply",
    [
        refusal(),
        Reply(b"<html>Error</html>", status=400),
        Reply(status=504),
        as_json({"elements": []}),
        as_json(town(4)),
        timed_out(town()),
    ],
    ids=["remark", "400", "504", "empty", "small", "truncated"],
)
def test_a_refused_date_gives_todays_map(fetch_from, reply):
    assert fetch_from(OverpassServer(dated=[reply])) == todays_map()


def test_a_stalled_dated_query_leaves_time_for_todays_map(fetch_from):
    assert fetch_from(OverpassServer(dated=[Reply(silent=True)]), seconds=3) == todays_map()


@pytest.mark.parametrize("status", [429, 504])
def test_a_busy_server_is_asked_again(fetch_from, status):
    server = OverpassServer(dated=[Reply(status=status), Reply(status=status), WHOLE])
    assert fetch_from(server) == "map of 2017-06-01"


def test_a_rate_limit_does_not_cost_the_dated_map(fetch_from):
    server = OverpassServer(dated=[Reply(status=429)])
    assert "is busy (HTTP 429" in fetch_from(server)
    assert server.requests == ["search", "dated", "dated", "dated"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=429), "is busy (HTTP 429"),
        (Reply(status=504), "is busy (HTTP 504"),
        (Reply(WHOLE.body, status=500), "refused the query (HTTP 500"),
        (timed_out(town()), "is truncated: runtime error: timed out"),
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
