"""Recorded play: logs of bets, and what luck would give to those bets."""
