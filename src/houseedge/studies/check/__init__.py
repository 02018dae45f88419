"""Someone's analysis beside the exact one, and why they differ."""

EXAMPLES = """
    check baccarat/dragon-7 theirs.xlsx
    check baccarat/dragon-7 --edge 7.61%
"""
