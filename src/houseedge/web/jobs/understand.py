"""Why the figures are what they are: the board, the working, a dealt hand, and any one chance."""

from houseedge.cards.card import RANKS, SUITS, TEN, Card, parse_card
from houseedge.errors import InputError
from houseedge.games.board import Board
from houseedge.games.deal import ANY, NEXT, WINNER
from houseedge.options import Upload
from houseedge.wager.settlement import Settlement
from houseedge.web.jobs import drawing
from houseedge.web.jobs.ask import Ask


def understand(ask: Ask) -> dict[str, object]:
    """Where the wager wins."""
    bet = ask.bet()
    board = bet.game.board.load().wager(Settlement(bet.wager), bet.table, ask.progress)
    if ask.one_paytable():
        board = board._replace(caption=f"Pay table {bet.wager.paytable}. {board.caption}")
    return {"board": _drawn(board)}


def working(ask: Ask) -> dict[str, object]:
    """From the ways that a round can fall to the edge."""
    *_, view = ask.perform(explain=True, **ask.one_paytable())
    return {"blocks": drawing.sections(view, "ways", "working")[1:]}  # the tab is its heading


def question(ask: Ask) -> dict[str, object]:
    """One chance, and where on the board it holds."""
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
    """`cards` are those dealt so far; `next` is "any", a card, "winner", or blank for none."""
    wanted = ask.text("next")
    if ask.wager_text():
        bet = ask.bet()
        game, table, settlement = bet.game, bet.table, Settlement(bet.wager)
    elif wanted == WINNER:
        raise InputError("no hand wins until the wager is finished. Deal a card instead.", NEXT)
    else:
        game, settlement = ask.game(), None
        table = game.table(ask.given(game.table_options), ask.keys())
    cards = [parse_card(text, NEXT) for text in ask.texts("cards")]
    card = wanted if wanted in ("", ANY, WINNER) else parse_card(wanted, NEXT)
    dealt = game.dealer.load(NEXT)(cards, card, settlement, table)
    return dealt._asdict() | {
        "cards": list(map(str, dealt.cards)),
        "sides": [
            held._asdict() | {"name": name, "cards": list(map(_face, held.cards))}
            for name, held in dealt.sides.items()
        ],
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


def _face(card: Card) -> dict[str, str]:
    rank = "10" if card.rank in (None, TEN) else RANKS[card.rank or 0]
    return {"rank": rank, "suit": "" if card.suit is None else SUITS[card.suit]}
