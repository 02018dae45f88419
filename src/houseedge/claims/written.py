"""A figure as someone wrote it down, and how far from it the truth may lie."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from houseedge.amounts import plain
from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.wager.pays import CURRENCIES, parse_pay

COLUMNS = ("ways", "probability", "pays", "return")

# A spreadsheet's arithmetic is in doubles, so its last digits are noise and no claim.
_NOISE = Fraction(1, 10**12)
_BARE_PLACES = 6  # a probability of "0" or "1" is a rounded one whose zeros were dropped
_DECIMAL = re.compile(r"([-+]?)(\d{0,40})(?:\.(\d{0,40}))?(?:e([-+]?\d{1,3}))?")
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_LOSSES = ("loss", "lost", "loser", "no pay")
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
        """Its value, if it is so many hundredths."""
        return self._replace(value=self.value / 100, slack=self.slack / 100)

    def plus(self, other: "Written") -> "Written":
        """For two rows that are compared as one."""
        text = f"{self.text} + {other.text}"
        return Written(text, self.value + other.value, self.slack + other.slack)


def is_figure(cell: str) -> bool:
    """Whether a cell looks like a number, and not like a name or a note."""
    return len(cell) <= 100 and bool(
        re.fullmatch(r"[-−+($€£¥]*[\d.,' /]*\d[\d.,]*([eE][-+]?\d+)? ?[%)€*]*", cell)
    )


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
    if decimal_comma:
        word = word.replace(".", "").replace(",", ".")
    elif column == "ways" and re.fullmatch(_GROUPED.format(r"\."), word):
        word = word.replace(".", "")
    if found := re.fullmatch(r"1 (?:in|out of) (.+)", word):
        trials = _number(found[1])
        if trials and trials.value > trials.slack:
            low, high = (1 / (trials.value + side * trials.slack) for side in (1, -1))
            return Written(text, (low + high) / 2, (high - low) / 2)
    elif number := _number(word.removesuffix("%").strip()):
        number = number._replace(text=text, form="money" if signs else "number")
        return _scaled(number, word, column, percent)
    elif column == "pays":
        found = _SHARE.fullmatch(word)
        if found and (share := _number(found[1] or found[2] or "100")):
            return Written(text, share.value / 100, form="share")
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
        is_whole = column in ("ways", "pays")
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
