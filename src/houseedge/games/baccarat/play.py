"""One hand played out, with the reason for each draw and the ways to deal it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from houseedge.cards.shoe import Shoe
from houseedge.errors import InputError
from houseedge.figures import series
from houseedge.games.baccarat.rules import ANY_CARD, NATURAL, DrawingRules


@dataclass(frozen=True, slots=True)
class PlayedHand:
    """A hand that has been played to its end."""

    player: tuple[int, ...]  # the values of each side's two or three cards
    banker: tuple[int, ...]
    reasons: tuple[str, str]  # why Player, then Banker, drew or stood
    factors: tuple[tuple[int, ...], ...] | None  # of the ways: each pair, the fifth, the sixth

    @property
    def player_total(self) -> int:
        return sum(self.player) % 10

    @property
    def banker_total(self) -> int:
        return sum(self.banker) % 10

    @property
    def winner(self) -> str:
        lead = self.player_total - self.banker_total
        return "P" if lead > 0 else "B" if lead < 0 else "T"

    @property
    def ways(self) -> int | None:
        return None if self.factors is None else prod(map(prod, self.factors))


def play_hand(values: Sequence[int], shoe: Shoe, rules: DrawingRules) -> PlayedHand:
    """Play Player's two values, Banker's two, and the fifth and the sixth if they are known."""
    if not 4 <= len(values) <= 6:
        raise InputError(
            f"a hand has four to six cards, not {len(values)}. Give Player's two, Banker's two, "
            "and then any others in the order dealt."
        )
    player, banker, spare = list(values[:2]), list(values[2:4]), list(values[4:])
    p, b = sum(player) % 10, sum(banker) % 10
    fifth = spare[0] if spare else 0  # it matters only if Player takes it

    def draw(side: str, total: int) -> int:
        if not spare:
            cause = f"{side} has {total} and draws, so this hand needs another card."
            raise InputError(f"{cause} Add it after the others.")
        return spare.pop(0)

    if rules.player_takes(p, b):
        player.append(draw("Player", p))
    if rules.banker_takes(p, b, fifth):
        banker.append(draw("Banker", b))
    against = fifth if len(player) == 3 else None
    reasons = (
        _reason("Player", player, b, f"Player draws on {listed(rules.player_draws)}"),
        _reason("Banker", banker, p, _banker_rule(rules, b, against)),
    )
    return PlayedHand(
        tuple(player), tuple(banker), reasons, None if shoe.infinite else _factors(values, shoe)
    )


def listed(numbers: frozenset[int]) -> str:
    """
    >>> listed(frozenset(range(6))), listed(frozenset({6, 7})), listed(ANY_CARD - {8})
    ('0 to 5', '6 or 7', 'anything but 8')
    """
    if len(numbers) in (0, 10):
        return "anything" if numbers else "nothing"
    if len(numbers) == 9:
        return f"anything but {min(ANY_CARD - numbers)}"
    if len(numbers) > 2 and max(numbers) - min(numbers) == len(numbers) - 1:
        return f"{min(numbers)} to {max(numbers)}"
    return series(sorted(numbers), "or")


def _banker_rule(rules: DrawingRules, total: int, against: int | None) -> str:
    if against is None or total >= NATURAL:
        return f"when Player stands, Banker draws on {listed(rules.banker_draws)}"
    cards = listed(rules.banker_draws_against[total])
    return f"Player's third card counts {against}, and on {total} Banker draws against {cards}"


def _reason(side: str, cards: Sequence[int], other_total: int, rule: str) -> str:
    total = sum(cards[:2]) % 10
    if total >= NATURAL:
        return f"{side} stands on a natural {total}: a natural stops both hands."
    if other_total >= NATURAL:
        return f"{side} stands on {total}: the other hand's natural {other_total} stops both."
    if len(cards) == 2:
        return f"{side} stands on {total}: {rule}."
    return f"{side} has {total} and draws {cards[2]}, making {sum(cards) % 10}: {rule}."


def _factors(values: Sequence[int], shoe: Shoe) -> tuple[tuple[int, ...], ...]:
    dealt: Counter[int] = Counter()
    left = []
    for value in values:
        left.append(max(0, shoe.values[value] - dealt[value]))
        dealt[value] += 1
    left += [shoe.size - n for n in range(len(values), 6)]  # a card never dealt may be any
    pairs = [((2,) if values[n] != values[n + 1] else ()) + (left[n], left[n + 1]) for n in (0, 2)]
    return (*pairs, (left[4],), (left[5],))
