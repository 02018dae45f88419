"""The wager file: its keys, how outcomes settle, and the warnings."""

from fractions import Fraction as F

import dealer
import pytest
from wagers import wager_text

from houseedge import HouseEdgeError, analyze

TIE = 'game = "baccarat"\n[[outcome]]\nwhen = "tie"\npays = 8\n'
PART = '[[part]]\nstake = {}\n[[part.outcome]]\nwhen = "{}"\npays = 2\n'


def table(analysis):
    return [(row.name, row.probability, row.pays) for row in analysis.outcomes]


def test_first_match_settles_and_names_default():
    analysis = analyze(wager_text("craps", ("total == 2", 0.95), ("hard", 0.5), (None, -0.25)))
    assert table(analysis) == [
        ("total == 2", F(1, 36), F(19, 20)),
        ("hard", F(5, 36), F(1, 2)),
        ("Anything else", F(30, 36), F(-1, 4)),
    ]


def test_add_pays_on_both_hands(tmp_path):
    counts = {"Kh": 3, "Qh": 2, "4s": 3}
    shoe = tmp_path / "shoe.csv"
    shoe.write_text(
        "".join(f"{card},{count}\n" for card, count in counts.items()), encoding="utf-8"
    )
    pairs = ("player.pair", 5, "P"), ("banker.pair", 6, "B")
    ways = dealer.ways_of(["player.pair", "banker.pair"], counts)
    for ending in ([], [(None, "lose")]):
        analysis = analyze(
            wager_text("baccarat", *pairs, *ending, top='combine = "add"'), shoe=shoe
        )
        assert [(row.name, row.ways, row.pays) for row in analysis.outcomes] == [
            ("P + B", ways[True, True], 11),
            ("P", ways[True, False], 5),
            ("B", ways[False, True], 6),
            ("Anything else", ways[False, False], -1),
        ]


def test_parts_list_the_combinations_that_occur():
    assert [(row.probability, row.pays) for row in analyze("craps/horn").outcomes] == [
        (F(1, 36), F(30 - 3, 4)),
        (F(2, 36), F(15 - 3, 4)),
        (F(2, 36), F(15 - 3, 4)),
        (F(1, 36), F(30 - 3, 4)),
        (F(30, 36), -1),
    ]
    units = 'game = "baccarat"\n' + PART.format(3, "tie") + PART.format(1, "not tie")
    assert [row.pays for row in analyze(units).outcomes] == [F(6 - 1, 4), F(2 - 3, 4)]


def test_a_fee_comes_back_on_a_push():
    wager = wager_text(
        "craps", ("total > 7", 1), ("total == 7", "push"), (None, "lose"), top='fee = "10%"'
    )
    analysis = analyze(wager)
    assert analysis.house_edge_on_bet == F(30, 36) * F(1, 10)
    assert analysis.house_edge == F(30, 36) * F(1, 11)
    assert analysis.house_edge_resolved == F(1, 11)
    assert analysis.outcomes[0].pays == 1


def test_a_bet_that_always_pushes_has_no_resolved_edge():
    assert analyze(wager_text("baccarat", (None, "push"))).house_edge_resolved is None


@pytest.mark.parametrize(
    ("outcomes", "warning"),
    [
        ([("tie", 1), ("margin == 10", 1)], '"margin == 10" can never happen'),
        ([("tie", 1), ("tie and player.drew", 9)], 'is hidden entirely by "tie"'),
        ([("tie", 10)], "the player has the advantage, by 4.6716%"),
        ([("tie", 1), ("margin < 2", 2)], 'settle at "tie" (1 to 1) although they also match'),
    ],
)
def test_warnings(outcomes, warning):
    # 11 × 475627426473216 / 4998398275503360 - 1 = 0.046716
    (found,) = analyze(wager_text("baccarat", *outcomes)).warnings
    assert warning in found


def test_craps_warnings():
    wager = wager_text("craps", ("hard", 1), ("total == 2", 2), ("rolls == 2", 1), (None, "lose"))
    hidden, never = analyze(wager).warnings
    assert 'hidden entirely by "hard"' in hidden and "can never happen" in never


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            TIE.replace("when", "wen"),
            'wager:3: "wen" is not a key of an outcome. Did you mean "when"',
        ),
        (TIE.replace("outcome", "outcomes"), 'wager:2: .* Did you mean "outcome"'),
        (TIE.replace("[[outcome]]", "[outcome]"), "wager:2: .*double brackets"),
        (TIE.replace("[[outcome]]\n", ""), r"wager:2: .*Put a line \[\[outcome\]\]"),
        (TIE.replace("baccarat", "bacarat"), 'wager:1: .*Did you mean "baccarat"'),
        (TIE.replace('game = "baccarat"', ""), "the game is missing"),
        (TIE.replace("pays = 8", ""), "wager:2: this outcome has no pay"),
        (TIE.replace("8", "8 to 1"), 'wager:4: .*pays = "8 to 1"'),
        (TIE.replace("8", "nan"), "wager:4: .*not a pay"),
        (TIE.replace("8", "1e999999999"), "wager:4: .*limit"),
        (TIE.replace("8", "9" * 5000), "too large"),
        (TIE.replace('"tie"', "7"), "wager:3: .*must be text"),
        (TIE.replace('"tie"', '""'), "wager:3: the condition is empty"),
        (TIE + "pays = 9\n", 'wager:5: .*"pays" is given twice'),
        (TIE + "PAYS = 9\n", "different letter cases"),
        (TIE + 'fee = "5%"\n', "wager:5: .*Move it above"),
        ('odds = "take"\n' + TIE, 'wager:1: a baccarat wager has no "odds"'),
        ("fee = 5\n" + TIE, 'wager:1: .*"5%"'),
        ('game = "craps"\n', "no outcomes"),
        (TIE + TIE[18:] * 200, "limit of 200 outcomes"),
        (TIE + "#" * 200_000, "limit of 200,000 bytes"),
        (TIE + "x = " + "[" * 5000, "nests"),
        (TIE + "x." * 9000 + "x = 1", "dotted parts"),
        ('game = "craps"\n' + PART.format('"1/4"', "hard") * 3, "add up to 3/4"),
        ('game = "craps"\n' + PART.format(1, "hard") + PART.format(1, "won"), "same roll"),
        (wager_text("craps", ("hard", 1), ("total < 5", -1), top='combine = "add"'), "ambiguous"),
        ('game = "craps"\n' + PART.format(1, "hard") + PART.format(1, "hrd"), "wager:10: "),
    ],
    ids=range(27),
)
def test_bad_files(text, message):
    with pytest.raises(HouseEdgeError, match=message):
        analyze(text)


def test_an_error_shows_the_line_with_carets():
    with pytest.raises(HouseEdgeError) as caught:
        analyze(TIE.replace('"tie"', '"tie and bankr.drew"'))
    assert str(caught.value).splitlines() == [
        'wager:3: "bankr" is not a baccarat name. Did you mean "banker"?',
        '    when = "tie and bankr.drew"',
        "                    ^^^^^",
    ]
