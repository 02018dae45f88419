"""Listening, and stopping with no worker left behind."""

import asyncio
import errno
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from houseedge.errors import InputError, Place, quote
from houseedge.web.app import workbench
from houseedge.web.guard import Guard
from houseedge.web.pool import Pool

# Two pools, so that a count or an export never holds up the edge.
QUICK_WORKERS, QUICK_SECONDS = 3, 120
LONG_WORKERS, LONG_SECONDS = 2, 600


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens there, or a refusal that names the option to change."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=256)
        # A reply is several small writes. Held back to be joined, each would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        cause = f"port {port} is in use, perhaps by a workbench that is already open."
    elif number == errno.EACCES:
        cause = f"this account may not use port {port}."
    else:
        cause = f"{quote(host)} is not an address of this computer."
        raise InputError(f"{cause} Leave it out to use 127.0.0.1.", Place.option("host"))
    raise InputError(f"{cause} Give another, or --port 0 for any free one.", Place.option("port"))


def is_private(listener: socket.socket) -> bool:
    """Whether only this computer can reach it."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    """The address to open in a browser."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(listener: socket.socket, host: str, ready: Callable[[], None]) -> None:
    """Serve until Ctrl+C."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_Server(host, ready).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, host: str, ready: Callable[[], None]) -> None:
        self._quick = Pool(QUICK_WORKERS, QUICK_SECONDS)
        self._long = Pool(LONG_WORKERS, LONG_SECONDS)
        self._ready = ready
        config = uvicorn.Config(
            Guard(workbench(self._quick, self._long), host),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for _ in range(2):  # one to type with while the other is busy
            await self._quick.start_worker()
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Workers first: their requests then end, and Uvicorn has none to wait for.
        await asyncio.gather(self._quick.close(), self._long.close())
        await super().shutdown(sockets)
