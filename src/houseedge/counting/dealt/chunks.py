"""A run of shoes in fixed chunks.

Each chunk has its own stream of the seed, and their sums are added in order. So a seed gives the
same result to the last bit, whoever deals which chunk.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from houseedge.counting.kernels.lanes import BLOCK
from houseedge.counting.kernels.shuffle import generator
from houseedge.threads import in_order
from houseedge.wager.arrays import Array

SCORING, TRIAL = 0, 1  # streams: a trigger is never scored on the shoes that chose it

_CARDS = 4096 * 416  # in a chunk; changing it changes what every seed deals

Scorer = Callable[[Array, int], Array]  # from a generator's state and a number of shoes, to sums
ChunkSums = Generator[tuple[int, Array], None, None]  # what `Chunks.deal` gives for each, in order


@dataclass(frozen=True, slots=True, eq=False)
class Chunks:
    """All that it takes to deal any chunk. It is plain data, and can go to another machine."""

    score: Scorer
    cards: int  # in a shoe
    seed: int
    stream: int
    shoes: int

    @property
    def chunk_shoes(self) -> int:
        """The shoes in each chunk but the last."""
        return BLOCK * max(1, _CARDS // (BLOCK * self.cards))

    @property
    def numbers(self) -> range:
        """The number of each chunk, which picks its stream of the seed."""
        return range(-(-self.shoes // self.chunk_shoes))

    def deal(self, chunk: int) -> tuple[int, Array]:
        """The chunk's number of shoes, and its sums by line."""
        shoes = min(self.chunk_shoes, self.shoes - chunk * self.chunk_shoes)
        return shoes, self.score(generator(self.seed, self.stream, chunk), shoes)


def on_threads(chunks: Chunks, jobs: int) -> ChunkSums:
    """Deals the chunks on this machine's threads."""
    return in_order(chunks.deal, chunks.numbers, min(jobs, len(chunks.numbers)))
