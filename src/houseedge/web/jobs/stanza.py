"""A TOML file cut at its headers into stanzas, whose values can be edited in place.

Each takes along the comments just above it, which tomlkit alone would leave with the table before.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item, String

from houseedge.files.toml import read_toml
from houseedge.web.jobs.ask import ORIGIN, Ask

# The keys that always hold text.
_WORDS = ("name", "description", "source", "rule", "when", "offered", "until", "multiplied_by")
_BARE = re.compile(r"true|false|0|[1-9][0-9]*|\[.*\]|\{.*\}", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Stanza:
    """A header and the lines below it."""

    lead: str = ""  # the comments above the header
    header: str = ""
    body: str = ""
    aside: str = ""  # comments below it that stand apart, and stay put when it moves or goes

    @property
    def kind(self) -> str:
        """The name in its header, such as "part.outcome"."""
        return re.sub(r"""[\s\[\]"']|#.*""", "", self.header).lower()

    def values(self) -> dict[str, str]:
        """Each key's value, as the page shows it."""
        return dict(_values(self.body))

    def under(self, header: str) -> Stanza:
        """This stanza under another header. A comment after the old header is kept."""
        if self.kind == Stanza(header=header).kind:
            return self
        return replace(self, header=header + (self.header.partition("]")[2].lstrip("]") or "\n"))

    def edited(self, changes: Mapping[str, tuple[str, str]]) -> Stanza:
        """A copy in which each key has a new name and value. If both are blank, its line goes."""
        now = self.values()
        if all(
            new == ((key, now[key]) if key in now else ("", "")) for key, new in changes.items()
        ):
            return self  # as most are, at any one edit
        lines, left, end = [], dict(changes), 0
        for key, item in tomlkit.parse(self.body).body:
            if key is None:
                lines.append(item.as_string())
                continue
            was = key.key.strip().lower()
            name, value = left.pop(was, (was, shown(item)))
            if name or value:
                one = tomlkit.document().append(key if name.lower() == was else name, item)
                if value != shown(item):
                    one[next(iter(one))] = item_for(name, value)
                lines.append(one.as_string())
            end = len(lines)
        lines[end:end] = [
            tomlkit.dumps({name: item_for(name, value)})
            for name, value in left.values()
            if name or value
        ]
        return replace(self, body="".join(lines))

    def filled(
        self, row: Ask, keys: Sequence[str], needed: Sequence[str] = (), **spelt: str
    ) -> Stanza:
        """A copy with the values in `spelt`, or else the row's. A blank goes unless `needed`."""
        values = {key: spelt[key] if key in spelt else row.text(key) for key in keys}
        kept = () if row.parts("strays") else needed
        changes = {k: (k, v) if v.strip() or k in kept else ("", "") for k, v in values.items()}
        mended = self.strays(keys).keys() - {stray.text("name") for stray in row.parts("strays")}
        return self.edited(changes | dict.fromkeys(mended, ("", "")))

    def strays(self, keys: Sequence[str]) -> dict[str, str]:
        """The values under any other key, which is most often a misspelt one."""
        return {key: value for key, value in self.values().items() if key not in keys}

    def __str__(self) -> str:
        return (self.lead + self.header + self.body).strip("\n")


@lru_cache(maxsize=1024)  # every edit asks again about the text that the rows were read from
def _values(body: str) -> dict[str, str]:
    items = tomlkit.parse(body).body
    return {key.key.strip().lower(): shown(item) for key, item in items if key is not None}


def shown(item: Item) -> str:
    """A value for the page: text without its quotation marks, and the rest as the file has it."""
    return str(item) if isinstance(item, String) else item.as_string()


def item_for(name: str, value: str) -> Item:
    """Text, unless it spells a whole number, a truth, a list or a table where one may stand."""
    if name not in _WORDS and _BARE.fullmatch(value):
        with suppress(TOMLKitError):
            return tomlkit.value(value)
    # Lines stay lines in the file, unless one could be taken for a header or a comment.
    in_lines = "\n" in value and not re.search(r"""\A\n|^\s*[#\[]|""|''|["\\]\Z""", value, re.M)
    return tomlkit.string(re.sub("[\u2028\u2029\x85]", " ", value), multiline=in_lines)


def stanzas(text: str) -> list[Stanza]:
    """The top of the file, and then each table."""
    top, clean = read_toml(text, ORIGIN)
    lines = [f"{line}\n" for line in clean.rstrip("\n").split("\n")]
    headers = {p.line - 1 for p in top.places.values() if p.line and p.text.lstrip()[0] == "["}
    stanzas, end = [], len(lines)
    for header in sorted(headers, reverse=True):
        start = header
        while start and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        last = end
        while last > header + 1 and lines[last - 1].strip()[:1] in ("", "#"):
            last -= 1
        while last < end and lines[last].strip():
            last += 1
        pieces = lines[start:header], lines[header], lines[header + 1 : last], lines[last:end]
        stanzas.append(Stanza(*map("".join, pieces)))
        end = start
    return [Stanza(body="".join(lines[:end])), *reversed(stanzas)]
