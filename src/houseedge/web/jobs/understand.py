"""The wager explained: its edge, the board, the working, a bet played out, and any one chance."""

from collections.abc import Sequence
from contextlib import suppress

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.cards.card import RANKS, SUITS, TEN, Card
from houseedge.display.charts import tone
from houseedge.display.data import as_csv
from houseedge.errors import HouseEdgeError, InputError, Place, printable
from houseedge.figures import fixed, percent
from houseedge.games import deal as dealing
from houseedge.games.board import Board
from houseedge.options import Upload
from houseedge.wager.settlement import Settlement
from houseedge.web.jobs import drawing
from houseedge.web.jobs.ask import Ask, read_in
from houseedge.web.jobs.faults import warnings

_BESIDE_THE_BOARD = ("chart", "figures", "notes")


def headline(ask: Ask) -> dict[str, object]:
    """The headline, and the rest of the analysis."""
    _, ((analysis, _), *others), view = ask.perform()
    every = [analysis, *(other for other, _ in others)]
    names = _names(every)
    if len(set(names)) < len(names):
        raise InputError("the workbench shows one shoe. Give one number.", Place.option("decks"))
    hits = analysis.hit_frequency
    facts = [("Hit frequency", figures.one_in(hits) if hits else "never")]
    if analysis.house_edge_combined is not None:
        facts.append(("Edge on all staked", percent(analysis.house_edge_combined, 3)))
    facts.append(("Standard deviation", figures.root(analysis.variance, 2)))
    meaning = _meaning(analysis)
    if others:
        meaning = f"That is for {names[0]}, the first of {len(every)}."
        short = (name.removeprefix("pay table ") for name in names[1:])
        facts = [(x, percent(each.house_edge, 3)) for x, each in zip(short, every[1:], strict=True)]
    table = next(name for name in ("rack", "players", "outcomes") if name in view.sections)
    top = [name for name in ("play", table) if name in view.sections]
    beside = [name for name in _BESIDE_THE_BOARD if name in view.sections]
    more = [s for s in view.sections if s not in ("heading", *top, *beside)]
    return {
        "name": analysis.wager,
        "setting": f"{analysis.game} · {analysis.setting}",
        "edge": percent(analysis.house_edge, 3),
        "tone": tone(-analysis.house_edge),
        "meaning": meaning,
        "facts": facts,
        "outcomes": drawing.sections(view, *top),
        "hasPlay": bool(analysis.best_play),
        "blocks": drawing.sections(view, *beside) if beside else [],
        "more": drawing.sections(view, *more) if more else [],
        "warnings": warnings(view.warnings),
    }


def _names(cases: Sequence[Analysis]) -> list[str]:
    """What tells each analysis from those beside it: its pay table, its players or both."""
    paytables = [f"pay table {each.paytable}" for each in cases]
    players = [figures.counted(each.players or 1, "player") for each in cases]
    varied = [names for names in (paytables, players) if len(set(names)) > 1]
    return [" with ".join(names[n] for names in varied) for n in range(len(cases))]


def _meaning(analysis: Analysis) -> str:
    edge = analysis.house_edge
    if not edge:
        return "A fair bet: neither side gains in the long run."
    who = "The house keeps" if edge > 0 else "The player gains"
    staked = "staked" if analysis.house_edge_combined is None else "of the first bet"
    return f"{who} {fixed(abs(edge) * 100, 2)} for every 100 {staked}."


def cases(ask: Ask) -> dict[str, object]:
    """The analysis as a CSV file, which lists every case of the best play."""
    *_, view = ask.perform()
    # Without the byte order mark, Excel misreads any letter outside ASCII.
    return {"file": f"{as_csv(view.records)}\n".encode("utf-8-sig"), "warnings": []}


def board(ask: Ask) -> dict[str, object]:
    """The game's board, coloured by where the wager wins."""
    bet = ask.bet()
    board = bet.game.board.load().wager(Settlement(bet.wager), bet.table, ask.progress)
    if ask.one_paytable():
        board = board._replace(caption=f"Pay table {bet.wager.paytable}. {board.caption}")
    return {"board": _drawn(board)}


def working(ask: Ask) -> dict[str, object]:
    """The steps that lead from the ways that a round can fall to the house edge."""
    *_, view = ask.perform(explain=True, **ask.first_case())
    _, *blocks = drawing.sections(view, "ways", "working", *read_in(view))  # the tab is its heading
    return {"blocks": blocks}


def question(ask: Ask) -> dict[str, object]:
    """The chance of one condition, and the squares of the board on which it holds."""
    game = ask.game()
    explain = bool(game.working) and not ask.option("before")
    request, found, view = ask.perform(explain=explain, **_wager_table(ask))
    answer: dict[str, object] = {"blocks": drawing.sections(view)}
    if found.questions and game.board:
        answer["board"] = _drawn(
            game.board.load().chance(found.questions, request.table, ask.progress)
        )
    return answer


def deal(ask: Ask) -> dict[str, object]:
    """Play a bet on by hand. `cards` have been dealt since it was made, and `next` is wanted."""
    readings = ask.readings()
    if ask.wager_text():
        bet = ask.bet(readings)
        game, table, keys, settlement = bet.game, bet.table, bet.wager.keys, Settlement(bet.wager)
    else:
        game, keys, settlement = ask.game(), {}, None
        with suppress(HouseEdgeError):  # which the headline reports
            keys = ask.keys()
        with readings.in_use():
            table = game.table(ask.given(game.table_options), keys)
    dealer = game.dealer.load(dealing.NEXT).at(table, settlement)
    dealt = dealing.deal(dealer, game.stays_up(keys), ask.texts("cards"), ask.text("next"))
    *earlier, last = dealt.rounds
    return {
        "cards": dealt.pieces,
        "next": dealt.next,
        "choices": last.choices or dealer.choices,
        "isChoice": bool(last.choices),
        "hasSuits": dealer.has_suits,
        "sides": [
            {"name": name, "total": total, "places": places, "cards": list(map(_face, pieces))}
            for name, (pieces, total, places) in last.sides.items()
        ],
        "reasons": [*last.reasons, *map(printable, map(str, readings.done))],
        "verdict": dealt.verdict,
        "tone": dealt.tone,
        "earlier": [each.result for each in earlier],
    }


def _wager_table(ask: Ask) -> dict[str, object]:
    """What the wager's own keys say of the table, such as its dice, where no field says more."""
    game, keys = ask.game(), ask.part("keys").values
    typed = ask.given(game.table_options)
    has_file = any(isinstance(value, Upload) for value in typed.values())
    unset = [o for o in game.table_options if not (o.with_key or o.is_given(typed) or has_file)]
    return {each.name: keys[each.name] for each in (*game.key_options, *unset) if each.name in keys}


def _drawn(board: Board) -> dict[str, object]:
    return board._asdict() | {"rows": [[square._asdict() for square in row] for row in board.rows]}


def _face(piece: Card | int) -> dict[str, str]:
    if isinstance(piece, int):
        return {"rank": str(piece), "suit": ""}
    rank = "10" if piece.rank in (None, TEN) else RANKS[piece.rank or 0]
    return {"rank": rank, "suit": "" if piece.suit is None else SUITS[piece.suit]}
