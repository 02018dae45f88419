"""Betting strategies: reading one, playing a round of it, and its long run and sessions.

`file` reads a strategy into the `model`, with expressions in the `language`. `layout` sets it at a
table, where each bet has a `bet_chain`. `dealer` plays one round, and `long_run`, `sessions`,
`house` and `replay` all play through that one dealer.
"""
