"""Wagers that between them use every kind of term, and random ones that read only values."""

from grammar import ORDERINGS, BaccaratWriter
from wagers import wager_text

from houseedge import catalogue
from houseedge.analysis.bet import many_bets
from houseedge.documents.analyzed import racks
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.options import Upload
from houseedge.progress import silent

SPLIT = """
name = "Split"
game = "baccarat"
fee = "2%"
[[part]]
stake = 1
[[part.outcome]]
when = "banker.wins"
pays = "7/6"
[[part.outcome]]
when = "tie"
pays = "push"
[[part]]
stake = 2
[[part.outcome]]
when = "(player.total * 3 + banker.initial) % 4 == 0"
pays = 2
"""

INSURANCE = wager_text(
    "baccarat",
    ("tie", 9),
    ("(player.total * 3 + banker.total) % 4 == 0", "1/3"),
    top='name = "Insurance"\noffered = "player.initial == 9 or banker.initial == 7"',
)

BACCARAT = {
    "overlap": wager_text(
        "baccarat",
        ("banker.wins and margin >= 5", 2),
        ("banker.wins or tie", "-0.5"),
        ("banker.wins and banker.drew", 9),
        ("p1.value == 5 or p2.value == 5", 3),
        (None, "lose"),
    ),
    "added": wager_text(
        "baccarat",
        ("player.drew", "1/3"),
        ("sum(c.value for c in cards) % 7 == 0", 2),
        ("tie", "push"),
        (None, -0.5),
        top='combine = "add"\nfee = "5%"',
    ),
    "split": SPLIT,
    "insurance": INSURANCE,
    "guarded": wager_text("baccarat", ("p3.value > 0 and (banker.total - 9) // p3.value == -2", 9)),
    "huge numbers": wager_text(
        "baccarat", ("(player.total * 99999999999 * 99999 + banker.total) % 7 == 3", 5)
    ),
    "card order": wager_text("baccarat", ("p1.value > p2.value", 1)),
    "values, then ranks": wager_text("baccarat", ("tie", 4), ("player.pair", 7)),
}

BY_PATTERN = {
    "suits": wager_text("baccarat", ("tie and player.drew and p3.suit == p1.suit", 20)),
    "ranks": wager_text("baccarat", ("banker.wins and (b3.rank == K or b3.rank == b1.rank)", 9)),
}

CRAPS = {
    "added": wager_text(
        "craps",
        ("total == 7 and times(hard) >= 1", 1),
        ("total == 7 and rolls >= 3", "1/3"),
        ("total == 7 and rolls < 3 and times(hard) == 0", "lose"),
        top='combine = "add"\nfee = "5%"',
    ),
    "loops": wager_text("craps", ("streak(total > 7) == 3", 3), ("seven_out", "lose")),
    "never wins": wager_text("craps", ("total == 7", "push"), ("total == 7 and hard", 5)),
}

JACKPOT = """
name = "Nines"
game = "baccarat"
max_payout = 2000
[jackpot]
bet = 5
shared = false
[jackpot.major]
seed = 10000
contribution = "20%"
[jackpot.minor]
seed = 20
contribution = "5%"
[[outcome]]
name = "Two nines drawn"
when = "tie and player.total == 9 and p3.value == 9 and b3.value == 9"
rule = "Each hand draws a nine, and makes nine."
pays = "100% of major"
envy = "$50"
[[outcome]]
name = "Six cards"
when = "tie and player.total == 9 and player.drew and banker.drew"
pays = { A = "100% of minor", B = "100% of minor", C = "100% of minor" }
[[outcome]]
name = "Five cards"
when = "tie and player.total == 9 and banker.drew"
pays = { A = "1% of major", B = 500, C = "skip" }
[[outcome]]
name = "Tie"
when = "tie"
pays = { A = "$12.50", B = "skip", C = "3 for 2" }
"""
SEATS = """
name = "Seats"
game = "dice"
dice = 2
max_payout = 30
[jackpot]
bet = 2
shared = "one seat"
seed = { A = 10, B = 25 }
contribution = "20%"
reserve = { A = "5%", B = "skip" }
[[outcome]]
name = "Twelve"
when = "total == 12"
pays = "100% of jackpot"
envy = { A = 9, B = 2 }
[[outcome]]
name = "Eleven"
when = "total == 11"
pays = "25% of jackpot"
[[outcome]]
name = "Two"
when = "total == 2"
pays = { A = 20, B = "$8" }
envy = { A = 0, B = "skip" }
[[outcome]]
name = "Ten"
when = "total == 10"
pays = "push"
"""
TWO_HANDS = wager_text(
    "baccarat",
    ("streak(banker.wins) == 2", 3),
    ("hands == 2 and p1.value == first(p1.value)", 5),
    ("hands == 2", "lose"),
    top='spans = "hands"',
)


def own(texts):
    return [read_wager(text, name) for name, text in texts.items()]


def sold(wager, **options):
    """Under each pay table, with the terms of sale as the command reads them."""
    upload = Upload(catalogue.text(wager) if "\n" not in wager else wager, "own")
    return racks(many_bets(False, ["craps/pass"]).value({"wager": [upload], **options}), silent)[0]


def catalogued(game):
    """The game's wagers, but for those that are dealt in steps."""
    wagers = [catalogue_wager(name) for name in catalogue.ids() if name.startswith(game)]
    return [wager for wager in wagers if "step" not in wager.keys]


class ValueWriter(BaccaratWriter):
    """Conditions that the sheet of hands can answer."""

    def card(self):
        return self.pick(*self.variables["card"] * 8, "p3", "b3", "card5", "card6")

    def plain_test(self):
        return self.pick(
            lambda: f"{self.hand()}.{self.pick('wins', 'drew', 'natural')}",
            lambda: f"{self.plain_number()} {self.pick(*ORDERINGS)} {self.small()}",
            lambda: "tie",
        )()

    def plain_number(self):
        return super().plain_number().replace(".rank", ".value")

    def special_number(self, depth):
        return f"distinct(z.value for z in {self.pick('cards', 'player.cards')})"
