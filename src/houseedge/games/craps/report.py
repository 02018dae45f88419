"""Craps in words: its rules, its method and a bet's rolls."""

from dataclasses import replace
from fractions import Fraction

from houseedge.display.blocks import Block, Heading
from houseedge.errors import LimitError
from houseedge.figures import series
from houseedge.games.craps.dice import Dice
from houseedge.games.craps.one_roll import first_rolls
from houseedge.games.craps.rules import TOTALS
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.vocabulary import reads_the_point
from houseedge.games.craps.working import first_roll_blocks
from houseedge.games.report import Words
from houseedge.games.simulation.record import Example
from houseedge.progress import Progress


class CrapsWords(Words[CrapsTable]):
    example_titles = ("The rolls",)

    def rules(self) -> list[Block]:
        return [*house_rules(self.table)]

    def method(self) -> str:
        return (
            "Craps is solved as an absorbing Markov chain. A state is the point and whatever the "
            "wager counts; each roll leads to another state or settles the bet. The chain's "
            "equations are solved in fractions, with no limit on the number of rolls."
        )

    def terms(self) -> list[str]:
        keys, odds = self.wager.keys, self.table.odds
        settled = "stays up until a roll matches an outcome"
        if any(outcome.is_catch_all for outcome in self.wager.outcomes):
            settled = "is settled by that roll" if self._is_made_any_time() else "lasts one roll"
        said = [f"The bet {self._when_made()}, and {settled}."]
        if odds:
            times = "3 on a 4 or 10, 4 on a 5 or 9 and 5 on a 6 or 8"
            how = "takes odds of" if keys["odds"] == "take" else "lays odds to win"
            said.append(
                f"Once the bet has its point, the player {how} a multiple of the flat bet: "
                f"{times if odds.multiple is None else odds.multiple}. They are paid at true odds, "
                f"and {'stay in action' if keys['odds_working'] else 'are off'} on a come-out roll."
            )
        return said

    def _is_made_any_time(self) -> bool:
        """Whether neither the file nor any condition cares if a point is on."""
        return self.wager.keys["made"] != "point" and not reads_the_point(self.wager)

    def _when_made(self) -> str:
        if self._is_made_any_time():
            return "may be made before any roll"
        if self.table.point:
            return f"is made while the point is {self.table.point}"
        is_on_point = self.wager.keys["made"] == "point"
        return "is made while a point is on" if is_on_point else "is made before a come-out roll"

    def simulated(self) -> str:
        return "each followed roll by roll until it settled"

    def controlled(self) -> tuple[str, CrapsTable] | None:
        if not self.table.dice.is_fair:
            return None
        shooter = "a shooter who could roll a 7 once in seven rolls, and not once in six"
        return shooter, replace(self.table, dice=Dice(sevens=Fraction(1, 7)))

    def example(self, example: Example) -> list[str]:
        (point,), *rolls = example
        if self._is_made_any_time():
            totals = [f"{one + other} ({one}+{other})" for one, other in rolls]
            return [f"The shooter rolls {series(totals, 'then')}."]
        start, said = f"With the point at {point}" if point else "From a come-out", []
        for one, other in rolls:
            won, lost, following = self.table.rules.result(point, one + other)
            note = ", natural" if won else ", craps" if lost else ", the point"
            if point:
                note = ", point made" if won else ", seven-out" if lost else ""
            said.append(f"{one + other} ({one}+{other}{note})")
            point = following
        return [f"{start}, the shooter rolls {series(said, 'then')}."]

    def working(self, progress: Progress) -> list[Block]:
        try:
            rolls = first_rolls(self.wager, self.table, progress)
        except LimitError:
            return []
        heading = Heading("The chance to win, by the first roll")
        return [heading, *first_roll_blocks(rolls, self.wager, self.table)]


def house_rules(table: CrapsTable) -> list[str]:
    """The dice and the come-out rules."""
    rules, first, second = table.rules, table.dice.first, table.dice.second
    dice = "two fair dice"
    if first != second:
        dice = (
            f"two unlike dice. The faces 1 to 6 have the weights {series(first)} on the first, "
            f"and {series(second)} on the second"
        )
    elif table.dice.is_controlled:
        ways = series([table.dice.ways(total) for total in TOTALS])
        dice = f"two dice so that the totals 2 to 12 come in the proportions {ways}"
        if table.dice.log and any(len(roll) == 2 for roll, _ in table.dice.log.rolls):
            hard = series([table.dice.pair_ways(face, face) for face in range(2, 6)])
            dice += (
                f", with each pair of faces as logged: {hard} of those are a hard 4, 6, 8 and 10"
            )
        dice += ". Odds are paid as for fair dice"
    elif not table.dice.is_fair:
        dice = f"two loaded dice, whose faces 1 to 6 have the weights {series(first)}"
    results = {
        "is a natural, and wins for the Pass line": rules.naturals,
        "is craps, and loses for the Pass line": rules.craps,
        "becomes the point": rules.points,
    }
    comeout = [f"{series(sorted(of), 'or')} {result}" for result, of in results.items() if of]
    return [
        f"The shooter rolls {dice}. On a come-out roll, {'; '.join(comeout)}.",
        "With a point on, the shooter rolls until the point comes again, which wins for the Pass "
        "line, or a 7 comes first, which is a seven-out and loses. A come-out roll follows.",
    ]
