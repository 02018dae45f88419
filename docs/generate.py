"""Writes the reference's page of options from the studies' declarations.

Run `python docs/generate.py` after changing an option.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from houseedge.commands.perform import option_groups
from houseedge.commands.registry import FOLDERS, load_study, summary
from houseedge.options import Option, Whole, switch

PAGE = Path(__file__).parent / "reference" / "options.md"
_NOTICE = "<!-- Written by docs/generate.py from the source. Do not edit. -->"
_OWN = "Options"  # the heading of a command's own options, in its help

_OPTIONS = """# Options

Each command's own options come first, and then those that many commands share. In Python,
`--max-payout` is `max_payout=`. [Commands](commands.md) has the rules that hold for all of them."""


def page() -> str:
    """The text that the page should have."""
    return "\n\n".join([_NOTICE, *_blocks()]) + "\n"


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---"] * len(titles), *cells])


def _blocks() -> Iterator[str]:
    yield _OPTIONS
    shared: dict[str, dict[tuple[str, ...], list[str]]] = {}
    for command in FOLDERS:
        groups = option_groups(load_study(command))
        yield f"## {command}\n\n{summary(command).strip()}"
        own = [_option_row(each) for each in groups.pop(_OWN) if not each.hidden]
        yield _table(["option", "meaning", "default"], own)
        for heading, options in groups.items():
            for row in (_option_row(each) for each in options if not each.hidden):
                shared.setdefault(heading, {}).setdefault(row, []).append(command)
    for heading, takers in shared.items():
        rows = ([*row, _which(commands)] for row, commands in takers.items())
        yield f"## {heading}\n\n{_table(['option', 'meaning', 'default', 'commands'], rows)}"


def _option_row(option: Option) -> tuple[str, str, str]:
    flag = "" if option.positional else "--" + option.name.replace("_", "-")
    value = "" if option.read is switch else option.metavar
    value += "..." if option.positional and option.repeats else ""
    meaning = [option.help]
    if option.example:
        meaning.append(f"For example, `{option.example}`.")
    if isinstance(option.read, Whole):
        meaning.append(f"From {option.read.least:,} to {option.read.most:,}.")
    default = f"{option.default:,}" if type(option.default) is int else option.default
    return f"`{f'{flag} {value}'.strip()}`", " ".join(meaning), str(default or option.blank)


def _which(commands: Sequence[str]) -> str:
    others = [each for each in FOLDERS if each not in commands]
    if len(others) > len(commands):
        return ", ".join(commands)
    return f"all but {', '.join(others)}" if others else "all"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
