"""A wager at a table on its terms of sale: its rows, edges and jackpot."""
