"""Any polynomial on many shoes, in floating point: by its tiles, or with suits by its circuit."""

from typing import NamedTuple

import numpy as np

from houseedge.cards.shoe import MAX_CARDS
from houseedge.compiling import Kernel
from houseedge.counting.exact.circuit import circuit, in_few_places
from houseedge.counting.exact.polynomial import Polynomial
from houseedge.counting.kernels.evaluate import fill_edges, workspace_for
from houseedge.counting.kernels.lanes import (
    BLOCK,
    WIDTH,
    blocks,
    broadcast,
    load,
    multiply_add,
    store,
)
from houseedge.counting.kernels.tiles import Tiles, tiles
from houseedge.wager.arrays import Array


class Program(NamedTuple):
    """A circuit as arrays."""

    degree: int
    floor: float
    piles: int
    constants: Array
    steps: Array


class KernelPolynomial(NamedTuple):
    """A polynomial ready for a kernel. It is plain data, and can go to another machine."""

    tables: Tiles | Program
    piles_of: Array  # by kind: its smallest pile, and its whole rank's

    def means(self, shoes: Array) -> Array:
        """The polynomial's value on each shoe. A shoe is a row of counts, by kind of card."""
        edges = np.empty(len(shoes))
        self.fill(shoes, None, edges)
        return -edges

    def fill(self, shoes: Array, least: int | None, edges: Array) -> bool:
        """Set the negative of each row's value. False if one is no shoe of `least` cards."""
        tables = self.tables
        if isinstance(tables, Tiles):
            kind_of, room = self.piles_of[:, 1].copy(), (workspace_for(tables), blocks(1))
            return fill_edges(tables, shoes, kind_of, least or 1, MAX_CARDS, *room, edges)
        if least:
            sizes = shoes.clip(max=MAX_CARDS + 1).sum(axis=1)
            if shoes.min() < 0 or sizes.min() < least or sizes.max() > MAX_CARDS:
                return False
        values = blocks(1 + int(tables.steps[:, 2:].max(initial=0)))
        values[: len(tables.constants)] = tables.constants[:, None]
        _by_circuit(tables, shoes, self.piles_of, blocks(tables.piles + 1), values, edges)
        return True


def formula(polynomial: Polynomial, kinds: int) -> KernelPolynomial:
    """Lays a polynomial out for the kernels, for shoes counted by this many kinds of card."""
    members = polynomial.members(kinds)
    ends = members.argmax(axis=0), len(members) - 1 - members[::-1].argmax(axis=0)
    piles_of = np.column_stack(ends).astype(np.uint64)
    if polynomial.stride == 1:
        return KernelPolynomial(tiles(polynomial), piles_of)
    scaled = np.array([number / polynomial.scale for number in circuit(polynomial).constants])
    arrays = scaled, in_few_places(polynomial)
    program = Program(polynomial.degree, float(polynomial.floor), len(members), *arrays)
    return KernelPolynomial(program, piles_of)


@Kernel
def _by_circuit(
    program: Program, shoes: Array, piles_of: Array, piles: Array, values: Array, edges: Array
) -> None:
    steps, sizes = program.steps, program.piles
    for start in range(0, len(shoes), BLOCK):
        count = min(BLOCK, len(shoes) - start)
        for pile in range(sizes + 1):
            for lane in range(0, BLOCK, WIDTH):
                store(piles, pile, lane, broadcast(0))
        for kind in range(len(piles_of)):
            part, whole = piles_of[kind, 0], piles_of[kind, 1]
            for lane in range(count):
                cards = shoes[start + lane, kind]
                piles[part, lane] += cards
                piles[whole, lane] += cards
                piles[sizes, lane] += cards
        for lane in range(0, BLOCK, WIDTH):
            total = broadcast(0)
            for n in range(len(steps)):
                left = load(piles, steps[n, 0], lane) - broadcast(steps[n, 1])
                rest, others = load(values, steps[n, 2], lane), load(values, steps[n, 3], lane)
                total = multiply_add(left, rest, others)
                store(values, steps[n, 4], lane, total)
            for out in range(program.degree):
                total = total / (load(piles, sizes, lane) - broadcast(out))
            store(piles, sizes, lane, total)
        for lane in range(count):
            edges[start + lane] = 0.0 - (piles[sizes, lane] + program.floor)
