"""The `design` command. Expected pays are worked from Jacobson's ways."""

import csv
import io
from fractions import Fraction
from pathlib import Path

import pytest

from houseedge import analyze

DRAGON = Fraction(112_633_011_329_024, 4_998_398_275_503_360)
DRAFT = """\
# An idea for the autumn
name = "Six"
game = "baccarat"

[[outcome]]  # the rare one
name = "Three cards"
when = "banker.wins and banker.total == 6 and banker.drew"
pays = "20 to 1"  # too low?

[[outcome]]
name = "Two cards"
when = "banker.wins and banker.total == 6"
pays = 12
"""


def exact(number):
    return Fraction(number["exact"])


def pays(run, *words):
    tables = run("design", *words, "--format", "json").json
    return [[exact(pay) for pay in table["pays"]] for table in tables]


def test_dragon_7_should_pay_41(run):
    (table,) = run("design", "baccarat/dragon-7", "--edge", "5..6", "--format", "json").json
    assert [exact(pay) for pay in table["pays"]] == [41]
    assert exact(table["house_edge"]) == 1 - 42 * DRAGON
    assert exact(table["hit_frequency"]) == DRAGON
    assert exact(table["variance"]) == 42**2 * DRAGON * (1 - DRAGON)
    (prize,) = table["prizes"]
    assert (exact(prize["break_even"]), exact(prize["unit_cost"])) == (1 / DRAGON - 1, DRAGON)


def test_when_none_fits_it_shows_the_nearest_on_each_side(run):
    words = "design", "baccarat/dragon-7", "--edge", "4..5"
    shown = " ".join(run(*words).out.split())
    assert "Nearest below 42 to 1 3.1046%" in shown and "Nearest above 41 to 1 5.3580%" in shown
    empty = run(*words, "--format", "json")
    assert empty.json == [] and "No table" in empty.err
    assert "nothing was written" in run(*words, "-o", "new.toml").refusal
    assert not list(Path().iterdir())


def test_the_best_is_written_with_the_comments_kept(run):
    Path("six.toml").write_text(DRAFT, encoding="utf-8")
    words = "design", "six.toml", "--edge", "11..12", "--keep", "two cards", "-o", "new.toml"
    (best, *_) = run(*words, "--format", "json").json
    # The Wizard of Odds has 11.6985% for pays of 12 and 23.
    assert Path("new.toml").read_text(encoding="utf-8") == DRAFT.replace("20 to 1", "23 to 1")
    assert analyze("new.toml").house_edge == exact(best["house_edge"])
    assert "--force" in run(*words).refusal
    assert run(*words, "--force").status == 0


def test_craps_with_a_cap_and_an_order(run):
    """Hard 6 wins 1 time in 11, so a pay of n has an edge of (10 - n) / 11."""
    words = "craps/hard-6", "--edge", "0..30"
    assert pays(run, *words) == [[9, -1], [10, -1], [8, -1], [7, -1]]
    assert pays(run, *words, "--sort", "variance", "--limit", 1) == [[7, -1]]
    assert pays(run, *words, "--sort", "top-prize", "--max-pay", 8) == [[8, -1], [7, -1]]
    rows = csv.DictReader(io.StringIO(run("design", *words, "--format", "csv").out))
    assert [float(row["house_edge"]) for row in rows] == [1 / 11, 0, 2 / 11, 3 / 11]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--edge", "6..4"], "empty range"),
        (["--edge", "5"], "not a range"),
        (["--edge", "4,5..6"], "4,5"),
        (["--edge", "4..6", "--keep", "Banker wins with a 3-card 7"], "Did you mean"),
        (["--edge", "4..6", "--keep", "Banker wins with a three-card 7"], "every prize is kept"),
        (["--edge", "4..6", "--max-pay", "0"], "above 0"),
        (["--edge", "4..6", "--sort", "varience"], '"variance"'),
        (["--edge", "4..6", "--limit", "1001"], "1,000"),
        (["--edge", "4..6", "--point", "4"], "for craps"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("design", "baccarat/dragon-7", *words).refusal
