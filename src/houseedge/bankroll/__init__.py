"""What happens to a bankroll when one wager is bet again and again.

`session` gives the risk of flat bets by a `plan`, and `best` finds the best way to play. Both turn
the wager into a random walk (`stakes`), which one of the methods in `walks` solves.
"""
