"""A whole way of betting: its loss in the long run, or a replay of it."""

EXAMPLES = """
    strategy strategies/iron-cross strategies/three-point-molly
    strategy strategies/press-and-collect --replay "2-2 3-3 5-1 4-3"
"""
