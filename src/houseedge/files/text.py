"""Bytes to text, whichever editor saved them."""

import os
import re
import stat

from houseedge.errors import InputError, LimitError, Place

MAX_BYTES = 200_000
MAX_TABLE_BYTES = 50_000_000  # of a log, a workbook or a claim in JSON
WORKBOOK_MARK = b"PK\x03\x04"

# In a file this small no detector can tell one code page from another, so there is only one.
_CODE_PAGE = "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _CODE_PAGE)
_END_MARK = "\x1a"  # of a file from old Windows tools
_SPACES = dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " ")
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f"))


def read_bytes(path: str | os.PathLike[str], kind: str) -> bytes:
    """A small file's content. `kind` names it in errors: "wager", "shoe" or "rules"."""
    place = Place(os.fspath(path))
    try:
        if stat.S_ISDIR(os.stat(path).st_mode):
            raise InputError(f"this is a folder. Name the {kind} file inside it.", place)
        with open(path, "rb") as file:
            start = file.read(MAX_BYTES + 1)
            may_be_long = kind in ("log", "claim") or start.startswith(WORKBOOK_MARK)
            return start + file.read(MAX_TABLE_BYTES) if may_be_long else start
    except FileNotFoundError:
        raise InputError(f"there is no such {kind} file. Check the path.", place) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read this {kind} file: {reason}.", place) from None


def check_size(size: int, origin: str, limit: int = MAX_BYTES) -> None:
    """Refuse a file that is too large to be what was asked for."""
    if size > limit:
        raise LimitError(
            f"the file is larger than the limit of {limit:,} bytes. Is it the right file?",
            Place(origin),
        )


def decode(content: bytes | str, origin: str, limit: int = MAX_BYTES) -> str:
    r"""Text with plain spaces and line ends.

    >>> decode("a\r\nb".encode("utf-16"), "file")
    'a\nb'
    """
    check_size(len(content), origin, limit)
    encoding = _encoding(content) if isinstance(content, bytes) else None
    try:
        text = content if isinstance(content, str) else content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise _not_text(origin) from None
    # Western text has its accents one or two at a time; a run is some other code page.
    if encoding == _CODE_PAGE and re.search(r"[\xa1-\xff]{3}", text):
        raise _not_text(origin)
    text = text.rstrip(_END_MARK)
    if re.search(r"[\x00-\x08\x0e-\x19\ud800-\udfff]", text):
        raise _not_text(origin)
    text = re.sub(r"\r{1,2}\n|[\r\u2028\u2029\x85]", "\n", text).translate(_SPACES | _UNSEEN)
    return re.sub(r"(?m)^```\w*$", "", text)  # the fence that comes along when copied from a page


def is_guessed(content: bytes | str) -> bool:
    """Whether the file is not Unicode, so that what lies outside ASCII may be misread."""
    return isinstance(content, bytes) and _encoding(content) == _CODE_PAGE


def _encoding(content: bytes) -> str | None:
    """The text's encoding, or None if it has so many control characters that it may not be text."""
    if content.isascii() and b"\0" not in content:
        return "utf-8"  # chardet agrees, but first loads 25 MB of models to name the language
    import chardet

    found = chardet.detect(
        content.rstrip(_END_MARK.encode()),
        max_bytes=MAX_TABLE_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding=_CODE_PAGE,
        compat_names=False,
    )["encoding"]
    if found not in ("utf-16", "utf-32") and content.count(0) > len(content) // 4:
        # chardet can miss short UTF-16 with no mark, or swap its bytes. Such files must open.
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    return found


def _not_text(origin: str) -> InputError:
    return InputError(
        "this is a binary file, or text in an unknown encoding. Save it as plain UTF-8 text.",
        Place(origin),
    )
