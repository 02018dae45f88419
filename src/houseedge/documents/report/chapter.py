"""One wager's chapter: its rules, pay tables, mathematics, simulation and protection."""

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.display.blocks import Block, Heading
from houseedge.display.charts import Chart
from houseedge.display.view import View
from houseedge.documents.analyzed import Rack, in_file_order
from houseedge.documents.pages.model import Chapter, Headlines, Piece
from houseedge.documents.report import framing
from houseedge.documents.report.decks import by_decks
from houseedge.documents.report.protection import protection
from houseedge.documents.report.simulation import Simulation, examples
from houseedge.documents.report.terms import Rules, terms
from houseedge.errors import Notice
from houseedge.exhibits.analysis import analysis_sections
from houseedge.exhibits.sale import rack_card
from houseedge.figures import percent
from houseedge.progress import Progress


def chapter(
    rack: Rack, played: Simulation, with_game: bool, seed: int, progress: Progress
) -> list[Piece]:
    """With the game's rules, if no overview has given them."""
    bet, analysis = rack[0]
    view = View(analysis_sections(analysis), None, ())
    headlines = [
        ("House edge", percent(analysis.house_edge)),
        ("Return to player", percent(1 - analysis.house_edge)),
        ("Hit frequency", percent(analysis.hit_frequency)),
        ("Standard deviation", figures.root(analysis.variance, 4)),
    ]
    parts: list[Block | Chart] = [
        *_warnings(analysis),
        *terms(bet, Rules(bet)),
        *_rack_card(rack),
        *(framing.game([bet]) if with_game else ()),
        *(examples(rack[0], played.trial) if played.trial else ()),
        Heading("Outcomes, probabilities and return"),
        *view.parts("outcomes", "figures", "notes"),
        _exact_sentence(analysis),
        *view.parts("chart", "by_bet", "jackpot"),
        *(part for each in rack[1:] for part in _other_paytable(each.analysis)),
        *by_decks(rack, progress),
        *framing.words_of(bet).working(progress),
        *played.blocks,
        *protection(rack, seed, progress),
    ]
    title = Chapter(analysis.wager, f"{analysis.game.title()} · {rack[0].setting}")
    return [title, Headlines(headlines), *parts]


def _warnings(analysis: Analysis) -> list[str]:
    """Without their places, which are on the author's machine."""
    return [
        f"Warning: {each.cause if isinstance(each, Notice) else each}" for each in analysis.warnings
    ]


def _rack_card(rack: Rack) -> list[Block]:
    if len(rack) == 1:
        return []
    card = rack_card([each.analysis for each in in_file_order(rack)])
    return [
        Heading("The pay tables"),
        *(block for block in card if not isinstance(block, Heading | Chart)),
        f"Where no other is named, this chapter is about pay table {rack[0].analysis.paytable}.",
    ]


def _other_paytable(analysis: Analysis) -> list[Block]:
    blocks = View(analysis_sections(analysis), None, ()).blocks(
        "outcomes", "figures", "by_bet", "jackpot"
    )
    return [
        Heading(f"Pay table {analysis.paytable}: outcomes, probabilities and return"),
        *_warnings(analysis),
        *(block for block in blocks if not isinstance(block, Heading)),
    ]


def _exact_sentence(analysis: Analysis) -> str:
    edge, hits = analysis.house_edge, analysis.hit_frequency
    exactly = f"The house edge is exactly {edge}. " if figures.is_readable(edge) else ""
    wins = f"The chance of a win is {figures.one_in(hits)}" if hits else "The bet never wins"
    return f"{exactly}{wins}, and the return to player is {percent(1 - edge)}."
