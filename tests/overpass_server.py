"""Overpass and Nominatim on the loopback interface, so that tests run osmnx's real code.

with OverpassServer(dated=[refusal()]) as server:
    download_streets("Town", path, overpass_url=server.url, nominatim_url=server.url, ...)
"""

import json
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


def closed_url() -> str:
    """A loopback address at which nothing listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


class OverpassServer(ThreadingHTTPServer):
    """Serves `streets`, an Overpass reply, at `url`, which stands for both services.

    `dated`, `current`, `search` and `status` script the replies to each kind of request, in turn;
    the last one repeats. `requests` lists the kinds received, and `queries` the Overpass queries.
    """

    def __init__(
        self,
        streets: dict | None = None,
        *,
        dated: Sequence[Reply] = (),
        current: Sequence[Reply] = (),
        search: Sequence[Reply] = (),
        status: Sequence[Reply] = (),
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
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
        if reply.silent:
            self.server.closing.wait()
            return
        self.send_response(reply.status)
        self.send_header("Content-Length", str(len(reply.body) + reply.missing))
        self.send_header("Retry-After", "0")
        self.end_headers()
        try:
            self.wfile.write(reply.body)
            while reply.drip and not self.server.closing.wait(0.1):
                self.wfile.write(b" ")
        except ConnectionError:
            pass  # The client gave up, as it should.

    def log_message(self, *_: object) -> None:
        pass
