"""The page's forms, as data: each game's table, and each study's tab."""

from typing import Any

from houseedge.analysis.bet import MONEY, one_bet
from houseedge.analysis.sale_options import CHIP
from houseedge.commands.registry import load_study
from houseedge.display.table_files import COLUMNS, takes_tables
from houseedge.games.game import Game, has_shoe
from houseedge.games.registry import GAMES, games_with
from houseedge.options import Option
from houseedge.web.jobs import JOBS
from houseedge.web.jobs.ask import OTHERS
from houseedge.web.jobs.fields import (
    ON_SCREEN,
    REPLAY_LOG,
    SIZE,
    STAKES,
    Field,
    fields,
    keys_at_table,
    spelt,
)
from houseedge.web.tabs import Tab

_SHOWN = 4  # fields of a plain tab, before the rest are folded away
_OWN = ("point", "paytable", "meter", "players")  # of the table, but cleared with the wager


def table_form(game: Game[Any]) -> list[Field]:
    """The game's table, and then the terms of the bet that every study of a wager reads."""
    options = [each for each in game.table_options if each.name not in keys_at_table(game)]
    options += [COLUMNS] if takes_tables(options) else []
    table, bet = fields(options), fields(_bet_options())
    bet["paytable"] |= {"kind": "menu", "withKey": "paytables"}
    bet["bet"] |= {"label": SIZE}
    # Shown are the menus, the first field to type in, and what only this wager needs.
    first = [name for name in table if table[name]["kind"] == "text"][:1]
    first += [each.name for each in options if each.choices]
    first += [name for name, field in (table | bet).items() if field["withKey"]]
    return [
        field | {"rare": name not in first, "own": name in _OWN, "ofBet": name in bet}
        for name, field in (table | bet).items()
    ]


def own_fields(command: str, *also: str) -> dict[str, Field]:
    """A study's fields, less those that stand above the tabs."""
    above = _game_options() | {each.name for each in _bet_options()}
    own = [o for o in load_study(command).options if o.name in also or o.name not in above]
    if not takes_tables(own):
        own = [each for each in own if each is not COLUMNS]
    return fields(own)


def study_form(command: str, tab: Tab) -> dict[str, object]:
    """All that the page needs to draw a tab."""
    study = load_study(command)
    files = [each for each in study.options if each.file in ("wager", "action")]
    own: dict[str, Field] = {}
    for each in dict.fromkeys(JOBS[section.job].command for section in tab.sections):
        own |= own_fields(each, *tab.first)
    for name in tab.pasted:
        own[f"{name}_text"] = _box(name, own.get(name))
    if "action" in own:
        own["action"] |= {"label": "Or a strategy file of them", "required": False}
        own[STAKES] = {"name": STAKES, "label": "The bets on each round", "kind": "amounts"}
        own[STAKES] |= {"choicesFrom": "wagers"}
        own["limit"] |= {"choicesFrom": STAKES}
    elif command == "audit":  # whose log names the catalogue's wagers itself
        own |= fields([ON_SCREEN])
    elif any(each.positional and each.repeats for each in study.options):
        label = "Other wagers too" if files else "Compare with"
        own[OTHERS] = {
            "name": OTHERS,
            "label": label,
            "kind": "several",
            "choicesFrom": "wagers" if files else "strategies",
        }
    if "keep" in own:
        own["keep"] |= {"kind": "ticks", "choicesFrom": "prizes"}
    if "replay" in own:
        own["replay"] |= {"required": True}
        own |= fields([REPLAY_LOG])
    for name in own.keys() & {"rolls", "shooters", "hands"}:
        own[name]["games"] = [game.name for game in GAMES.values() if name in _lengths(game)]
    with_shoe = [game.name for game in games_with(has_shoe)]
    for name, _, choice in (each.partition("=") for each in tab.with_shoe):
        own[name] |= {"choiceGames": {choice: with_shoe}} if choice else {"games": with_shoe}
    first = [name for name in tab.first or list(own)[:_SHOWN] if name in own]
    own = {
        name: own[name]
        for name in (*first, *own)
        if name not in tab.without and any(name in (s.uses or own) for s in tab.sections)
    }
    for name, field in own.items():
        field["rare"] = name not in first and not field.get("required")
        field |= {"own": name in tab.own, "unless": list(map(spelt, tab.unless.get(name, ())))}
        if name in tab.private:
            field["file"]["isPrivate"] = True
        if name in tab.starts:
            field["default"] = tab.starts[name]
        if name == MONEY.name:  # the table's one size of bet, which the tab shows again
            usual = field.pop("default", "")
            field |= {"atTable": True, "whenBlank": usual}
            field["placeholder"] = usual or field["placeholder"]
    return {
        "name": tab.prefix or command,
        "view": tab.view,
        "group": tab.group,
        "label": tab.label,
        "lead": tab.lead,
        "games": [game.name for game in games_with(study.needs)],
        "notWithKey": tab.not_with_key,
        "withoutWager": not files,
        "withTerms": CHIP in study.options,
        "fields": list(own.values()),
        "sections": [
            section._asdict() | {"uses": [own[n]["name"] for n in section.uses or own if n in own]}
            for section in tab.sections
        ],
    }


def report_form() -> list[Field]:
    """What the page asks before it saves a report. Only the author goes on to the next wager."""
    from houseedge.documents.report.scope import SECTIONS

    own = own_fields("export")
    sections = [(name, words.removeprefix("the ")) for name, words in SECTIONS.items()]
    choices = [(name, words[0].upper() + words[1:]) for name, words in sections]
    own["omit"] |= {"kind": "ticks", "choices": choices}
    own["cut"]["games"] = [game.name for game in games_with(has_shoe)]
    return [
        field | {"own": name != "author", "rare": name in ("cut", "omit")}
        for name, field in own.items()
    ]


def _box(name: str, file: Field | None) -> Field:
    """A box to paste a file's content into. A field for the file itself stays beside it."""
    box = {"name": f"{name}_text", "kind": "file"}
    if file is None:
        return box | {"label": f"The {name}", "choicesFrom": "strategies"}
    label, file["label"] = file["label"], "Or a file of it"
    return box | {"label": label, "placeholder": "Paste it here, with its header."}


def _lengths(game: Game[Any]) -> list[str]:
    """What a strategy's session can be measured in."""
    rounds = "rolls" if game.round in ("roll", "throw") else "hands"
    return [rounds, "shooters"] if game.flow.load().phase else [rounds]


def _game_options() -> set[str]:
    return {o.name for game in GAMES.values() for o in (*game.table_options, *game.key_options)}


def _bet_options() -> list[Option]:
    return [each for each in one_bet().options() if each.name not in _game_options()]
