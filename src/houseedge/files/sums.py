"""Telling the rows that add up others from a table's entries, by their labels and figures."""

import re
from collections.abc import Sequence
from math import isclose

from houseedge.errors import InputError
from houseedge.files.cells import FilledRow, Rows
from houseedge.files.numbers import is_number, values

_RECENT = 30  # the most entries that a subtotal is tested on, apart from all since the last sum
_BY_CHANCE = 3  # a bet is often the sum of so few before it, as in 5, 5, 10, 20
_WORDS = r"(grand |sub[ -]?)?(total[es]?|sum|summe)|overall|gesamt|[合总總小][计計]"
_SUM = re.compile(rf"(?i)({_WORDS}):?")
_MEAN = re.compile(r"(?i)(average|avg|mean)( bet)?:?")
SUM_WORD = re.compile(
    rf"(?i)^({_WORDS}):?$|^(grand |sub[ -]?)?(totals?\b|sum(:| of\b))|\b(sub)?totals?:?$"
)
_DICE_BET = re.compile(r"(?i)total( of)? \d\d?")  # as at Sic Bo
_MAY_SUM = re.compile("total|sum|overall|gesamt|[计計]")  # a quick test, for a long log
_REMARKS = re.compile(r"(?i)\b(notes?|comments?|remarks?|memo)\b")


class Sums:
    """Finds a table's sums, row by row. `key`, `adds` and `has_dittos` are as in a `TableKind`."""

    def __init__(
        self, rows: Rows, header: Sequence[str], key: str, adds: Sequence[str], has_dittos: bool
    ) -> None:
        self._key, self._adds, self._has_dittos = key, adds, has_dittos
        self._remarks = {at for at, heading in enumerate(header) if _REMARKS.search(heading)}
        lines = range(len(rows), 0, -1)
        self._last_line = next((n for n in lines if any(map(is_number, rows[n - 1]))), 0)
        self._entries: list[tuple[str | None, tuple[float | None, ...]]] = []  # keys and figures
        self._names: set[str | None] = set()  # the entries' keys, and their cells like labels
        self._run = 0  # the entries since the last sum
        self._met_ditto = False
        self._unmatched: list[FilledRow] = []
        self._guessed: list[FilledRow] = []  # sums by their figures alone, which could be dittos

    def is_sum(self, row: FilledRow, text: str) -> bool:
        """Whether the row, whose cells are this text in lower case, is a sum."""
        key = row.named.get(self._key)
        figures = values(*[row.named[name] for name in self._adds])
        if not key and _MEAN.fullmatch(next(filter(None, row.cells))):
            return True
        labels = []
        if key and key.lower() == "all" and key not in self._names:
            # It is also a bet at craps, so there only the figures can make it a sum.
            matched, size = self._matches(key, figures)
            if (
                self._has_dittos
                and matched == len(figures) == 1 < size
                and row.line == self._last_line
            ):
                raise self._ambiguous(row)
            if not self._has_dittos or (matched == len(figures) > 1 and size > 1):
                key, labels = "", ["Total"]
        elif _MAY_SUM.search(text) and not _DICE_BET.fullmatch(key or ""):
            remarks = self._remarks if any(row.named.values()) else ()
            cells = (cell for at, cell in enumerate(row.cells) if at not in remarks)
            labels = [cell for cell in cells if SUM_WORD.search(cell) and cell not in self._names]
        # In a log that leaves many wagers blank, only a label or the last row is worth testing.
        is_last = self._has_dittos and row.line == self._last_line
        is_open = (key == "" and not self._met_ditto) or (is_last and not key)
        if (labels or is_open) and self._judged(row, key, labels, figures):
            self._run = 0
            return True
        self._met_ditto |= key == ""
        self._entries.append((key, figures))
        self._names.update((key or None, *labels))
        self._run += 1
        return False

    def _matches(self, key: str | None, figures: Sequence[float | None]) -> tuple[int, int]:
        """The most figures that are sums of one group of entries, and the size of that group."""
        entries, name = self._entries, SUM_WORD.sub("", key or "").strip()
        best, groups = (0, 0), [entries[-n:] for n in (self._run or 1, *range(2, _RECENT), 0)]
        groups += [[entry for entry in entries if entry[0] == name]] if name in self._names else []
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
        self, row: FilledRow, key: str | None, labels: list[str], figures: Sequence[float | None]
    ) -> bool:
        filled = sum(figure is not None for figure in figures)
        is_labelled = any(map(_SUM.fullmatch, labels))  # by nothing but a word for a sum
        if labels and not self._adds:
            return key == "" or labels[0] == next(filter(None, row.cells))
        if _SUM.fullmatch(key or "") or (not key and (is_labelled or not self._has_dittos)):
            if filled and not self._has_dittos and not self._matches(key, figures)[0]:
                self._unmatched.append(row)
            return bool(labels or filled)
        matched, size = self._matches(key, figures)
        is_whole = matched == filled > 0
        if is_labelled:
            is_sum, in_doubt = bool(matched), True
        elif labels:  # "Banker Total" is a sum, but "High Total" may be a wager's name
            is_sum = is_whole or not filled or (not key and matched > 0 and size > 1)
            in_doubt = not key and bool(self._entries)
        elif key is None:  # the log names no wagers
            is_sum, in_doubt = False, is_whole and size == len(self._entries) > 1
            in_doubt &= filled > 1 or not row.cells[0] or size > _BY_CHANCE
        else:  # with no wager's name, it may be another bet on the wager above
            is_plain = is_whole and size > 1 and not self._met_ditto
            is_sum = (is_whole and filled < len(figures)) or (is_plain and filled > 1)
            is_last = row.line == self._last_line and size in (self._run, len(self._entries))
            is_likely = matched > (1 if self._met_ditto else 0) and size > 1
            in_doubt = is_plain or (is_last and is_likely)
            self._guessed += [row] if is_sum and filled > 1 else []
        if in_doubt and not is_sum:
            raise self._ambiguous(row)
        return is_sum

    def _ambiguous(self, row: FilledRow) -> InputError:
        cause = "this row is ambiguous: is it a sum of the rows above, or one more entry?"
        fix = f'Write "Total" or its own name under "{self._key}", and nowhere else.'
        return InputError(f"{cause} {fix}", row.place)

    def check(self) -> None:
        """A sum of counts must be right. One of bets may be their action, and is not checked."""
        if self._guessed and self._met_ditto:
            raise self._ambiguous(self._guessed[0])
        total = sum(figures[0] or 0 for _, figures in self._entries) if self._unmatched else 0
        for row in self._unmatched:
            if values(said := row.named[self._adds[0]]) != (total,):
                cause = f"this sum says {said}, but the counts add up to {total:,.0f}."
                raise InputError(f"{cause} Correct one, or name the row.", row.place)
