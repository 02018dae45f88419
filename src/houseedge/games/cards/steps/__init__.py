"""Games of your own: named hands that are dealt in steps, with draws and the bettor's choices.

`file` reads the steps into the `model`, and `hands` turns what conditions say of a hand into nodes.
`forward` counts every deal under every play, and `play` finds the best play among them.
"""
