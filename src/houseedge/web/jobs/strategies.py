"""Strategies on the page: those to start from, and a replay that can be stepped through."""

import tomllib
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from houseedge import catalogue
from houseedge.analysis.bet import one_bet
from houseedge.commands.registry import load_study
from houseedge.errors import InputError, Place
from houseedge.games.game import Game
from houseedge.options import Upload
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.fields import REPLAY_LOG, spelt
from houseedge.web.jobs.studies import any_study

_FLAT = 'name = "Flat bets"\ngame = "{}"\n\n[[bet]]\nname = "flat"\nwager = "{}"\namount = 10\n'


def presets(game: Game[Any]) -> list[dict[str, str]]:
    """The catalogue's strategies for a game or, if it has none, a flat bet to build on."""
    texts = {each: catalogue.text(each) for each in catalogue.strategy_ids()}
    listed = [
        {"id": each, "name": top["name"], "text": text}
        for each, text in texts.items()
        if (top := tomllib.loads(text))["game"] == game.name
    ]
    flat = [_FLAT.format(game.name, wager) for wager in catalogue.ids(game.name)[:1]]
    return listed or [{"id": "", "name": "Flat bets", "text": text} for text in flat]


def long_run(ask: Ask) -> dict[str, object]:
    """The strategy on screen, beside any others."""
    return any_study(ask, strategy=_files(ask))


def session(ask: Ask) -> dict[str, object]:
    """A session of the strategy on screen. Settings that only a single wager has are ignored."""
    read = {each.name for each in load_study("strategy").options}
    unread = (each.name for each in one_bet().options() if each.label and each.name not in read)
    return any_study(ask, wager=_files(ask), **dict.fromkeys(unread))


def replay(ask: Ask) -> dict[str, object]:
    """The strategy played over given rounds, as steps that the page reveals one at a time."""
    log = {"replay": file} if (file := ask.upload(spelt(REPLAY_LOG.name))) else {}
    answer: dict[str, Any] = any_study(ask, strategy=_files(ask), **log)
    blocks = (b | {"kind": "steps"} if b["kind"] == "grid" else b for b in answer["blocks"])
    return answer | {"blocks": list(blocks)}


def _files(ask: Ask) -> list[Upload]:
    if typed := ask.pasted("strategy"):
        return [typed._replace(content=_own_name(ask.text("strategy_text"))), *ask.others()]
    raise InputError("this is empty. Choose one under “Start from”.", Place.option("strategy_text"))


def _own_name(text: str) -> str:
    """A result must not show an edited strategy under the name of the catalogue's."""
    with suppress(TOMLKitError):
        typed = tomlkit.parse(text)
        listed = [tomllib.loads(catalogue.text(each)) for each in catalogue.strategy_ids()]
        if typed.unwrap() not in listed and typed.get("name") in [each["name"] for each in listed]:
            typed["name"] = f"{typed['name']} (edited)"
            return tomlkit.dumps(typed)
    return text
