"""A wager's polynomial on a block of shoes at once, in floating point."""

from typing import Any, NamedTuple

import numpy as np

from houseedge.compiling import Kernel, compiled
from houseedge.counting.kernels.lanes import (
    BLOCK,
    WIDTH,
    blocks,
    broadcast,
    load,
    multiply_add,
    store,
)
from houseedge.counting.kernels.tiles import Tiles
from houseedge.wager.arrays import Array


class Workspace(NamedTuple):
    """Room for `evaluate` to work in."""

    counts: Array  # by kind and lane; the caller fills these
    factors: Array  # of `WIDTH` lanes at a time, end to end, so that they use all of the cache


def workspace_for(tiles: Tiles) -> Workspace:
    """A workspace large enough for these tiles."""
    return Workspace(blocks(tiles.kinds), blocks(1 + tiles.kinds + len(tiles.steps)))


@compiled
def evaluate(tiles: Tiles, workspace: Workspace, returns: Array, row: int) -> None:
    """Set `returns[row]` to the player's return on each shoe of the block."""
    steps, columns, coefficients = tiles.steps, tiles.columns, tiles.coefficients
    factors = workspace.factors

    def factor(place: int) -> Any:
        return load(factors, 0, place * WIDTH)

    store(factors, 0, 0, broadcast(1))
    for lane in range(0, BLOCK, WIDTH):
        size = broadcast(0)
        for kind in range(tiles.kinds):
            count = load(workspace.counts, kind, lane)
            store(factors, 0, (1 + kind) * WIDTH, count)
            size = size + count
        for n in range(len(steps)):
            left = factor(steps[n, 1]) - broadcast(steps[n, 2])
            store(factors, 0, (1 + tiles.kinds + n) * WIDTH, factor(steps[n, 0]) * left)

        total, at = broadcast(0), np.uint64(0)
        for tile in range(len(tiles.ends)):
            a = b = c = d = broadcast(0)
            while at < tiles.ends[tile]:
                column = factor(columns[at])
                a = multiply_add(broadcast(coefficients[at, 0]), column, a)
                b = multiply_add(broadcast(coefficients[at, 1]), column, b)
                c = multiply_add(broadcast(coefficients[at, 2]), column, c)
                d = multiply_add(broadcast(coefficients[at, 3]), column, d)
                at += np.uint64(1)
            rows = tiles.rows[tile]
            a = a * factor(rows[0]) * factor(rows[1])
            a = multiply_add(b * factor(rows[2]), factor(rows[3]), a)
            a = multiply_add(c * factor(rows[4]), factor(rows[5]), a)
            a = multiply_add(d * factor(rows[6]), factor(rows[7]), a)
            total = total + a

        ways = size
        for out in range(1, tiles.degree):
            ways = ways * (size - broadcast(out))
        store(returns, row, lane, total / ways + broadcast(tiles.floor))


@Kernel
def fill_edges(
    tiles: Tiles,
    shoes: Array,
    kind_of: Array,
    least: int,
    most: int,
    workspace: Workspace,
    room: Array,
    edges: Array,
) -> bool:
    """Set each shoe's house edge. `kind_of` is by column. False if any row is not a shoe."""
    for start in range(0, len(shoes), BLOCK):
        count = min(BLOCK, len(shoes) - start)
        for kind in range(tiles.kinds):
            for lane in range(0, BLOCK, WIDTH):
                store(workspace.counts, kind, lane, broadcast(0))
        for lane in range(count):
            shoe, size, bits = shoes[start + lane], 0, 0
            for column in range(len(shoe)):
                workspace.counts[kind_of[column], lane] += shoe[column]
                size += shoe[column]
                bits |= shoe[column]
            # `bits` shows a count that is negative, or so large that the sum could wrap.
            if bits >> 32 or not least <= size <= most:
                return False
        evaluate(tiles, workspace, room, 0)
        for lane in range(count):
            edges[start + lane] = 0.0 - room[0, lane]
    return True
