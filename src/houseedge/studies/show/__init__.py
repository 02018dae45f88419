"""A wager's or a strategy's file, to copy and edit."""

EXAMPLES = """
    show baccarat/dragon-7 -o mine.toml
"""
