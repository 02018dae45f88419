"""The best way to play for a goal, or for a rebate on a loss.

With a goal, it sizes each bet so as to reach the goal most often, and compares that with bold play
and flat bets. With a rebate, it finds the win and the loss at which a flat bettor should quit.
"""

EXAMPLES = """
    best craps/pass --bankroll 20 --goal 40 --max-bet 5
    best baccarat/banker --bet 1,000 --rebate 20%
"""
