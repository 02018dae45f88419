"""Doing one job of the page. The server's workers and a browser's both come here."""

import base64
import json
import re
import shlex
import time
import traceback
from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from houseedge.commands.registry import load_study
from houseedge.errors import HouseEdgeError
from houseedge.installed import NotInstalledError, is_installed
from houseedge.options import Option, Upload
from houseedge.progress import Progress
from houseedge.web import messages
from houseedge.web.jobs import JOBS
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.faults import fault

Send = Callable[[bytes], object]

_PACE = 0.1  # seconds between reports of progress
_PIECE = 3 * 2**18  # bytes of a file in one message
_PLAIN = re.compile(r"[\w./%:=+-]+")  # no shell reads anything into these


def answer(request: bytes | str, send: Send) -> bytes:
    """Run the job that the request names, and return its last message. Earlier ones are sent."""
    name, values = json.loads(request)
    job = JOBS[name]
    ask = Ask(values, _paced(send), job.command)
    try:
        work = resolve_name(f"houseedge.web.jobs.{job.function}")
        result = work(ask)
        file = result.pop("file", b"")
        for start in range(0, len(file), _PIECE):
            send(messages.line("bytes", base64.b64encode(file[start : start + _PIECE]).decode()))
        return messages.line("result", result)
    except NotInstalledError as error:
        return messages.line("error", fault(error, ask) | {"command": _command(ask)})
    except HouseEdgeError as error:
        return messages.line("error", fault(error, ask))
    except MemoryError:
        return messages.out_of_memory()
    except BrokenPipeError:
        raise
    except Exception:
        traceback.print_exc()
        where = "Its window" if is_installed() else "The browser’s console"
        cause = "houseedge has a fault here, and gave no result."
        return messages.refusal(f"{cause} {where} has the details to report.")


def _paced(send: Send) -> Progress:
    reported = time.monotonic()

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal reported
        if time.monotonic() - reported > _PACE:
            reported = time.monotonic()
            send(messages.progress(stage, done / total if total else None))

    return progress


def _command(ask: Ask) -> str:
    """The command by which the installed package does the same work."""
    options = load_study(ask.command).options
    given = ask.prepared | {"jobs": None}
    words = [word for each in options for word in _words(each, given.get(each.name))]
    memo = ["--output", _quoted(f"memo{ask.text('memo')}")] if ask.text("memo") else []
    return " ".join(["houseedge", ask.command, *words, *memo])


def _words(option: Option, value: object) -> Iterator[str]:
    flag = "--" + option.name.replace("_", "-")
    if value is True:
        yield flag
    elif isinstance(value, list):
        yield from (word for each in value for word in _words(option, each))
    elif value is not None and value is not False:
        word = _quoted(_typed(value))
        yield word if option.positional else f"{flag} {word}"


def _typed(value: object) -> str:
    """A value as it is typed in a terminal. A pair is a wager and the amount that is bet on it."""
    if isinstance(value, tuple) and not isinstance(value, Upload):
        return "=".join(map(_typed, value))
    if isinstance(value, Upload):
        is_on_screen = value.origin in (ORIGIN, "strategy")
        return f"{value.origin}.toml" if is_on_screen else value.origin
    return str(value)


def _quoted(text: str) -> str:
    """The text as one word of a command, quoted for PowerShell and for Unix shells alike.

    >>> print(_quoted("5%"), _quoted("4=1, 6=2"), _quoted('say "$HOME"'))
    5% "4=1, 6=2" 'say "$HOME"'
    """
    if _PLAIN.fullmatch(text):
        return text
    if re.search(r'["“”„$`\\!]', text):  # a link may hold anything, and none of it may run
        return shlex.quote(re.sub("[‘’‚‛]", "'", text))  # PowerShell reads curly quotes too
    return f'"{text}"'
