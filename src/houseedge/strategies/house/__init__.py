"""The house's side of a table: what it wins from all the bets together, and what it risks.

`action` reads the bets as a strategy. If its rounds are all alike, `rounds` adds them up. If bets
stay up or the stakes remember, `chains` follows each bet, `moments` gives the mean and the
variance, and `periods` the distribution. `figures` asks either kind for what a manager wants, and
`limits` finds the stakes that a reserve can bear. Until `figures`, a result is the players'.
"""
