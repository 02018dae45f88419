"""Someone else's analysis of a wager, set beside the exact one.

`reader` makes a `Claim` from a file, and `verdict` judges it in three steps: `matching` finds the
outcomes that each row is about, which `splits` narrows to their parts; `comparison` sets each
figure beside the exact one; and `mistakes` looks for the cause of a difference.
"""
