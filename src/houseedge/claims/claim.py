"""A claimed analysis, and each of its figures with the precision that it was written to."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Literal, NamedTuple

from houseedge.amounts import plain
from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.files.cells import Number
from houseedge.wager.pays import CURRENCIES, parse_pay

CHANCES = ("probability", "fraction", "one in")  # the columns that give a probability
COLUMNS = ("ways", "observed", *CHANCES, "pays", "return")

# A spreadsheet's arithmetic is in doubles, so its last digits are noise and no claim.
_NOISE = Fraction(1, 10**12)
_BARE_PLACES = 6  # a probability of "0" or "1" is a rounded one whose zeros were dropped
_DECIMAL = re.compile(r"([-+]?)(\d{0,40})(?:\.(\d{0,40}))?(?:e([-+]?\d{1,3}))?")
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_COUNTS = ("ways", "observed")
_LOSSES = ("loss", "lost", "loser", "no pay")
_COMMISSION = re.compile(r"(.+?),? \(?(?:less|minus|-) ?(\d\d?(?:\.\d{1,9})?) ?%[ a-z]*\)?")
_SHARE = re.compile(
    r"(?:(\S+) ?% ?(?:of )?)?(?:the )?(?:jackpot|progressive|meter|jp)|(\S+) ?% ?of .+"
)


class Written(NamedTuple):
    """A figure in a claim."""

    text: str
    value: Fraction
    slack: Fraction = Fraction()  # half of its last digit; 0 if it is exact
    form: Literal["number", "odds", "money", "share"] = "number"  # a pay may have any

    def allows(self, exact: Fraction) -> bool:
        """Whether the exact figure rounds to this one."""
        return abs(exact - self.value) <= self.slack

    @property
    def in_percent(self) -> "Written":
        """The figure read as a percentage."""
        return self._replace(value=self.value / 100, slack=self.slack / 100)

    def plus(self, other: "Written") -> "Written":
        """The sum of two figures, for rows that are compared as one."""
        text = f"{self.text} + {other.text}"
        return Written(text, self.value + other.value, self.slack + other.slack)


class ClaimRow(NamedTuple):
    """A row of the claim's table."""

    name: str
    figures: Mapping[str, Written]  # by column
    place: Place


def column_sum(rows: Iterable[ClaimRow], column: str) -> Written | None:
    """The sum of the figures that these rows have in a column, or None if they have none."""
    cells = [row.figures[column] for row in rows if column in row.figures]
    return reduce(Written.plus, cells) if cells else None


@dataclass
class Claim:
    """All the figures that someone gives."""

    rows: list[ClaimRow] = field(default_factory=list)
    total: Mapping[str, Written] = field(default_factory=dict)  # by column
    overall: list[tuple[str, Written]] = field(default_factory=list)  # such as the house edge
    unread: list[str] = field(default_factory=list)  # what holds figures and is not compared
    doubts: list[str] = field(default_factory=list)  # why it cannot be confirmed, if all agrees
    total_is_whole: bool = (
        False  # its total is labelled as the wager's, and not as that of its rows
    )
    may_be_observed: bool = False  # its ways have a heading, such as "Count", that could mean so
    says_for_one: bool = False  # the heading of its pays says that they include the stake

    def sum_of(self, column: str) -> Fraction:
        """A column's stated total, or else the sum of its rows."""
        total = self.total.get(column) or column_sum(self.rows, column)
        return total.value if total else Fraction()

    def chance_of(self, row: ClaimRow, total_ways: int | None) -> Written | None:
        """A row's probability, as it is given or as its count implies."""
        if given := next((row.figures[key] for key in CHANCES if key in row.figures), None):
            return given
        for column in ("ways", "observed"):
            is_alone = len(self.rows) == 1 and column not in self.total
            total = total_ways if is_alone else self.sum_of(column)
            if total and (count := row.figures.get(column)):
                return Written(count.text, count.value / total)
        return None

    def as_observed(self) -> "Claim":
        """The same claim, with its ways read as counts from a simulator or a real table."""

        def renamed(figures: Mapping[str, Written]) -> dict[str, Written]:
            return {"observed" if key == "ways" else key: each for key, each in figures.items()}

        rows = [row._replace(figures=renamed(row.figures)) for row in self.rows]
        return replace(self, rows=rows, total=renamed(self.total), may_be_observed=False)


def has_decimal_comma(text: str) -> bool:
    """Whether a comma here cannot be marking thousands.

    >>> has_decimal_comma("0,022"), has_decimal_comma("2,25%"), has_decimal_comma("1,500")
    (True, True, False)
    """
    return bool(re.fullmatch(r"[-−(]?(0,\d+|[\d.]+,(\d{1,2}|\d{4,}))([eE][-+]?\d+)? ?[%)]*", text))


def read_cell(
    text: str, column: str, place: Place, decimal_comma: bool = False, percent: bool = False
) -> Written:
    """A figure in the column "ways", "pays" or any other; with `percent`, a bare one is in %.

    >>> read_cell("(2.25%)", "return", Place("claim"))[1:3]
    (Fraction(-9, 400), Fraction(1, 20000))
    """
    word = plain(text, place).replace("’", "'").rstrip("*†‡ ")  # those mark a footnote
    word, signs = re.subn(f" ?[{CURRENCIES}] ?", "", word)
    word = re.sub(r"^\((.*)\)(%?)$", r"-\1\2", word)  # as an accountant writes a loss
    word = re.sub(r"(?<=\d)[ '_](?=\d{3}(?!\d))", "", word)
    if isinstance(text, Number):
        pass  # a workbook's number has a decimal point, whatever the text around it has
    elif decimal_comma and not re.fullmatch(r"[-+]?(0?\.\d+|\d+\.(\d\d?|\d{4,}))%?", word):
        word = word.replace(".", "").replace(",", ".")
    elif column in _COUNTS and re.fullmatch(_GROUPED.format(r"\."), word):
        word = word.replace(".", "")
    if column == "one in" and not word.startswith("1 "):
        word = f"1 in {word}"
    if found := re.fullmatch(r"1 (?:in|out of) (.+)", word):
        trials = _number(found[1])
        if trials and trials.value > trials.slack:
            # Its slack is that of N, which is not the same on the two sides of 1/N.
            low, high = (1 / (trials.value + side * trials.slack) for side in (1, -1))
            return Written(text, (low + high) / 2, (high - low) / 2)
    elif number := _number(word.removesuffix("%").strip()):
        number = number._replace(text=text, form="money" if signs else "number")
        return _scaled(number, word, column, percent)
    elif column == "pays":
        found = _SHARE.fullmatch(word)
        if found and (share := _number(found[1] or found[2] or "100")):
            return Written(text, share.value / 100, form="share")
        if found := _COMMISSION.fullmatch(word):
            net = read_cell(found[1], column, place).value * (1 - Fraction(found[2]) / 100)
            return Written(text, net, form="odds")
        if lost := _number(word.removeprefix("lose ")):  # with odds, more than a unit is lost
            return Written(text, -lost.value, form="odds")
        try:
            net = Fraction(-1) if word in _LOSSES else parse_pay(word).net
            return Written(text, net, form="odds")
        except HouseEdgeError:
            pass
    raise InputError(f"{quote(text)} is no figure for the {column}. Correct or empty it.", place)


def _scaled(number: Written, word: str, column: str, percent: bool) -> Written:
    if word.endswith("%") or percent:
        number = number.in_percent
    elif re.fullmatch(r"[-+]?[\d,]+", word) and column in COLUMNS:
        is_whole = column in (*_COUNTS, "pays")
        return number._replace(slack=Fraction() if is_whole else number.slack / 10**_BARE_PLACES)
    return number._replace(slack=number.slack and max(number.slack, _NOISE * abs(number.value)))


def _number(word: str) -> Written | None:
    if re.fullmatch(_GROUPED.format(",") + r"(\.\d*)?", word):
        word = word.replace(",", "")
    if (ratio := re.fullmatch(r"([-+]?[\d,]+) ?/ ?([\d,]*[1-9][\d,]*)", word)) and any(
        map(str.isdigit, ratio[1])
    ):
        return Written(word, Fraction(*(int(part.replace(",", "")) for part in ratio.groups())))
    found = _DECIMAL.fullmatch(word)
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, part, power = found.groups(default="")
    last_digit = Fraction(10) ** (int(power or 0) - len(part))
    return Written(word, int(sign + whole + part) * last_digit, last_digit / 2)
