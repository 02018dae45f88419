"""The keys of a session's result, whether it plays one wager or a strategy."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from houseedge.approximate import Figure
from houseedge.bankroll.wording import WinBand
from houseedge.display.result import JsonObject, Result


class OneLargeBet(JsonObject):
    """The whole bankroll on one bet."""

    bet: Fraction
    reach_goal: Figure


class AheadAfter(JsonObject):
    """The chance to be ahead after so many bets."""

    bets: int
    session: Figure | None  # in this session, which may have stopped by then
    unstopped: Figure | None  # for a player whom nothing stops


class TableWin(JsonObject):
    """The casino's win, if all the bets are made."""

    expected: Fraction
    bands: Mapping[str, WinBand] | None  # by "95" and "99"; None past the limit on work


class Simulated(JsonObject):
    """How a simulation was run."""

    sessions: int
    seed: int


class ResultChance(JsonObject):
    """One result that a session can have, and its chance, in floating point."""

    result: float
    probability: float


class SessionResult(Result):
    """What happens to a bankroll. A result is the final bankroll less the first."""

    wager: str  # its name, or the strategy's
    game: str
    setting: str
    bankroll: Fraction | None
    goal: Fraction | None
    rebate: Fraction | None
    rebate_from: Fraction | None
    result: Fraction | None  # the one that was asked about
    ruin: Figure
    reach_goal: Figure | None
    out_of_bets: Figure | None  # the chance to play to the end, where it could stop sooner
    ahead: Figure
    at_least: Figure | None  # the chance of `result` or a better one
    expected_bets: Figure
    expected_result: Figure  # with any rebate; no other figure includes that
    expected_rebate: Figure | None
    percentiles: Mapping[str, Figure]  # of the result, by "1", "5", "25" and so on

    # For flat bets on one wager. A strategy has None, or nothing.
    bet: Fraction | None
    bets: int | None
    cover: Fraction | None  # what the next bet needs, with its fee and odds
    all_in: OneLargeBet | None
    ahead_after: Sequence[AheadAfter]
    table_win: TableWin | None

    # For a strategy alone. Its length is in its game's own rounds, or in shooters.
    strategy: str | None = None
    rolls: int | None = None
    shooters: int | None = None
    hands: int | None = None
    throws: int | None = None
    deals: int | None = None
    simulated: Simulated | None = None
    stopped: Figure | None = None  # the chance that its "stop" ends the session
    expected_rolls: Figure | None = None  # the number of rounds, in any game
    expected_hands: Figure | None = None
    expected_throws: Figure | None = None
    expected_deals: Figure | None = None
    distribution: Sequence[ResultChance] = ()
    notes: Sequence[str] = ()
