"""A session of flat bets as a random walk, and the methods that solve it."""
