"""Dice thrown one by one."""

from houseedge.games.dice.table import DiceTable
from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array
from houseedge.games.simulation.simulator import Random, Round, Simulator


class DiceSimulator(Simulator[DiceTable]):
    def _round(self, before: Array, number: int, random: Random) -> Round:
        thrown = random.choice(self._table.faces, (self._table.dice, before.shape[1]))
        dice = {f"d{n}": Evaluated(die) for n, die in enumerate(thrown, 1)}
        names = {"total": Evaluated(thrown.sum(axis=0)), "dice": Evaluated(items=[*dice.values()])}
        return Round(thrown, dice | names, before)
