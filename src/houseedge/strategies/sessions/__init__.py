"""A strategy with a bankroll: the whole distribution of the result, until the session stops.

A session is a Markov chain on the strategy's state and the profit, which `chain` builds as far as
it is needed. `session` chooses how to solve it:

    exact      in fractions, if the session can be in at most 2,500 places
    walk       otherwise in floating point, with an error for each figure
    simulate   by playing sessions at random, only if the user asks for that
"""
