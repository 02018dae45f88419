"""A condition's text to a syntax tree, with a fix for each common slip."""

import ast
import re

from houseedge.errors import InputError, LimitError, Place

MAX_LENGTH = 5_000
MAX_DIGITS = 12
MAX_DEPTH = 60

_DECIMAL = r"(?<!\w)\d*\.\d+|(?<!\w)\d+\."
# Python's own words are ordinary names here: a choice is often called "raise" or "pass".
_RESERVED = re.compile(
    r"\b(?:as|assert|async|await|break|class|continue|def|del|elif|except|finally|from|global"
    r"|import|nonlocal|pass|raise|return|try|while|with|yield)\b"
)
# Each is tried on the text with its quoted words blanked out.
_SLIPS = (
    (r"[“”‘’„]", "this is a curly quote. Type a straight one, or leave the quotes out."),
    (r"=>|≥", 'write ">=" for "at least".'),
    (r"=<|≤", 'write "<=" for "at most".'),
    (r"<>|≠|!==|=!", 'write "!=" for "is not".'),
    (r"===|:=|(?<![=!<>])=(?!=)", 'use "==" to compare, not "=".'),
    (r"&+", 'write "and".'),
    (r"\|+", 'write "or".'),
    (r"!(?!=)|~", 'write "not".'),
    (r"[−–—]", 'this is a dash. Type a plain "-".'),
    (r"×", 'write "*" to multiply.'),
    (r"\\", "a backslash has no meaning in a condition. Remove it."),
    (_DECIMAL, "conditions count in whole numbers. Scale both sides up."),
    (r"(?<!\w)\d++\w+", "this is neither a number nor a name. Is a space missing?"),
    (r"(?<![\w.])0\d+", "write the number without its leading zero."),
)


def parse(text: str, place: Place, decimals: bool = False) -> tuple[ast.expr, str]:
    """The tree, and the one line that its columns refer to. Offsets match those of `text`."""
    if len(text) > MAX_LENGTH:
        raise LimitError(
            f"this condition has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. "
            "Shorten it with a generator or [define].",
            place,
        )
    line = re.sub(r"""('[^'\n]*'|"[^"\n]*")|#[^\n]*""", _keep_words, text)
    line = re.sub(r"\s", " ", line)
    if not line.strip():
        raise InputError("the condition is empty. Write one, or leave it out.", place)
    _check_slips(
        re.sub(r"""'[^'\\]*'|"[^"\\]*\"""", lambda word: " " * len(word[0]), line), place, decimals
    )
    indent = len(line) - len(line.lstrip())
    try:
        plain = _RESERVED.sub(lambda word: word[0].title(), line)  # names are read in any case
        tree = ast.parse(plain.strip(), mode="eval").body
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise too_deep(place) from None
        column = indent + error.offset - 1 if error.offset else len(line.rstrip())
        raise InputError(_reword(error.msg), place.at(column, column + 1)) from None
    except (RecursionError, MemoryError):
        raise too_deep(place) from None
    except ValueError:
        raise InputError("the condition holds a character that is not text.", place) from None
    return tree, line


def span(tree: ast.expr, line: str) -> tuple[int, int]:
    """Where a part of the tree is, in characters; `ast` counts bytes of the stripped line."""
    indent, encoded = len(line) - len(line.lstrip()), line.strip().encode()
    start, end = (
        len(encoded[:offset].decode()) for offset in (tree.col_offset, tree.end_col_offset)
    )
    return indent + start, indent + end


def too_deep(place: Place) -> LimitError:
    """The refusal of a condition that nests too far."""
    return LimitError(
        f"this condition nests more than {MAX_DEPTH} levels deep, counting what [define] "
        "expands to. Flatten it, or use sum() for a long sum.",
        place,
    )


def _keep_words(match: re.Match[str]) -> str:
    return match[1] or " " * len(match[0])


def _check_slips(line: str, place: Place, decimals: bool) -> None:
    for pattern, fix in _SLIPS:
        if (slip := re.search(pattern, line)) and not (decimals and pattern == _DECIMAL):
            raise InputError(fix, place.at(*slip.span()))
    for word in re.finditer(r"(?i)\b(?:and|or|not|in|for|if)\b", line):
        if not word[0].islower():
            fix = f'write "{word[0].lower()}" in lower case, not "{word[0]}".'
            raise InputError(fix, place.at(*word.span()))
    if number := re.search(rf"(?<!\w)\d{{{MAX_DIGITS + 1},}}", line):
        cause = f"this number passes the limit of {MAX_DIGITS} digits. Use a smaller one."
        raise LimitError(cause, place.at(*number.span()))


def _reword(message: str) -> str:
    if "never closed" in message:
        return "this bracket is never closed. Add the closing one."
    if "unmatched" in message or "does not match" in message:
        return "this bracket has no partner. Remove it, or add the opening one."
    if "expected 'else'" in message:
        return 'this "if" has no "else". Write it like "10 if comeout else 0".'
    if "unterminated" in message:
        return "this quote is never closed. Add the closing one."
    if "invalid character" in message or "non-printable" in message:
        return "this character has no meaning in a condition. Remove it, or retype it in English."
    return (
        "cannot read the condition from here. Check for a missing value, "
        'or a missing "and", "or" or comma.'
    )
