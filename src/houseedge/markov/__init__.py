"""Markov chains: finding their states, merging them and solving them. No game is known here.

A bet that lasts several rounds is an absorbing Markov chain. A game describes one round in an
`events.RoundModel`, and `solve(merge(explore(...)))` then gives the exact chance of each ending.
`finite_shoe` takes the place of `solve` when the cards that are dealt stay out.

To find the states that can be reached:

    graph.Reachable          one state at a time, where a Python function gives the next states
    states.explore           many at a time in NumPy, for a bet's chain of up to 600,000 states

To merge states:

    graph.equivalent_states  those that behave alike on every run of events (Moore's algorithm)
    merge.merge              those with equal chances into each class (lumping), which merges more

To solve a chain:

    linear     exactly, as a dense system in FLINT. `solve` applies it component by component
    long_run   for its long-run averages: by state elimination, or by iteration if it is large
    sparse     in floating point, for any sparse matrix. `banded` has its compiled loops
    loops      the innermost loops, compiled or, in a browser, as calls of NumPy
    toeplitz   for a random walk between two barriers, whose steps are the same everywhere
"""
