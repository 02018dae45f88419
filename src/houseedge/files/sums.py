"""Telling the rows that add up others from a table's entries, by their labels and figures."""

import re
from collections.abc import Sequence
from math import isclose

from houseedge.errors import InputError
from houseedge.files.cells import Row, Rows
from houseedge.files.numbers import is_number, values

_RECENT = 30  # the most entries that a subtotal is tested on, apart from all since the last sum
_SUM = re.compile(r"(?i)(grand |sub[ -]?)?(totals?|sum):?|all")
SUM_WORD = re.compile(r"(?i)\b((sub)?totals?|sum)\b")
_REMARKS = re.compile(r"(?i)\b(notes?|comments?|remarks?|memo)\b")


class Sums:
    """Is shown each row in turn. `key`, `adds` and `has_dittos` are as in a table's `Layout`."""

    def __init__(
        self, rows: Rows, header: Sequence[str], key: str, adds: Sequence[str], has_dittos: bool
    ) -> None:
        self._key, self._adds, self._has_dittos = key, adds, has_dittos
        self._remarks = {at for at, heading in enumerate(header) if _REMARKS.search(heading)}
        lines = range(len(rows), 0, -1)
        self._last_line = next((n for n in lines if any(map(is_number, rows[n - 1]))), 0)
        self._entries: list[tuple[str | None, tuple[float | None, ...]]] = []  # keys and figures
        self._keys: set[str | None] = set()
        self._run = 0  # the entries since the last sum
        self._met_ditto = False
        self._unmatched: list[Row] = []

    def is_sum(self, row: Row, text: str) -> bool:
        """Whether the row, whose cells are this text in lower case, is a sum."""
        key = row.named.get(self._key)
        figures = values(*[row.named[name] for name in self._adds])
        labels = [key] if key and key.lower() == "all" else []
        if "total" in text or "sum" in text:
            cells = (cell for at, cell in enumerate(row.cells) if at not in self._remarks)
            labels = list(filter(SUM_WORD.search, cells))
        # In a log that leaves many wagers blank, only a label or the last row is worth testing.
        is_open = key == "" and (not self._met_ditto or row.line == self._last_line)
        if (labels or is_open) and self._judged(row, key, labels, figures):
            self._run = 0
            return True
        self._met_ditto |= key == ""
        self._entries.append((key, figures))
        self._keys.add(key or None)
        self._run += 1
        return False

    def _matches(self, key: str | None, figures: Sequence[float | None]) -> tuple[int, int]:
        """The most figures that are sums of one group of entries, and the size of that group."""
        entries, name = self._entries, SUM_WORD.sub("", key or "").strip()
        best, groups = (0, 0), [entries[-n:] for n in (self._run or 1, *range(2, _RECENT), 0)]
        groups += [[entry for entry in entries if entry[0] == name]] if name in self._keys else []
        for group in groups:
            sums = (sum(each[at] or 0 for _, each in group) for at in range(len(figures)))
            matched = sum(
                x is not None and isclose(x, y) for x, y in zip(figures, sums, strict=True)
            )
            best = max(best, (matched, len(group)))
            if matched == len(figures) and len(group) > 1:
                break
        return best

    def _judged(
        self, row: Row, key: str | None, labels: list[str], figures: Sequence[float | None]
    ) -> bool:
        filled = sum(figure is not None for figure in figures)
        is_labelled = _SUM.fullmatch(key or "") or (labels and not key)
        if is_labelled or not (labels or self._has_dittos):
            if filled and not self._has_dittos and not self._matches(key, figures)[0]:
                self._unmatched.append(row)
            return bool(is_labelled or filled)
        if labels and not self._adds:
            return labels[0] == next(filter(None, row.cells))
        if labels == [key] and key in self._keys:
            return False
        matched, size = self._matches(key, figures)
        is_whole = matched == filled > 0
        if labels == [key]:  # "Banker Total" is a sum, but a wager may be called "High Total"
            return is_whole
        if labels:
            is_sum, in_doubt = bool(matched), any(map(_SUM.fullmatch, labels))
        else:  # with no wager's name, it may be another bet on the wager above
            is_plain = is_whole and size > 1 and not self._met_ditto
            is_sum = (is_whole and filled < len(figures)) or (is_plain and filled > 1)
            is_last = row.line == self._last_line and matched > 0
            in_doubt = is_plain or (
                is_last and size in (self._run, len(self._entries)) and (is_whole or size > 1)
            )
        if in_doubt and not is_sum:
            cause = "this row is ambiguous: is it a sum of the rows above, or one more entry?"
            fix = f'Write "Total" or its own name under "{self._key}", and nowhere else.'
            raise InputError(f"{cause} {fix}", row.place)
        return is_sum

    def check(self) -> None:
        """A sum of counts must be right. One of bets may be their action, and is not checked."""
        total = sum(figures[0] or 0 for _, figures in self._entries) if self._unmatched else 0
        for row in self._unmatched:
            if values(said := row.named[self._adds[0]]) != (total,):
                cause = f"this sum says {said}, but the counts add up to {total:,.0f}."
                raise InputError(f"{cause} Correct one, or name the row.", row.place)
