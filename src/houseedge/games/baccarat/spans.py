"""A bet that stays up for several hands, on the same chain as a craps bet."""

from functools import partial

from houseedge.errors import LimitError
from houseedge.games.baccarat.one_hand import OneHand
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import SLOTS
from houseedge.markov.events import RoundModel
from houseedge.markov.finite_shoe import REPLACE, solve_finite_shoe, states_by_round
from houseedge.markov.merge import merge
from houseedge.markov.solve import Solution, check_ends, solve
from houseedge.markov.states import explore_wager
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager

MAX_KINDS = 20  # the values in two colours, which make up to 64 million hands

_REPLACE = REPLACE.format(word="hand")


@remembered
def solved(
    settles: Node,
    questions: tuple[Node, ...],
    table: BaccaratTable,
    *,
    wager: Wager,
    progress: Progress,
) -> Solution:
    """The chance of each set of answers on the first hand where `settles` holds."""
    hand = OneHand(table, progress)
    each_round = RoundModel(hand.ways, "hand", "hands == 10", "use infinite decks")
    chain = explore_wager(wager, settles, questions, each_round, {0: 1}, progress)
    if table.is_independent:
        return solve(merge(chain), progress)
    most = table.shoe.size // len(SLOTS)
    rounds = states_by_round(chain, min(most, len(chain.rows)))
    if rounds is None:
        check_ends(chain, progress)
        cause = f"the bet can last more hands than the {most:,} that this shoe is sure to hold."
        raise LimitError(cause, fix=_REPLACE)
    if len(rounds) == 1 or not hand.slots:
        return solve(chain, progress)
    stock = hand.stock()
    if len(stock) > MAX_KINDS and hand.slots == SLOTS:
        raise LimitError(
            f"the conditions tell apart {len(stock)} kinds of card. With the cards dealt left out, "
            f"the limit is {MAX_KINDS} where it matters who draws or wins.",
            fix=_REPLACE,
        )
    orders = partial(hand.orders, list(stock))
    return solve_finite_shoe(chain, rounds, list(stock.values()), len(hand.slots), orders, progress)
