"""Someone else's analysis of a wager, set beside the exact one.

`claim` reads it, `matching` finds the outcomes that each row is about, `comparison` sets each
figure beside the exact one, and `mistakes` looks for the cause of a difference.
"""
