"""A strategy with a bankroll: the whole distribution of the result, until it stops."""
