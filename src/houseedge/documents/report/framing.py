"""The parts of a report that belong to no one wager: the overview, the game and the method."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Block, Heading
from houseedge.documents.analyzed import Rack
from houseedge.documents.pages.model import Chapter, Piece
from houseedge.documents.report.trial import FALSE_ALARM
from houseedge.exhibits.analysis import summary_blocks
from houseedge.figures import series
from houseedge.games.report import Words

STAKE = Fraction(100)  # money, for examples and verdicts where no bet is given
_SIMULATION = (
    "The simulation is a separate program. It reads the same wager file and the same table of "
    "rules, and shares no counting code with the exact analysis. It is said to agree when no "
    "outcome's count is further from its expectation than chance allows, by a bound that "
    f"would fail a right analysis less than once in {1 / FALSE_ALARM:,.0f} runs. Agreement "
    "guards against gross error; the exact figures do not rest on it."
)


def words_of(bet: Bet) -> Words[Any]:
    """The game's own words, or else those that are true of any game."""
    return bet.game.words.load()(bet.wager, bet.table)


def overview(racks: Sequence[Rack]) -> list[Piece]:
    """Several wagers side by side, and the rules of their games."""
    bets = [rack[0].bet for rack in racks]
    games = series(list(dict.fromkeys(bet.wager.game for bet in bets)))
    return [
        Chapter(f"{len(bets)} {games} wagers"),
        *summary_blocks([rack[0].analysis for rack in racks]),
        "The edge per bet counts pushes as bets, and the resolved edge leaves them out. Each "
        "wager has a chapter of its own, which starts with its verdict.",
    ]


def game(bets: Sequence[Bet]) -> list[Block]:
    """The house rules of these bets, each set once, under its heading."""
    sets: list[list[Block]] = []
    for bet in bets:
        rules = [Heading(f"The game of {bet.wager.game}"), *words_of(bet).rules()]
        if rules[1:] and rules not in sets:
            sets.append(rules)
    return [block for rules in sets for block in rules]


def method(bets: Sequence[Bet], is_simulated: bool) -> list[Piece]:
    """How the figures were found, and what they are not."""
    return [
        Heading("Method"),
        *dict.fromkeys(words_of(bet).method() for bet in bets),
        "Counts are whole numbers and probabilities are exact fractions until they are printed. "
        "An outcome's return is its probability times its net result. The house edge is the "
        "negative of their sum: the expected loss per unit first staked, with pushes counted as "
        "bets. The return to player is one less the edge. The standard deviation is that of one "
        "bet's net result.",
        *([_SIMULATION] if is_simulated else []),
        "This report is a calculation from the rules that it states. It is not a certification or "
        "an approval by any test laboratory or regulator.",
    ]
