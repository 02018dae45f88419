"""A count in words: its verdict in money, and sentences on its tags, its bets and its terms."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from houseedge.approximate import Estimate
from houseedge.counting.attack import Attack, Target, WinningMeter
from houseedge.counting.effects import tags_sentence
from houseedge.counting.estimates import Winnings
from houseedge.counting.limits import SLIGHT, WORTHLESS
from houseedge.counting.results import Count, TagSearch
from houseedge.exhibits.sale import meter_name
from houseedge.figures import amount, fixed, percent, series
from houseedge.wager.model import Wager

_CLEAR = 3  # standard errors above zero, for a win to be called one
_MOST_PLACES = 8
_BASES = {
    "seed": ", its seed",
    "given": "",
    "mean": ", its mean in the long run; it is often higher",
    "break-even": ", the most that leaves the house an edge, since its mean is not known",
}


def with_errors(estimates: Sequence[Estimate | None], in_percent: bool = False) -> list[str]:
    """A column of estimates, to the second digit of the largest error. None is "no bets".

    >>> with_errors([Estimate(0.60412, 0.00271), Estimate(0.1, 0.0004), None])
    ['0.6041 ± 0.0027', '0.1000 ± 0.0004', 'no bets']
    """
    scale, sign = (100, "%") if in_percent else (1, "")
    errors = (each.error * scale for each in estimates if each is not None)
    largest = round(max(errors, default=0), _MOST_PLACES)
    places = min(max(0, 1 - floor(log10(largest))), _MOST_PLACES) if largest else 4
    return [
        "no bets"
        if each is None
        else f"{fixed(each * scale, places)}{sign} ± {fixed(each.error * scale, places)}{sign}"
        for each in estimates
    ]


def verdict(found: Count, bet: Fraction, says_meters: bool = True) -> str:
    """Whether a counter beats the wager, by how much at this bet, and what stops it.

    A caller that has said where the meters are held, and where they break even, leaves those out.
    """
    stake = float(bet * (1 + found.attack.first.bet.wager.fee))  # a unit is the bet and its fee

    def money(units: Estimate) -> str:
        cash = abs(units) * stake
        return "under 0.01" if cash < 0.01 else f"about {fixed(cash, 2 * (cash < 10))}"

    def outcome(play: Winnings) -> str:
        if not (play.bets or play.units_per_shoe):
            return "finds no hand to bet"
        return (
            f"{'wins' if play.units_per_shoe > 0 else 'loses'} {money(play.units_per_shoe)} "
            f"a shoe, or {money(play.units_per_100_hands)} per 100 hands"
        )

    play, ceiling = found.winnings, found.ceiling
    who = "this count" if found.counter else "perfect play, the ceiling for any counter,"
    steps = [step for target in found.attack.targets for step in target.ramp or ()]
    unit = "bet" if all(step.units == 1 for step in steps) else "unit"
    sentences = [_answer(found, stake), f"At {amount(bet)} a {unit}, {who} {outcome(play)}."]
    if found.counter and ceiling:
        sentences.append(f"Perfect play, the ceiling for any counter, {outcome(ceiling)}.")
    sentences += _terms(found.attack, says_meters)
    if any(target.countable.bet.wager.offered.text for target in found.attack.targets):
        sentences.append("That is without using the cards that are face up when the bet is made.")
    if found.risk and (ruin := found.risk.risk_of_ruin) is not None:
        chance = "under 0.1%" if ruin < 0.001 else f"about {percent(ruin, 1)}"
        bankroll = amount(found.attack.bankroll or Fraction())
        sentences.append(f"With {bankroll} to lose, the risk of ruin is {chance}.")
    if _wins(play):
        full, later = play.units_per_shoe, found.by_cut[1:]
        stops = [
            next((each for each in later if each.units_per_shoe <= full * share), None)
            for share in (1 / 2, 1 / 10)
        ]
        for stop in dict.fromkeys(filter(None, stops)) or later[-1:]:
            left = stop.units_per_shoe
            sentences.append(
                f"A cut card {stop.cut:,} from the end leaves "
                f"{'the count' if found.counter else 'it'} "
                f"{f'{money(left)} a shoe' if left > 0 else 'no win'}."
            )
    return " ".join(sentences)


def meter_sentences(wager: Wager) -> list[str]:
    """Where each meter that the wager plays for is held, and why there."""
    played = {outcome.felt.meter for outcome in wager.outcomes}
    return [
        f"The {meter_name(meter.name)} is held at {amount(meter.amount)}{_BASES[meter.basis]}."
        for meter in (wager.jackpot.meters if wager.jackpot else ())
        if meter.name in played
    ]


def _terms(attack: Attack, says_meters: bool) -> list[str]:
    """Which bet and meters the verdict is for, and what others would do to it."""
    wagers, sentences = [target.countable.bet.wager for target in attack.targets], []
    if attack.is_bet_worst:
        why = "the maximum payout" if any(each.sale.max_payout for each in wagers) else "the chips"
        sentences.append(f"No bet was given, so this is the worst for the house, given {why}.")
    elif any(map(_is_capped, wagers)):
        sentences.append("The maximum payout cuts a win at this bet, so a smaller may win more.")
    for wager in wagers:
        said = meter_sentences(wager) if says_meters else []
        for meter in (each for each in attack.winning_meters if each.wager == wager.name):
            said += _winning_sentences(meter, attack, says_meters)
        if said and len(wagers) > 1:
            said[0] = f"{wager.name}: {said[0]}"
        sentences += said
    return sentences


def _is_capped(wager: Wager) -> bool:
    cap, bet = wager.sale.max_payout, wager.sale.bet
    if wager.jackpot or not (cap and bet):
        return False
    return any(outcome.felt.net * bet > cap for outcome in wager.outcomes)


def _winning_sentences(meter: WinningMeter, attack: Attack, says_even: bool) -> list[str]:
    name, sentences = meter_name(meter.meter), []
    if meter.amounts:
        starts, slight = (
            f"from a {name} of about {amount(Fraction(f'{each:.3g}'))}"
            if each
            else f"at any {name}"
            for each in meter.amounts
        )
        tags = "these tags" if attack.is_counted else "the suggested tags"
        bets = "flat bets, no main bet" if attack.main else "flat bets"
        sentences.append(
            f"With {tags}, {bets} and the best trigger, a counter starts to win ({WORTHLESS} per "
            f"100 hands) {starts}, and wins {SLIGHT} per 100 hands {slight}."
        )
    if meter.break_even and says_even:
        sentences.append(
            f"Above a {name} of {fixed(meter.break_even, 0)}, any player has the edge."
        )
    return sentences


def _wins(play: Winnings | None) -> bool:
    return play is not None and (win := play.units_per_shoe) > _CLEAR * win.error


def _answer(found: Count, stake: float) -> str:
    play, win = found.winnings, found.winnings.units_per_shoe
    wager = "this wager" if len(found.attack.targets) == 1 else "these wagers"
    if _wins(play):
        who = "A counter" if found.counter else "Perfect play"
        cash = play.units_per_100_hands * stake
        if cash < WORTHLESS:
            return f"{'This count' if found.counter else who} wins next to nothing at this bet."
        ceiling = found.ceiling if found.counter else None
        if ceiling and cash < SLIGHT <= ceiling.units_per_100_hands * stake / 2:
            return f"This count barely beats {wager}, but a stronger one may win far more."
        return f"{who} beats {wager}{', but barely' if cash < SLIGHT else ''}."
    if play.bets and win >= -_CLEAR * win.error:
        how = "These shoes are too few" if found.shoes else "The calculation is too rough"
        return f"{how} to tell a win from none."
    if found.counter:
        return f"This count does not beat {wager}."
    return f"No counter beats {wager} on these shoes."


def band_name(low: Fraction | None, high: Fraction | None) -> str:
    """The true counts from one to just under another; None is open."""
    if low is None:
        return f"under {amount(high or Fraction())}"
    return f"{amount(low)} or more" if high is None else f"{amount(low)} to {amount(high)}"


def count_sentences(attack: Attack, search: TagSearch | None, trial_shoes: int) -> list[str]:
    """A paragraph on each wager's tags and bets, and one on the search for the tags."""
    paragraphs = [
        (f"{target.effects.wager}: " if len(attack.targets) > 1 else "")
        + f"{tags_sentence(target.effects)} {_bets_sentence(target, trial_shoes)}"
        + _start_sentence(target)
        for target in attack.targets
    ]
    if search:
        paragraphs.append(
            f"Of {search.tried:,} balanced sets of tags from -{search.level} to {search.level}, "
            "these have the largest calculated win. The search is not exhaustive."
        )
    return paragraphs


def _bets_sentence(target: Target, trial_shoes: int) -> str:
    how = f"on {trial_shoes:,} other shoes" if trial_shoes else "by calculation"
    name = target.countable.style.count_name
    if not target.ramp:
        return f"No trigger {'won' if trial_shoes else 'wins'} {how}, so the count never bets."
    if [step.units for step in target.ramp] != [1]:
        steps = series([f"{amount(units)} from {amount(count)}" for count, units in target.ramp])
        return f"The units bet, by {name}, are {steps}."
    chosen = f", the best trigger {how}" if target.is_chosen else ""
    return f"The count bets at a {name} of {amount(target.ramp[0].true_count)} or more{chosen}."


def _start_sentence(target: Target) -> str:
    if not target.start:
        return ""
    return (
        " The cards missing from full decks count as seen, so the running count starts at "
        f"{target.start:+,}."
    )


def terms_sentences(attack: Attack) -> list[str]:
    """What the figures assume of a main bet, a bet made in mid-hand and a meter."""
    wagers, sentences = [target.countable.bet.wager for target in attack.targets], []
    if attack.main:
        main = attack.main.bet
        hands = "every hand" if attack.every_hand else "each hand that is bet"
        sentences.append(
            f"The win is after the cost of {amount(main.money or Fraction())} on "
            f"{main.wager.name}, on {hands}."
        )
    if any(wager.offered.text for wager in wagers):
        sentences.append(
            "Only hands on which the bet exists count as bet. The count and perfect play decide "
            "before the hand, and do not use its cards that are face up by then; those may be "
            "worth more."
        )
    return [" ".join(sentences)] if sentences else []
