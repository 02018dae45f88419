"""A wager's return on any shoe, as a polynomial in the numbers of cards left."""
