"""The section on protection: what each kind of player could win, and a verdict in money."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.analysis.peek import peek
from houseedge.bankroll.best.quitting import best_quit
from houseedge.bankroll.plan import Plan, Rebate
from houseedge.bankroll.session import session
from houseedge.counting.scope import Countable
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart
from houseedge.documents.analyzed import Rack
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.errors import HouseEdgeError, InputError, LimitError
from houseedge.figures import amount, fixed, percent
from houseedge.progress import Progress
from houseedge.studies.count.view import count_view
from houseedge.studies.eor.view import effects_view
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_bet

_CARDS = 50_000 * 416  # 50,000 shoes of eight decks; a larger shoe gets fewer
# Each hand costs a step for each term of the wager's return. Some suited wagers have 100,000.
_USUAL_TERMS, _MANY_TERMS, _FEWEST_SHOES = 5_000, 15_000, 200
_BETS = 100  # an hour or two of play
_REBATE = Rebate(Fraction(1, 10))


class _Finding(NamedTuple):
    parts: Sequence[Block | Chart]
    verdict: Sequence[Block]


def protection(rack: Rack, seed: int, progress: Progress) -> list[Block | Chart]:
    """Each question that fits the game, at the bet given or else at 100."""
    money = rack[0].bet.money or STAKE
    bets = [
        Bet(at_bet(_without_envy(each.bet.wager), money), each.bet.table, money) for each in rack
    ]
    threats = _Threats(bets, money, seed, progress)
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


def _without_envy(wager: Wager) -> Wager:
    return replace(wager, listed=tuple(replace(each, envy=Fraction()) for each in wager.listed))


def _cash(number: Fraction | float) -> str:
    size = abs(Fraction(number))
    return fixed(size, 0 if size >= 100 else 2)


def _takes(who: str, number: Fraction | float) -> str:
    return f"{who} {'wins' if number >= 0 else 'loses'} {_cash(number)}"


class _Threats:
    """The first bet is under the chosen pay table."""

    def __init__(self, bets: Sequence[Bet], money: Fraction, seed: int, progress: Progress) -> None:
        self._bets, self._bet, self._money = bets, bets[0], money
        self._seed, self._progress = seed, progress
        self._staked = _BETS * money * (1 + bets[0].wager.fee)

    def house(self) -> list[Block]:
        wager, analysis = self._bet.wager, analyze(self._bet, self._progress)
        table = f" under pay table {wager.paytable}" if len(self._bets) > 1 else ""
        takes = _takes("the house", analysis.house_edge * self._staked)
        said = [
            f"At {amount(self._money)} a bet{table}, {takes} for every {_BETS} bets, on average."
        ]
        if analysis.house_edge_combined is not None:
            said.append("The odds come on top of that bet.")
        if wager.sale.max_payout and self._money > (analysis.max_bet_uncapped or self._money):
            said.append(
                f"The cap cuts a win at this bet, for an edge of {percent(analysis.house_edge)}."
            )
        if analysis.meters:
            said.append("That, and all below, is with the meter held where it stands.")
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

        found, *others = (
            count(bet, shoes=shoes, seed=self._seed, progress=self._progress) for bet in self._bets
        )
        view = count_view(found, self._money)
        parts: list[Block | Chart] = [
            f"Whole shoes are dealt, with a cut card {found.cut} from the end.",
            *view.parts("figures", "details", "method", "charts"),
            Heading("Effects of removal"),
            *effects_view(found.effects).blocks("effects", "notes"),
        ]
        if others:
            rows = [
                [
                    bet.wager.paytable,
                    " ".join(map(str, count_view(each, self._money).blocks("verdict"))),
                ]
                for bet, each in zip(self._bets[1:], others, strict=True)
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
        found = {
            card: peek([self._bet], [sees], False, self._progress) for card, sees in sights.items()
        }
        rounds = f"{self._bet.game.round}s"
        per = f"per {_BETS} {rounds}{' that offer the bet' if self._bet.wager.offered.text else ''}"
        rows = [
            [
                card[0].upper() + card[1:],
                percent(each.bet_frequency, 2),
                percent(each.advantage),
                _cash(each.advantage * self._staked),
            ]
            for card, each in found.items()
        ]
        header = [
            "The card seen",
            f"{rounds.capitalize()} bet",
            "Advantage",
            f"Wins per {_BETS} {rounds}",
        ]
        intro = (
            "The player learns one card before betting, makes this bet only when it then has the "
            "advantage, and sits out the rest. These figures are exact, and are over all "
            f"{rounds} seen."
        )
        card = max(found, key=lambda card: found[card].advantage)
        wins = found[card].advantage * self._staked
        verdict = f"A player who sees {card} before betting wins {_cash(wins)} {per}."
        if not wins:
            verdict = "None of these cards, seen alone, gives a player the edge."
        return _Finding([intro, Grid(header, rows)], [verdict])

    def control(self) -> _Finding | None:
        if not (claim := words_of(self._bet).controlled()):
            return None
        who, table = claim
        edge = analyze(self._bet._replace(table=table), self._progress).house_edge
        said = (
            f"For {who}, the house edge would be {percent(edge)}. Nothing here says that anyone "
            "can."
        )
        return _Finding(
            [said],
            [f"Against {who}, {_takes('the house', edge * self._staked)} for every {_BETS} bets."],
        )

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
