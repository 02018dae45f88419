"""The probability of one condition, on the next hand or roll."""

EXAMPLES = """
    chance baccarat "banker.wins" --given "not tie"
    chance craps "won or lost" --point 4 --explain
    chance craps "total == 8 and hard" --before "total == 7"
"""
