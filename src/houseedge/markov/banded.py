"""Gaussian elimination of x = given + M x, where M holds chances in a band about its diagonal.

No row of M adds up to more than 1, so I - M is diagonally dominant and needs no pivoting. The loops
are compiled, because LAPACK's threads make many small solves ten times slower on a busy machine.
"""

from houseedge.markov.loops import add_products, add_scaled, kernel
from houseedge.wager.arrays import Array


@kernel
def eliminate(
    matrix: tuple[Array, Array, Array], rows: tuple[int, int], row: Array, upper: Array, x: Array
) -> None:
    """Put each of these rows in terms of later ones: unknown n is x[n] + upper[n] · those after it.

    `matrix` holds each row's first entry, and each entry's column and chance. `row` is room for
    one row of the band, and `x` starts as `given`.
    """
    firsts, columns, chances = matrix
    above = upper.shape[1]
    below = len(row) - above - 1
    for n in range(rows[0], rows[1]):
        row[:] = 0
        for entry in range(firsts[n], firsts[n + 1]):
            row[below + columns[entry] - n] += chances[entry]
        for cell in range(below):
            chance = row[cell]
            if chance > 0:
                add_scaled(upper[n - below + cell], chance, row[cell + 1 : cell + 1 + above])
                x[n] += chance * x[n - below + cell]
        leaving = 1 - row[below]
        x[n] /= leaving
        add_scaled(row[below + 1 :], 1 / leaving, upper[n])


@kernel
def substitute(upper: Array, x: Array) -> None:
    """Back-substitution, once every row is eliminated."""
    for n in range(len(x) - 1, -1, -1):
        later = x[n + 1 : n + 1 + upper.shape[1]]
        x[n] = add_products(x[n], upper[n, : len(later)], later)
