"""Whether the result of recorded play could be luck.

It reads a log of the bets that were really made, and gives the expected result and the chance of
the player's result or a better one. Each bet is taken to be on a hand or roll of its own.
"""

EXAMPLES = """
    audit bets.csv --result 25,000
    audit bets.csv mine.toml --rebate 10%
"""
