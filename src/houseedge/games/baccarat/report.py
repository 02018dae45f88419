"""Baccarat in words: its rules, its method, the working of a figure and a hand played out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from houseedge.cards.card import VALUES
from houseedge.cards.shoe import Shoe
from houseedge.display.blocks import Block, Grid
from houseedge.games.baccarat.play import listed, play_hand
from houseedge.games.baccarat.rules import NATURAL, DrawingRules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.report import Words, full_shoes, part_read, shoe_blocks
from houseedge.games.simulation.cards import face
from houseedge.games.simulation.record import Example
from houseedge.games.working import PlainWorking
from houseedge.progress import Progress
from houseedge.wager.logic import facts_read
from houseedge.wager.model import Wager


class _Working(PlainWorking):
    def wager(self, wager: Wager, table: BaccaratTable, progress: Progress) -> list[Block]:
        return [*super().wager(wager, table, progress), *([_onward(table)] if table.spans else [])]


WORKING = _Working(lambda table: shoe_sentence(table.shoe), "played by the drawing rules and tried")


def _onward(table: BaccaratTable) -> str:
    source = "the full shoe" if table.is_independent else "the cards that are left"
    return (
        f"While none matches, the bet stays up for another hand, dealt from {source}. An outcome's "
        "chance is the sum, over every run of hands that ends in it, of the product of each hand's "
        "chance."
    )


def shoe_sentence(shoe: Shoe) -> str:
    """A sentence that says in how many ways the six cards can come."""
    if shoe.infinite:
        return "Six cards decide a hand. From an infinite shoe they come in 52⁶ equal ways."
    factors = " × ".join(str(shoe.size - n) for n in range(6))
    return f"Six cards decide a hand, and can come in {factors} = {shoe.total_ways:,} equal ways."


class BaccaratWords(Words[BaccaratTable]):
    example_titles = ("Cards", "The play")

    def rules(self) -> list[Block]:
        rules, titles = (
            self.table.rules,
            ["Banker's two-card total", "Draws when Player's third card is"],
        )
        grid = Grid(titles, _banker_table(rules), words=(0, 1))
        return [*house_rules(rules, with_table=False), grid, *shoe_blocks(self.table.shoe)]

    def method(self) -> str:
        counted = (
            f"{shoe_sentence(self.table.shoe)} Each is played by the drawing rules and tried "
            "against the wager's outcomes; hands that the wager cannot tell apart are counted "
            "together."
        )
        if not self.table.spans:
            return (
                f"Baccarat is counted in full. {counted} An outcome's probability is its ways over "
                "the total. Unseen burn cards do not change these figures."
            )
        how = (
            "Its hands are independent, so the bet is an absorbing Markov chain, solved in "
            "fractions."
            if self.table.is_independent
            else "Each later hand is counted from the cards that the earlier ones leave."
        )
        return f"A baccarat bet over several hands is followed hand by hand. {counted} {how}"

    def terms(self) -> list[str]:
        said = ["The bet is settled on one hand."]
        if self.table.spans:
            dealt = (
                "Each hand is dealt from the full shoe"
                if self.table.is_independent
                else "The cards dealt stay out of the shoe"
            )
            said = [f"The bet stays up until a hand matches an outcome. {dealt}."]
        elif not self.wager.offered.text:
            said = ["The bet is made before the deal, and is settled on that one hand."]
        read = facts_read(outcome.when.test for outcome in self.wager.outcomes)
        if any(name.startswith(("card5.", "card6.")) for name in read):
            said.append("A card that is not drawn is left out of lists, and fails any comparison.")
        return said

    def simulated(self) -> str:
        if self.table.spans:
            return "each followed hand by hand until it settled"
        return "each on a hand dealt from the full shoe"

    def sights(self) -> Mapping[str, str]:
        cards = {"Player's first card": "p1", "Banker's first card": "b1"}
        if not self.table.spans:
            cards |= {"the fifth card out": "card5", "the sixth card out": "card6"}
        return {words: name + part_read(self.wager) for words, name in cards.items()}

    def example(self, example: Example) -> list[str]:
        hands = [self._hand(cards) for cards in example[1:]]
        if self.table.spans:
            return [
                "\n".join(" · ".join(sides[:2]) for sides, _, _ in hands),
                " ".join(result for _, _, result in hands),
            ]
        ((sides, reasons, result),) = hands
        return ["\n".join(sides), f"{reasons} {result}"]

    def _hand(self, cards: Sequence[int]) -> tuple[list[str], str, str]:
        """Each side's cards and any left over, the reasons for the draws, and the result."""
        shoe = self.table.shoe
        faces = [face(card, shoe) for card in cards]
        played = play_hand([VALUES[card // 4 - 1] for card in cards], shoe, self.table.rules)
        hands = {"Player": faces[:2], "Banker": faces[2:4], "Next": faces[4:]}
        for side, values in (("Player", played.player), ("Banker", played.banker)):
            hands[side] += [hands["Next"].pop(0) for _ in values[2:]]
        totals = sorted((played.player_total, played.banker_total), reverse=True)
        winner = {"P": "Player wins", "B": "Banker wins", "T": "The hands tie"}[played.winner]
        sides = [f"{name} {' '.join(held)}" for name, held in hands.items() if held]
        return sides, " ".join(played.reasons), f"{winner}, {totals[0]} to {totals[1]}."

    def by_decks(self) -> Mapping[str, BaccaratTable]:
        shoes = full_shoes(self.table.shoe)
        return {label: replace(self.table, shoe=shoe) for label, shoe in shoes.items()}


def house_rules(rules: DrawingRules, with_table: bool) -> list[str]:
    """The rules. Without Banker's table, they point to one that the caller sets below them."""
    against = "; ".join(f"on {total}, against {cards}" for total, cards in _banker_table(rules))
    return [
        "Player and Banker get two cards each. An ace counts 1, a ten or picture 0, and any other "
        "card its face. A hand's total is the last digit of its sum. The higher total wins, and "
        "equal totals tie.",
        f"A two-card total of {NATURAL} or 9 is a natural, and stops both hands. Otherwise Player "
        f"draws a third card on {listed(rules.player_draws)}. If Player stands, Banker draws on "
        f"{listed(rules.banker_draws)}.",
        "If Player draws, Banker goes by its own total and the value of Player's third card. It "
        + (f"draws {against}." if with_table else "draws as this table says."),
    ]


def _banker_table(rules: DrawingRules) -> list[tuple[str, str]]:
    """Banker's totals, and the third cards that it draws against.

    >>> _banker_table(DrawingRules())[:2]
    [('0 to 2', 'anything'), ('3', 'anything but 8')]
    """
    totals: dict[frozenset[int], set[int]] = {}
    for total, cards in enumerate(rules.banker_draws_against):
        totals.setdefault(cards, set()).add(total)
    return [(listed(frozenset(each)), listed(cards)) for cards, each in totals.items()]
