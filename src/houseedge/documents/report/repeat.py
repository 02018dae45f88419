"""What a report read, and the settings and files that repeat it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import PurePath

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Grid, Heading, Listing
from houseedge.documents.analyzed import Credits, files_read
from houseedge.documents.pages.model import Piece
from houseedge.options import Upload, Values
from houseedge.version import __version__

_SCRIPT = "repeat.py"
_LABELS = {"seed": "Seed of the simulations", "omit": "Left out"}
# Of a table's file. A longer one, such as a log, is not printed.
_MOST_BYTES, _MOST_LINES = 3_000, 60


def tables_read() -> list[Piece]:
    """The section on the rows and columns that were used, if any table file was read."""
    said = files_read()
    return [Heading("What was read"), *said] if said else []


def sources(
    bets: Sequence[Bet], given: Values, suffix: str
) -> tuple[list[Piece], dict[str, bytes]]:
    """The section, and the files to attach, where `given` holds the options as they were typed."""
    files: dict[str, bytes] = {}

    def attached(stem: str, ending: str, content: bytes | str) -> str:
        name = _free_name(stem, ending, {*files, _SCRIPT})
        files[name] = content.encode() if isinstance(content, str) else content
        return name

    def literal(option: str, typed: object) -> object:
        if isinstance(typed, Upload):
            return attached(option, PurePath(typed.origin).suffix or ".txt", typed.content)
        if isinstance(typed, Mapping):
            return {str(key): literal(option, each) for key, each in typed.items()}
        if isinstance(typed, Iterable) and not isinstance(typed, str):
            return [literal(option, each) for each in typed]
        return typed if isinstance(typed, int) else str(typed)

    wagers = [attached(bet.wager.name, ".toml", bet.wager.text) for bet in bets]
    settings = {option: literal(option, typed) for option, typed in given.items()}
    rows = [
        [_LABELS.get(name, name.replace("_", " ").capitalize()), _said(each)]
        for name, each in settings.items()
        if name not in Credits._fields
    ]
    kept = (
        f"Every file is attached to this PDF, with a Python script, {_SCRIPT}, that makes it again."
    )
    digests = [[name, sha256(content).hexdigest()] for name, content in files.items()]
    pieces: list[Piece] = [
        Heading("To repeat this analysis"),
        f"Made with houseedge {__version__}, from the settings and files below. "
        + (kept if suffix == ".pdf" else "Keep with it any that is too long to print."),
        Grid([], rows, words=(0, 1)),
        Grid(["File", "SHA-256"], digests, ids=(1,)),
    ]
    for name, content in files.items():
        is_short = len(content) <= _MOST_BYTES and len(content.splitlines()) <= _MOST_LINES
        if name in wagers or (is_short and content.isascii()):
            pieces += [Heading(f"The file {name}"), Listing(content.decode())]
    script = f"import houseedge\n\nhouseedge.export({wagers}, 'repeated{suffix}', **{settings})\n"
    return pieces, files | {_SCRIPT: script.encode()}


def _free_name(wanted: str, suffix: str, taken: Collection[str]) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+", wanted.lower()))[:40] or "wager"
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _said(setting: object) -> str:
    if isinstance(setting, dict):
        return "; ".join(f"{key}: {_said(each)}" for key, each in setting.items())
    return (
        "; ".join(map(_said, setting))
        if isinstance(setting, list)
        else "yes"
        if setting is True
        else str(setting)
    )
