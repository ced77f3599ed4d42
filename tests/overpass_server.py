"""Overpass and Nominatim on the loopback interface, so that tests run osmnx's real code.

with OverpassServer(dated=[refusal()]) as server:
    download_streets("Town", path, overpass_url=server.url, nominatim_url=server.url, ...)
"""

import json
import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qs


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    missing: int = 0
    """Bytes promised in Content-Length and never sent."""
    drip: bool = False
    """Send the missing bytes one by one, so that no socket ever times out."""
    silent: bool = False
    """Hold the connection and send nothing."""
    retry_after: str = ""
    """Overpass sends no such header, even with a 429, but a proxy may."""


def as_json(content: object) -> Reply:
    return Reply(json.dumps(content).encode())


def town(side: int = 8) -> dict:
    """A square grid of two-way streets 0.001° apart.

    osmnx merges the corners into streets, which leaves side² − 4 nodes and
    4·side·(side − 1) − 8 arcs.
    """
    rows = [[1 + i * side + j for j in range(side)] for i in range(side)]
    nodes = [
        {"type": "node", "id": node, "lat": 48.85 + i / 1000, "lon": 2.35 + j / 1000}
        for i, row in enumerate(rows)
        for j, node in enumerate(row)
    ]
    ways = [
        {"type": "way", "id": i, "nodes": list(street), "tags": {"highway": "residential"}}
        for i, street in enumerate([*rows, *zip(*rows, strict=True)], start=1)
    ]
    return {"elements": nodes + ways}


def refusal() -> Reply:
    """What a server without history says to a dated query."""
    return as_json({"elements": [], "remark": "runtime error: no museum files available"})


def overloaded() -> Reply:
    """How Overpass reports most errors of its dispatcher: as a web page, with status 200."""
    return Reply(b"<html><p>runtime error: Dispatcher_Client::request_read_and_idx</p></html>")


def out_of_memory() -> Reply:
    return as_json({"elements": [], "remark": "runtime error: Query ran out of memory"})


def timed_out(streets: dict) -> Reply:
    """What a server says when it runs out of time: HTTP 200, part of the map, and a remark."""
    return as_json({"elements": streets["elements"][:-2], "remark": "runtime error: timed out"})


def boundary(streets: dict) -> Reply:
    """Nominatim's answer: a box around all the nodes."""
    nodes = [element for element in streets["elements"] if element["type"] == "node"]
    south, north = min(n["lat"] for n in nodes) - 1e-3, max(n["lat"] for n in nodes) + 1e-3
    west, east = min(n["lon"] for n in nodes) - 1e-3, max(n["lon"] for n in nodes) + 1e-3
    ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
    place = {"importance": 1, "lat": south, "lon": west, "boundingbox": [south, north, west, east]}
    return as_json([place | {"geojson": {"type": "Polygon", "coordinates": [ring]}}])


def megabytes(query: str) -> int:
    """The memory that a query asks for."""
    size = re.search(r"\[maxsize:(\d+)\]", query)
    return int(size[1]) // 2**20 if size else 512


def closed_url() -> str:
    """A loopback address at which nothing listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


class OverpassServer(ThreadingHTTPServer):
    """Serves `streets`, an Overpass reply, at `url`, which stands for both services.

    `dated`, `current`, `search` and `status` script the replies to each kind of request, in turn;
    the last one repeats. `requests` lists the kinds received, and `queries` the Overpass queries.
    Like the real services, it forbids a library's stock user agent. A dated query runs out of
    memory unless it asks for `dated_memory` megabytes.
    """

    def __init__(
        self,
        streets: dict | None = None,
        *,
        dated: Sequence[Reply] = (),
        current: Sequence[Reply] = (),
        search: Sequence[Reply] = (),
        status: Sequence[Reply] = (),
        dated_memory: int = 0,
        address: tuple[str, int] = ("127.0.0.1", 0),
    ) -> None:
        super().__init__(address, _Handler)
        self.dated_memory = dated_memory
        streets = streets or town()
        self.script = {
            "dated": dated or [as_json(streets)],
            "current": current or [as_json(streets)],
            "search": search or [boundary(streets)],
            "status": status or [Reply(b"OK")],
        }
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[str] = []
        self.queries: list[str] = []
        self.closing = Event()

    def __enter__(self) -> "OverpassServer":
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: OverpassServer

    def do_GET(self) -> None:
        self.answer("search" if self.path.startswith("/search") else "status")

    def do_POST(self) -> None:
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        query = parse_qs(form)["data"][0]
        self.server.queries.append(query)
        self.answer("dated" if "[date:" in query else "current")

    def answer(self, kind: str) -> None:
        script = self.server.script[kind]
        reply = script[min(self.server.requests.count(kind), len(script) - 1)]
        self.server.requests.append(kind)
        if self.headers.get("User-Agent", "python").lower().startswith(("osmnx", "python")):
            reply = Reply(status=403)
        elif kind == "dated" and megabytes(self.server.queries[-1]) < self.server.dated_memory:
            reply = out_of_memory()
        if reply.silent:
            self.server.closing.wait()
            return
        self.send_response(reply.status)
        self.send_header("Content-Length", str(len(reply.body) + reply.missing))
        if reply.retry_after:
            self.send_header("Retry-After", reply.retry_after)
        self.end_headers()
        try:
            self.wfile.write(reply.body)
            while reply.drip and not self.server.closing.wait(0.1):
                self.wfile.write(b" ")
        except ConnectionError:
            pass  # The client gave up, as it should.

    def log_message(self, *_: object) -> None:
        pass
