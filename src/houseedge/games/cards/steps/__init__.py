"""Games of your own: named hands that are dealt in steps, with draws and the bettor's choices.

`file` reads the steps into the `model`, and `hands` compiles what a condition says of a hand.
`forward` counts every deal under every play, in the order that `plan` sets and in arrays of
`states`. `play` finds the best play among those deals, and `advice` puts it in words. `counted`
restates a game for a card counter, and `dealing` plays one game out on given cards.
"""
