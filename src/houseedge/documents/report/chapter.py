"""All that a report says of one wager: its verdict, its rules, its mathematics and protection."""

from typing import NamedTuple

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart
from houseedge.documents.analyzed import Rack, in_file_order, placeless
from houseedge.documents.pages.model import Chapter, Headlines, Piece
from houseedge.documents.report import framing
from houseedge.documents.report.decks import by_decks
from houseedge.documents.report.progressive import Progressive
from houseedge.documents.report.protection import protection
from houseedge.documents.report.rack_card import rack_card
from houseedge.documents.report.scope import ReportScope
from houseedge.documents.report.simulation import examples, simulation
from houseedge.documents.report.terms import Rules, terms
from houseedge.exhibits import sale
from houseedge.exhibits.analysis import analysis_sections
from houseedge.figures import percent
from houseedge.progress import Progress

_IN_SHORT = ("Simulation", "Card counting", "A seen card", "Dice control")
_BEST_PLAY = (
    "Every figure is for a player who makes these choices. On what the steps show him, no other "
    "way to play returns more."
)
_FEWEST_STEPS = 3  # a chart of one win and one loss says no more than the table


class Findings(NamedTuple):
    """One wager's parts, which a report of several wagers arranges differently."""

    opening: list[Piece]  # the title and the headlines
    verdict: Grid
    rules: list[Piece]
    mathematics: list[Piece]
    protection: list[Piece]
    warnings: list[str]

    @property
    def in_short(self) -> str:
        """The first sentence on the simulation, and on each way to beat the wager."""
        said = (words for topic, words in self.verdict.rows if topic in _IN_SHORT)
        return " ".join(words.partition(". ")[0].removesuffix(".") + "." for words in said)


def findings(rack: Rack, scope: ReportScope, with_game: bool, progress: Progress) -> Findings:
    """With the game's rules, if no overview has given them."""
    bet, analysis = rack[0]
    rules, played = Rules(bet), simulation(rack, scope, progress)
    progressive = Progressive(rack, scope.players, progress) if bet.wager.jackpot else None
    doubts = list(dict.fromkeys(each for _, found in rack for each in found.warnings))
    stated: list[Piece] = [
        *terms(bet, rules),
        *map(placeless, doubts),
        *_paytables(rack),
        *(framing.game([bet]) if with_game and scope.has("game") else ()),
        *(examples(rack[0], played.trial) if played.trial and scope.has("examples") else ()),
        *(rack_card(rack[0], rules) if scope.has("rack-card") else ()),
    ]
    mathematics: list[Piece] = [
        *_outcomes(analysis),
        *(progressive.blocks() if progressive and scope.has("players") else ()),
        *(part for each in rack[1:] for part in _other_paytable(each.analysis)),
        *(by_decks(rack, progress) if scope.has("decks") else ()),
        *framing.words_of(bet).working(progress),
        *played.blocks,
    ]
    threats, risks = protection(rack, scope, progress)
    verdict = {
        "The edge": _edges(rack),
        "The return": progressive.summary() if progressive else "",
        "Simulation": played.verdict,
        **risks,
    }
    headlines = [
        ("House edge", percent(analysis.house_edge)),
        ("Return to player", percent(1 - analysis.house_edge)),
        ("Hit frequency", percent(analysis.hit_frequency)),
        ("Standard deviation", figures.root(analysis.variance, 4)),
    ]
    return Findings(
        [
            Chapter(analysis.wager, f"{analysis.game.title()} · {rack[0].setting}"),
            Headlines(headlines),
        ],
        Grid([], [row for row in verdict.items() if row[1]], words=(1,), ids=(0,)),
        stated,
        mathematics,
        [*threats],
        [*doubts, *rules.warnings, *played.warnings],
    )


def _edges(rack: Rack) -> str:
    found = rack[0].analysis
    envy = ", with envy counted" if found.envy else ""
    at = " at the present meter" if found.meters else ""
    said = f"The house edge{at} is {percent(found.house_edge)}"
    under = f" under pay table {found.paytable}" if len(rack) > 1 else ""
    if under:
        others = [f"{percent(x.house_edge)} under {x.paytable}" for _, x in rack[1:]]
        said = figures.series([said + under, *others])
    sentences = [f"{said}{envy}."]
    if found.house_edge_combined is not None:
        play = "the best play" if found.best_play else "the play that the steps state"
        per = f"first bet, with {play}" if found.mean_stake else "flat bet"
        sentences.append(
            f"That is per {per}. On all that is staked, the edge{under} is "
            f"{percent(found.house_edge_combined)}."
        )
    if any(each.analysis.house_edge < 0 for each in rack):
        sentences.append("An edge below 0 is the player's.")
    return " ".join(sentences)


def _paytables(rack: Rack) -> list[Block]:
    if len(rack) == 1:
        return []
    card = sale.rack_card([each.analysis for each in in_file_order(rack)])
    return [
        Heading("The pay tables"),
        *(block for block in card if not isinstance(block, Heading | Chart)),
        f"Where no other is named, the figures are for pay table {rack[0].analysis.paytable}.",
    ]


def _outcomes(analysis: Analysis) -> list[Block | Chart]:
    sections = analysis_sections(analysis)
    steps = sum(1 for row in analysis.outcomes if row.return_)
    return [
        Heading("Outcomes, probabilities and return"),
        *(part for name in ("outcomes", "figures", "notes") for part in sections[name]),
        _exact_sentence(analysis),
        *(sections["chart"] if steps >= _FEWEST_STEPS else ()),
        *([Heading("The best play"), _BEST_PLAY, *sections["play"]] if sections["play"] else ()),
        *sections["by_bet"],
        *sections["jackpot"],
    ]


def _other_paytable(analysis: Analysis) -> list[Block]:
    sections = analysis_sections(analysis)
    names = ("outcomes", "figures", "play", "by_bet", "jackpot")
    parts = (part for name in names for part in sections[name])
    return [
        Heading(f"Pay table {analysis.paytable}: outcomes, probabilities and return"),
        *(part for part in parts if isinstance(part, Grid)),
    ]


def _exact_sentence(analysis: Analysis) -> str:
    edge, hits = analysis.house_edge, analysis.hit_frequency
    exactly = f"The house edge is exactly {edge}. " if figures.is_readable(edge) else ""
    wins = f"The chance of a win is {figures.one_in(hits)}" if hits else "The bet never wins"
    return f"{exactly}{wins}, and the return to player is {percent(1 - edge)}."
