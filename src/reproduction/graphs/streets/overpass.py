"""The osmnx half of a download. It changes global state, so `download` runs it as a program."""

from __future__ import annotations

import datetime
import itertools
import json
import socket
import sys
import time
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from urllib.parse import urlparse

from reproduction.graphs.streets.replies import check_reply, explain

if TYPE_CHECKING:
    from collections.abc import Callable

    import networkx as nx

Answer = TypeVar("Answer")

MAP_DATE = "map_date"
"""The graph attribute that records which day's map a file holds."""
FALL_BACK = "fall_back"
"""The graph attribute that records why that is not the day that was asked for."""

# Both services ask that a program name itself, and Overpass that it wait this long after a 429.
USER_AGENT = "graph-slope (a reproduction of arXiv:1706.06977)"
PAUSE = 30  # seconds


class Order(NamedTuple):
    """What to download, from where, and how many seconds and megabytes the query may take."""

    place: str
    destination: str
    date: str | None
    overpass_url: str
    nominatim_url: str
    min_nodes: int
    seconds: float
    memory: int | None = None


def fetch(order: Order) -> None:
    """Save the map that `order` asks for, or raise an error that `explain` puts in words.

    A map is kept for good, so today's stands in for a dated one only if the server has ruled on
    the dated query. A server that is merely busy or silent gives no map: a later run asks again.
    """
    end = time.monotonic() + order.seconds
    import osmnx as ox

    _configure(order)

    def ask(question: Callable[[], Answer], share: float) -> Answer:
        """Put a question that may take `share` of the time left, until its faults have passed."""
        while True:
            ox.settings.requests_timeout = max(1, share * (end - time.monotonic()))
            try:
                return question()
            except OSError as fault:
                pause = max(PAUSE, getattr(fault, "retry_after", 0))
                if time.monotonic() + 2 * pause > end:  # The answer needs time as well.
                    raise
                time.sleep(pause)

    boundary = ask(lambda: ox.geocode_to_gdf(order.place).union_all(), share=0.2)
    addresses = itertools.cycle(_addresses(order.overpass_url))

    def streets(date: str | None) -> nx.MultiDiGraph:
        # osmnx sends every query to the one address that this function gives it.
        address = next(addresses)
        socket.gethostbyname = lambda _: address
        # The server gives up before we do, so that a query that is too slow is not mere silence.
        seconds = max(1, int(0.8 * ox.settings.requests_timeout))
        when = f'[date:"{date}T00:00:00Z"]' if date else ""
        ox.settings.overpass_settings = f"[out:json][timeout:{seconds}]{{maxsize}}{when}"
        network = ox.graph_from_polygon(boundary, network_type="drive")
        if len(network) < order.min_nodes:
            raise ValueError(
                f"the map of {order.place} is implausibly small: {len(network):,} nodes, "
                f"where at least {order.min_nodes:,} were expected"
            )
        network.graph[MAP_DATE] = date or datetime.datetime.now(datetime.UTC).date().isoformat()
        return network

    try:
        network = ask(lambda: streets(order.date), share=0.7 if order.date else 0.9)
    except ValueError as refusal:
        if not order.date:
            raise
        network = ask(lambda: streets(None), share=0.9)
        network.graph[FALL_BACK] = f"the map of {order.date} was refused: {explain(refusal)}"
    ox.save_graphml(network, order.destination)


def _configure(order: Order) -> None:
    from osmnx import settings

    settings.overpass_url = order.overpass_url
    settings.nominatim_url = order.nominatim_url
    settings.overpass_memory = order.memory and order.memory * 2**20
    settings.http_user_agent = settings.http_referer = USER_AGENT
    settings.use_cache = False
    settings.doh_url_template = None
    # Its own rate limiter sleeps for a minute on any status page that it cannot parse.
    settings.overpass_rate_limit = False
    settings.requests_kwargs = {"hooks": {"response": check_reply}}


def _addresses(url: str) -> list[str]:
    """The servers behind a host's name, of which the main Overpass host has two."""
    host = urlparse(url).hostname or ""
    try:
        return socket.gethostbyname_ex(host)[2]
    except OSError:  # Behind a proxy, only the proxy can look a name up.
        return [host]


if __name__ == "__main__":
    try:
        fetch(Order(*json.loads(sys.argv[1])))
    except Exception as failure:
        sys.exit(explain(failure))
