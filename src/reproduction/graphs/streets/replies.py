"""What a reply of Overpass or Nominatim means: an answer, a passing fault, or a refusal."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from requests import Response


class PassingError(OSError):
    """The server did not rule on the query, so the same query may succeed later."""

    def __init__(self, message: str, reply: Response) -> None:
        super().__init__(message)
        wait = reply.headers.get("Retry-After", "")
        self.retry_after = int(wait) if wait.isdigit() else 0


def check_reply(reply: Response, **_: object) -> None:
    """Stop at the replies that osmnx would retry for hours, or take for a whole map.

    Raises:
        PassingError: if the server is busy or broken.
        ValueError: if it refuses the query, or cannot finish it.
    """
    server = reply.url.partition("?")[0]
    status = f"HTTP {reply.status_code} {reply.reason}"
    if reply.status_code in {408, 429} or reply.status_code >= 500:
        raise PassingError(f"{server} is busy ({status})", reply)
    if not reply.ok:
        raise ValueError(f"{server} refused the query ({status})")
    if reply.is_redirect:
        return
    try:
        content = reply.json()
    except OSError:  # Requests derives its JSON and broken-transfer errors from it.
        # Overpass also reports an overload as a web page, with status 200.
        raise PassingError(f"the reply of {server} is truncated or is not JSON", reply) from None
    if isinstance(content, dict) and "remark" in content:
        raise ValueError(f"{server} did not finish the query: {content['remark']}")


def root_cause(error: BaseException) -> str:
    """One line on an error; for a network error, without the layers that requests wraps it in."""
    if isinstance(error, OSError) and not isinstance(error, PassingError):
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
