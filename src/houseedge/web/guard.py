"""Keeps other web sites from using the workbench through its user's browser."""

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The static site states this too, in its page, where a browser would not heed `frame-ancestors`.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'"  # the browser itself then refuses innerHTML
)
_HEADERS = {
    "content-security-policy": f"{POLICY}; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


def is_ours(header: str, listening_on: str) -> bool:
    """Whether a Host header names this server. Any other name may be a site's own, pointed here.

    >>> is_ours("localhost:8642", "127.0.0.1"), is_ours("casino.example:8642", "127.0.0.1")
    (True, False)
    """
    found = _HOST.fullmatch(header.lower())
    if not found:
        return False
    name = found[1] or found[2]
    if name in ("localhost", "127.0.0.1", "::1", listening_on.lower()):
        return True
    if listening_on not in ("0.0.0.0", "::"):
        return False
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == socket.gethostname().lower()
    return True


class Guard:
    """Refuses a request from another host or origin, and sets the page's policy."""

    def __init__(self, app: ASGIApp, listening_on: str) -> None:
        self._app, self._listening_on = app, listening_on

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        host = headers.get("host", "")
        if not is_ours(host, self._listening_on):
            cause = "The workbench does not answer to this host name."
            app = PlainTextResponse(f"{cause} Use the address that it printed.", 400)
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            app = PlainTextResponse("The workbench answers only its own page.", 403)
        await app(scope, receive, send_with_policy)
