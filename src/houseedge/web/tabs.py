"""How the page offers each study. One that is not named here gets a plain tab of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from houseedge.commands.registry import FOLDERS, summary
from houseedge.installed import is_installed


class TabSection(NamedTuple):
    """One answer in a tab."""

    job: str
    action: str = ""  # the button that asks; with none, the answer follows the screen
    eager: bool = False  # ask once without the button, when the tab first opens
    title: str = ""
    uses: tuple[str, ...] | None = None  # the fields that it reads, if not all
    mode: str = ""  # if the tab shows one of its sections at a time, the name to choose it by


class Tab(NamedTuple):
    """A study's tab. Its fields are the options that have a label, by their names in Python."""

    view: str  # its name in a link
    group: str  # one of GROUPS
    label: str
    lead: str
    sections: tuple[TabSection, ...]
    first: tuple[str, ...] = ()  # the fields to show; any others are folded away
    starts: Mapping[str, str] = {}  # what its fields hold at first
    own: tuple[str, ...] = ()  # the fields that are cleared when another wager opens
    pasted: tuple[str, ...] = ()  # the files whose content may be pasted in
    unless: Mapping[str, tuple[str, ...]] = {}  # the fields or file keys that rule a field out
    with_shoe: tuple[str, ...] = ()  # the fields, or field=choice, that need a game with a shoe
    without: tuple[str, ...] = ()  # the study's options that another tab has
    private: tuple[str, ...] = ()  # the files that no link or browser storage may hold
    not_with_key: str = ""  # the tab is not offered for a wager whose file has this key
    prefix: str = ""  # of its fields in a link, if not the command


FIRST_WAGER = "baccarat/dragon-7"

# What a person came to do. The page shows the tabs of one group at a time.
UNDERSTAND, DESIGN, PROTECT, PLAY = GROUPS = ("Understand", "Design", "Protect", "Play")

# The rest of the page does these. The Session tab has the options of the last.
_ELSEWHERE = ("analyze", "hand", "list", "show", "export", "eor", "best")
_OF_STRATEGIES = ("rolls", "shooters", "hands", "simulate", "sessions")
_OF_EITHER = ("rebate", "rebate_from", "result")
_TABS = {
    "chance": Tab(
        "question",
        UNDERSTAND,
        "Ask a question",
        "Ask what happens next at the table above, or whether one thing comes before another. "
        "The wager plays no part.",
        (TabSection("question"),),
        ("condition", "given", "before"),
        not_with_key="step",  # a question is about a plain deal
        prefix="question",
    ),
    "design": Tab(
        "design",
        DESIGN,
        "Pay tables",
        "Say what house edge you want. The prizes keep their order.",
        (TabSection("design", "Suggest pays", eager=True),),
        ("low", "high", "max_pay", "step", "sort", "keep"),
        {"low": "4", "high": "6"},
        ("keep",),
        with_shoe=("sort=counter", "counter", "cut", "max_counter"),
    ),
    "count": Tab(
        "counting",
        PROTECT,
        "Card counting",
        "Can a card counter beat this wager? Deal whole shoes to one, and see what is won. "
        "The options below can calculate it instead, or search for the best tags."
        if is_installed()
        else "Can a card counter beat this wager? The count is calculated for a whole shoe, and "
        "the options below can search for the best tags. Dealing shoes needs houseedge installed.",
        (
            TabSection("count", "Work it out"),
            TabSection("effects", title="Effects of removal", uses=("tags", "others")),
        ),
        ("bet", "cut", *(["shoes"] if is_installed() else []), "trigger", "tags"),
        {},
        ("trigger", "tags", "ramp", "others"),
        unless={"bet": ("jackpot",)},
    ),
    "peek": Tab(
        "peek",
        PROTECT,
        "Inside knowledge",
        "What is it worth to learn something before the bet, as from a flashed or sorted card? "
        "Put a semicolon between several things.",
        (TabSection("peek", "Work it out"),),
    ),
    "table": Tab(
        "table",
        PROTECT,
        "The table’s win",
        "What will the house win, and how bad can a period be? All these bets are on the same "
        "hands or rolls, so they offset or join each other. The size of the bet, the point and "
        "“Bet only when” above play no part.",
        (TabSection("table", "Work it out"),),
        ("stakes", "action", "hands", "rolls", "win", "reserve", "risk"),
        {"stakes": "wager=100", "hands": "400", "rolls": "400"},
        ("win", "drop"),
        unless={"stakes": ("action",), "hands": ("hours", "pace"), "rolls": ("hours", "pace")},
    ),
    "audit": Tab(
        "audit",
        PROTECT,
        "Audit a log",
        "Was recorded play luck, skill or error? Give a log with a row for each bet: its wager and "
        "amount, and any of shoe, hand, patron, the cards and win. It is read at the table above, "
        "and no link holds it.",
        (TabSection("audit", "Audit it"),),
        ("log", "result", "on_screen"),
        own=("on_screen",),
        private=("log",),
    ),
    "session": Tab(
        "session",
        PLAY,
        "Session risk",
        "A player makes this bet again and again, until broke, at the goal, or out of bets. "
        "Clear “Most bets” to play on until broke or at the goal.",
        (TabSection("session", "Work it out", eager=True),),
        ("bankroll", "bet", "goal", "bets"),
        {"bankroll": "500", "bet": "10", "bets": "200"},
        ("result", "log"),
        unless={
            "bankroll": ("log",),
            "bet": ("log", "jackpot"),
            "bets": ("log", "best"),
        },
        without=("others", *_OF_STRATEGIES),
    ),
    "strategy": Tab(
        "strategy",
        PLAY,
        "Strategies",
        "A whole way of betting, at the table above, with its chip and maximum payout. The wager "
        "on screen plays no part, nor do the point and the odds. For another game’s strategies, "
        "open one of its wagers.",
        (
            TabSection(
                "strategy", "Work it out", True, uses=("strategy_text", "others"), mode="Long run"
            ),
            TabSection(
                "strategy-session",
                "Work it out",
                True,
                uses=("strategy_text", "others", "bankroll", "goal", *_OF_STRATEGIES, *_OF_EITHER),
                mode="Session",
            ),
            TabSection(
                "replay",
                uses=("strategy_text", "replay", "replay_log", "bankroll", "columns"),
                mode="Replay",
            ),
        ),
        (
            *("strategy_text", "others", "replay", "replay_log"),
            *("bankroll", "goal", "rolls", "shooters", "hands"),
        ),
        {"bankroll": "500", "rolls": "100", "hands": "100"},
        unless={"rolls": ("shooters",), "replay": ("replay_log",)},
        pasted=("strategy",),
    ),
    "check": Tab(
        "check",
        DESIGN,
        "Check an analysis",
        "Compare someone’s figures for this wager with the exact ones. Paste a table with any of "
        "the columns Outcome, Ways, Probability, Pays and Return, or give the edge alone.",
        (TabSection("check", "Check it"),),
        ("claim_text", "claim", "edge"),
        own=("claim_text", "claim", "edge"),
        pasted=("claim",),
    ),
}


def tabs() -> dict[str, Tab]:
    """Each command's tab, in the order that the page shows them."""
    plain = {
        command: Tab(
            command,
            UNDERSTAND,
            command.capitalize(),
            summary(command).partition("\n")[0],
            (TabSection(command, "Work it out"),),
        )
        for command in FOLDERS
        if command not in (*_TABS, *_ELSEWHERE)
    }
    return {command: tab for command, tab in _TABS.items() if command in FOLDERS} | plain
