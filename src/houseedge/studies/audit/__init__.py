"""Whether recorded play was luck, skill or error.

It reads a log with a row for each bet, from any number of shoes and patrons. It gives the chance of
each patron's result, tests whether his bets follow the cards as a counter's do, and lists every
wrong draw, winner or pay. A summary of the bets, with no hands, is enough for luck alone.
"""

EXAMPLES = """
    audit examples/pit-log.csv
    audit hands.csv mine.toml --decks 6 -o memo.pdf
    audit bets.csv --result 25,000 --rebate 10%
"""
