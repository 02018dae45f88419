"""A worker process: a job's name and request come in on one line, and its messages go out.

It ends with its server, however that ends. Between jobs it sees its input close. During a job
nothing may wait on that input: on Windows, loading NumPy or SciPy then hangs until the read returns
(https://github.com/numpy/numpy/issues/24290). So a busy worker writes a pulse, until that fails.
"""

import os
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import BinaryIO, NoReturn

from houseedge.web import messages
from houseedge.web.answering import answer

_PULSE = 0.25  # seconds between a busy worker's checks that its server is alive


class _Outbox:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._writing, self.is_busy = threading.RLock(), threading.Event()

    def pulse(self) -> None:
        with self._writing:  # so that none follows a job's last message
            if self.is_busy.is_set():
                self.send(messages.PULSE)

    def send(self, message: bytes) -> None:
        with self._writing:
            self._pipe.write(message)
            self._pipe.flush()


def _leave(folder: str) -> NoReturn:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _pulse(outbox: _Outbox, folder: str) -> None:
    try:
        while outbox.is_busy.wait():
            time.sleep(_PULSE)
            outbox.pulse()
    except OSError:  # on Windows a closed pipe is not always a BrokenPipeError
        _leave(folder)


def main(folder: str) -> None:
    """Do each job that arrives, with `folder` for its temporary files."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a message
    outbox = _Outbox(pipe)
    threading.Thread(target=_pulse, args=(outbox, folder), daemon=True).start()
    with suppress(OSError):
        for request in sys.stdin.buffer:
            outbox.is_busy.set()
            last = answer(request, outbox.send)
            outbox.is_busy.clear()
            outbox.send(last)
    _leave(folder)


if __name__ == "__main__":
    main(sys.argv[1])
