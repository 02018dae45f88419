"""The shoe kernel and the counting simulation, against their limits and against the usual way.

    python benchmarks/counting.py

Each piece of work runs in turn with its baseline, and the best time of each is kept. One-core
figures are processor time. The two-core figures are wall time, and need two idle cores.
"""

import os
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial

import numba
import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits
from timing import HOUSEEDGE, best, cold, once, report, report_cold

import houseedge
from houseedge.analysis.bet import Bet
from houseedge.cards.shoe import Shoe
from houseedge.counting import edges as batch
from houseedge.counting.dealt.chunks import SCORING
from houseedge.counting.dealt.simulation import count
from houseedge.counting.kernels.dealer import blank_record, shuffle_block
from houseedge.counting.kernels.lanes import BLOCK
from houseedge.counting.kernels.shuffle import generator
from houseedge.counting.tags import read_tags
from houseedge.games.baccarat.hands import drawing_tables
from houseedge.games.baccarat.rules import STANDARD
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.registry import catalogue_wager
from houseedge.threads import in_order

SEED, TERMS = 1, 5005
SHOES, LOOPED = 1_000_000, 2000
CHUNKS, CHUNK_SHOES = 300, 4096
DRAGON = catalogue_wager("baccarat/dragon-7")
TABLE = BaccaratTable(Shoe.of(8))
TAGS = "4=-1,5=-1,6=-1,7=-1,8=2,9=2"


def depleted_shoes() -> np.ndarray:
    """Eight decks dealt to every depth, down to six cards."""
    random, full = np.random.default_rng(1), Shoe.of(8).values
    sizes = np.array_split(np.arange(SHOES), sum(full) - 5)
    parts = [random.multivariate_hypergeometric(full, 6 + n, len(s)) for n, s in enumerate(sizes)]
    return random.permutation(np.concatenate(parts))


@numba.njit
def loop_over_hands(shoes, player_draws, banker_draws, nets):
    """The usual way, done well: opening pairs unordered, and no loop over a card not drawn."""
    edges = np.empty(len(shoes))
    for n in range(len(shoes)):
        left, size, total = shoes[n].astype(np.float64), shoes[n].sum(), 0.0
        for p1 in range(10):
            for p2 in range(p1, 10):
                player_ways = left[p1] * (2 * left[p2] if p1 != p2 else left[p2] - 1)
                left[p1] -= 1
                left[p2] -= 1
                for b1 in range(10):
                    for b2 in range(b1, 10):
                        ways = player_ways * left[b1] * (2 * left[b2] if b1 != b2 else left[b2] - 1)
                        left[b1] -= 1
                        left[b2] -= 1
                        p, b = (p1 + p2) % 10, (b1 + b2) % 10
                        total += ways * draw(left, size, p, b, player_draws, banker_draws, nets)
                        left[b1] += 1
                        left[b2] += 1
                left[p1] += 1
                left[p2] += 1
        edges[n] = -total / (size * (size - 1) * (size - 2) * (size - 3) * (size - 4) * (size - 5))
    return edges


@numba.njit(inline="always")
def draw(left, size, p, b, player_draws, banker_draws, nets):
    """`nets` is by whether Banker drew and the two totals, each up to 18 to save a division."""
    if not (player_draws[p, b, 0] or banker_draws[p, b, 0]):
        return nets[0, p, b] * (size - 4) * (size - 5)
    total = 0.0
    for fifth in range(10):
        if not player_draws[p, b, 0]:
            rest = nets[1, p, b + fifth] * (size - 5)
        elif not banker_draws[p, b, fifth]:
            rest = nets[0, p + fifth, b] * (size - 5)
        else:
            rest = -nets[1, p + fifth, b + fifth]
            for sixth in range(10):
                rest += left[sixth] * nets[1, p + fifth, b + sixth]
        total += left[fifth] * rest
    return total


def kernel(shoes: np.ndarray) -> None:
    drew, player, banker = np.indices((2, 19, 19)) % 10
    by_name = {
        "banker": np.select([banker > player, banker < player], [0.95, -1.0]),
        "dragon-7": np.where((drew == 1) & (banker == 7) & (player < 7), 40.0, -1.0),
    }
    for name, nets in by_name.items():
        against_the_loop(name, nets, shoes)
    for name, target in (("banker", 2), ("dragon-7", 2), ("dragon-bonus-player", 1.3)):
        against_matmul(name, target, shoes)


def against_matmul(name: str, target: float, shoes: np.ndarray) -> None:
    bet = Bet(catalogue_wager(f"baccarat/{name}"), TABLE)
    squares = [np.random.default_rng(n).random((n, n)) for n in (1024, 1920)]
    ours, *products = best(
        lambda: batch.edges(bet, shoes, jobs=1),
        *(lambda square=square: square @ square for square in squares),
    )
    limit = TERMS * min(t / len(square) ** 3 for t, square in zip(products, squares, strict=True))
    ours, work = ours / SHOES, f"`edges`, {bet.wager.name}, a million shoes"
    measured = f"{ours / limit:.2f}× ({ours * 1e6:.3f} µs a shoe, against {limit * 1e6:.3f})"
    report(f"{work}, against `matmul`'s rate", measured, f"{target}×", ours <= target * limit)


def against_the_loop(name: str, nets: np.ndarray, shoes: np.ndarray) -> None:
    bet = Bet(catalogue_wager(f"baccarat/{name}"), TABLE)

    def looped() -> np.ndarray:
        return loop_over_hands(shoes[:LOOPED], *drawing_tables(STANDARD), nets)

    assert np.abs(looped() - batch.edges(bet, shoes[:LOOPED])).max() < 1e-12
    ours, loop = best(lambda: batch.edges(bet, shoes, jobs=1), looped)
    ours, loop, work = ours / SHOES, loop / LOOPED, f"`edges`, {bet.wager.name}, a million shoes"
    measured = f"{loop / ours:,.0f}× faster ({loop * 1e6:.0f} µs a shoe)"
    report(f"{work}, against a loop over the hands", measured, "100× faster", loop >= 100 * ours)


@numba.njit
def shuffle_chunk(record, state):
    for _ in range(CHUNK_SHOES // BLOCK):
        shuffle_block(record, state)


def only_shuffle() -> None:
    """The very shoes that `counted` deals, by the same shuffle."""
    record = blank_record(np.array([32] * 9 + [128]))
    pack = record.cards.copy()
    for chunk in range(CHUNKS):
        record.cards[:] = pack
        shuffle_chunk(record, generator(SEED, SCORING, chunk))


def counted(jobs: int, dealt: bool = True):
    shoes = CHUNKS * CHUNK_SHOES // (1 if dealt else 20)
    options = {"tags": read_tags(TAGS, None), "trigger": Fraction(4), "shoes": shoes}
    return count(Bet(DRAGON, TABLE), **options, dealt=dealt, jobs=jobs)


def dealer() -> None:
    works = partial(counted, 1), only_shuffle, partial(counted, 1, dealt=False)
    dealt, shuffled, exact = best(*works, rounds=15)
    by_result, by_edge = counted(1), counted(1, False)
    rate = f"{by_result.hands / dealt / 1e6:.0f} million hands a second"
    work, ratio = "`count --dealt`, against only shuffling", dealt / shuffled
    report(work, f"{ratio:.2f}× ({rate})", "2×", ratio <= 2)
    # The time to reach a given error is in proportion to the error squared times the time taken.
    errors = [found.winnings.units_per_shoe.error for found in (by_result, by_edge)]
    gain = errors[0] ** 2 * dealt / (errors[1] ** 2 * exact)
    rate = f"{by_edge.hands / exact / 1e6:.1f} million hands a second"
    work = "`count`, to the same error as `--dealt`"
    report(work, f"{gain:.0f}× faster ({rate})", "faster", gain > 1)


def calculation() -> None:
    """The simulation's time to 0.1% is scaled from a shorter run: its error falls as a root."""
    options = {"tags": TAGS, "trigger": 4}
    dealing = partial(houseedge.count, "baccarat/dragon-7", **options, shoes=40_000, jobs=1)
    calculating = partial(houseedge.count, "baccarat/dragon-7", **options, calculate=True)
    dealt, calculated = best(dealing, calculating, rounds=3)
    win = dealing().to_dict()["units_per_shoe"]
    needed = dealt * (win["standard_error"] / win["decimal"] / 0.001) ** 2
    measured = f"{needed / calculated:,.0f}× faster ({calculated:.2f} s, against {needed:.0f} s)"
    work = "`count --calculate`, against simulating to a standard error of 0.1%"
    report(work, measured, "100× faster", needed >= 100 * calculated)


def best_tags() -> None:
    words = "count", "baccarat/dragon-7", "--best-tags", "--level", "2", "--jobs", "1"
    report_cold("cold `count --best-tags --level 2`", cold(*words, repeats=1), 100)


def suits() -> None:
    works = [
        partial(houseedge.count, f"baccarat/{name}", perfect=True, shoes=8192, jobs=1)
        for name in ("perfect-pair", "banker")
    ]
    suited, banker = best(*works, rounds=3)  # the same shoes, and so the same hands
    rate = f"{works[0]().to_dict()['hands'] / suited / 1e6:.1f} million hands a second"
    work = "`count --perfect`, Perfect Pair against Banker"
    report(work, f"{banker / suited:.2f} of the speed ({rate})", "a quarter", suited <= 4 * banker)


def two_cores(shoes: np.ndarray) -> None:
    """A machine whose cores are shared gives no program twice the speed, so that is timed too."""
    banker, square = catalogue_wager("baccarat/banker"), np.ones((400, 400))

    def sharing_nothing(jobs: int) -> None:
        list(in_order(lambda _: square @ square, range(120), jobs))

    for name, work in {
        "`edges`": lambda jobs: batch.edges(Bet(banker, TABLE), shoes, jobs),
        "`count`": lambda jobs: counted(jobs, dealt=False),
        "`count --dealt`": counted,
    }.items():
        works = [partial(each, jobs) for each in (work, sharing_nothing) for jobs in (1, 2)]
        one, two, alone, both = best(*works, rounds=15, clock=time.perf_counter)
        measured = f"{one / two:.2f}× faster (`matmul`: {alone / both:.2f}×)"
        report(f"{name}, two cores against one", measured, "1.7× faster", one >= 1.7 * two)


def memory() -> None:
    words = [HOUSEEDGE, "count", "baccarat/dragon-7", "--dealt", "--shoes"]
    _, few, many = (once([*words, shoes])[1] for shoes in ("2", "200,000", "20,000,000"))
    measured = f"{many / few:.2f}× ({many:.0f} MB)"
    report("`count`'s memory, on 100 times the shoes", measured, "no growth", many < 1.05 * few)


def main() -> None:
    # These can hold OpenBLAS to an older, slower kernel, which would flatter the comparison.
    unset = {name: text for name, text in os.environ.items() if not name.startswith("OPENBLAS_")}
    if len(unset) < len(os.environ):
        sys.exit(subprocess.run([sys.executable, __file__], env=unset).returncode)
    for blas in threadpool_info():
        print(f"matmul: {blas['internal_api']} {blas['version']}, {blas.get('architecture')}")
    memory()  # first, since a child's peak counts from this process's size
    best_tags()
    shoes = depleted_shoes()
    with threadpool_limits(1):
        kernel(shoes)
        dealer()
        calculation()
        suits()
        two_cores(shoes)


if __name__ == "__main__":
    main()
