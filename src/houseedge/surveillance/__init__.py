"""Recorded play: whether it was luck, skill or error.

`log_file` reads a log's rows, by its `log_columns`, and `logged_bets` finds their wagers.
`settling` pays each bet from the cards and lists the errors. `luck` gives the chance of a result,
with the bets on one round joined by `together`. `pricing` values each bet on the cards then unseen,
and `following` tests whether the bets follow that value. `skill` does those two for a patron, and
`audit` puts it all together.
"""
