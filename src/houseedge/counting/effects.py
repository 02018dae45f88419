"""Effects of removal: how the player's return changes when one card leaves the shoe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from houseedge.analysis.bet import Bet
from houseedge.approximate import Estimate
from houseedge.cards.card import parse_card
from houseedge.counting.exact.circuit import without_each
from houseedge.counting.scope import Countable
from houseedge.counting.suggestion import correlation, suggest_tags
from houseedge.counting.tags import Tags, deck_total, tags_by_kind, tags_text
from houseedge.errors import InputError, LimitError, Notice, about, quote
from houseedge.figures import fixed, percent
from houseedge.progress import Progress, silent

# On each bet made: from the shoe, and then from the shoe less one card of each kind.
_Returns = Sequence[Fraction | None]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


@dataclass(frozen=True, slots=True)
class Effects:
    """The exact effects on one shoe, and a count's tags."""

    wager: str
    setting: str
    house_edge: Fraction
    effects: Mapping[str, Fraction | None]  # by card; None if the shoe cannot spare one
    tags: Tags
    suggested: bool
    betting_correlation: float | None  # None if all the effects, or all the tags, are alike
    warnings: tuple[str, ...]

    @property
    def correlation(self) -> Estimate | None:
        """The betting correlation with its error: it is exact but for a square root."""
        if self.betting_correlation is None:
            return None
        return Estimate(self.betting_correlation, 1e-15)


def effects_of_removal(bet: Bet, tags: Tags | None = None, progress: Progress = silent) -> Effects:
    """Each card's effect, and how well these tags, or suggested ones, follow the effects."""
    countable = Countable(bet, progress=progress)
    try:
        countable.polynomial()
    except LimitError:
        return effects_on(countable, tags, _tallied_returns)
    return effects_on(countable, tags)


def effects_on(
    countable: Countable, tags: Tags | None, returns: Callable[[Countable], _Returns] | None = None
) -> Effects:
    """The effects of removal on a bet that is known to be countable."""
    bet, cards, needed = countable.bet, countable.cards, len(countable.dealing.slots)
    if countable.shoe.size <= needed:
        raise InputError(
            f"the shoe has only {_NUMBERS[needed - 1]} cards, so with one removed no "
            f"{bet.game.round} could be dealt. Give it at least {_NUMBERS[needed]}."
        )
    given = None if tags is None else tags_by_kind(tags, cards)
    full, *others = (returns or _returns)(countable)
    if full is None:
        cause = f"{quote(bet.wager.offered.text)} can never happen here, so the bet is never made."
        raise InputError(f"{cause} Give a condition that can.", bet.wager.offered_at)
    effects = [None if each is None else each - full for each in others]
    chosen = suggest_tags(effects) if given is None else given
    warnings = [*countable.rules.notes] if countable.rules else []
    if full > 0:
        cause = f"the player has the advantage before any counting, by {percent(full)}."
        warnings.append(Notice(f"{cause} Check the pays and the conditions.", bet.wager.place))
    if (excess := deck_total(chosen)) and not countable.style.running:
        warnings.append(
            f"the tags are not balanced: a deck adds up to {excess:+,}, so the true count drifts "
            "as the shoe is dealt."
        )
    return Effects(
        bet.wager.name,
        bet.setting,
        -full,
        dict(zip(cards, effects, strict=True)),
        dict(zip(cards, chosen, strict=True)),
        tags is None,
        correlation(chosen, effects),
        tuple(warnings),
    )


def _returns(countable: Countable) -> _Returns:
    nets = without_each(countable.polynomial(), countable.counts)
    if all(countable.offered):
        return nets
    bets = without_each(countable.polynomial(countable.offered), countable.counts)
    return [
        net / made if made and net is not None else None
        for net, made in zip(nets, bets, strict=True)
    ]


def _tallied_returns(countable: Countable) -> _Returns:
    """The returns from a tally of each shoe. This is far slower, but it needs no polynomial."""
    if countable.rules:
        with about(countable.bet.wager.place):
            return [
                *countable.rules.returns([*map(parse_card, countable.cards)], countable.progress)
            ]
    bet, settlement, found = countable.bet, countable.settlement, list[Fraction | None]()
    for card, count in [("", 1), *zip(countable.cards, countable.counts, strict=True)]:

        def progress(*_: object) -> None:
            countable.progress("Removing cards", len(found), 1 + len(countable.cards))

        if not count:
            found.append(None)
            continue
        shoe = countable.shoe.without(map(parse_card, card.split()))
        tally = bet._replace(table=replace(bet.table, shoe=shoe)).tally(progress=progress)
        chances = settlement.chances(tally.chances)
        found.append(sum((settlement.net(x) * chance for x, chance in chances.items()), Fraction()))
    return found


def tags_sentence(found: Effects) -> str:
    """How well the tags follow the effects."""
    if len(set(found.effects.values()) - {None}) == 1:
        own = f" The tags are {tags_text(found.tags)}." if any(found.tags.values()) else ""
        return f"Every card has the same effect, so no tags can follow this wager.{own}"
    if found.betting_correlation is None:
        return "These tags are all alike, so they have no betting correlation."
    tags = "suggested tags" if found.suggested else "tags"
    correlation = fixed(found.betting_correlation, 3)
    return f"The {tags} {tags_text(found.tags)} have a betting correlation of {correlation}."
