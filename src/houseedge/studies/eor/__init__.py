"""The exact effects of removing each card from the shoe, and count tags that follow them."""

EXAMPLES = """
    eor baccarat/dragon-7
    eor baccarat/dragon-7 --tags "4=-1,5=-1,6=-1,7=-1,8=2,9=2" --decks 6
"""
