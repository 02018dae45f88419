"""The best play: how much to bet for a goal, and when to quit with a rebate."""
