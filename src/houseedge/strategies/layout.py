"""A strategy at a table: the options that set one, what a round can bring, and what is paid."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet, bare_table_options
from houseedge.analysis.sale_options import CHIP, MAX_PAYOUT
from houseedge.errors import InputError, about
from houseedge.figures import amount
from houseedge.games.line_bets import LineBet, LineBets
from houseedge.games.registry import GAMES, check_used
from houseedge.options import Option, Upload, Values
from houseedge.progress import Progress
from houseedge.strategies.bet_chain import BetChainBuilder
from houseedge.strategies.file import read_strategy
from houseedge.strategies.model import Spot, Strategy
from houseedge.strategies.money import Money, int_if_whole
from houseedge.strategies.struck import SharedMultiplier
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.pricing import at_bet
from houseedge.wager.settlement import Settlement, raise_of


class Setup(NamedTuple):
    """A strategy at a table of its game."""

    strategy: Strategy
    table: Any
    chip: Fraction | None
    max_payout: Fraction | None

    @property
    def setting(self) -> str:
        """All that the figures assume, in a few words."""
        terms = {"chip": self.chip, "max payout": self.max_payout}
        return " · ".join(
            [self.table.setting, *(f"{k} {amount(x)}" for k, x in terms.items() if x)]
        )

    @property
    def title(self) -> str:
        """The strategy, its game and its setting."""
        return f"{self.strategy.name} · {self.strategy.game.name} · {self.setting}"


def setup_options() -> list[Option]:
    """The options that set a table. A strategy always starts on a come-out, so none is `point`."""
    tables = [each for each in bare_table_options(GAMES.values()) if each.name != "point"]
    return [*tables, CHIP, MAX_PAYOUT]


def read_setups(files: Sequence[Upload], values: Values) -> list[Setup]:
    """Each file's strategy, at the table that the options set."""
    return at_tables([read_strategy(file) for file in files], values)


def at_tables(strategies: Sequence[Strategy], values: Values) -> list[Setup]:
    """Each strategy at the table that the options set."""
    check_used(values, list(dict.fromkeys(each.game for each in strategies)))
    return [
        Setup(each, _shared_table(each, values), CHIP.value(values), MAX_PAYOUT.value(values))
        for each in strategies
    ]


def _shared_table(strategy: Strategy, values: Values) -> Any:
    """The table of all the bets. In a game of steps, it is that of the main bet.

    A side bet has no choice, and deals as the main bet's first steps do. Nothing that is chosen or
    dealt later can change those cards, so the main bet's deal settles it too.
    """
    game, flow = strategy.game, strategy.game.flow.load()
    main = max(strategy.spots, key=lambda spot: (len(_deals(spot)), bool(spot.wager.raises)))
    shared, deals = flow.table(game, values, main.wager.keys), _deals(main)
    for spot in strategy.spots:
        table, own = flow.table(game, values, spot.wager.keys), _deals(spot)
        is_side_bet = own and own == deals[: len(own)] and not spot.wager.raises
        if table == shared or (is_side_bet and table.shoe == shared.shoe):
            continue
        if deals and not is_side_bet:
            raise InputError(
                f"this bet is not dealt as {main.name} is. Write a side bet in a file of its own, "
                'with the same first [[step]] or steps and no "choose", and name the hands in its '
                "outcomes.",
                spot.place,
            )
        cause = f"this bet is on {table.setting}, and {main.name} is on {shared.setting}."
        if table.setting == shared.setting:
            cause = f"this bet is not dealt as {main.name} is."
        raise InputError(f"{cause} Choose wagers of one table.", spot.place)
    return shared


def _deals(spot: Spot) -> list[object]:
    """For each step of the wager: the cards that it gives, when it runs, and when it stops."""
    steps = spot.wager.keys["step"].each if "step" in spot.wager.keys else ()
    return [(step.start, step.deal, step.runs, step.stops) for step in steps]


class TableLayout:
    """A strategy's bets at its table: the events of a round, each bet's chain, and the pays.

    The events are just fine enough to answer what the bets and rules ask, and any `more` questions.
    """

    def __init__(self, setup: Setup, progress: Progress, more: Sequence[Node] = ()) -> None:
        self.setup, strategy = setup, setup.strategy
        self.flow = flow = strategy.game.flow.load()
        self._seven_out = flow.line_bets.seven_out if flow.line_bets else FALSE
        self.warnings, self.lines, builders = list(strategy.doubts), [], []
        for spot in strategy.spots:
            # What a prize in money is worth to one unit depends on the amount, which varies.
            has_prize = not spot.wager.jackpot and any(x.felt.prize for x in spot.wager.outcomes)
            spot = spot._replace(wager=at_bet(spot.wager, Fraction(1))) if has_prize else spot
            with about(spot.place):  # an analysis refuses a faulty wager, and finds its warnings
                analysis = analyze(Bet(spot.wager, flow.alone(setup.table, spot.wager)), progress)
                self.lines.append(_line_bet(flow.line_bets, spot, setup, progress))
                builders.append(BetChainBuilder(spot, flow.waits(spot.wager), self.lines[-1]))
            self.warnings += spot.wager.doubts if has_prize else analysis.warnings
        asked = [self._seven_out, *more, *strategy.questions]
        asked += [question for builder in builders for question in builder.questions]
        with about(strategy.place):
            struck = SharedMultiplier(strategy.spots)
            questions = [*dict.fromkeys([*asked, *struck.questions])]
            events = flow.events(strategy.game, _as_played(setup), questions, progress)
            self.events = {phase: struck.split(row, asked) for phase, row in events.items()}
        chances = {phase: [event.chance for event in row] for phase, row in self.events.items()}
        self.total_ways = total = lcm(*(p.denominator for row in chances.values() for p in row))
        self.ways = {phase: [int(p * total) for p in row] for phase, row in chances.items()}
        self.chains = [
            builder.build(self.events, self._phases(spot), progress)
            for spot, builder in zip(strategy.spots, builders, strict=True)
        ]
        self._raises = [  # the most units that each bet's choices add
            int_if_whole(
                max((raise_of(x) for x, _ in chain.endings if x is not None), default=Fraction())
            )
            for chain in self.chains
        ]
        self.cost, self.won = cache(self._cost), cache(self._won)
        self._priced = cache(self._at_amount)

    def is_seven_out(self, phase: int, event: int) -> bool:
        """Whether this event ends a shooter's turn. It never does in a game with no shooters."""
        return bool(self.events[phase][event].answers[self._seven_out])

    def most_staked(self, bet: int, stake: Money) -> Money:
        """What a stake costs, with its fee and the largest raise that the bettor makes."""
        return self.cost(bet, stake) + stake * self._raises[bet]

    def _phases(self, spot: Spot) -> list[int]:
        """The phases in which the bet may be made."""
        line_bets = self.flow.line_bets
        if spot.is_removable or not line_bets:
            return list(self.events)
        return [point for point in self.events if line_bets.may_make(spot.wager, point)]

    def _at_amount(self, bet: int, stake: Money) -> Settlement:
        spot, chip = self.setup.strategy.spots[bet], self.setup.chip
        if chip and chip > stake:
            cause = f"a bet of {amount(Fraction(stake))} is less than one chip of {amount(chip)}."
            raise InputError(cause, spot.amount.place, "Bet more, or give a smaller $chip.")
        cap, place = self.setup.max_payout, spot.amount.place
        return Settlement(at_bet(spot.wager, Fraction(stake), chip, cap, place))

    def _cost(self, bet: int, stake: Money) -> Money:
        """What a stake costs, with its fee."""
        return int_if_whole(stake * (1 + self._priced(bet, stake).wager.fee))

    def _won(self, bet: int, stake: Money, ending: int, odds: Money) -> tuple[Money, Money]:
        """What the stake and its odds win, where the odds win `odds` before any cap or rounding."""
        settlement, paid_by = self._priced(bet, stake), self.chains[bet].endings[ending].paid_by
        assert paid_by is not None
        paid = settlement.wager.sale.odds_paid(Fraction(odds, stake), settlement.pays(paid_by))
        flat = settlement.net(paid_by) * self.cost(bet, stake)
        return int_if_whole(flat), int_if_whole(paid * stake)


def _as_played(setup: Setup) -> Any:
    """The table, where any choices are those that are best for the bet that has them."""
    choosing = [spot for spot in setup.strategy.spots if spot.wager.has_best_play]
    if len({(spot.wager.text, spot.wager.paytable) for spot in choosing}) > 1:
        cause = "several bets have the same choice, and the best play for each may differ."
        fix = 'Take the choice out of a side bet, or fix it in every file, with "play".'
        raise InputError(f"{cause} {fix}", choosing[-1].place)
    if choosing and (setup.max_payout or choosing[0].wager.sale.max_payout):
        cause = "under a maximum payout the best play depends on the amount, which varies here."
        raise InputError(f'{cause} Fix the choices in the file, with "play".', choosing[0].place)
    played_by = setup.strategy.game.played_by
    return played_by(setup.table, Settlement(choosing[0].wager)) if choosing else setup.table


def _line_bet(
    line_bets: LineBets | None, spot: Spot, setup: Setup, progress: Progress
) -> LineBet | None:
    if not (line_bets and line_bets.side(spot.wager)):
        return None
    try:
        return line_bets.terms(spot.wager, setup.table, spot.named_odds, progress)
    except InputError as error:
        place = spot.place if error.place and error.place.is_option else error.place
        raise InputError(error.cause, place) from None
