"""A long solve runs in a process of its own, so that it can be stopped."""

import subprocess

import pytest
from wagers import wager_text

from houseedge import analyze
from houseedge.analysis.analysis import analyze as analyze_bet
from houseedge.analysis.bet import Bet
from houseedge.games.craps.table import CrapsTable
from houseedge.games.registry import read_wager
from houseedge.markov import linear


def test_a_solve_in_its_own_process_is_exact(monkeypatch):
    monkeypatch.setattr(linear, "_LONG", 0)
    found = analyze(wager_text("craps", ("streak(hard) == 41", 1)))
    assert found.mean_rolls == sum(6**n for n in range(1, 42))  # the mean wait for a run


def test_ctrl_c_during_a_long_solve_kills_it(monkeypatch):
    started, popen = [], subprocess.Popen

    def start(*args, **options):
        started.append(popen(*args, **options))
        return started[-1]

    def progress(*_):
        if started:
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", start)
    wager = read_wager(wager_text("craps", ("streak(hard) == 1999", 1)), "own")
    with pytest.raises(KeyboardInterrupt):
        analyze_bet(Bet(wager, CrapsTable()), progress)
    assert started[0].returncode not in (None, 0)
