"""The osmnx half of a download. It changes global state, so `download` runs it as a script."""

from __future__ import annotations

import datetime
import json
import re
import sys
import time
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable

    import networkx as nx
    from requests import Response

MAP_DATE = "map_date"
"""The graph attribute that records which day's map a file holds."""

TRIES = 3


class Order(NamedTuple):
    """What to download, from where, and how many seconds there are to do it."""

    place: str
    destination: str
    date: str | None
    overpass_url: str
    nominatim_url: str
    min_nodes: int
    seconds: float


class BusyError(RuntimeError):
    """The server asks us to come back later."""

    def __init__(self, message: str, reply: Response) -> None:
        super().__init__(message)
        self.rate_limited = reply.status_code == 429
        self.retry_after = reply.headers.get("Retry-After", "")


def fetch(order: Order) -> None:
    """Save the map that `order` asks for, or raise an error whose text is the cause."""
    end = time.monotonic() + order.seconds
    import osmnx as ox

    ox.settings.overpass_url = order.overpass_url
    ox.settings.nominatim_url = order.nominatim_url
    ox.settings.use_cache = False
    ox.settings.doh_url_template = None
    # Its own rate limiter sleeps for a minute on any status page that it cannot parse.
    ox.settings.overpass_rate_limit = False
    ox.settings.requests_kwargs = {"hooks": {"response": _check_reply}}

    def ask(question: Callable[[], Any], share: float) -> Any:
        """Put a question that may take `share` of the time left; insist if the server is busy."""
        for tries_left in reversed(range(TRIES)):
            ox.settings.requests_timeout = max(1, int(share * (end - time.monotonic())))
            try:
                return question()
            except BusyError as busy:
                pause = int(busy.retry_after) if busy.retry_after.isdigit() else order.seconds / 10
                if not tries_left or time.monotonic() + pause > end:
                    raise
                time.sleep(pause)
        return None

    boundary = ask(lambda: ox.geocode_to_gdf(order.place).union_all(), share=0.2)

    def streets(date: str | None) -> nx.MultiDiGraph:
        when = f'[date:"{date}T00:00:00Z"]' if date else ""
        ox.settings.overpass_settings = "[out:json][timeout:{timeout}]" + when
        network = ox.graph_from_polygon(boundary, network_type="drive")
        if len(network) < order.min_nodes:
            raise ValueError(
                f"the map of {order.place} is implausibly small: {len(network):,} nodes, "
                f"where at least {order.min_nodes:,} were expected"
            )
        network.graph[MAP_DATE] = date or datetime.datetime.now(datetime.UTC).date().isoformat()
        return network

    network = None
    if order.date:
        try:
            network = ask(lambda: streets(order.date), share=0.6)
        except BusyError as busy:
            # A rate limit says nothing against the date, and today's map would be kept for good.
            if busy.rate_limited:
                raise
        except (OSError, ValueError):
            pass  # Servers refuse a date by an error, a remark, an empty map or never answering.
    if network is None:
        network = ask(lambda: streets(None), share=0.9)
    ox.save_graphml(network, order.destination)


def _check_reply(reply: Response, **_: object) -> None:
    """Stop at the replies that osmnx would retry for hours, or take for a whole map."""
    server = reply.url.partition("?")[0]
    status = f"HTTP {reply.status_code} {reply.reason}"
    if reply.status_code in {429, 503, 504}:
        raise BusyError(f"{server} is busy ({status})", reply)
    if not reply.ok:
        raise ValueError(f"{server} refused the query ({status})")
    if reply.is_redirect:
        return
    try:
        content = reply.json()
    except OSError as error:  # Requests derives its JSON and broken-transfer errors from it.
        raise ValueError(f"the reply of {server} is truncated or is not JSON") from error
    if isinstance(content, dict) and "remark" in content:
        raise ValueError(f"the reply of {server} is truncated: {content['remark']}")


def root_cause(error: BaseException) -> str:
    """One line on an error; for a network error, without the layers that requests wraps it in."""
    if isinstance(error, OSError):
        while (inner := error.__cause__ or error.__context__) is not None:
            error = inner
    return re.sub(r"\s+", " ", str(error)) or type(error).__name__


def explain(error: Exception) -> str:
    """Why a download failed, in one line."""
    if isinstance(error, OSError) and (request := getattr(error, "request", None)):
        return f"no reply from {request.url.partition('?')[0]}: {root_cause(error)}"
    if isinstance(error, LookupError):
        return f"a server's reply lacks the field {error}"
    return root_cause(error)


if __name__ == "__main__":
    try:
        fetch(Order(*json.loads(sys.argv[1])))
    except Exception as failure:
        sys.exit(explain(failure))
