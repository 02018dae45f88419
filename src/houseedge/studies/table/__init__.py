"""What the house will win at a table, how bad a period can be, and what limit it can afford.

Give the money on each wager in a round, or a strategy file, and a period. All the bets are on the
same hands or rolls, so they offset or join each other. Every figure is from the house's side.
"""

EXAMPLES = """
    table baccarat/banker=1200 baccarat/player=900 baccarat/tie=50 --hands 400
    table baccarat/banker-ez=2100 baccarat/dragon-7=175 --hands 36,000 --win 600,000
    table craps/pass=100 craps/field=25 --odds 3-4-5 --hours 8 --pace 100
    table baccarat/banker=5000 --hands 2,000 --reserve 250,000 --risk 1%
"""
