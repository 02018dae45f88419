"""A wager's outcomes, ways, probabilities and house edge.

Several wagers, or a list of decks, end with a side-by-side summary.
"""

EXAMPLES = """
    analyze baccarat/dragon-7 baccarat/panda-8 --decks 6,8
    analyze baccarat/perfect-pair --remove "Qh 5s"
    analyze craps/pass --odds 3-4-5 --format json
"""
