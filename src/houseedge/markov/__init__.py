"""A bet that lasts several rounds, as an absorbing Markov chain. Knows no game.

A game describes one `events.Round`. Then `solve(merge(explore(...)))` gives exact chances.
"""
