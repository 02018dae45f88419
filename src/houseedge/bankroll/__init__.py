"""What happens to a bankroll: walks, sums of bets, and the best play."""
