"""What a worker sends to the page: lines of JSON, the last of them a result or an error."""

import json

PULSE = b"\n"  # says nothing, and is not passed on

_LAST = (b'{"result"', b'{"error"')


def line(kind: str, content: object) -> bytes:
    r"""One message, as a line of JSON.

    >>> line("result", [1])
    b'{"result":[1]}\n'
    """
    return json.dumps({kind: content}, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def progress(stage: str, share: float | None = None) -> bytes:
    """The stage that a job has reached, and the share of it that is done."""
    return line("progress", {"stage": stage, "share": share})


def refusal(message: str) -> bytes:
    """An error that no field of the page caused."""
    return line("error", {"message": message})


def out_of_memory() -> bytes:
    """The error for running out of memory. A browser's worker keeps its memory, so it is ended."""
    message = "The computer ran out of memory. Ask for less."
    return line("error", {"message": message, "spent": True})


def closing() -> bytes:
    """The error for a server that is stopping. The page asks again once it is back."""
    return line("error", {"message": "The workbench is closing.", "gone": True})


def is_last(message: bytes) -> bool:
    """Whether this message ends its job."""
    return message.startswith(_LAST)
