"""The wagers and strategies that ship with houseedge. Each is an ordinary file of its kind."""

import re
from functools import cache
from pathlib import Path

from houseedge.errors import InputError, nearest, quote

COMMON = tuple(
    f"baccarat/{name}"
    for name in (
        *("player", "banker", "tie", "banker-no-commission", "banker-ez", "player-natural-9"),
        *("player-natural-8", "dragon-7", "panda-8", "dragon-bonus-player"),
    )
)  # what an export holds when no wager is named

STRATEGIES = "strategies"  # the one folder that is no game's

_FOLDER = Path(__file__).parent


@cache
def ids(game: str = "*") -> tuple[str, ...]:
    """The wagers' ids, such as "baccarat/dragon-7", with "place-4" before "place-10"."""
    return tuple(each for each in _ids(game) if each not in strategy_ids())


@cache
def strategy_ids() -> tuple[str, ...]:
    """The strategies' ids, such as "strategies/iron-cross", in order."""
    return _ids(STRATEGIES)


def _ids(folder: str) -> tuple[str, ...]:
    found = (f"{path.parent.name}/{path.stem}" for path in _FOLDER.glob(f"{folder}/*.toml"))
    return tuple(sorted(found, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(3), name)))


def text(wager_id: str) -> str:
    """The file of the wager or strategy with this id."""
    if wager_id not in ids() + strategy_ids():
        raise InputError(f"{quote(wager_id)} is not in the catalogue. {hint(wager_id)}")
    return (_FOLDER / f"{wager_id}.toml").read_text(encoding="utf-8")


def hint(name: str, of_strategy: bool = False) -> str:
    """A sentence that leads from a wrong id to the right one."""
    known = strategy_ids() if of_strategy else ids() + strategy_ids()
    by_stem = {wager_id.partition("/")[2]: wager_id for wager_id in known}
    stem = nearest(name, by_stem)
    match = nearest(name, known) if "/" in name else stem and by_stem[stem]
    command = f"houseedge list {STRATEGIES}" if of_strategy else "houseedge list"
    return f'Did you mean "{match}"?' if match else f'"{command}" shows the catalogue.'
