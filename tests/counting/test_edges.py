"""`houseedge.edges` against the exact engine, which counts hands and has no polynomial."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from bets import bet_of
from studies.count.cases import HOUSE_RULES, RANK_WAGERS, VALUE_WAGERS, exact_edge, random_shoes
from wagers import wager_text

import houseedge
from houseedge import HouseEdgeError, catalogue
from houseedge.analysis.bet import Bet
from houseedge.cards.shoe import Shoe
from houseedge.counting import edges as batch
from houseedge.counting.scope import Countable
from houseedge.games.baccarat.hands import all_hands
from houseedge.games.baccarat.rules import STANDARD, parse_rules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.registry import catalogue_wager, read_wager

FULL = [128] + [32] * 9
DRAGON = "baccarat/dragon-7"


def assert_exact(wager, shoes, rules=STANDARD):
    found = batch.edges(Bet(wager, BaccaratTable(Shoe.of(8), rules)), shoes)
    for shoe, edge in zip(shoes, found, strict=True):
        exact = exact_edge(wager, shoe, rules)
        assert abs(Fraction(edge) - exact) <= Fraction(1, 10**12) * max(1, abs(exact)), shoe


@pytest.mark.parametrize(
    ("name", "percent"), [("banker", 1.057906), ("dragon-7", 7.611334), ("tie", 14.359629)]
)
def test_a_full_shoe_has_the_edge_that_jacobson_gives(name, percent):
    [edge] = houseedge.edges(f"baccarat/{name}", [FULL])
    assert round(edge * 100, 6) == percent


def test_six_cards_by_hand():
    # Five nines and an eight: 99 makes 8, 98 makes 7. Banker wins if Player gets the eight (2 in
    # 6), loses if Banker gets it (2 in 6), and ties otherwise.
    [edge] = houseedge.edges("baccarat/banker", [[0] * 8 + [1, 5]])
    assert edge == pytest.approx((1 - 0.95) / 3, abs=1e-15)


def test_every_catalogue_wager_that_can_be_counted_is_exact():
    wagers = [catalogue_wager(name) for name in catalogue.ids() if name.startswith("baccarat")]
    countable = [
        wager
        for wager in wagers
        if not re.search(r"spans|\.(suit|color)|[pb]\d == [pb]\d", wager.text)
    ]
    assert len(countable) > 25
    for wager in countable:
        assert_exact(wager, random_shoes(len(Countable(bet_of(wager)).cards), [9, 200]))


@pytest.mark.parametrize("name", [*VALUE_WAGERS, *RANK_WAGERS])
def test_every_way_to_write_a_wager_is_exact_down_to_six_cards(name):
    wager = read_wager((VALUE_WAGERS | RANK_WAGERS)[name], name)
    kinds = 10 if name in VALUE_WAGERS else 13
    assert_exact(wager, random_shoes(kinds, [6, 6, 7, 12, 52, 416]))


def test_the_largest_shoe_is_exact():
    assert_exact(catalogue_wager("baccarat/banker"), random_shoes(10, [52_000]))


def test_house_rules_are_followed(tmp_path):
    wager, rules = catalogue_wager(DRAGON), parse_rules(HOUSE_RULES, "house")
    assert_exact(wager, random_shoes(10, [6, 30, 416]), rules)
    (tmp_path / "house.toml").write_text(HOUSE_RULES, encoding="utf-8")
    [edge] = houseedge.edges(DRAGON, [FULL], rules=tmp_path / "house.toml")
    assert edge == pytest.approx(float(exact_edge(wager, FULL, rules)), abs=1e-12)
    assert abs(edge - 0.07611334) > 0.01


def test_wagers_that_differ_only_in_money_do_not_share_a_polynomial():
    for pays, top in [(8, ""), (9, ""), (9, 'fee = "5%"')]:
        text = wager_text("baccarat", ("tie", pays), top=top)
        assert_exact(read_wager(text, "tie"), [FULL])


def test_terms_that_can_only_lose_are_left_out():
    # The sets of six values that can be dealt as a winning Dragon 7, of the 5,005 that there are.
    hands = all_hands(STANDARD)
    banker, player = hands.results["banker.total"], hands.results["player.total"]
    wins = hands.results["banker.drew"] & (banker == 7) & (player < 7)
    sets = np.unique(np.sort(np.column_stack(list(hands.kinds.values()))[wins]), axis=0)
    assert (
        len(Countable(bet_of(catalogue_wager(DRAGON))).polynomial().coefficients)
        == len(sets)
        == 2497
    )


def test_a_wager_on_values_takes_counts_by_rank():
    by_rank = np.array(random_shoes(13, [6, 40, 416]))
    by_value = np.column_stack([by_rank[:, 9:].sum(axis=1), by_rank[:, :9]])
    assert houseedge.edges(DRAGON, by_rank).tolist() == houseedge.edges(DRAGON, by_value).tolist()


def test_a_shoe_has_one_edge_wherever_it_stands_and_however_it_is_stored():
    few = np.array(random_shoes(10, [6, 20, 100, 200, 300, 350, 416]))
    alone = [houseedge.edges(DRAGON, [shoe])[0] for shoe in few]
    many = np.tile(few, (10_001, 1))
    frozen = many.copy()
    frozen.flags.writeable = False
    for stored in (many, frozen, np.asfortranarray(many), many.astype(np.uint8), many * 1.0):
        assert houseedge.edges(DRAGON, stored).tolist() == alone * 10_001
    assert houseedge.edges(DRAGON, few.astype(object)).tolist() == alone
    assert houseedge.edges(DRAGON, few.astype(np.float16)).tolist() == alone


@pytest.mark.parametrize("shoes", [[], np.zeros((0, 10), int), np.zeros((0, 13))])
def test_no_shoes_have_no_edges(shoes):
    assert houseedge.edges(DRAGON, shoes).shape == (0,)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([9, 9, -1, *[9] * 7], "column 2 is negative"),
        ([5] + [0] * 9, "has 5 cards"),
        ([4.5] + [4] * 9, '"4.5", which is not a count'),
        ([float("nan")] + [4] * 9, "not a count"),
        ([float("inf")] + [4] * 9, "not a count"),
        ([None] + [4] * 9, "not a count"),
        (["four"] + [4] * 9, '"four"'),
        ([[4, 4]] + [4] * 9, "not a count"),
        ([52_000] + [1] * 9, "limit of 52,000"),
        ([2**62] * 4 + [4] * 6, "limit of 52,000"),
        ([10**400] + [4] * 9, "limit of 52,000"),
        ([4] * 9, "not a row of 10 counts"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(HouseEdgeError, match=f"row 2: .*{cause}"):
        houseedge.edges(DRAGON, [FULL, FULL, row, FULL])


def test_the_first_bad_row_of_many_is_named():
    shoes = np.tile(FULL, (100_000, 1))
    shoes[[70_001, 99_999]] = 0
    with pytest.raises(HouseEdgeError, match="row 70001: this shoe has 0 cards"):
        houseedge.edges(DRAGON, shoes)


@pytest.mark.parametrize(
    ("wager", "shoes", "cause"),
    [
        (DRAGON, FULL, r"the shape is \(10,\).*write \[shoe\]"),
        (DRAGON, [[4] * 11], "row 0: this row has 11 counts"),
        (DRAGON, None, "`shoes`: this is missing"),
        (DRAGON, np.ones((1, 10), bool), "row 0: .*not a count"),
        (DRAGON, np.ma.masked_equal([FULL], 128), "row 0: .*not a count"),
        ("baccarat/player-pair", [FULL], r"reads ranks.*\(n, 13\)"),
        ("baccarat/perfect-pair", [[32] * 13], "reads suits"),
        ("craps/pass", [FULL], "craps has no memory"),
        (wager_text("baccarat", ("9 // p1.value == 1", 1)), [FULL], "division by zero"),
        (
            wager_text("baccarat", ("tie", 8), ("player.drew", "lose"), top='combine = "add"'),
            [FULL],
            "ambiguous",
        ),
    ],
)
def test_what_cannot_be_computed_is_refused(wager, shoes, cause):
    with pytest.raises(HouseEdgeError, match=cause):
        houseedge.edges(wager, shoes)


def test_calls_at_once_do_not_disturb_each_other():
    shoes = np.tile(random_shoes(10, [10, 100, 400]), (25_000, 1))
    names = [DRAGON, "baccarat/banker", "baccarat/panda-8"] * 3
    with ThreadPoolExecutor(len(names)) as pool:
        together = list(pool.map(lambda name: houseedge.edges(name, shoes), names))
    for name, found in zip(names, together, strict=True):
        assert np.array_equal(found, np.tile(houseedge.edges(name, shoes[:3]), 25_000))


def python(script, **environment):
    start = f"import houseedge\nshoes = [{FULL}] * 70_000\n"
    start += f"def edge(_=0): return round(houseedge.edges({DRAGON!r}, shoes)[-1] * 100, 6)\n"
    done = subprocess.run(
        [sys.executable, "-c", start + script],
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_can_go_on():
    script = """
import multiprocessing
first = edge()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(first, *pool.map(edge, range(2)))
"""
    assert python(script) == ["7.611334"] * 3


def test_it_works_with_nowhere_to_cache_and_no_vector_instructions(tmp_path):
    (tmp_path / "file").touch()
    found = python(
        "print(edge())",
        NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache"),
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CPU_NAME="generic",
    )
    assert found == ["7.611334"]


def test_a_damaged_cache_is_passed_over(tmp_path):
    python("edge()", NUMBA_CACHE_DIR=str(tmp_path))
    [index] = tmp_path.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:20])
    assert python("print(edge())", NUMBA_CACHE_DIR=str(tmp_path)) == ["7.611334"]
