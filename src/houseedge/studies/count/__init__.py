"""What a card counter wins on a wager, and what stops it.

Deals whole shoes, unless it is asked to calculate. Ctrl-C prints the estimate so far. With several
wagers, give the tags and the trigger or ramp once for all, or once for each in their order.
"""

EXAMPLES = """
    count baccarat/dragon-7 --bet 25 --plot dragon.png
    count baccarat/dragon-7 --tags "4=-1,5=-1,6=-1,7=-1,8=2,9=2" --trigger 4
    count baccarat/either-pair --perfect --cut 26 --shoes 1,000,000
"""
