"""Play four to six baccarat cards out, and count their ways by value."""

EXAMPLES = """
    hand 1 4 2 4 2 7 --explain
"""
