"""A claim from a table as people keep one, or from anything that `analyze` prints."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from houseedge.analysis.analysis import ENVY
from houseedge.analysis.bet import Bet
from houseedge.claims.claim import (
    CHANCES,
    COLUMNS,
    Claim,
    ClaimRow,
    Written,
    has_decimal_comma,
    read_cell,
)
from houseedge.claims.names import plain_name, words_of
from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.figures import counted
from houseedge.files.cells import FilledRow, Rows
from houseedge.files.numbers import is_number
from houseedge.files.table import TableFile, TableKind, read_table
from houseedge.files.text import MAX_BYTES, MAX_TABLE_BYTES, WORKBOOK_MARK, decode
from houseedge.options import Upload

# The words that head each column. A heading belongs to the first column that has a word of it, and
# of two headings for one column the earlier words win: "Pays" is read before "Odds".
_HEADINGS = {
    "one in": [r"^(1|one) in( [nx])?$|^how often$"],
    "true odds": [r"(true|fair|actual|real) odds|odds against"],  # which are no pays
    "return": [r"returns?|ev|expect\w*|contribution|product|(p|prob\w*) (x |times )?pay\w*", "rtp"],
    "probability": [r"prob\w*|chances?|p", r"hit (frequency|rate)"],
    "fraction": [r"^fraction$"],
    "ways": [r"ways|combinations?|combos|permutations?"],
    "observed": [r"observed|simulated|actual|tally|^times( seen)?$"],
    "count": [r"counts?|hits|occurrences", r"frequency|freq"],
    "house edge": [r"^(house )?(edge|advantage)$"],
    "pays": [r"pays?|payouts?|payoffs?|prize|award", r"pay ?table", r"odds|net|win"],
    "outcome": [r"outcomes?|events?|hands?|results?|name|description|category|rolls?", "bet|wager"],
}
# Figures about the whole wager, by their whole label.
_LABELS = {
    "house edge": r"(house |casino )?(edge|advantage)( per bet( made)?| per (flat|first) unit)?"
    r"( pushes counted| at the present meters?)?|ha",
    "house edge resolved": r"(house )?edge (per bet )?(resolved)?( ?pushes left out)?",
    "expected value": r"ev|(expected|net) (value|return)",
    "return to player": r"rtp|payback|return to (the )?player"
    r"( rtp| per bet made| per (flat|first) unit)?",
    "hit frequency": r"hit (frequency|rate)( a net win pushes counted)?",
    "house edge on bet": r"house edge on (the )?bet( alone without its fee)?",
    "house edge combined": r"house edge combined( on bet and (odds|raises) together)?",
    "mean stake": r"(mean|average) stake( in first units)?",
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
_ALSO_COLUMNS = (None, "house edge", "expected value", "return to player", "hit frequency")
_SUM = r"(grand )?(totals?|sum|overall)"
_TOTAL = rf"{_SUM}|all|(total|net|expected) (return|value)|ev"
_OUTSIDE_TABLE = re.compile(r"[:=]| (?=-?[\d.,]+ ?(?:%|per ?cent))|(?<=\d%)(?! to )|(?= per ?cent)")
_PAY_IN_NAME = re.compile(r"(?i)(?:\(|\bpays? )([\d.]+(?: to | for |:)\d+)(?:\)|$)")
_NO_BETS = ({"win"}, {"lose"}, {"push"}, {"other"})  # as the words of a name
_BLANK = r"(?i)[-–—? ]*|n/?a|tbd|varies"
_ADVICE = "Put a header above the figures, with any of: outcome, ways, probability, pays, return."


def read_claim(file: Upload, bet: Bet) -> Claim:
    """The claim in a file. If the file has several wagers, it is the one with this one's name."""
    name, paytable = bet.wager.name, bet.wager.paytable

    def merit(rows: Rows) -> int:
        """A sheet that is titled with the wager's name is better than one that lists it."""
        top = [cell for row in rows[:5] for cell in row if cell]
        is_own_paytable = f"{name}, pay table {paytable}" in top
        return 10 * (name in top) + 10 * (name in top[:1]) + 30 * is_own_paytable

    claim, content = Claim(), file.content
    if not (isinstance(content, bytes) and content.startswith(WORKBOOK_MARK)):
        may_be_json = "{" in str(content[:40])  # which is long if it lists a best play
        text = decode(content, file.origin, MAX_TABLE_BYTES if may_be_json else MAX_BYTES)
        content = _json_as_csv(text, file.origin) or _own_section(text, bet, claim)
    table = read_table(content, file.origin, _layout(plain_name(paytable)), merit)
    return _ClaimReader(table, bet, claim).read()


def _label_of(text: str) -> str | None:
    """The figure about the whole wager that these words name, if any."""
    name = re.sub(
        r"^(the |exact )+|( is| was| of| about| at the pays exported)+$", "", plain_name(text)
    )
    return next((key for key, words in _LABELS.items() if re.fullmatch(words, name)), None)


def _is_figure(cell: str) -> bool:
    return is_number(cell) or bool(re.fullmatch(r"1 in [\d.,e+]+|[\d.,]+ to \d+", cell))


def _layout(paytable: str) -> TableKind:
    """Where pay tables stand side by side, as in "Return B", this one's columns are read."""

    def spelling(heading: str) -> str:
        name = plain_name(heading)
        return name if len(name.split()) <= 6 and _label_of(heading) in _ALSO_COLUMNS else ""

    forms = [rf".*\b({{}})\b.* {paytable}"] if paytable else []
    columns = {
        name: [form.format(x) for form in forms for x in words]
        + [form.format(x) for x in words for form in ("{}", r".*\b({})\b.*")]
        for name, words in _HEADINGS.items()
    }
    columns["pays"][:0] = [paytable] if paytable else []  # as on a rack card
    return TableKind(
        "analysis",
        columns,
        lambda x: {*x} - {"outcome", "true odds"},
        _ADVICE,
        spelling,
        keeps_all=True,
    )


def _json_as_csv(text: str, origin: str) -> str | None:
    """The JSON of `analyze`, as the table that its CSV is."""
    if not re.match(r'\s*(\[\s*)?\{\s*"', text):
        return None

    def cell(figure: Any) -> Any:
        if not isinstance(figure, dict):
            return figure
        is_short = len(figure.get("exact") or "") in range(1, 100)
        return figure["exact" if is_short else "decimal"]

    try:
        found = json.loads(text)
        analyses = found if isinstance(found, list) else [found]
        labels = [*dict.fromkeys(key for each in analyses for key in each if _label_of(key))]
        keys = ("name", "ways", "probability", "pays", "return")
        rows = [["wager", "setting", "outcome", *keys[1:], *labels]]
        for each in analyses:
            own = [[row.get(key) for key in keys] for row in each["outcomes"]]
            own += [[ENVY, None, None, None, each["envy"]]] if each.get("envy") else []
            own += [["Total", each.get("total_ways"), None, None, None, *map(each.get, labels)]]
            rows += ([each["wager"], each["setting"], *map(cell, row)] for row in own)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        cause = "this is not the JSON of an analysis. Give that, or a table."
        raise InputError(cause, Place(origin)) from None
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows(rows)
    return out.getvalue()


def _own_section(text: str, bet: Bet, claim: Claim) -> str:
    """Picks this wager's analysis out of several in text or Markdown.

    The others' lines are made blank.
    """
    lines = text.split("\n")
    titles = [re.sub(r"^## |\\|  .*", "", line).strip() for line in lines]
    starts = [n for n, x in enumerate(titles) if x.count(" · ") > 1 or x == "Side by side"]
    own = f"{bet.wager.name} · {bet.wager.game} · "
    named = [n for n in starts if titles[n].startswith(own)]
    if len(starts) < 2 or not named:
        return text
    start = next((n for n in named if titles[n] == own + bet.setting), named[0])
    end = next((n for n in starts if n > start), len(lines))
    claim.unread.append(f"all but lines {start + 1} to {end}, which hold this analysis")
    return "\n" * start + "\n".join(lines[start:end])


class _ClaimReader:
    """Sorts a table's rows into outcomes, a total, labelled figures and notes."""

    def __init__(self, table: TableFile, bet: Bet, claim: Claim) -> None:
        self._table, self._bet, self._claim = table, bet, claim
        self._unread_edge = 0  # the line of a sentence that gives one
        self._settle_columns()
        self._columns = {key: table.columns[key] for key in COLUMNS if key in table.columns}
        cells = (cell for at in self._columns.values() for cell in table.below(at))
        self._has_decimal_comma = any(map(has_decimal_comma, cells))

    def _settle_columns(self) -> None:
        """Decide what a heading means where that depends on the others, or on its cells."""
        table, columns = self._table, self._table.columns
        columns.pop("true odds", None)
        if (at := columns.pop("count", None)) is not None:
            rows = (row for row in table.rows[table.start :] if not any(map(_label_of, row)))
            figures = [cell for row in rows for cell in row[at : at + 1] if is_number(cell)]
            is_whole = all(re.fullmatch(r"\d+|[1-9]\d*([,. ']\d{3})+", x) for x in figures)
            if not is_whole and "freq" in table.heading(at).lower():
                columns.setdefault("probability", at)
            elif "ways" in columns:
                columns.setdefault("observed", at)
            else:
                columns["ways"] = at
                self._claim.may_be_observed = is_whole and "observed" not in columns
        if "return" in columns and (self._claim.may_be_observed or "observed" in columns):
            heading = plain_name(table.heading(columns["return"]))
            if re.fullmatch(r"expected( count| number| hits| frequency)?", heading):
                del columns["return"]
        heading = plain_name(table.heading(columns["pays"])) if "pays" in columns else ""
        self._claim.says_for_one = bool(
            re.search(r"for (1|one)|(incl\w*|with) (the )?stake", heading)
        )
        table.rivals.pop("outcome", None)  # the first of two names is enough
        unnamed = [at for at in range(min(columns.values())) if table.below(at)]
        if unnamed and "outcome" not in columns:
            columns["outcome"] = unnamed[0]

    def read(self) -> Claim:
        table, claim = self._table, self._claim
        for row in table.above():
            self._read_labels(row)
        entries: list[FilledRow] = []
        total = None
        for row in self._own_rows([*table]):
            name, cells = row.named.get("outcome", ""), self._cells(row)
            is_total = bool(re.fullmatch(_TOTAL, plain_name(name))) and name != self._bet.wager.name
            label = _label_of(next(filter(None, row.cells)))
            is_label = label and not (is_total and cells.keys() & {"return"})
            words, *more = filter(None, row.cells)
            is_note = not more and bool(re.match(r"# |[^\W\d]", words))
            if row.cells == table.header:
                table.leave_out(row.line, "as a repeated header")
                continue
            if re.fullmatch(r"sub ?total", plain_name(name)):
                table.leave_out(row.line, "as a sum")
                claim.unread.append(f"{quote(name)} (line {row.line})")
                continue
            if total and cells and not is_label and self._is_missing_outcome(name, entries):
                cause = f"is line {total.line} the total, or a subtotal above this outcome?"
                raise InputError(f"{cause} Put the total last.", row.place)
            if total or is_label or is_note or not (cells or row.named.get("house edge")):
                self._read_labels(row)
                continue
            table.check_cells(row)
            if re.fullmatch(_SUM, plain_name(name)) and cells.pop("pays", None):
                row.named["pays"] = ""
                claim.unread.append("the total of the pays")
            # A last row with no name is a total, where the others have names or pays.
            is_total |= not name and bool(entries) and bool(row.named.keys() & {"outcome", "pays"})
            if is_total and "pays" not in cells:
                total, claim.total_is_whole = row, bool(label)
            else:
                entries.append(row)
        if not self._read_list_of_bets(entries):
            self._read_outcomes(entries, total)
        if self._unread_edge and not claim.overall:
            cause = f"The edge on line {self._unread_edge} could not be read."
            claim.doubts.append(f'{cause} Write it like "House edge: 1.23%".')
        table.finish(counted(len(claim.rows), "outcome") if claim.rows else "")
        return claim

    def _is_missing_outcome(self, name: str, entries: Sequence[FilledRow]) -> bool:
        """Whether it names an outcome of the wager, or its loss, which no entry has named."""
        own = [*(outcome.name for outcome in self._bet.wager.outcomes), "lose", "anything else"]
        listed = {words_of(row.named.get("outcome", "")) for row in entries}
        return bool(words_of(name)) and words_of(name) in {*map(words_of, own)} - listed

    def _cells(self, row: FilledRow) -> dict[str, str]:
        """A row's filled cells in the columns of figures."""
        cells = ((key, row.named.get(key, "")) for key in self._columns)
        return {key: cell for key, cell in cells if not re.fullmatch(_BLANK, cell)}

    def _own_rows(self, rows: list[FilledRow]) -> list[FilledRow]:
        """Picks this wager's rows out of a CSV file of several analyses, as `analyze` writes."""
        for heading, own in (("wager", self._bet.wager.name), ("setting", self._bet.setting)):
            if heading in (header := self._table.header):
                at = header.index(heading)
                if at != self._table.columns.get("outcome") and own in self._table.below(at):
                    for row in (row for row in rows if row.cells[at] != own):
                        self._table.leave_out(row.line, "as another analysis")
                    rows = [row for row in rows if row.cells[at] == own]
        return rows

    def _read_list_of_bets(self, rows: Sequence[FilledRow]) -> bool:
        """Read this wager's row, if each row is a whole bet and not an outcome of one.

        The rows are bets if they give a house edge each, or if their returns cannot be the parts of
        one return: none is a win, or each is most of the stake.
        """
        table, name = self._table, self._bet.wager.name
        names = words_of(name), words_of(name.rpartition(",")[2])
        own = [row for row in rows if words_of(row.named.get("outcome", "")) in names]
        returns = [x["return"].value for x in self._figures(rows, "return") if "return" in x]
        is_net = bool(returns) and max(returns) <= 0
        is_gross = len(returns) > 1 and all(Fraction(2, 3) < each < 1 for each in returns)
        is_outcome = any(words_of(x.named.get("outcome", "")) in _NO_BETS for x in rows)
        if (
            len(own) != 1
            or is_outcome
            or not (is_net or is_gross or own[0].named.get("house edge"))
        ):
            return False
        labels = {"return": "expected value" if is_net else "return to player"}
        labels |= dict.fromkeys(CHANCES, "hit frequency")
        if pays := self._figures(own, "pays")[0]:
            self._claim.rows.append(ClaimRow(name, pays, own[0].place))
        for key, figure in self._figures(rows, *labels)[rows.index(own[0])].items():
            self._claim.overall.append((labels[key], figure))
        self._read_beside(
            own[0], [at for key, at in self._columns.items() if key in (*labels, "pays")]
        )
        for row in (row for row in rows if row is not own[0]):
            table.leave_out(row.line, "as another bet")
        return True

    def _read_outcomes(self, entries: Sequence[FilledRow], total: FilledRow | None) -> None:
        claim, rows = self._claim, [*entries, *filter(None, [total])]
        for row, figures in zip(rows, self._figures(rows, *self._columns), strict=True):
            name = row.named.get("outcome", "")
            if "pays" not in figures and (in_name := _PAY_IN_NAME.search(name)):
                figures["pays"] = read_cell(in_name[1], "pays", row.place)
            pay, returned = figures.get("pays"), figures.get("return")
            if pay and not pay.value and pay.form != "odds" and returned and returned.value < 0:
                figures["pays"] = Written(pay.text, Fraction(-1), form="odds")  # "pays nothing"
            if (count := figures.get("observed")) and (count.value < 0 or count.value % 1):
                cause = f"{quote(count.text)} is not a count. Give a whole number."
                raise InputError(cause, row.place)
            for figure in (figures[key] for key in ("ways", *CHANCES) if key in figures):
                if figure.value < 0:
                    raise InputError(f"{quote(figure.text)} is below 0. Correct it.", row.place)
            if row is total:
                claim.total = figures
            else:
                place = Place(row.origin, row.line)
                claim.rows.append(ClaimRow(name, figures, place))
            self._read_beside(row, [*self._columns.values()])
        for key, at in self._columns.items():
            if not any(key in self._cells(row) for row in rows):
                claim.unread.append(f"the empty column {quote(self._table.heading(at))}")

    def _figures(self, rows: Sequence[FilledRow], *columns: str) -> list[dict[str, Written]]:
        """Each row's figures in these columns. A pay in unknown words leaves the claim in doubt."""
        cells = [self._cells(row) for row in rows]
        found: list[dict[str, Written]] = [{} for _ in rows]
        for key in (key for key in self._columns if key in columns):
            is_percent = self._is_in_percent(key, cells)
            for row, own, figures in zip(rows, cells, found, strict=True):
                try:
                    if key in own:
                        comma = self._has_decimal_comma
                        figures[key] = read_cell(own[key], key, row.place, comma, is_percent)
                except HouseEdgeError:
                    if key != "pays" or not re.search(r"[^\W\d_]{3}", own[key]):
                        raise
                    cause = f"The pay {quote(own[key])} on line {row.line} could not be read."
                    self._claim.doubts.append(f'{cause} Write it like "8 to 1", "push" or "lose".')
        return found

    def _is_in_percent(self, column: str, rows: Sequence[Mapping[str, str]]) -> bool:
        """Whether the heading says so, or a probability could not be one otherwise."""
        cells = (row.get(column, "") for row in rows)
        is_large = any(re.fullmatch(r"([2-9]|[1-9]\d+)([.,]\d*)?", cell) for cell in cells)
        is_marked = re.search(r"(?i)%|per ?cent", self._table.heading(self._columns[column]))
        return bool(is_marked) or (column == "probability" and is_large)

    def _read_beside(self, row: FilledRow, used: Sequence[int]) -> None:
        """Read the figures in a row's further columns, whose headings may label them."""
        table = self._table
        for at, cell in enumerate(row.cells):
            if at in used or at == table.columns.get("outcome") or not _is_figure(cell):
                continue
            if at >= len(table.header) and re.fullmatch(r"\d{3}", cell):
                cause = "this row has more cells than the header, so it is ambiguous."
                raise InputError(f"{cause} Write numbers without commas.", row.place)
            if (label := _label_of(table.heading(at))) and " to " not in cell:
                self._add_overall(label, cell, row)
                table.leave_out_column(at, None)
            else:
                self._claim.unread.append(f"the column {quote(table.heading(at))}")

    def _read_labels(self, row: FilledRow) -> None:
        """Read a row outside the table: a title, a note, or labels with their figures."""
        given, first = row.cells, next(filter(None, row.cells), "")
        if _label_of(first):
            self._table.check_cells(row)
            # Where pay tables stand side by side, so may their edges.
            if self._bet.wager.paytable and len(own := [*self._cells(row).values()]) == 1:
                given = [first, *own] if own != [first] else given
        label, is_used = None, False
        for part in filter(None, (x.strip() for cell in given for x in _OUTSIDE_TABLE.split(cell))):
            if label and _is_figure(part) and " to " not in part:
                self._add_overall(label, part, row)
                is_used, label = True, None
                continue
            label = label if part == "about" else _label_of(part)
            # `analyze` repeats a figure as a fraction.
            if (_is_figure(part) or re.search(r"\d\.\d", part)) and not (is_used and "/" in part):
                self._claim.unread.append(f"{quote(first)} (line {row.line})")
                if re.search(r"(?i)\b(edge|advantage|rtp)\b", first):
                    self._unread_edge = row.line
        if not is_used:
            self._table.leave_out(row.line, "as a note" if row.named else "as a title")

    def _add_overall(self, label: str, cell: str, row: FilledRow) -> None:
        comma = self._has_decimal_comma or has_decimal_comma(cell)
        figure = read_cell(cell, label, row.place, comma)
        if label == "expected value" and Fraction(1, 2) < figure.value < 1:  # it includes the stake
            label = "return to player"
        self._claim.overall.append((label, figure))
