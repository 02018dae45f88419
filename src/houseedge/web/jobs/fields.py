"""Options, and the keys of a wager's file, as the fields of a form."""

from collections.abc import Collection, Iterable
from typing import Any

from houseedge.games.game import Game
from houseedge.options import Option, switch, text, upload

Field = dict[str, Any]

# The page asks for a range by its two ends.
LOW = Option("low", text, label="Edge from, %", required=True)
HIGH = Option("high", text, label="Edge up to, %", required=True)
# On the page a replay's log has a field of its own, since a box for text never holds a path.
REPLAY_LOG = Option("replay_log", upload, label="Or a log of them", file="log")

ON_SCREEN = Option(
    "on_screen",
    switch,
    help="Rows that name the wager on screen, or name none, are bets on it as it stands.",
    label="The log has bets on the wager on screen",
)
STAKES = "stakes"  # a table's action as rows, each of which is "id=amount"

SIZE = "Size of the bet"  # the table's label for the value that a tab calls "Each bet"

MENU_OF = {"shoe": "decks"}  # a file that is the last choice of another option's menu
_TABLES = ".csv,.xlsx,.tsv,.txt"
_TYPES = {"rules": ".toml,.txt", "action": ".toml,.txt", "shoe": _TABLES, "log": _TABLES}
_KINDS = {"CONDITION": "condition", "EXPRESSION": "expression", "WORDS": "words"}  # by metavar

# The keys of a wager's file that the rows have fields for, beside each game's own.
FILE_KEYS = {
    "words": (
        Option("description", text, label="Description", metavar="WORDS"),
        Option("source", text, label="Source", metavar="WORDS"),
    ),
    "terms": (
        Option("fee", text, label="Fee", example="5%"),
        Option(
            "fee_on",
            text,
            label="The fee is taken",
            blank="up front",
            choices={"win": "From a win"},
        ),
        Option(
            "combine",
            text,
            "first",
            label="When several rows match",
            choices={"first": "The first one pays", "add": "They all pay"},
        ),
        Option("max_payout", text, label="Most that a bet wins", example="25000"),
        Option(
            "offered",
            text,
            label="Offered only when",
            metavar="CONDITION",
            help="Blank for every hand or roll.",
        ),
    ),
    "outcome": (
        Option("rule", text, label="Rule", metavar="WORDS", blank="in your words, for the report"),
        Option("envy", text, label="Envy pay", example="$500", with_key="jackpot"),
        Option(
            "on",
            text,
            "all",
            label="The pay is on",
            choices={"all": "All that is staked", "bet": "The first bet", "raise": "The raise"},
            with_key="step",
        ),
        Option("also", switch, label="A bonus, paid on top", with_key="step"),
        Option(
            "multiplied_by",
            text,
            label="Multiplied by each struck one of",
            metavar="EXPRESSION",
            blank="none, or a list of cards or numbers",
            with_key="multiplier",
        ),
    ),
    "jackpot": (
        Option("bet", text, label="Fixed bet", example="5"),
        Option("seed", text, label="Seed", example="10000"),
        Option("contribution", text, label="Contribution", example="20%"),
        Option("reserve", text, label="Reserve", example="5%"),
        Option(
            "shared",
            text,
            "true",
            label="The players",
            choices={
                "true": "Share one result",
                "one seat": "Share it, but one seat takes a prize with envy",
                "false": "Each have their own",
            },
        ),
    ),
}


def spelt(name: str) -> str:
    """An option's name in a request or a link."""
    return name.replace("_", "-")


def offered(options: Iterable[Option]) -> list[Option]:
    """The options that the page has a field for. A range becomes a field for each end."""
    return [
        each
        for option in options
        if option.label
        for each in ((LOW, HIGH) if option.metavar == "LOW..HIGH" else (option,))
    ]


def fields(options: Iterable[Option]) -> dict[str, Field]:
    """The form's field for each option that the page offers, by the option's name."""
    found = {option.name: _field(option) for option in offered(options)}
    for file, menu in MENU_OF.items():
        if menu in found and file in found:
            found[menu]["file"] = found.pop(file)["file"]
    return found


def _field(option: Option) -> Field:
    name, default = spelt(option.name), option.default
    usual = f"{default:,}" if type(default) is int else default if isinstance(default, str) else ""
    field = {
        "name": name,
        "label": option.label,
        "help": option.help[:1].upper() + option.help[1:],
        "required": option.required,
        "withKey": option.with_key,
    }
    if option.metavar == "WAGER":
        return field | {"kind": "menu", "choicesFrom": "wagers"}
    if option.file:
        file = f"{name}_file" if option.choices else name
        field["file"] = {"name": file, "types": _TYPES.get(option.file, "")}
    if option.choices or option.file:
        blank = [] if usual in option.choices else [("", option.blank.capitalize() or "None")]
        # In a list, since a browser sorts an object's numeric keys to the front.
        choices = [*blank, *option.choices.items()]
        return field | {"kind": "menu", "default": "" if blank else usual, "choices": choices}
    if option.read is switch:
        return field | {"kind": "switch"}
    word, example = option.blank or usual, option.example
    hint = (
        f"{word}, or {example}" if word and example else word or (example and f"such as {example}")
    )
    return field | {"kind": _KINDS.get(option.metavar, "text"), "placeholder": hint}


def keys_at_table(game: Game[Any]) -> list[str]:
    """The file's keys that a table's menu would override. The page has only the file's field."""
    menus = [(each.name, each.choices) for each in game.table_options if each.choices]
    return [key.name for key in game.wager_keys if (key.name, key.choices) in menus]


def key_fields(options: Iterable[Option], main: Collection[str] = ()) -> list[Field]:
    """Fields for the keys of a wager's file. A rare key's default is left out of the file."""
    found = []
    for name, field in fields(options).items():
        if field["kind"] == "switch":
            field |= {"kind": "menu", "default": "false", "choices": [("", "No"), ("true", "Yes")]}
        if field["kind"] == "menu" and name not in main:
            usual = field["default"]
            field["choices"] = [("" if v == usual else v, label) for v, label in field["choices"]]
        found.append(field | {"name": name, "rare": name not in main})
    return found
