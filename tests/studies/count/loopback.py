"""Runs Python code in a process that can use no address but the loopback one.

    python loopback.py LOG CODE [ARGUMENT...]

Each address that the code uses is written to LOG. Any other is stopped before the system sees it.
"""

import socket
import sys

ALLOWED = "127.0.0.1"


def _host(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"):
        endpoint, address = arguments
        is_network = endpoint.family in (socket.AF_INET, socket.AF_INET6)
        return address[0] if is_network and address else None
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        return str(arguments[0])
    return arguments[0][0] if event == "socket.getnameinfo" else None


def _watch(event, arguments):
    host = _host(event, arguments)
    if host is not None:
        with open(_log, "a", encoding="utf-8") as log:
            print(repr(host), file=log)
        if host != ALLOWED:
            raise RuntimeError(f"{event} was about to use {host!r}")


if __name__ == "__main__":
    _log, _code = sys.argv.pop(1), sys.argv.pop(1)
    sys.addaudithook(_watch)
    exec(_code)
