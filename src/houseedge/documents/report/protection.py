"""The section on protection: what each kind of player could win, and a verdict in money."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.analysis.peek import Peek, peek
from houseedge.analysis.worst import at_high_meters, at_money, bets_to_try
from houseedge.bankroll.best.quitting import best_quit
from houseedge.bankroll.plan import Plan, Rebate
from houseedge.bankroll.session import session
from houseedge.counting.attack import check_cut
from houseedge.counting.limits import CUT
from houseedge.counting.results import Count
from houseedge.counting.scope import Countable
from houseedge.counting.worst import with_winning_meters, worst_bet
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart
from houseedge.display.view import View
from houseedge.documents.analyzed import Rack
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.errors import HouseEdgeError, InputError, LimitError
from houseedge.exhibits.count import count_sections
from houseedge.exhibits.count_verdict import meter_sentences
from houseedge.exhibits.count_verdict import verdict as count_verdict
from houseedge.exhibits.effects import effects_sections
from houseedge.figures import amount, fixed, percent
from houseedge.progress import Progress
from houseedge.wager.pricing import without_envy

_CARDS = 50_000 * 416  # 50,000 shoes of eight decks; a larger shoe gets fewer
# Each hand costs a step for each term of the wager's return. Some suited wagers have 100,000.
_USUAL_TERMS, _MANY_TERMS, _FEWEST_SHOES = 5_000, 15_000, 200
_BETS = 100  # an hour or two of play
_REBATE = Rebate(Fraction(1, 10))


class _Finding(NamedTuple):
    parts: Sequence[Block | Chart]
    verdict: Sequence[Block]


def protection(rack: Rack, seed: int, progress: Progress) -> list[Block | Chart]:
    """Each question that fits the game, at the bet and meters given, or else at the worst."""
    threats = _Threats([each.bet for each in rack], seed, progress)
    questions: dict[str, Callable[[], _Finding | None]] = {
        "counting": threats.counting,
        "a seen card": threats.seen_card,
        "dice control": threats.control,
        "a rebate, and luck": threats.rebate,
    }
    parts: list[Block | Chart] = []
    verdict = threats.house()
    if rack[0].bet.wager.has_envy:
        verdict.insert(0, "Protection follows one player's own results, and so leaves envy out.")
    for name, question in questions.items():
        try:
            finding = question()
        except HouseEdgeError as error:
            why = (
                "the work passes this program's limits."
                if isinstance(error, LimitError)
                else error.cause
            )
            finding = _Finding([f"Not analysed: {why}"], [f"This report does not cover {name}."])
        if finding:
            parts += [Heading(f"Protection: {name}"), *finding.parts] if finding.parts else []
            verdict += finding.verdict
    return [*parts, Heading("The verdict"), *verdict]


def _staked(bet: Bet) -> Fraction:
    return _BETS * (bet.money or STAKE) * (1 + bet.wager.fee)


def _cash(number: Fraction | float) -> str:
    size = abs(Fraction(number))
    return fixed(size, 0 if size >= 100 else 2)


def _takes(who: str, number: Fraction | float) -> str:
    return f"{who} {'wins' if number >= 0 else 'loses'} {_cash(number)}"


class _Threats:
    """The first bet is under the chosen pay table."""

    def __init__(self, bets: Sequence[Bet], seed: int, progress: Progress) -> None:
        self._seed, self._progress, self._given = seed, progress, bets[0].money
        alone = (bet._replace(wager=without_envy(bet.wager)) for bet in bets)
        self._bets = [at_high_meters(at_money(x, self._given or STAKE), progress) for x in alone]
        # The sizes among which the worst lies; none if one is given, or if any is as bad.
        self._sizes = [] if self._given else bets_to_try(self._bets[0], STAKE, progress)
        self._money = self._counters_bet(self._bets[0])
        self._bet = at_money(self._bets[0], self._money)
        self._staked = _staked(self._bet)

    def _counters_bet(self, bet: Bet) -> Fraction:
        """The worst bet for a counter to make or, with nothing to count, the largest uncapped."""
        if not self._sizes:
            return self._given or STAKE
        with suppress(HouseEdgeError):  # `counting` gives the cause
            check_cut(CUT, Countable(bet))
            return worst_bet([bet], CUT, self._progress) or STAKE
        return self._sizes[0]

    def _each_size(self) -> list[Bet]:
        return [at_money(self._bet, money) for money in self._sizes] or [self._bet]

    def _at(self, bet: Bet) -> str:
        """Words for a question whose worst bet is not that of the others."""
        if bet.money == self._money:
            return ""
        return f" That is at {amount(bet.money or STAKE)} a bet, the worst for the house."

    def house(self) -> list[Block]:
        wager, analysis = self._bet.wager, analyze(self._bet, self._progress)
        table = f" under pay table {wager.paytable}" if len(self._bets) > 1 else ""
        takes = _takes("the house", analysis.house_edge * self._staked)
        said = [
            f"At {amount(self._money)} a bet{table}, {takes} for every {_BETS} bets, on average."
        ]
        if self._sizes:
            said.append("No bet was given, so this is the worst for the house under the cap.")
        if analysis.house_edge_combined is not None:
            said.append("The odds come on top of that bet.")
        if wager.sale.max_payout and self._money > (analysis.max_bet_uncapped or self._money):
            said.append(
                f"The cap cuts a win at this bet, for an edge of {percent(analysis.house_edge)}."
            )
        if analysis.meters:
            said += [*meter_sentences(wager), "That is so for all that follows."]
        if len(analysis.meters) == 1 and analysis.break_even_meter:
            said.append(
                f"Above a meter of {_cash(analysis.break_even_meter)}, any player has the edge."
            )
        return [" ".join(said)]

    def counting(self) -> _Finding:
        if not self._bet.game.counting:
            return _Finding(
                [], [f"No {self._bet.game.round} changes the next, so there is nothing to count."]
            )
        if self._bet.game.stays_up(self._bet.wager.keys):
            why = (
                f"a count prices only the next {self._bet.game.round}, and this bet can last "
                "longer."
            )
            raise InputError(why)
        countable = Countable(self._bet, progress=self._progress)
        shoes, terms = (
            _CARDS // max(416, countable.shoe.size),
            len(countable.polynomial().coefficients),
        )
        if terms > _MANY_TERMS:
            shoes = max(_FEWEST_SHOES, round(shoes * _USUAL_TERMS // terms, -2))
        from houseedge.counting.dealt.simulation import count  # loads Numba

        def counted(bet: Bet) -> Count:
            found = count(bet, shoes=shoes, seed=self._seed, progress=self._progress)
            attack = replace(found.attack, is_bet_worst=bool(self._sizes))
            return with_winning_meters(replace(found, attack=attack))

        found = counted(self._bet)
        others = [at_money(bet, self._counters_bet(bet)) for bet in self._bets[1:]]
        view = View(count_sections(found, count_verdict(found, self._money)), None, ())
        parts: list[Block | Chart] = [
            f"Whole shoes are dealt, with a cut card {found.cut} from the end.",
            *view.parts("figures", "details", "method", "charts"),
            Heading("Effects of removal"),
            *View(effects_sections(found.effects), None, ()).blocks("effects", "notes"),
        ]
        if others:
            rows = [
                [
                    bet.wager.paytable,
                    count_verdict(counted(bet), bet.money or STAKE),
                ]
                for bet in others
            ]
            parts += [
                Heading("Counting the other pay tables"),
                Grid(["Pay table", "Verdict"], rows, words=(1,), ids=(0,)),
            ]
        return _Finding(parts, view.blocks("verdict"))

    def seen_card(self) -> _Finding | None:
        sights = words_of(self._bet).sights()
        if not sights:
            return None

        def money_won(play: Peek) -> Fraction:
            return play.advantage * _staked(play.bets[0])

        def best_size(sees: str) -> Peek:
            plays = (peek([bet], [sees], False, self._progress) for bet in self._each_size())
            return max(plays, key=money_won)

        found = {card: best_size(sees) for card, sees in sights.items()}
        rounds = f"{self._bet.game.round}s"
        per = f"per {_BETS} {rounds}{' that offer the bet' if self._bet.wager.offered.text else ''}"
        rows = [
            [
                card[0].upper() + card[1:],
                amount(each.bets[0].money or STAKE),
                percent(each.bet_frequency, 2),
                percent(each.advantage),
                _cash(money_won(each)),
            ]
            for card, each in found.items()
        ]
        header = [
            "The card seen",
            "Bet",
            f"{rounds.capitalize()} bet",
            "Advantage",
            f"Wins per {_BETS} {rounds}",
        ]
        intro = (
            "The player learns one card before betting, makes this bet only when it then has the "
            "advantage, and sits out the rest. These figures are exact, and are over all "
            f"{rounds} seen."
        )
        card = max(found, key=lambda card: money_won(found[card]))
        wins, at = money_won(found[card]), self._at(found[card].bets[0])
        said = f"A player who sees {card} before betting wins {_cash(wins)} {per}.{at}"
        if not wins:
            said = "None of these cards, seen alone, gives a player the edge."
        return _Finding([intro, Grid(header, rows)], [said])

    def control(self) -> _Finding | None:
        if not (claim := words_of(self._bet).controlled()):
            return None
        who, table = claim
        bets = [bet._replace(table=table) for bet in self._each_size()]
        edges = [(analyze(bet, self._progress).house_edge, bet) for bet in bets]
        edge, bet = min(edges, key=lambda pair: pair[0] * _staked(pair[1]))
        said = (
            f"For {who}, the house edge would be {percent(edge)}. Nothing here says that anyone "
            "can."
        )
        takes = _takes("the house", edge * _staked(bet))
        return _Finding([said], [f"Against {who}, {takes} for every {_BETS} bets.{self._at(bet)}"])

    def rebate(self) -> _Finding:
        found = session(self._bet, Plan(None, self._money, bets=_BETS), self._progress, _REBATE)
        cost, left = float(found.expected_rebate or 0), -float(found.expected_result)
        lucky = float(found.percentiles[99])
        rows = [
            ["The house's mean win, with no rebate", fixed(left + cost, 2)],
            [f"The mean cost of {_REBATE} of a loss", fixed(cost, 2)],
            ["The house's mean win, after that rebate", fixed(left, 2)],
            *(
                [
                    f"The player's result, beaten at most {100 - n} in 100 times",
                    fixed(float(found.percentiles[n]), 2),
                ]
                for n in (95, 99)
            ),
        ]
        bets = f"{_BETS} flat bets of {amount(self._money)}"
        verdict = (
            f"After {_BETS} bets, {_REBATE} of a loss costs {_cash(cost)} on average, and "
            f"{_takes('the house', left)} with it paid."
        )
        luck = (
            f"An honest player ends {_BETS} bets ahead by more than {_cash(max(lucky, 0))} at most "
            "once in 100 times."
        )
        parts: list[Block] = [f"The player makes {bets}, and then has any rebate.", Grid([], rows)]
        return _Finding(parts, [f"{verdict} {self._quitter()}", luck])

    def _quitter(self) -> str:
        try:
            best = best_quit(self._bet, self._money, None, _REBATE, self._progress)
        except HouseEdgeError:  # too large to solve, or there is no edge to make a player quit
            return "One who picks when to quit may make it cost more; that is not worked out here."
        if not best.quit_win:
            return "At this bet, no rule for when to quit turns that rebate into a gain."
        return (
            f"One who plays for the rebate, and quits {_cash(best.quit_win)} ahead or "
            f"{_cash(best.quit_loss)} behind, gains {_cash(float(best.expected_result))} a visit."
        )
