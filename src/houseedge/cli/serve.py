"""The `serve` command."""

import sys
import threading
import webbrowser

from houseedge.cli.flags import command
from houseedge.options import Option, Values, switch, text, whole

_SUMMARY = """Open the workbench in a browser.

Invent a wager and watch its edge move. It needs no internet, and stops at Ctrl+C.
"""
_EXAMPLES = """
    serve
    serve --port 9000 --no-browser
"""
_PORT = Option("port", whole(0, 65_535), "8642", "The port to listen on; 0 takes any free one.")
_HOST = Option("host", text, "127.0.0.1", "The address to listen on.", metavar="ADDRESS")
_QUIET = Option("no_browser", switch, False, "Print the page's address without opening it.")
_OPEN = "warning: the workbench has no password: anyone who can reach this address can use it."


def _serve(values: Values) -> None:
    from houseedge.web import server

    def ready() -> None:
        address = server.address(listener)
        print(f"The workbench is at {address}\nKeep this window open. Ctrl+C stops it.", flush=True)
        if not _QUIET.value(values):  # on a thread: some browsers hold the call until they close
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with server.listen(_HOST.value(values), _PORT.value(values)) as listener:
        if not server.is_private(listener):
            print(_OPEN, file=sys.stderr)
        server.run(listener, _HOST.value(values), ready)


SERVE = command("serve", _SUMMARY, _EXAMPLES, {"Options": (_PORT, _HOST, _QUIET)}, _serve)
