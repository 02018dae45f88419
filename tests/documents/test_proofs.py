"""With stored results erased and the table changed, a spreadsheet finds what the engine does.

The thorough profile takes the whole catalogue, and many more random wagers.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from math import perm, prod, sqrt

import pytest
from bets import bet_of
from documents import samples
from documents.spreadsheet import (
    by_gnumeric,
    line,
    needs_gnumeric,
    needs_libreoffice,
    recalculated,
    retyped,
    sheet_names,
    values,
    with_some_hands,
)
from games.baccarat.test_spans import SpansWriter
from games.cards.test_deals import CardsWriter
from games.dice.test_throws import DiceWriter
from grammar import BaccaratWriter, CrapsWriter
from wagers import wager_text

from houseedge import HouseEdgeError
from houseedge.analysis.analysis import analyze
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets import BaccaratSheets
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.options import Upload

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
FIRST = 4  # the summary's first row of figures
WEIGHTS = [2, 1, 3, 1, 1, 4]
LOADED = ",".join(map(str, WEIGHTS))
DRAGON_WAYS, TOTAL_WAYS = 112633011329024, 4998398275503360  # Jacobson


def catalogued(game, *sample):
    return (
        samples.catalogued(game) if THOROUGH else [catalogue_wager(f"{game}/{n}") for n in sample]
    )


def proofs(content, count):
    return [row[6] for row in values(content, "Summary")[FIRST : FIRST + count]]


def random_wagers(game, writer, count, tops, last=None, depth=2, **options):
    """Seeded wagers that can be analyzed, and that the workbook says it proves."""
    draw, wagers = random.Random(game + tops[0]), []
    while len(wagers) < count:
        writing = writer(None)
        writing.pick = lambda *choices: draw.choice(choices)
        outcomes = [(writing.test(depth), pay) for pay in (5, 2)[: draw.randint(1, 2)]]
        text = wager_text(
            game, *outcomes, *([(last, "lose")] if last else []), top=draw.choice(tops)
        )
        try:
            wager = read_wager(text, f"random {len(wagers)}")
            if 0 < analyze(bet_of(wager, **options)).hit_frequency < 1:
                wagers.append(wager)
        except HouseEdgeError:
            continue
    return wagers


def exported(wagers, **options):
    return workbook([bet_of(wager, **options) for wager in wagers]).content


def check(summary, wagers, least_proved=1, **options):
    """Each proved wager has the figures of this table, and each of the others says it has not."""
    proved = 0
    for wager, row in zip(wagers, summary[FIRST:], strict=False):
        if row[6].startswith("Not proved"):
            assert row[7].startswith("No longer applies"), wager.text
            continue
        exact, proved = analyze(bet_of(wager, **options)), proved + 1
        assert row[2] == pytest.approx(exact.house_edge, abs=1e-11, rel=1e-11), wager.text
        assert row[4] == pytest.approx(exact.hit_frequency, abs=1e-12), wager.text
        assert row[5] == pytest.approx(sqrt(exact.variance), rel=1e-10, abs=1e-7), wager.text
    checks = [row[1:3] for row in summary if str(row[0]).endswith(": checks")]
    assert len(checks) >= proved >= least_proved * len(wagers)
    assert all(each == ["Yes", "Changed"] for each in checks), checks


def with_decks(content, decks):
    shoes = [name for name in sheet_names(content) if name.startswith("Shoe")]
    return retyped(content, {(name, "Decks", 1): decks for name in shoes})


def with_weights(content, weights=WEIGHTS):
    return retyped(content, {("Dice", "Weight", n): each for n, each in enumerate(weights, 1)})


def with_faces(content, wagers):
    """The first six faces of each kind of die loaded, and the same wagers on such dice."""
    changes = {}
    for name in (name for name in sheet_names(content) if name.startswith("Faces")):
        faces = [row[0] for row in values(content, name)[7:]]
        changes |= {(name, face, 1): each for face, each in zip(faces, WEIGHTS, strict=False)}

    def loaded(wager):
        weights = Counter(sorted(wager.keys["faces"]))
        weights = Counter({**weights, **dict(zip(weights, WEIGHTS, strict=False))})
        return replace(wager, keys={**wager.keys, "faces": tuple(weights.elements())})

    return retyped(content, changes), list(map(loaded, wagers))


def test_every_catalogue_wager_is_proved(monkeypatch):
    # Each formula's value is checked against the engine as it is written.
    monkeypatch.setattr(BaccaratSheets, "filled", lambda _, content: content)
    wagers = [
        each for game in ("baccarat", "cards", "craps", "dice") for each in samples.catalogued(game)
    ]
    assert all(each.startswith("Proved") for each in proofs(exported(wagers), len(wagers)))


@needs_libreoffice
def test_cards_and_dice(tmp_path):
    many = 60 if THOROUGH else 5
    cards = catalogued("cards", "21-plus-3", "pair-plus", "perfect-pairs", "dragon-red")
    tops = ["deal = 3", 'deal = 4\ncombine = "add"', 'deal = 3\noffered = "c1.rank > 3"']
    own = random_wagers("cards", CardsWriter, many, tops, depth=1 + THOROUGH)
    dice = catalogued("dice", "sic-bo-small", "sic-bo-single", "roulette-red", "hazard")
    tops = ["dice = 3", 'dice = 4\nfaces = 4\ncombine = "add"', 'dice = 3\noffered = "d1 > 2"']
    dice += random_wagers("dice", DiceWriter, many, tops)
    thrown, dice = with_faces(exported(dice), dice)
    # Random wagers are exported from one deck, so cases appear which could not be dealt before.
    books = [with_decks(exported(cards), 3), with_decks(exported(own), 3), thrown]
    summaries = recalculated(books, tmp_path)
    check(summaries[0], cards, decks=3)
    check(summaries[1], own, 0.8, decks=3)
    check(summaries[2], dice)


@needs_libreoffice
def test_craps(tmp_path):
    wagers = catalogued("craps", "pass", "come", "fire", "small", "horn", "hard-8", "repeater-2")
    wagers += samples.own(samples.CRAPS)
    tops = ["", 'made = "point"', 'combine = "add"']
    own = random_wagers("craps", CrapsWriter, 80 if THOROUGH else 5, tops, "seven_out", depth=1)
    lines = [wager for wager in samples.catalogued("craps") if wager.keys.get("odds")]
    books = [
        (wagers, {}),
        ([each for each in wagers if each.name != "Replay"], {"point": 6, "rules": "textbook"}),
        (lines, {"odds": "3-4-5"}),
        (lines, {"odds": "2.5", "point": 4}),
        (lines, {"odds": 10, "rules": "crapless"}),
        (lines, {"odds": 1, "rules": Upload("naturals = [7]", "house")}),
    ]
    # Dice that never show a 2 or a 5 leave out states that the changed ones reach.
    contents = [exported(each, dice="1,0,2,2,0,1", **options) for each, options in books]
    *summaries, randoms = recalculated([*map(with_weights, [*contents, exported(own)])], tmp_path)
    for summary, (each, options) in zip(summaries, books, strict=True):
        check(summary, each, dice=LOADED, **options)
    check(randoms, own, 0.9, dice=LOADED)


@needs_libreoffice
def test_baccarat_with_other_decks(tmp_path):
    """Only the thorough profile has the hands here. The next test changes their decks too."""
    books = [catalogued("baccarat", "player-pair", "perfect-pair", "lucky-nines")]
    if THOROUGH:
        tops = ["", 'combine = "add"', 'offered = "p1.value > 4"']
        spans = ['spans = "hands"\nreplace = true']
        books += [
            samples.own(samples.BACCARAT),
            random_wagers("baccarat", samples.ValueWriter, 15, [*tops[1:], ""]),
            random_wagers("baccarat", BaccaratWriter, 18, tops, depth=1),
            random_wagers("baccarat", SpansWriter, 8, spans, "hands == 3", depth=0),
        ]
    contents = [with_decks(exported(each, decks=1 if n else 8), 3) for n, each in enumerate(books)]
    for n, summary in enumerate(recalculated(contents, tmp_path)):
        check(summary, books[n], 0.6 if n else 1, decks=3)


@needs_libreoffice
def test_the_hands_follow_the_decks_and_so_do_a_pay_and_a_readers_own_wager(tmp_path):
    """All in one workbook, since loading the hands is most of the work."""
    names = ["dragon-7", "quik", "banker-streak"]
    names += ["banker-ez", "dragon-bonus-player", "lucky-match"] * THOROUGH
    wagers = [catalogue_wager(f"baccarat/{name}") for name in names]
    wagers += samples.own(samples.BY_PATTERN)
    content = exported([*wagers, catalogue_wager("baccarat/dragon-7")])
    own = values(content, "Your wager")
    edge = 1 + own.index(line(own, "House edge per bet made (pushes counted)"))
    row = FIRST + len(wagers)
    changes = {
        ("Shoe", "Decks", 1): 3,
        ("Dragon 7 2", wagers[0].outcomes[0].name, 3): 35,
        ("Your wager", 4, 1): next(first for first, *_ in own if first.startswith("=SUMIFS")),
        ("Your wager", 4, 3): 30,
        ("Summary", row, 3): f"='Your wager'!B{edge}",
        ("Summary", row, 4): "='Dragon 7'!F5",
    }
    (summary,) = recalculated([retyped(content, changes)], tmp_path)
    wins = analyze(bet_of(wagers[0], decks=3)).hit_frequency
    assert wins != pytest.approx(DRAGON_WAYS / TOTAL_WAYS)
    changed, readers, exact_ways = summary[row][2:5]
    assert [changed, readers] == pytest.approx([1 - 36 * wins, 1 - 31 * wins], abs=1e-12)
    assert exact_ways == "no longer applies"
    check(summary, wagers, decks=3)


@needs_libreoffice
def test_a_count_by_value(tmp_path):
    """Outside the thorough profile, the hands are thinned and column L is worked out here."""
    names = "player-pair", "dragon-7", "perfect-pair"
    wagers, step = [catalogue_wager(f"baccarat/{name}") for name in names], 1 if THOROUGH else 211
    content = with_some_hands(exported(wagers), step)
    changes = {("Shoe", "5", 1): 29, ("Shoe", "0 (tens and pictures)", 1): 124}
    changes["Summary", FIRST + 2, 3] = "=SUM(Hands!L:L)"
    (summary,) = recalculated([retyped(content, changes)], tmp_path)
    left, ways = [124, 32, 32, 32, 32, 29, 32, 32, 32, 32], 0
    for row in (row for row in values(content, "Hands")[1:] if row[0] != ""):
        cards = Counter(map(int, row[:6]))
        orders = len({*row[:2]}) * len({*row[2:4]})
        ways += orders * prod(perm(left[value], n) for value, n in cards.items())
    assert summary[FIRST + 2][3] == pytest.approx(ways, rel=1e-12)
    # 29 fives cannot be spread over four suits, and the engine refuses such a shoe too.
    assert summary[FIRST + 2][2] == "#N/A"
    whole = ["Player Pair: checks", *["Dragon 7: checks"] * THOROUGH]
    kept = [row for row in summary if row[0] in whole or not str(row[0]).endswith(": checks")]
    check(kept, wagers[: len(whole)], remove="5 5 5 T J Q K")


@needs_gnumeric
def test_a_second_spreadsheet_agrees(tmp_path):
    ids = ["cards/21-plus-3", "baccarat/player-pair", "baccarat/lucky-nines"]
    dealt = [catalogue_wager(each) for each in ids + ["baccarat/dragon-7"] * THOROUGH]
    dealt += samples.own(samples.BY_PATTERN) * THOROUGH
    check(by_gnumeric(with_decks(exported(dealt), 2), tmp_path), dealt, decks=2)
    rolled = [catalogue_wager("craps/fire"), *samples.own(samples.CRAPS)]
    check(by_gnumeric(with_weights(exported(rolled)), tmp_path), rolled, dice=LOADED)
    come = [catalogue_wager("craps/come")]
    check(by_gnumeric(with_weights(exported(come, odds=2)), tmp_path), come, dice=LOADED, odds=2)
    thrown = [catalogue_wager("dice/sic-bo-small"), catalogue_wager("dice/roulette-red")]
    content, thrown = with_faces(exported(thrown), thrown)
    check(by_gnumeric(content, tmp_path), thrown)
