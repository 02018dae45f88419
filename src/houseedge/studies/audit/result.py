"""The keys of an audit's result. Every amount is from the players' side."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt

from houseedge.approximate import Figure
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.wording import by_percentile, rebate_keys
from houseedge.display.result import JsonObject, Result
from houseedge.studies.audit.verdict import PatronVerdict
from houseedge.surveillance.audit import Audit, PatronPlay


class LoggedWager(JsonObject):
    """The log's bets on one wager."""

    wager: str
    game: str
    setting: str
    bets: int
    action: Fraction
    expected_result: Fraction


class AuditedPatron(JsonObject):
    """One patron's luck and skill."""

    patron: str | None  # None if the log names no patrons
    bets: int
    action: Fraction
    result: Fraction | None  # as logged, or settled from the cards
    expected_result: Fraction  # on a full shoe
    at_least: Figure | None  # the chance of this result or a better one
    expected_from_shoes: Figure | None  # with each bet priced on the cards then unseen
    counting: Figure | None  # the chance that bets which ignore the cards follow the shoe so well
    hands_priced: int
    bets_priced: int
    finding: str  # on counting; it allows for the number of patrons
    verdict: str


class LoggedError(JsonObject):
    """An error of dealing, paying or logging."""

    row: int
    cause: str


class OutcomeCount(JsonObject):
    """How often an outcome came, and how often it should."""

    name: str
    count: int
    expected: float


class FitTest(JsonObject):
    """Whether the outcomes fit their chances."""

    outcomes: Sequence[OutcomeCount]
    p_value: float


class AuditResult(Result):
    """The luck, the skill and the errors in a log. Its own figures are of all the patrons."""

    log: Sequence[LoggedWager]
    bets: int
    action: Fraction  # all the money that was bet
    rebate: Fraction | None
    rebate_from: Fraction | None
    result: Fraction | None  # as logged, settled from the cards or given
    at_least: Figure | None  # the chance of that result or a better one
    ahead: Figure
    expected_result: Figure  # with any rebate
    expected_rebate: Figure | None
    variance: Fraction
    standard_deviation: float
    percentiles: Mapping[str, Figure]
    patrons: Sequence[AuditedPatron]
    errors: Sequence[LoggedError]
    fit: FitTest | None
    notes: Sequence[str]


def audit_result(
    found: Audit, rebate: Rebate | None, said: Sequence[PatronVerdict], notes: Sequence[str]
) -> AuditResult:
    """The findings under their keys."""
    fit = None
    if found.fit:
        names, counts, chances, p_value = found.fit
        outcomes = [
            OutcomeCount(name=name, count=count, expected=float(sum(counts) * chance))
            for name, count, chance in zip(names, counts, chances, strict=True)
        ]
        fit = FitTest(outcomes=outcomes, p_value=p_value)
    return AuditResult(
        log=[
            LoggedWager(
                wager=each.analysis.wager,
                game=each.analysis.game,
                setting=each.analysis.setting,
                bets=each.bets,
                action=each.action,
                expected_result=each.expected_result,
            )
            for each in found.wagers
        ],
        bets=sum(each.bets for each in found.wagers),
        action=sum((each.action for each in found.wagers), Fraction()),
        **rebate_keys(rebate),
        result=found.result,
        at_least=found.at_least,
        ahead=found.ahead,
        expected_result=found.expected_result,
        expected_rebate=found.expected_rebate,
        variance=found.variance,
        standard_deviation=sqrt(found.variance),
        percentiles=by_percentile(found.percentiles),
        patrons=list(map(_patron, found.patrons, said)),
        errors=[LoggedError(row=row, cause=cause) for row, cause in found.faults],
        fit=fit,
        notes=notes,
        warnings=found.warnings,
    )


def _patron(play: PatronPlay, verdict: PatronVerdict) -> AuditedPatron:
    return AuditedPatron(
        patron=play.name or None,
        bets=play.bets,
        action=play.action,
        result=play.result,
        expected_result=play.expected_result,
        at_least=play.at_least,
        expected_from_shoes=play.skill.expected_result,
        counting=play.skill.counting,
        hands_priced=play.skill.hands,
        bets_priced=play.skill.bets,
        finding=verdict.finding,
        verdict=verdict.text,
    )
