"""Protection: what each kind of player could win, and a verdict in money."""

from collections.abc import Callable, Sequence
from contextlib import suppress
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
from houseedge.counting.worst import worst_bet
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart
from houseedge.documents.analyzed import Rack
from houseedge.documents.report.counter import counted, counters_sections, counters_verdict
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.documents.report.scope import PROTECTION, ReportScope
from houseedge.errors import HouseEdgeError, LimitError
from houseedge.exhibits.count_verdict import meter_sentences
from houseedge.figures import amount, fixed, percent
from houseedge.installed import NotInstalledError, is_installed
from houseedge.progress import Progress
from houseedge.wager.pricing import at_meters, without_envy

_BETS = 100  # an hour or two of play
_REBATE = Rebate(Fraction(1, 10))


class Finding(NamedTuple):
    """What one question found."""

    parts: Sequence[Block | Chart]
    verdict: Sequence[str]


def protection(
    rack: Rack, scope: ReportScope, progress: Progress
) -> tuple[list[Block | Chart], dict[str, str]]:
    """The sections, and the verdict by topic, at the bet and meters given or else at the worst."""
    if not any(map(scope.has, PROTECTION)):
        return [], {}
    threats = _Threats(rack, scope, progress)
    questions: dict[str, Callable[[], Finding | None]] = {
        "counting": threats.counting,
        "seen-card": threats.seen_card,
        "dice-control": threats.control,
        "rebate": threats.rebate,
    }
    parts: list[Block | Chart] = []
    verdict = {"In money": threats.house()}
    for section in filter(scope.has, questions):
        name = PROTECTION[section]
        try:
            finding = questions[section]()
        except HouseEdgeError as error:
            is_too_large = isinstance(error, LimitError) and not isinstance(
                error, NotInstalledError
            )
            why = "the work passes this program's limits." if is_too_large else error.cause
            finding = Finding(
                [f"Not analysed: {why}"], [f"This report does not cover {name}: {why}"]
            )
        if finding:
            parts += [Heading(name.capitalize()), *finding.parts] if finding.parts else []
            verdict[name.capitalize()] = " ".join(finding.verdict)
    return parts, verdict


def _staked(bet: Bet) -> Fraction:
    return _BETS * (bet.money or STAKE) * (1 + bet.wager.fee)


def _cash(number: Fraction | float) -> str:
    size = abs(Fraction(number))
    return fixed(size, 0 if size >= 100 else 2)


def _takes(who: str, number: Fraction | float) -> str:
    return f"{who} {'wins' if number >= 0 else 'loses'} {_cash(number)}"


class _Threats:
    """The first bet is under the chosen pay table."""

    def __init__(self, rack: Rack, scope: ReportScope, progress: Progress) -> None:
        self._scope, self._progress, self._stated = scope, progress, rack[0]
        self._given = rack[0].bet.money
        self._cut = words_of(rack[0].bet).usual_cut() or CUT if scope.cut is None else scope.cut
        alone = (bet._replace(wager=without_envy(bet.wager)) for bet, _ in rack)
        self._bets = [at_high_meters(at_money(x, self._given or STAKE), progress) for x in alone]
        # The sizes among which the worst lies; none if one is given, or if any is as bad.
        self._sizes = [] if self._given else bets_to_try(self._bets[0], STAKE, progress)
        self._is_worst = bool(self._sizes)
        self._money = self._counters_bet(self._bets[0])
        self._bet = at_money(self._bets[0], self._money)
        self._staked = _staked(self._bet)

    def _counters_bet(self, bet: Bet) -> Fraction:
        """The worst bet for a counter to make or, with nothing to count, the largest uncapped."""
        if not self._sizes:
            return self._given or STAKE
        with suppress(HouseEdgeError):  # `counting` gives the cause
            check_cut(self._cut, Countable(bet))
            if not self._sizes[1:] or (is_installed() and self._scope.has("counting")):
                return worst_bet([bet], self._cut, self._progress) or STAKE
            self._is_worst = False
            if self._scope.has("counting"):
                self._scope.needs_installing.append("the search for a counter's best size of bet")
        return self._sizes[0]

    def _each_size(self) -> list[Bet]:
        return [at_money(self._bet, money) for money in self._sizes] or [self._bet]

    def _at(self, bet: Bet) -> str:
        """Words for a question whose worst bet is not that of the others."""
        if bet.money == self._money:
            return ""
        return f" That is at {amount(bet.money or STAKE)} a bet, the worst for the house."

    def house(self) -> str:
        """The terms on which the questions are asked, and why the edge differs there if it does."""
        wager, analysis = self._bet.wager, analyze(self._bet, self._progress)
        said = meter_sentences(wager)
        if envy := self._stated.analysis.envy:
            said.append(
                f"Envy is left out, so add about {_cash(envy * self._staked)} to a player's win "
                f"for every {_BETS} bets that he makes."
            )
        if said:
            said.insert(0, "The rest of this verdict is on the terms that a skilled player meets.")
            if analysis.house_edge != (stated := self._stated.analysis.house_edge):
                edges = percent(analysis.house_edge), percent(stated)
                said.append("The house edge is then {}, in place of {}.".format(*edges))
        table = f" under pay table {wager.paytable}" if len(self._bets) > 1 else ""
        takes = _takes("the house", analysis.house_edge * self._staked)
        said.append(
            f"At {amount(self._money)} a bet{table}, {takes} for every {_BETS} bets, on average."
        )
        if self._sizes:
            which = "worst for the house" if self._is_worst else "largest that is paid in full"
            said.append(f"No bet was given, so this is the {which} under the cap.")
        if analysis.house_edge_combined is not None:
            said.append("Anything that is staked later comes on top of that bet.")
        if wager.sale.max_payout and self._money > (analysis.max_bet_uncapped or self._money):
            said.append(
                f"The cap cuts a win at this bet, for an edge of {percent(analysis.house_edge)}."
            )
        return " ".join(said)

    def counting(self) -> Finding:
        if not self._bet.game.counting:
            round = self._bet.game.round
            return Finding([], [f"No {round} changes the next, so there is nothing to count."])

        def count(bet: Bet, like: Count | None = None) -> Count:
            return counted(bet, self._cut, self._scope.seed, self._is_worst, self._progress, like)

        found = count(self._bet)
        if not found.shoes:
            self._scope.needs_installing.append(
                "perfect play, which is the ceiling for any counter"
            )
        cut = f"The cut card is {found.cut:,} from the end of the shoe."
        rules = found.attack.first.rules
        kept = [note[0].upper() + note[1:] for note in rules.notes] if rules else []
        dealt = " ".join([cut, *words_of(self._bet).counted_deal(), *kept])
        parts = [dealt, *counters_sections(found)]
        if others := [at_money(bet, self._counters_bet(bet)) for bet in self._bets[1:]]:
            rows = [
                [x.wager.paytable, " ".join(said)]
                for x in others
                for said in [
                    [*meter_sentences(x.wager), counters_verdict(count(x, found), x.money or STAKE)]
                ]
            ]
            parts += [
                Heading("Counting the other pay tables"),
                Grid(["Pay table", "Verdict"], rows, words=(1,), ids=(0,)),
            ]
        answer, stop, rest = counters_verdict(found, self._money).partition(". ")
        return Finding(parts, [answer + stop.strip(), cut, rest])

    def seen_card(self) -> Finding | None:
        sights = words_of(self._bet).sights()
        if not sights:
            return None

        def money_won(play: Peek) -> Fraction:
            return play.advantage * _staked(play.bets[0])

        def best_size(sees: str) -> Peek:
            plays = (peek([bet], [sees], False, self._progress) for bet in self._each_size())
            return max(plays, key=money_won)

        try:
            found = {card: best_size(sees) for card, sees in sights.items()}
        except LimitError:
            if any("." in sees for sees in sights.values()):
                raise
            # A whole card is too much to follow, but its rank tells most of it.
            found = {f"the rank of {card}": best_size(f"{x}.rank") for card, x in sights.items()}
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
        return Finding([intro, Grid(header, rows)], [said])

    def control(self) -> Finding | None:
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
        return Finding([said], [f"Against {who}, {takes} for every {_BETS} bets.{self._at(bet)}"])

    def rebate(self) -> Finding:
        bet, alone = self._bet, ""
        if any(outcome.seats > 1 for outcome in bet.wager.outcomes):
            # A session would pay each seat the mean prize, which nobody ever gets.
            lone = self._stated.bet._replace(wager=at_meters(self._stated.bet.wager, {}, 1))
            bet = at_high_meters(lone, self._progress)
            alone = " ".join(
                ["This is for a player alone at the table.", *meter_sentences(bet.wager), ""]
            )
        found = session(bet, Plan(None, self._money, bets=_BETS), self._progress, _REBATE)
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
        ahead = f"ahead by more than {_cash(lucky)}" if lucky > 0 else "ahead"
        luck = f"An honest player ends {_BETS} bets {ahead} at most once in 100 times."
        parts: list[Block] = [
            f"{alone}The player makes {bets}, and then has any rebate.",
            Grid([], rows),
        ]
        return Finding(parts, [f"{alone}{verdict}", self._quitter(bet), luck])

    def _quitter(self, bet: Bet) -> str:
        try:
            best = best_quit(bet, self._money, None, _REBATE, self._progress)
        except HouseEdgeError:  # too large to solve, or there is no edge to make a player quit
            return "One who picks when to quit may make it cost more; that is not worked out here."
        if not best.quit_win:
            return "At this bet, no rule for when to quit turns that rebate into a gain."
        return (
            f"One who plays for the rebate, and quits {_cash(best.quit_win)} ahead or "
            f"{_cash(best.quit_loss)} behind, gains {_cash(float(best.expected_result))} a visit."
        )
