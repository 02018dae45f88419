"""What happens to a player's bankroll: the chance of ruin, of a goal and of being ahead.

For flat bets on a wager, give a goal, a number of bets or both. For strategies, give a goal or a
number of rolls, shooters or hands. It can also price a rebate, and say whether a result could be
luck. Nothing is simulated unless you ask.
"""

EXAMPLES = """
    session craps/pass --bankroll 20 --goal 40
    session craps/pass --odds 3-4-5 --bankroll 500 --bet 10 --bets 100
    session baccarat/banker --bet 100 --bets 50,000 --plot month.png
    session strategies/iron-cross strategies/inside --bankroll 500 --shooters 10
"""
