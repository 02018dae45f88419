"""A count's estimates as text, and its verdict in plain words and money."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from houseedge.counting.estimates import Estimate, Takings
from houseedge.counting.results import Count
from houseedge.figures import amount, fixed, percent

_CLEAR = 3  # standard errors above zero, for a win to be called one
# Money per 100 hands, which take an hour or two to play.
_WORTHLESS, _SLIGHT = 1, 10
_MOST_PLACES = 8


def with_errors(estimates: Sequence[Estimate | None], in_percent: bool = False) -> list[str]:
    """A column of estimates, to the second digit of the largest error. None is "no bets".

    >>> with_errors([Estimate(0.60412, 0.00271), Estimate(0.1, 0.0004), None])
    ['0.6041 ± 0.0027', '0.1000 ± 0.0004', 'no bets']
    """
    scale, sign = (100, "%") if in_percent else (1, "")
    shown = [each and each.times(scale) for each in estimates]
    largest = round(max((each.error for each in shown if each), default=0), _MOST_PLACES)
    places = min(max(0, 1 - floor(log10(largest))), _MOST_PLACES) if largest else 4
    return [
        f"{fixed(each.value, places)}{sign} ± {fixed(each.error, places)}{sign}"
        if each
        else "no bets"
        for each in shown
    ]


def verdict(found: Count, bet: Fraction) -> str:
    """Whether a counter beats the wager, by how much at this bet, and what stops it."""
    stake = float(bet * (1 + found.attack.first.bet.wager.fee))  # a unit is the bet and its fee

    def money(units: Estimate) -> str:
        cash = abs(units.value) * stake
        return "under 0.01" if cash < 0.01 else f"about {fixed(cash, 2 * (cash < 10))}"

    def takings(play: Takings) -> str:
        if not (play.bets or play.units_per_shoe.value):
            return "finds no hand to bet"
        return (
            f"{'wins' if play.units_per_shoe.value > 0 else 'loses'} {money(play.units_per_shoe)} "
            f"a shoe, or {money(play.units_per_100_hands)} per 100 hands"
        )

    play, ceiling = found.takings, found.ceiling
    who = "this count" if found.counter else "perfect play, the ceiling for any counter,"
    steps = [step for target in found.attack.targets for step in target.ramp or ()]
    unit = "bet" if all(step.units == 1 for step in steps) else "unit"
    sentences = [_answer(found, stake), f"At {amount(bet)} a {unit}, {who} {takings(play)}."]
    if found.counter and ceiling:
        sentences.append(f"Perfect play, the ceiling for any counter, {takings(ceiling)}.")
    if any(target.countable.bet.wager.offered.text for target in found.attack.targets):
        sentences.append("That is without using the cards that are face up when the bet is made.")
    if found.risk and (ruin := found.risk.risk_of_ruin):
        chance = "under 0.1%" if ruin.value < 0.001 else f"about {percent(ruin.value, 1)}"
        bankroll = amount(found.attack.bankroll or Fraction())
        sentences.append(f"With {bankroll} to lose, the risk of ruin is {chance}.")
    if _wins(play):
        full, later = play.units_per_shoe.value, found.by_cut[1:]
        stops = [
            next((each for each in later if each.units_per_shoe.value <= full * share), None)
            for share in (1 / 2, 1 / 10)
        ]
        for stop in dict.fromkeys(filter(None, stops)) or later[-1:]:
            left = stop.units_per_shoe
            sentences.append(
                f"A cut card {stop.cut:,} from the end leaves "
                f"{'the count' if found.counter else 'it'} "
                f"{f'{money(left)} a shoe' if left.value > 0 else 'no win'}."
            )
    return " ".join(sentences)


def _wins(play: Takings | None) -> bool:
    return play is not None and (win := play.units_per_shoe).value > _CLEAR * win.error


def _answer(found: Count, stake: float) -> str:
    play, win = found.takings, found.takings.units_per_shoe
    wager = "this wager" if len(found.attack.targets) == 1 else "these wagers"
    if _wins(play):
        who = "A counter" if found.counter else "Perfect play"
        cash = play.units_per_100_hands.value * stake
        if cash < _WORTHLESS:
            return f"{'This count' if found.counter else who} wins next to nothing at this bet."
        ceiling = found.ceiling if found.counter else None
        if ceiling and cash < _SLIGHT <= ceiling.units_per_100_hands.value * stake / 2:
            return f"This count barely beats {wager}, but a stronger one may win far more."
        return f"{who} beats {wager}{', but barely' if cash < _SLIGHT else ''}."
    if play.bets and win.value >= -_CLEAR * win.error:
        how = "These shoes are too few" if found.shoes else "The calculation is too rough"
        return f"{how} to tell a win from none."
    if found.counter:
        return f"This count does not beat {wager}."
    return f"No counter beats {wager} on these shoes."
