"""The worth of seeing a card, or anything else, before the bet."""

EXAMPLES = """
    peek baccarat/player baccarat/banker baccarat/tie --sees p1.value
    peek craps/pass craps/dont-pass --sees high --must-bet
"""
