"""A table's action: wagers with their amounts, or a strategy file, and any rolling commission."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from houseedge import catalogue
from houseedge.analysis.bet import MONEY
from houseedge.analysis.sale_options import METER, PAYTABLE, on_terms, under_paytables
from houseedge.errors import InputError, LimitError, Place, about, quote
from houseedge.games.line_bets import NamedOdds
from houseedge.games.registry import GAMES, check_used, read_wager, table_options
from houseedge.options import Group, Option, Upload, Values, listed
from houseedge.progress import Progress
from houseedge.strategies.dealer import SettledStake
from houseedge.strategies.expression import Expression
from houseedge.strategies.file import MAX_BETS, read_strategy
from houseedge.strategies.kind import is_strategy
from houseedge.strategies.language import NET, exact_node
from houseedge.strategies.layout import Setup, TableLayout, at_tables, setup_options
from houseedge.strategies.model import Spot, Strategy
from houseedge.strategies.money import Money, int_if_whole
from houseedge.wager.model import Wager
from houseedge.wager.pays import parse_money
from houseedge.wager.settlement import raise_of

ACTION = Option(
    "action",
    lambda typed, _: typed,
    help="The money on each wager in a round, as WAGER=AMOUNT; or one strategy file.",
    label="The table's action",
    metavar="ACTION",
    example="baccarat/banker=1200",
    repeats=True,
    required=True,
    positional=True,
    file="action",
    accepts="Content | tuple[Content, Number]",
)
_ODDS = next(each for each in table_options(GAMES.values()) if each.name == "odds")
_OF_PAIRS = (_ODDS, PAYTABLE._replace(metavar="NAME"), METER)


def _read(values: Values) -> Setup:
    """An item is a strategy's file, a wager's file with its amount, or text such as "id=25"."""
    items = listed(ACTION.value(values))
    strategies = [each for each in items if isinstance(each, Upload) and is_strategy(each)]
    if not items:
        raise InputError(f"this is empty. {ACTION.help}", ACTION.place)
    if not strategies:
        strategy = _of_pairs([_pair(each) for each in items], values)
    elif len(items) > 1:
        cause = "a strategy file holds all of a table's action. Put the other bets in it."
        raise InputError(cause, Place(strategies[0].origin))
    else:
        for each in (each for each in _OF_PAIRS if each.is_given(values)):
            cause = f'a strategy sets this for each bet, with the key "{each.name}". Leave it out.'
            raise InputError(cause, each.place)
        strategy = read_strategy(strategies[0])
    jackpots = [spot for spot in strategy.spots if spot.wager.jackpot]
    for n, spot in enumerate(jackpots):
        if spot.most > 1 or any(spot.wager.text == other.wager.text for other in jackpots[:n]):
            cause = "several bets on one jackpot share its prizes and earn envy, which a table does"
            raise InputError(f"{cause} not follow. Give it once.", spot.place)
    return at_tables([strategy], {**values, _ODDS.name: None})[0]


TABLE_ACTION = Group(lambda: [ACTION, *setup_options(), *_OF_PAIRS], _read)


def _pair(item: object) -> tuple[Wager, Fraction]:
    if isinstance(item, str) and "=" in item:
        item = tuple(item.rsplit("=", 1))
    if isinstance(item, Upload) or not (isinstance(item, tuple) and len(item) == 2):
        name = item.origin if isinstance(item, Upload) else item
        cause = f"{quote(name)} has no amount. Write it like {ACTION.example}."
        raise InputError(cause, ACTION.place)
    file, money = item
    if not isinstance(file, Upload):
        name = str(file).strip().lower()
        if name not in catalogue.ids():
            cause = f"{quote(file)} is not in the catalogue. {catalogue.hint(name)}"
            raise InputError(cause, ACTION.place)
        file = Upload(catalogue.text(name), name)
    if is_strategy(file):
        cause = "a strategy has its own amounts. Give its name alone."
        raise InputError(cause, Place(file.origin))
    return read_wager(*file), parse_money(money, Place(file.origin))


def _of_pairs(pairs: Sequence[tuple[Wager, Fraction]], values: Values) -> Strategy:
    if len(pairs) > MAX_BETS:
        raise LimitError(f"this passes the limit of {MAX_BETS} bets.", ACTION.place)
    first, game = pairs[0][0], GAMES[pairs[0][0].game]
    for wager in (wager for wager, _ in pairs if wager.game != first.game):
        cause = f"{wager.name} is a {wager.game} wager, and {first.name} is a {first.game} wager."
        raise InputError(f"{cause} A table has one game.", wager.place)
    check_used(values, [game])
    wagers = under_paytables([wager for wager, _ in pairs], values)
    if len(wagers) > len(pairs):
        raise InputError("a table has one pay table for each wager. Name one.", PAYTABLE.place)
    wagers = on_terms(wagers, {METER.name: values.get(METER.name)}, MONEY)
    odds, amounts = _ODDS.value(values), (money for _, money in pairs)
    strategy = flat_strategy(list(zip(wagers, amounts, strict=True)), ACTION.place, odds)
    if odds and not any(spot.named_odds for spot in strategy.spots):
        raise InputError("none of these wagers takes odds. Leave this out.", _ODDS.place)
    return strategy


def flat_strategy(
    pairs: Sequence[tuple[Wager, Fraction]], place: Place, odds: NamedOdds | None = None
) -> Strategy:
    """The strategy that makes each of these bets, which are of one game, whenever it may."""
    game, names = GAMES[pairs[0][0].game], Counter[str]()
    flow, spots = game.flow.load(), list[Spot]()
    for wager, money in pairs:
        line = flow.line_bets if flow.line_bets and flow.line_bets.side(wager) else None
        names[wager.name] += 1
        with about(wager.place):
            amount = Expression([exact_node(money)], lambda _: False, wager.place)
        spots.append(
            Spot(
                name=wager.name + (f" (bet {len(spots) + 1})" if names[wager.name] > 1 else ""),
                wager=wager,
                place=wager.place,
                is_removable=flow.is_removable(wager),
                amount=amount,
                when=None,
                most=1,
                odds=None,
                named_odds=odds if line else None,
                odds_working=bool(line and line.odds_work(wager)),
                take_down=None,
                changes={},
            )
        )
    return Strategy(
        name="The table",
        game=game,
        description="",
        source="",
        memory={},
        memory_places=(),
        spots=spots,
        afters=(),
        stop=None,
        stops_when_short=False,
        questions=(),
        reads={},
        text="",
        place=place,
        doubts=(),
    )


class HouseLayout(TableLayout):
    """A table at which the house gives back a share of each stake that loses."""

    def __init__(self, setup: Setup, rolling: Fraction, progress: Progress) -> None:
        super().__init__(setup, progress)
        self._rolling = rolling
        if rolling and setup.strategy.memory and any(map(_reads_net, setup.strategy.spots)):
            cause = 'a rolling commission would change what this strategy reads as "net".'
            raise InputError(f"{cause} Leave it out.", Place.option("rolling"))

    def _won(self, bet: int, stake: Money, ending: int, odds: Money) -> tuple[Money, Money]:
        flat, odds = (
            int_if_whole(each - min(each, 0) * self._rolling)
            for each in super()._won(bet, stake, ending, odds)
        )
        return flat, odds

    def amounts(
        self, results: Sequence[SettledStake], event: int
    ) -> list[tuple[Money, Money, Money]]:
        """For each bet, the win, action and commission of the stakes that this event settled."""
        sums: list[tuple[Money, Money, Money]] = [(0, 0, 0)] * len(self.chains)
        for stake, flat, odds in results:
            won, action, commission = sums[stake.bet]
            if self._rolling:
                commission -= (min(flat, 0) + min(odds, 0)) * self._rolling / (1 - self._rolling)
            chain = self.chains[stake.bet]
            paid_by = chain.endings[~chain.targets[stake.state][event]].paid_by
            raised = 0 if paid_by is None else raise_of(paid_by)
            action += self.cost(stake.bet, stake.amount) + stake.odds
            action += raised * stake.amount if raised else 0
            sums[stake.bet] = won + flat + odds, action, commission
        return sums


def _reads_net(spot: Spot) -> bool:
    return any(NET in new.reads for change in spot.changes.values() for _, new in change)
