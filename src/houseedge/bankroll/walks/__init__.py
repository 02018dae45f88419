"""A session as a random walk, and the nine methods that give the `Distribution` of its results.

For flat bets, `methods` chooses. It takes fractions where they are cheap, and otherwise the method
with the least estimated work. Every figure in floating point has a proved bound on its error.

    the session                    the method          when it is chosen
    a given number of flat bets    sparse, exact       the fractions are short and the work is small
                                   sparse, in floats   few positions occur, as with very fine pays
                                   dense               the usual case, with or without barriers
                                   doubling            no barrier is in reach, and the bets are many
    flat bets with no limit        unlimited           always; it is exact if fractions are short
    bets that vary with the money  following           always; it is exact up to 400 positions
    several groups of flat bets    summing             always; it adds up the results of each group
    a table's rounds, all alike    multinomial         few results in a round, and not many rounds
                                   spectrum            otherwise, if its work is small enough

A strategy also has a state, such as a point or the last bet. `strategies.sessions` solves those.
"""
