import csv
import json
import signal
import subprocess
import sys
import threading
import tracemalloc
from fractions import Fraction
from statistics import mean, stdev

import pytest
from studies.count.cases import DRAGON_TAGS
from wagers import wager_text

from houseedge.analysis.bet import Bet
from houseedge.cards.shoe import Shoe
from houseedge.counting.dealt import chunks
from houseedge.counting.dealt.simulation import count
from houseedge.counting.tags import read_tags
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.registry import catalogue_wager, read_wager

DRAGON = "baccarat/dragon-7"
JACOBSON = (DRAGON, "--tags", DRAGON_TAGS, "--trigger", "4")
FIGURES = ("bet_frequency", "advantage", "units_per_shoe", "units_per_100_hands")
TABLE = BaccaratTable(Shoe.of(8))


def counted(run, *words):
    return run("count", *words, "--format", "json").json


def dragon(**options):
    wager = catalogue_wager(DRAGON)
    options = {"tags": read_tags(DRAGON_TAGS, None), "trigger": Fraction(4)} | options
    return count(Bet(wager, TABLE), **options)


def test_dragon_7_wins_what_jacobson_found(run):
    found = counted(run, *JACOBSON)
    assert found["units_per_shoe"]["decimal"] == pytest.approx(0.597, rel=0.05)
    assert found["bet_frequency"]["decimal"] == pytest.approx(0.092, rel=0.02)
    assert found["advantage"]["decimal"] == pytest.approx(0.08, rel=0.03)
    assert (found["shoes"], found["seed"], found["cut"]) == (200_000, 1, 14)
    for key in FIGURES:
        assert found[key]["exact"] is None
        assert 0 < found[key]["standard_error"] < found[key]["decimal"] / 100


def test_left_alone_it_finds_jacobsons_count_on_shoes_that_it_does_not_score(run, monkeypatch):
    streams, generator = [], chunks.generator
    monkeypatch.setattr(chunks, "generator", lambda *key: streams.append(key) or generator(*key))
    found = counted(run, DRAGON, "--shoes", 9000)
    assert len(set(streams)) == len(streams) == 8 + 3
    assert found == counted(run, *JACOBSON, "--shoes", 9000)


@pytest.mark.parametrize("name", ["dragon-7", "panda-8", "lucky-6", "tie", "banker", "big"])
def test_perfect_play_never_trails_a_count(name):
    found = count(Bet(catalogue_wager(f"baccarat/{name}"), TABLE), shoes=2000)
    for counter, ceiling in zip(found.counter_by_cut, found.ceiling_by_cut, strict=True):
        assert ceiling.units_per_shoe >= counter.units_per_shoe - 1e-12
    assert found.ceiling.units_per_shoe > 0


def test_perfect_play_alone_is_the_ceiling_of_a_count(run):
    alone = counted(run, DRAGON, "--perfect", "--shoes", 3000)
    beside = counted(run, *JACOBSON, "--shoes", 3000)
    assert {key: alone[key] for key in FIGURES} == beside["perfect"]
    assert (alone["tags"], alone["trigger"], alone["by_true_count"]) == (None, None, [])


@pytest.mark.parametrize(
    ("when", "chance"),
    [  # The Wizard of Odds' ways for eight decks; a pair needs one of 31 cards in 415.
        ("banker.wins", 2292252566437888 / 4998398275503360),
        ("player.wins", 2230518282592256 / 4998398275503360),
        ("tie", 475627426473216 / 4998398275503360),
        ("banker.wins and banker.drew and banker.total == 7", 112633011329024 / 4998398275503360),
        ("banker.pair", 31 / 415),
    ],
)
def test_dealt_frequencies_agree_with_the_exact_ones(when, chance):
    wager = read_wager(wager_text("baccarat", (when, 1), (None, "push")), "test")
    always = {"tags": {"A": 1, "2": -1}, "trigger": Fraction(-1000)}
    play = count(Bet(wager, TABLE), **always, dealt=True, shoes=200_000).winnings
    assert play.bets == play.hands
    assert abs(play.advantage - chance) < 4 * play.advantage.error < 0.0006


def test_dealt_results_agree_with_exact_edges_and_have_a_larger_error():
    exact = dragon(shoes=30_000).winnings.units_per_shoe
    dealt = dragon(shoes=3_000_000, dealt=True).winnings.units_per_shoe
    error = (exact.error**2 + dealt.error**2) ** 0.5
    assert abs(exact - dealt) < 4 * error < 0.06
    assert exact.error < dealt.error


def test_the_standard_error_is_the_scatter_between_seeds():
    plays = [dragon(shoes=500, seed=seed).winnings for seed in range(60)]
    for key in FIGURES:
        estimates = [getattr(play, key) for play in plays]
        claimed = mean(each.error for each in estimates)
        assert stdev(each for each in estimates) == pytest.approx(claimed, rel=0.3)


def test_a_seed_gives_one_result_for_any_jobs(run):
    words = DRAGON, "--shoes", 13_001, "--decks", 6
    one, three = (counted(run, *words, "--jobs", jobs) for jobs in (1, 3))
    assert one == three
    assert one["hands"] != counted(run, *words, "--seed", 2)["hands"]


def test_a_row_of_the_cut_table_is_a_run_with_that_cut(run):
    row = counted(run, *JACOBSON, "--shoes", 2000)["by_cut"][2]
    alone = counted(run, *JACOBSON, "--shoes", 2000, "--cut", row["cut"])
    assert [row[key] for key in FIGURES] == [alone[key] for key in FIGURES]


def test_the_verdict_is_in_money_and_counts_the_fee(run, tmp_path):
    # It always wins 2 and pays a fee of 1/4, so each bet of 40 makes 70.
    (tmp_path / "w.toml").write_text(
        wager_text("baccarat", (None, 2), top='fee = "25%"'), encoding="utf-8"
    )
    found = counted(run, "w.toml", "--bet", 40, "--shoes", 100)
    assert "At 40 a bet" in found["verdict"]
    assert "about 7,000 per 100 hands" in found["verdict"]
    assert "advantage before any counting" in found["warnings"][0]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        (JACOBSON, "A counter beats this wager."),
        ((*JACOBSON[:-1], "-20"), "This count does not beat this wager."),
        ((*JACOBSON[:-1], "1000"), "finds no hand to bet"),
        ((*JACOBSON, "--dealt"), "too few to tell"),
        ((DRAGON, "--tags", "A=1,T=0,2=-1", "--cut", "200"), "the count never bets"),
        (("baccarat/player-pair",), "Perfect play beats this wager."),
        (("baccarat/tie", "--perfect", "--cut", "400"), "No counter beats"),
    ],
)
def test_the_verdict_follows_the_figures(run, words, answer):
    assert answer in " ".join(run("count", *words, "--shoes", 2000).out.split())


def test_a_fair_wager_is_not_bet_on_rounding(run, tmp_path):
    text = wager_text("baccarat", ("p1.value > b1.value", 0.3), ("p1.value < b1.value", -0.3))
    (tmp_path / "w.toml").write_text(text + '[[outcome]]\npays = "push"\n', encoding="utf-8")
    found = counted(run, "w.toml", "--perfect", "--shoes", 500)
    assert (found["bet_frequency"]["decimal"], found["advantage"]) == (0, None)


def test_csv_holds_the_figures_of_json(run):
    words = *JACOBSON, "--shoes", 500
    rows = list(csv.DictReader(run("count", *words, "--format", "csv").out.splitlines()))
    assert float(rows[0]["advantage"]) == counted(run, *words)["advantage"]["decimal"]
    assert [row["play"] for row in rows] == ["count"] * 8 + ["perfect"] * 8 + ["true count"] * 16


def test_the_plot_has_both_panels_and_replaces_no_file_unasked(run, tmp_path):
    (tmp_path / "w.toml").write_text(
        wager_text("baccarat", ("tie", 8), top='name = "$\\\\x$"'), encoding="utf-8"
    )
    words = "count", "w.toml", "--shoes", 200, "--plot", "chart.svg"
    assert run(*words).status == 0
    chart = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert "True count" in chart
    assert "Cards behind the cut card" in chart
    assert "--force" in run(*words).refusal
    assert run(*words, "--perfect", "--force").status == 0
    assert "True count" not in (tmp_path / "chart.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["craps/pass"], "craps has no memory"),
        (["baccarat/player-pair", "--trigger", 2], "no tags to suggest"),
        ([DRAGON, "--decks", "inf"], "infinite shoe"),
        ([DRAGON, "--cut", 11, "--plot", "x.png"], "could exhaust the shoe"),
        ([DRAGON, "--cut", 42, "--decks", 1], "Give 12 to 41"),
        ([DRAGON, "--cut", 500], "Give 12 to 405"),
        ([DRAGON, "--perfect", "--trigger", 4], "no tags and no trigger"),
        ([DRAGON, "--tags", "8=0"], "every tag is 0"),
        ([DRAGON, "--trigger", "nan"], "not a number"),
        ([DRAGON, "--trigger", "4%"], "percentage"),
        ([DRAGON, "--trigger", "4.0001"], "three decimal places"),
        ([DRAGON, "--shoes", 1], "--shoes"),
        ([DRAGON, "--seed", -1], "--seed"),
        ([DRAGON, "--jobs", 0], "--jobs"),
        ([DRAGON, "--bet", 0], "--bet"),
        ([DRAGON, "--force"], "--plot"),
        ([DRAGON, "--plot", "x.gif"], ".png"),
        ([DRAGON, "--scheduler", ""], "not a scheduler's address"),
        ([DRAGON, "--scheduler", "", "--jobs", 2], "workers set their own threads"),
    ],
)
def test_bad_input_is_refused(run, tmp_path, words, cause):
    assert cause in run("count", *words).refusal
    assert list(tmp_path.iterdir()) == []


def test_raising_from_progress_cancels_and_leaves_no_thread():
    def cancel(stage, done, total):
        if done:
            raise LookupError(total)

    before = threading.active_count()
    with pytest.raises(LookupError, match="1000000000000"):
        dragon(shoes=10**12, jobs=2, progress=cancel)
    assert threading.active_count() == before


def test_memory_does_not_grow_with_the_shoes():
    def peak(shoes):
        tracemalloc.start()
        dragon(shoes=shoes, dealt=True, jobs=2)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    dragon(shoes=2)
    # Keeping even each chunk's sums would add over a megabyte.
    assert peak(2_000_000) < peak(100_000) + 500_000


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is no signal there")
def test_ctrl_c_prints_the_estimate_so_far(run):
    script = """
import contextlib, signal, sys
from houseedge import cli

def report(stage, done, total):
    if done == 4096:
        print("dealing", file=sys.stderr, flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
import houseedge.cli.study
houseedge.cli.study.progress_bar = lambda: contextlib.nullcontext(report)
cli.main()
"""
    words = "count", *JACOBSON, "--shoes", "1,000,000,000", "--format", "json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", script, *words], **pipes) as process:
        try:
            assert process.stderr.readline() == "dealing\n"
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    assert process.returncode == 130
    assert f"stopped after {found['shoes']:,} of 1,000,000,000 shoes" in err
    assert found == counted(run, *JACOBSON, "--shoes", found["shoes"]) | {"interrupted": True}
