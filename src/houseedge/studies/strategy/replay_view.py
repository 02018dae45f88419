"""A replay: the bets and the money, round by round."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Chart, Line, Plot
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import View
from houseedge.figures import amount, counted, fixed, money, signed
from houseedge.strategies.dealer import Stake
from houseedge.strategies.replay import PlayedRound, Replay
from houseedge.strategies.wording import assumptions

_ENDINGS = {"ruin": "the money is short", "stopped": '"stop" holds'}


class ReplayedBet(JsonObject):
    """A bet that was on the table for a round."""

    name: str
    amount: Fraction
    point: int | None  # its own, as a come bet has
    odds: Fraction
    won: Fraction | None  # None if the round did not settle it


class ReplayedRound(JsonObject):
    """One round. Only the key for the game's own round holds what was rolled or dealt."""

    roll: str | None = None
    hand: str | None = None
    throw: str | None = None
    deal: str | None = None
    point: int | None
    bets: Sequence[ReplayedBet]
    won: Fraction
    profit: Fraction  # so far
    bankroll: Fraction | None
    memory: Mapping[str, Fraction]


class Ended(JsonObject):
    """Why a replay ended early, and after how many rounds."""

    by: str  # "ruin" or "stopped"
    after: int


class ReplayResult(Result):
    """A strategy's bets and money, round by round."""

    strategy: str
    game: str
    setting: str
    profit: Fraction
    ended: Ended | None
    replay: Sequence[ReplayedRound]
    notes: Sequence[str]


def replays_view(replays: Sequence[Replay]) -> View:
    """A table for each strategy, and the profits on one chart."""
    sections: dict[str, list[Block | Chart]] = {}
    records: list[Sequence[Cell]] = []
    for n, replay in enumerate(replays, 1):
        sections[f"replay {n}"] = [*_blocks(replay)]
        name = replay.setup.strategy.name
        records += [
            (name, k, r.typed, r.phase, _on_table(replay, r, _in_full), r.won, r.profit)
            for k, r in enumerate(replay.rounds, 1)
        ]
    word = replays[0].setup.strategy.game.round
    lines = [
        Line(each.setup.strategy.name, "total", list(enumerate(profits)))
        for each in replays
        for profits in [[0.0, *(float(played.profit) for played in each.rounds)]]
    ]
    sections["chart"] = [Plot("Profit", f"{word.capitalize()}s", lines)]
    header = ("strategy", "number", word, "point", "bets", "won", "profit")
    warnings = [warning for each in replays for warning in each.warnings]
    return View(sections, list(map(_result, replays)), [header, *records], warnings)


def _blocks(replay: Replay) -> list[Block]:
    strategy, rounds, bankroll = replay.setup.strategy, replay.rounds, replay.bankroll
    word, has_point = strategy.game.round, strategy.game.flow.load().phase
    columns = {
        "No.": [str(n) for n in range(1, len(rounds) + 1)],
        "Point": [str(each.phase or "off") if has_point else "" for each in rounds],
        "On the table": [_on_table(replay, each) or "nothing" for each in rounds],
        word.capitalize(): [each.typed for each in rounds],
        "Settled": [_settled(replay, each) for each in rounds],
        "Profit": [signed(money(each.profit)) for each in rounds],
        "Bankroll": [money(bankroll + each.profit) if bankroll else "" for each in rounds],
        "Memory": [", ".join(f"{k} {_in_full(x)}" for k, x in r.memory.items()) for r in rounds],
    }
    shown = [header for header, cells in columns.items() if any(cells)]
    wordy = ("On the table", word.capitalize(), "Settled", "Memory")
    blocks: list[Block] = [
        Heading(replay.setup.title, f"profit {signed(money(rounds[-1].profit))}"),
        Grid.of(columns, words=tuple(n for n, header in enumerate(shown) if header in wordy)),
    ]
    if replay.ending:
        reason, played = replay.ending
        after = f"after {counted(played, word)}, since {_ENDINGS[reason]}"
        blocks.append(f"The session ends {after}. Any bet that cannot come down is played out.")
    return [*blocks, *assumptions(replay.setup)]


def _name(replay: Replay, stake: Stake) -> str:
    return replay.setup.strategy.spots[stake.bet].name


def _on_table(replay: Replay, played: PlayedRound, text: Callable[[Any], str] = money) -> str:
    return ", ".join(
        f"{_name(replay, stake)} {text(stake.amount)}"
        + (f" on {stake.own}" if stake.own else "")
        + (f" + {text(stake.odds)} odds" if stake.odds else "")
        for stake in played.stakes
    )


def _settled(replay: Replay, played: PlayedRound) -> str:
    return ", ".join(
        f"{_name(replay, stake)} {signed(money(flat + odds)) if flat + odds else 'push'}"
        for stake, flat, odds in played.results
    )


def _in_full(number: Fraction | int) -> str:
    """A number for CSV or for the memory: all its decimals if they end, and otherwise four."""
    return amount(Fraction(number)) if (number * 10**6).denominator == 1 else fixed(number, 4)


def _result(replay: Replay) -> ReplayResult:
    strategy, bankroll, ending = replay.setup.strategy, replay.bankroll, replay.ending
    return ReplayResult(
        strategy=strategy.name,
        game=strategy.game.name,
        setting=replay.setup.setting,
        profit=replay.rounds[-1].profit,
        ended=Ended(by=ending[0], after=ending[1]) if ending else None,
        replay=[
            ReplayedRound(
                point=played.phase or None,
                bets=[_bet(replay, played, stake) for stake in played.stakes],
                won=played.won,
                profit=played.profit,
                bankroll=bankroll and bankroll + played.profit,
                memory={name: Fraction(value) for name, value in played.memory.items()},
            )._replace(**{strategy.game.round: played.typed})
            for played in replay.rounds
        ],
        notes=assumptions(replay.setup),
        warnings=list(dict.fromkeys(replay.warnings)),
    )


def _bet(replay: Replay, played: PlayedRound, stake: Stake) -> ReplayedBet:
    wins = (Fraction(flat + odds) for settled, flat, odds in played.results if settled == stake)
    return ReplayedBet(
        name=_name(replay, stake),
        amount=Fraction(stake.amount),
        point=stake.own or None,
        odds=Fraction(stake.odds),
        won=next(wins, None),
    )
