"""One deal, made a card at a time: in a row, or in steps with the bettor's choices."""

from collections.abc import Iterator, Mapping, Sequence

from houseedge.cards.card import Card
from houseedge.cards.card_names import detail_read
from houseedge.errors import InputError, quote
from houseedge.figures import amount, series
from houseedge.games.cards.steps.dealing import PlayedOut
from houseedge.games.cards.steps.model import Sighting, Steps
from houseedge.games.cards.steps.play import Play
from houseedge.games.cards.table import CardsTable, slots_of
from houseedge.games.deal import ANY, NEXT, Dealer, Round, ShoeDealer, Side, card_facts
from houseedge.wager.settlement import Settlement


class CardsDealer(ShoeDealer):
    """Deals the table's number of cards in a row."""

    def __init__(self, table: CardsTable, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        table.shoe.require(detail_read(settlement.questions if settlement else ()))
        self.most = table.deal

    @classmethod
    def at(cls, table: CardsTable, settlement: Settlement | None) -> Dealer:
        return (
            StepsDealer(table, settlement, table.steps) if table.steps else cls(table, settlement)
        )

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        pieces = pieces[: self.most]
        cards = [self.cards[piece] for piece in pieces]
        sides = {"The cards": Side(cards, "", self.most)}
        if len(cards) < self.most:
            return Round(pieces, sides, f"card {len(cards) + 1}")
        facts = card_facts(slots_of(self.most), cards)
        return Round(pieces, sides, result=f"The deal is {' '.join(pieces)}.", facts=facts)


class StepsDealer(ShoeDealer):
    """Follows a wager's steps. Choices are entered like cards; one left open is the best."""

    search_rounds = 3_000

    def __init__(self, table: CardsTable, settlement: Settlement | None, steps: Steps) -> None:
        super().__init__(table, settlement)
        self._steps, self._questions = steps, settlement.questions if settlement else ()
        table.shoe.require(detail_read(self._questions))
        is_solved = settlement and settlement.wager.has_best_play
        self._play = Play(steps, table.shoe, self._questions, settlement) if is_solved else None

    def draw(self, wanted: str, earlier: Sequence[Round], so_far: Sequence[str]) -> str:
        game, best = self._followed(so_far)
        if not game.needs_choice:
            return super().draw(wanted, earlier, [x for x in so_far if x in self.cards])
        names = [*dict(game.needs_choice.choose)]
        if wanted in names or (wanted == ANY and best):
            return wanted if wanted in names else best[-1]
        cause = "no choice is best until the wager is finished." if wanted == ANY else ""
        cause = cause or f"{quote(wanted)} is not one of the bettor's choices."
        raise InputError(f"{cause} Choose {series(names, 'or')}.", NEXT)

    def at_random(self, earlier: Sequence[Round]) -> Round:
        pieces: list[str] = []

        def shoe() -> Iterator[Card]:
            while True:
                pieces.append(
                    ShoeDealer.draw(self, ANY, (), [x for x in pieces if x in self.cards])
                )
                yield self.cards[pieces[-1]]

        def choose(sights: Mapping[int, Sequence[Sighting]], taken: Mapping[int, str]) -> str:
            assert self._play  # a winner is sought only for a wager
            pieces.append(self._play.choice(sights, taken))
            return pieces[-1]

        game = PlayedOut(self._steps, shoe(), choose)
        return Round(pieces, {}, answers=game.answers(self._questions))

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        game, best = self._followed(pieces)
        sides = {
            hand: Side(cards, "", len(cards) + (hand == game.needs_card))
            for hand, cards in game.hands.items()
            if cards or hand == game.needs_card
        }
        reasons = list(self._told(game, best))
        if step := game.needs_choice:
            return Round(
                pieces, sides, "what the bettor does", reasons, choices=[*dict(step.choose)]
            )
        if game.needs_card:
            return Round(pieces, sides, f"the next card for {game.needs_card}", reasons)
        answers = game.answers(self._questions)
        return Round(pieces, sides, "", reasons, "The deal is over.", answers=answers)

    def _followed(self, pieces: Sequence[str]) -> tuple[PlayedOut, list[str]]:
        """The game on these pieces, and the best choice each time that the bettor was asked."""
        chosen, best = (x for x in pieces if x not in self.cards), list[str]()

        def choose(
            sights: Mapping[int, Sequence[Sighting]], taken: Mapping[int, str]
        ) -> str | None:
            if self._play:
                best.append(self._play.choice(sights, taken))
            return next(chosen, None)

        cards = (self.cards[x] for x in pieces if x in self.cards)
        return PlayedOut(self._steps, cards, choose), best

    def _told(self, game: PlayedOut, best: Sequence[str]) -> Iterator[str]:
        """A sentence or two for each step that has run."""
        advice = iter(best)
        for step in game.ran:
            name, said = game.choices.get(step.position), []
            if step.when:
                said.append("Its condition holds.")
            said += [f"{hand} starts with {card}." for hand, card in step.start]
            if step.deal:
                deals = series([f"{cards} to {hand}" for hand, cards in step.deal])
                said.append(f"Deal {deals}{step.until and f', until {step.until}'}.")
            if step.is_solved and (name or step is game.needs_choice):
                said.append(f"The bettor is shown {series(step.sees) or 'nothing more'}.")
                said += [f"The best choice is {x}." for x in [next(advice, "")] if x]
            if name:
                units = dict(step.choose)[name]
                adds = f", which adds {amount(units)} to the stake" if units else ""
                said.append(f"The choice made is {name}{adds}.")
            if step.deal or step.start or step.choose:
                yield f"Step {step.position + 1}. {' '.join(said)}"
