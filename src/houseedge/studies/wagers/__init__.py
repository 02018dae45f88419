"""The catalogue of wagers, with their house edges; or of strategies."""

EXAMPLES = """
    list craps --sort edge
    list strategies
"""
