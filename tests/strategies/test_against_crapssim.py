"""On the same dice, a replay's money is crapssim's: for the catalogue, and for its own examples."""

import random

import pytest
from crapssim import Table
from crapssim.bet import Field, PassLine
from crapssim.strategy import Strategy, examples, odds, single_bet, tools

import houseedge as he
from houseedge import catalogue

ON = "not comeout"
BOXES = (4, 5, 6, 8, 9, 10)


def assert_same_money(ours, theirs, settings=(), **options):
    dice = random.Random(str(ours))
    rolls = [(dice.randint(1, 6), dice.randint(1, 6)) for _ in range(200)]
    table = Table()
    table.settings.update(settings)
    player, profits = table.add_player(100_000, theirs), []
    for roll in rolls:
        table.fixed_run([roll])
        profits.append(player.total_player_cash - 100_000)
    played = he.strategy(ours, replay=rolls, **options).to_dict()["replay"]
    assert [each["profit"]["decimal"] for each in played] == pytest.approx(profits, abs=1e-6)
    assert len(set(profits)) > 5


class System(Strategy):
    """Pass, for the amounts that a generator gives as it is sent each win or loss."""

    def __init__(self, rule):
        self.rule, self.amounts = rule, None

    def update_bets(self, player):
        if self.amounts is None:
            self.amounts = self.rule()
            self.amount = next(self.amounts)
        if not player.bets:
            player.add_bet(PassLine(self.amount))

    def after_roll(self, player):
        if (result := player.bets[0].get_result(player.table)).remove:
            self.amount = self.amounts.send(result.won)

    def completed(self, player):
        return False


def martingale(bet=10):
    while True:
        bet = 10 if (yield bet) else min(2 * bet, 500)


def paroli():
    while True:
        _ = (yield 10) and (yield 20) and (yield 40)


def dalembert(bet=10):
    while True:
        bet = max(bet - 10, 10) if (yield bet) else min(bet + 10, 500)


def fibonacci(bets=(10,)):
    while True:
        if (yield min(bets[-1], 500)):
            bets = bets[:-2] or (10,)
        elif bets[-1] < 500:
            bets += (sum(bets[-2:]),)


def oscar():
    while True:
        series, bet = 0, 10
        while -200 < series < 10:
            won = yield bet
            series += bet if won else -bet
            bet = min(bet + 10, 10 - series) if won else bet


def placed(unit, numbers):
    return {n: unit * 6 / 5 if n in (6, 8) else unit for n in numbers}


def placing(unit, numbers):
    return single_bet.BetPlace(placed(unit, numbers), skip_point=False)


PASS_WITH_ODDS = single_bet.BetPassLine(10) + odds.PassLineOddsMultiplier()
CATALOGUE = {
    "pass-with-odds": PASS_WITH_ODDS,
    "three-point-molly": examples.Pass2Come(10)
    + odds.PassLineOddsMultiplier()
    + odds.ComeOddsMultiplier(),
    "dont-with-odds": single_bet.BetDontPass(10) + odds.DontPassOddsMultiplier(),
    "iron-cross": placing(5, (5, 6, 8)) + tools.AddIfPointOn(Field(5)),
    "six-and-eight": placing(10, (6, 8)),
    "inside": examples.PlaceInside(10),
    "across": placing(10, BOXES),
    "press-and-collect": examples.Place68PR(6),
    "regression": tools.PlaceHitProgression([placed(unit, (5, 6, 8, 9)) for unit in (25, 5)]),
    "hammerlock": examples.HammerLock(5),
    "martingale": System(martingale),
    "paroli": System(paroli),
    "dalembert": System(dalembert),
    "fibonacci": System(fibonacci),
    "oscars-grind": System(oscar),
}


@pytest.mark.parametrize(
    "name", [each for each in catalogue.strategy_ids() if '"craps"' in catalogue.text(each)]
)
def test_the_catalogue(name):
    triple_12 = {"field_payouts": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3}}
    assert_same_money(name, CATALOGUE[name.removeprefix("strategies/")], triple_12)


def bet(wager, amount, **keys):
    return {"name": wager.replace("-", "_"), "wager": f"craps/{wager}", "amount": amount, **keys}


def place(n, amount, when=ON, **keys):
    return bet(f"place-{n}", amount, when=when, **keys)


def stated(*bets, **tables):
    return {"game": "craps", **tables, "bet": list(bets)}


def holding(numbers):
    """In crapssim a Place bet stays until it is moved. `held6` is 1 if the 6 was left up."""
    kept = {f"held{n}": f"up(place_{n}) + hit{n}" for n in numbers}
    hits = {f"hit{n}": 0 for n in numbers}
    return {
        "memory": dict.fromkeys(kept, 0) | hits,
        "after": [{"when": "true", "set": kept | hits}],
    }


def moving(*lines):
    """Two Place bets, from 6, 8, 5 and 9 in that order, moved off a line bet's point but not 5."""
    order, places = (6, 8, 5, 9), []
    for at, n in enumerate(order):
        count = [f"up(place_{m})" for m in order[:at]] + [f"held{m}" for m in order[at:]]
        free = [f"up({line['name']}, {n}) == 0" for line in lines if n != 5]
        when = " and ".join([ON, *free, f"(held{n} == 1 or {' + '.join(count)} < 2)"])
        places.append(place(n, 6 if n in (6, 8) else 5, when, on_win={f"hit{n}": 1}))
    tables = holding(order)
    tables["after"][0]["when"] = ON
    return stated(*lines, *places, **tables)


def risk_12():
    tables, gain = holding((6, 8)), {"gain": "gain + net"}
    tables["memory"]["gain"] = 0
    tables["after"].append({"when": "seven_out", "set": {"gain": 0}})
    tables["define"] = {"left": "12 + gain - 6 * (held6 + held8)", "spare": "left - 5 * up(line)"}
    rules = {"on_win": gain, "on_loss": gain}
    wanted = {
        6: "held6 == 1 or spare >= 6 and point != 6",
        8: "held8 == 1 or spare >= 12 and point != 8 or spare >= 6 and point == 6",
    }
    return stated(
        bet("pass", 5, name="line", when="left >= 5", **rules),
        bet("field", 5, when="comeout and left >= 5", **rules),
        *(
            place(n, 6, f"{ON} and ({when})", on_win=gain | {f"hit{n}": 1}, on_loss=gain)
            for n, when in wanted.items()
        ),
        **tables,
    )


def counting(counts, bets):
    start = dict.fromkeys(counts, 0)
    return stated(*bets, memory=start, after=[{"when": "seven_out", "set": start}])


LINE, FEW = {"name": "line"}, "up(line) + up(come) < 2"
ODDS_ON_6 = """game = "craps"
outcome = [{ when = "total == 6", pays = "6 to 5" }, { when = "total == 7", pays = "lose" }]"""
SQUEEZE = {(4, 10): [0, 10, 10, 10], (5, 9): [15, 15, 20, 10], (6, 8): [18, 18, 24, 12]}
DOCTOR = "[10, 20, 15, 30, 25, 50, 35, 70, 50, 100, 75, 150][step]"
# By crapssim's class: its arguments, and the same strategy in this format.
EXAMPLES = {
    "Pass2Come": ([5], stated(bet("pass", 5), bet("come", 5, most=2))),
    "PassLinePlace68": (
        [],
        stated(bet("pass", 5), *(place(n, 6, f"point not in [0, {n}]") for n in (6, 8))),
    ),
    "PlaceInside": ([10], "strategies/inside"),
    "Place68Move59": ([], moving()),
    "PassLinePlace68Move59": ([], moving(bet("pass", 5, **LINE))),
    "Place682Come": (
        [],
        moving(bet("pass", 5, when=FEW, **LINE), bet("come", 5, when=FEW, most=2)),
    ),
    "IronCross": (
        [5],
        stated(
            bet("pass", 5, odds=2),
            *(place(n, x, f"point not in [0, {n}]") for n, x in placed(10, (5, 6, 8)).items()),
            bet("field", 5, when=ON),
        ),
    ),
    "HammerLock": ([5], "strategies/hammerlock"),
    "Risk12": ([], risk_12()),
    "Knockout": ([5], stated(bet("pass", 5, odds="3-4-5"), bet("dont-pass", 5))),
    "DiceDoctor": (
        [],
        stated(
            bet("field", DOCTOR, on_win={"step": "min(step + 1, 11)"}, on_loss={"step": 0}),
            memory={"step": 0},
        ),
    ),
    "Place68PR": ([], "strategies/press-and-collect"),
    # crapssim's multiple is of the amount laid, and ours is of the amount that it wins.
    "Place68DontCome2Odds": (
        [],
        stated(
            place(6, 6),
            place(8, 6),
            bet("dont-come", 5, odds="2 * (6 - abs(own - 7)) / 6", odds_working=False),
        ),
    ),
    "QuickProps": ([], stated(bet("world", 5), bet("big-6", 10), bet("big-8", 10))),
    "BuySampler": ([], stated(bet("buy-4", 25, when=ON), bet("buy-10", 25, when=ON))),
    "LaySampler": ([], stated(bet("lay-5", 30, when=ON), bet("lay-9", 30, when=ON))),
    # Its Put bet is off on a come-out, where the odds behind it work.
    "PutWithOdds": (
        [],
        stated(
            bet("big-6", 10, when=ON),
            {"wager": ODDS_ON_6, "amount": 20, "when": f"{ON} or put == 1"},
            memory={"put": 0},
            after=[{"when": ON, "set": {"put": "0 if total in [6, 7] else 1"}}],
        ),
    ),
    "ThreePointMolly": ([10], stated(bet("pass", 10, odds=1), bet("come", 10, odds=1, most=2))),
    "ThreePointDolly": (
        [10],
        stated(
            bet("dont-pass", 10, odds=1), bet("dont-come", 10, odds=1, odds_working=False, most=2)
        ),
    ),
    "SqueezePlay": (
        [],
        counting(
            ["hits"],
            (
                place(n, f"{amounts}[hits]", on_win={"hits": "min(hits + 1, 3)"})
                for pair, amounts in SQUEEZE.items()
                for n in pair
            ),
        ),
    ),
    "DoubleTap": (
        [],
        counting(
            [f"hits{n}" for n in BOXES],
            (
                place(
                    n, f"{x} * [1, 2, 4][hits{n} % 3]", on_win={f"hits{n}": f"min(hits{n} + 1, 6)"}
                )
                for n, x in placed(10, BOXES).items()
            ),
        ),
    ),
}


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, each in vars(examples).items()
        if isinstance(each, type) and each.__module__ == examples.__name__
    ],
)
def test_its_examples(name):
    arguments, ours = EXAMPLES[name]
    # It rounds a fee to the nearest dollar, which for 1.25 is what a chip of 1 does.
    chip = {"chip": 1} if name == "BuySampler" else {}
    assert_same_money(ours, getattr(examples, name)(*arguments), **chip)
