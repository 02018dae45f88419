"""Dice thrown one by one."""

import numpy as np

from houseedge.games.dice.table import DiceTable
from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array
from houseedge.games.simulation.simulator import Random, SimulatedRound, Simulator


class DiceSimulator(Simulator[DiceTable]):
    @property
    def stays_up(self) -> bool:
        return self._table.spans

    def _round(self, before: Array, number: int, random: Random) -> SimulatedRound:
        thrown = np.array([random.choice(faces, before.shape[1]) for faces in self._table.each])
        dice = {f"d{n}": Evaluated(die) for n, die in enumerate(thrown, 1)}
        names = {"total": Evaluated(thrown.sum(axis=0)), "dice": Evaluated(items=[*dice.values()])}
        throws = {"throws": Evaluated(number)} if self._table.spans else {}
        return SimulatedRound(thrown, dice | names | throws, before)
