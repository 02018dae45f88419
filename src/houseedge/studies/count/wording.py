"""Sentences about an attack: its counts, its bets and its terms."""

from fractions import Fraction

from houseedge.counting.attack import Attack, Target
from houseedge.counting.effects import tags_sentence
from houseedge.counting.results import Search
from houseedge.figures import amount, series


def band_name(low: Fraction | None, high: Fraction | None) -> str:
    """The true counts from one to just under another; None is open."""
    if low is None:
        return f"under {amount(high or Fraction())}"
    return f"{amount(low)} or more" if high is None else f"{amount(low)} to {amount(high)}"


def count_sentences(attack: Attack, search: Search | None, trial_shoes: int) -> list[str]:
    """A paragraph on each wager's tags and bets, and one on the search for the tags."""
    paragraphs = [
        (f"{target.effects.wager}: " if len(attack.targets) > 1 else "")
        + f"{tags_sentence(target.effects)} {_bets(target, trial_shoes)}{_start(target)}"
        for target in attack.targets
    ]
    if search:
        paragraphs.append(
            f"Of {search.tried:,} balanced sets of tags from -{search.level} to {search.level}, "
            "these have the largest calculated win. The search is not exhaustive."
        )
    return paragraphs


def _bets(target: Target, trial_shoes: int) -> str:
    how = f"on {trial_shoes:,} other shoes" if trial_shoes else "by calculation"
    if not target.ramp:
        return f"No trigger {'won' if trial_shoes else 'wins'} {how}, so the count never bets."
    if [step.units for step in target.ramp] != [1]:
        steps = series([f"{amount(units)} from {amount(count)}" for count, units in target.ramp])
        return f"The units bet, by true count, are {steps}."
    chosen = f", the best trigger {how}" if target.is_chosen else ""
    return f"The count bets at a true count of {amount(target.ramp[0].true_count)} or more{chosen}."


def _start(target: Target) -> str:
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
