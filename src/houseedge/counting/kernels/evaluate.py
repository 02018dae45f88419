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
from houseedge.counting.kernels.tiles import ROWS, Tiles
from houseedge.wager.arrays import Array


class Workspace(NamedTuple):
    """Room for `evaluate` to work in."""

    counts: Array  # by kind and lane; the caller fills these
    factors: Array  # of `WIDTH` lanes at a time, end to end, so that they use all of the cache


def workspace_for(tiles: Tiles) -> Workspace:
    """A workspace large enough for these tiles."""
    return Workspace(blocks(tiles.kinds), blocks(1 + tiles.kinds * tiles.degree + len(tiles.steps)))


@compiled
def evaluate(tiles: Tiles, workspace: Workspace, returns: Array, row: int) -> None:
    """Set `returns[row]` to the player's return on each shoe of the block."""
    steps, columns, coefficients = tiles.steps, tiles.columns, tiles.coefficients
    factors, first_step = workspace.factors, 1 + tiles.kinds * tiles.degree

    def factor(place: int) -> Any:
        return load(factors, 0, place * WIDTH)

    def with_column(sums: Any, at: np.uint64, column: Any) -> Any:
        return (
            multiply_add(broadcast(coefficients[at, 0]), column, sums[0]),
            multiply_add(broadcast(coefficients[at, 1]), column, sums[1]),
            multiply_add(broadcast(coefficients[at, 2]), column, sums[2]),
            multiply_add(broadcast(coefficients[at, 3]), column, sums[3]),
            multiply_add(broadcast(coefficients[at, 4]), column, sums[4]),
        )

    zero = broadcast(0)
    store(factors, 0, 0, broadcast(1))
    for lane in range(0, BLOCK, WIDTH):
        size = zero
        for kind in range(tiles.kinds):
            left = load(workspace.counts, kind, lane)
            size = size + left
            for out in range(tiles.degree):
                store(factors, 0, (1 + kind * tiles.degree + out) * WIDTH, left)
                left = left - broadcast(1)
        for n in range(len(steps)):
            store(factors, 0, (first_step + n) * WIDTH, factor(steps[n, 0]) * factor(steps[n, 1]))

        total, at = zero, np.uint64(0)
        for tile in range(len(tiles.ends)):
            sums = zero, zero, zero, zero, zero
            while at < tiles.ends[tile, 0]:
                sums = with_column(sums, at, factor(columns[at, 0]))
                at += np.uint64(1)
            while at < tiles.ends[tile, 1]:
                sums = with_column(sums, at, factor(columns[at, 0]) * factor(columns[at, 1]))
                at += np.uint64(1)
            own = sums[0] * factor(tiles.rows[tile, 0])
            for n in range(1, ROWS):
                own = multiply_add(sums[n], factor(tiles.rows[tile, n]), own)
            total = total + own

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
        block, bits = shoes[start : start + count], 0
        for column in range(block.shape[1]):
            counts = workspace.counts[kind_of[column]]
            for at in range(np.uint64(count)):
                counts[at] += block[at, column]
                bits |= block[at, column]
        if bits >> 32:  # a count is negative, or so large that a sum could be rounded
            return False
        for lane in range(0, BLOCK, WIDTH):
            size = broadcast(0)
            for kind in range(tiles.kinds):
                size = size + load(workspace.counts, kind, lane)
            store(room, 0, lane, size)
        for lane in range(count):
            if not least <= room[0, lane] <= most:
                return False
        evaluate(tiles, workspace, room, 0)
        for lane in range(count):
            edges[start + lane] = 0.0 - room[0, lane]
    return True
