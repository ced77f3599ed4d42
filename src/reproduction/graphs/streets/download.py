"""Downloading a street map within a deadline."""

import datetime
import json
import subprocess
import sys
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

from reproduction.graphs.streets import overpass, replies
from reproduction.jobs.imports import SOURCE

PATIENCE = 15.0
"""Seconds after which a server that has not answered its status page counts as unreachable."""


class DownloadError(RuntimeError):
    """A street map could not be downloaded."""


def download_streets(
    place: str,
    destination: Path,
    *,
    date: str | None,
    overpass_url: str,
    nominatim_url: str,
    min_nodes: int,
    deadline: float = 300,
    memory: int | None = None,
) -> None:
    """Save the drive network of `place` as GraphML, whole or not at all, within `deadline` seconds.

    The map is that of `date` (YYYY-MM-DD), or today's if that is None or the server refuses it;
    the file records which, and why. A truncated reply, or a map under `min_nodes`, is a
    DownloadError. `memory` is the megabytes that the query may use, by default the server's own.
    """
    date = datetime.date.fromisoformat(date).isoformat() if date else None
    start = time.monotonic()
    _check_reachable([overpass_url, nominatim_url], min(PATIENCE, deadline))
    seconds = deadline - (time.monotonic() - start)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".download-", dir=destination.parent) as folder:
        draft = Path(folder, "streets.graphml")
        order = overpass.Order(
            place,
            str(draft.absolute()),
            date,
            overpass_url,
            nominatim_url,
            min_nodes,
            seconds,
            memory,
        )
        # osmnx works through global settings, replaces socket.getaddrinfo and cannot be
        # interrupted. A process of its own contains the first two, and can be killed on time.
        command = [sys.executable, "-m", overpass.__name__, json.dumps(order)]
        try:
            child = subprocess.run(
                command, cwd=SOURCE, capture_output=True, text=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise DownloadError(f"the download did not finish within {deadline:g} s") from None
        if child.returncode:
            said = child.stderr.strip().splitlines()
            raise DownloadError(said[-1] if said else f"osmnx died with status {child.returncode}")
        draft.replace(destination)


def _check_reachable(urls: list[str], seconds: float) -> None:
    """Fail early without a network. Any HTTP answer will do, even an error."""
    import requests

    failures: SimpleQueue[str | None] = SimpleQueue()

    def knock(url: str) -> None:
        try:
            requests.get(
                url.rstrip("/") + "/status",
                headers={"User-Agent": overpass.USER_AGENT},
                timeout=(seconds / 3, 2 * seconds),  # A dead address leaves time for the next.
                stream=True,
            ).close()
        except (OSError, ValueError) as error:
            failures.put(replies.root_cause(error))
        else:
            failures.put(None)

    end = time.monotonic() + seconds
    for url in urls:
        # In a thread, because no socket time-out covers a name look-up that hangs.
        Thread(target=knock, args=(url,), daemon=True).start()
        try:
            failure = failures.get(timeout=max(0, end - time.monotonic()))
        except Empty:
            failure = f"no answer within {seconds:g} s"
        if failure:
            raise DownloadError(f"cannot reach {url}: {failure}")
