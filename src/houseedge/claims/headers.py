"""The words that people put above a claim's columns, and beside its other figures."""

import re
from collections.abc import Sequence

from houseedge.claims.written import is_figure
from houseedge.files.old_table import Rows

# The first pattern found in a header names its column. Of two columns alike, the earlier pattern's
# is read: "Pays" before "Odds".
_HEADERS = (
    ("return", r"returns?|ev|expect\w*|contribution|rtp|product|(p|prob\w*) (x |times )?pay\w*"),
    ("probability", r"prob\w*|chances?|p"),
    ("ways", r"ways|combinations?|combos|permutations?|count|hits|occurrences"),
    ("frequency", r"frequency|freq"),
    ("pays", r"pays?|payouts?|payoffs?|pay ?table|prize|award"),
    ("pays", r"odds|net|win"),
    ("outcome", r"outcomes?|events?|hands?|results?|name|description|category|rolls?"),
)
# Figures about the whole wager, by their whole label.
_LABELS = {
    "house edge": r"(the )?(house )?(edge|advantage)( per bet( made)?| per flat unit)?"
    r"( pushes counted)?|ha",
    "house edge resolved": r"(house )?edge (per bet )?(resolved)?( ?pushes left out)?",
    "return to player": r"rtp|return to (the )?player( rtp)?|payback",
    "hit frequency": r"hit (frequency|rate)( a net win pushes counted)?",
    "house edge on bet": r"house edge on (the )?bet( alone without its fee)?",
    "house edge combined": r"house edge combined( on bet and odds together)?",
    "house edge per roll": r"(house )?edge per roll",
    "mean rolls": r"(mean|average) rolls( per bet)?",
    "house edge per hand": r"(house )?edge per hand",
    "mean hands": r"(mean|average) hands( per bet)?",
    "house edge at seed": r"(house )?edge at (the )?(seed|reset)",
    "house edge long run": r"(house )?edge (in the )?long run|long run (house )?edge",
    "break even meter": r"break ?even( meter| jackpot| point)?",
    "mean meter": r"(mean|average) (meter|jackpot)",
    "max bet uncapped": r"max bet uncapped|largest bet that no cap touches",
    "offered": r"offered|chance that the bet is offered",
    "variance": r"variance",
    "standard deviation": r"standard deviation|std dev|sd",
}


def plain_name(text: str) -> str:
    """Without case or punctuation, so that two spellings of a name are equal."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def label_of(text: str) -> str | None:
    """The figure about the whole wager that these words name, if any."""
    name = plain_name(text).removeprefix("exact ").removesuffix(" at the pays exported")
    return next((key for key, words in _LABELS.items() if re.fullmatch(words, name)), None)


def header_of(rows: Rows, paytable: str = "") -> tuple[int, dict[str, int]]:
    """The first row that names the most columns, and where each is."""
    best: tuple[int, dict[str, int]] = 0, {}
    for n, row in enumerate(rows):
        columns = {} if any(map(is_figure, row)) else _columns(row, plain_name(paytable))
        if columns.keys() - {"outcome"} and len(columns) > len(best[1]):
            best = n, columns
    top, columns = best
    if (at := columns.pop("frequency", None)) is not None:  # some mean a count by it
        cells = [row[at] for row in rows[top + 1 :] if is_figure("".join(row[at : at + 1]))]
        is_count = all(re.fullmatch(r"0|[1-9][\d,]*", cell) for cell in cells)
        columns.setdefault("ways" if is_count else "probability", at)
    return top, columns


def _columns(row: Sequence[str], paytable: str) -> dict[str, int]:
    """Where pay tables stand side by side, as in "Return B", this one's columns come first."""
    found = []
    for at, cell in enumerate(row):
        name = plain_name(cell)
        if name and len(name.split()) <= 6 and not label_of(cell):
            ranks = (
                n for n, (_, words) in enumerate(_HEADERS) if re.search(rf"\b({words})\b", name)
            )
            if (rank := next(ranks, None)) is not None:
                found.append((not name.endswith(f" {paytable}"), rank, at))
    return {_HEADERS[rank][0]: at for _, rank, at in sorted(found, reverse=True)}
