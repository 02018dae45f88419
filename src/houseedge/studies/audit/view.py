"""An audit in the order of a memo: the verdict, the patrons, the errors and the bets."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from houseedge.approximate import Figure
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.wording import percentiles_grid, rebate_note, result_text, results_chart
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, Column, Line, Plot, tone
from houseedge.display.precision import chance_text, figure_blocks, figure_records
from houseedge.display.result import records_of
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed, money, percent, series, signed
from houseedge.studies.audit.result import AuditResult, audit_result
from houseedge.studies.audit.verdict import (
    CAUTION,
    LEVEL,
    NO_CLEARANCE,
    RARE_LUCK,
    PatronVerdict,
    luck_of,
    rarity,
    verdicts,
)
from houseedge.surveillance.audit import Audit, PatronPlay, WagerTotal

_KEYS = ("at_least", "ahead", "expected_result", "expected_rebate")
_INDEPENDENT = (
    "These chances take each bet to be independent of the rest, on a hand or roll of its own, and "
    "its size to be fixed beforehand. Bets on the same hand, as when several players back one "
    "side, win and lose together: luck then gives a large win or loss far more often than this."
)
_TOGETHER = (
    "Bets on one hand or roll are settled together, on the same cards or dice. The chance of a "
    "result takes any shoe to be full, and the bets to be fixed beforehand: it does not allow for "
    "a patron who stops while ahead, or who was picked out because he won."
)
_MOST_SAID, _MOST_LISTED, _SHOES_DRAWN = 5, 100, 4


def audit_view(found: Audit, rebate: Rebate | None) -> View:
    """The view of a log of hands, or of a summary of bets."""
    parsed = found.log.parsed
    said, notes = verdicts(found.patrons, _why_unpriced(found)), _notes(found)
    result = audit_result(found, rebate, said, notes)
    # The most suspicious come first.
    ranked = sorted(
        zip(found.patrons, said, strict=True),
        key=lambda x: (not x[1].is_notable, _shown_counting(*x) or 2, x[0].at_least or 0),
    )
    is_summary = not (parsed.has_hands or parsed.game or any(parsed.patrons))
    seen = "" if found.result is None else result_text(found.result)
    chances = {f"A result of {seen}": found.at_least, "Ahead at the end": found.ahead}
    means = {"Expected result": found.expected_result, "Expected rebate": found.expected_rebate}
    title = "All the bets together" if parsed.has_hands else "If the bets are independent"
    luck: Sections = {
        "bets": [_bets(found.wagers)],
        "figures": [*figure_blocks(title, chances, means), *notes[:1]],
        "luck": _luck(found.at_least) if is_summary else [],
        "rebate": rebate_note(rebate),
        "charts": [results_chart(found.bars, found.result)],
        "percentiles": [percentiles_grid(found.percentiles)],
        "rules": [f"The standard deviation is {fixed(result.standard_deviation, 2)}.", *notes[1:]],
    }
    subject = f"Audit of {found.log.name} · {counted(result.bets, 'bet')}"
    sections: Sections = {
        "heading": [Heading(subject, _answer(found, said))],
        "verdict": [] if is_summary else _verdict(found, ranked),
        "patrons": [] if is_summary else _patrons(ranked),
        "shoes": _charts(ranked[0][0]) if ranked else [],
        "errors": _errors(found),
        "fit": _fit(result),
        **(luck if found.wagers else {"charts": [_fit_chart(result)]}),
        "skill": [said[0].skill] if is_summary else [],
    }
    named = {key: getattr(found, key) for key in _KEYS}
    named |= {f"percentile_{share}": x for share, x in found.percentiles.items()}
    records = figure_records(named | {"variance": found.variance})
    if not is_summary and result.patrons:
        records = list[Sequence[Cell]](records_of(result.patrons))
    asides = [*notes, *(f"row {row}: {cause}" for row, cause in found.faults[:_MOST_SAID])]
    return View(sections, result, records, found.warnings, asides)


def _shown_counting(play: PatronPlay, said: PatronVerdict) -> Figure | None:
    return None if said.finding == "cannot tell" else play.skill.counting


def _why_unpriced(found: Audit) -> str:
    parsed = found.log.parsed
    if not any(bet.game.counting for bet in found.log.bets):
        return "this game has no cards to count"
    if not any(bet.game.recorded for bet in found.log.bets):
        return "it does not read the cards of this game"
    if found.unpriced:
        return series(found.unpriced)
    if parsed.game and found.log.table.shoe.infinite:
        return "an infinite shoe never changes"
    if parsed.game:
        return "the log does not give the cards of every hand from the start of a shoe to a bet"
    return "the log does not give the cards"


def _notes(found: Audit) -> list[str]:
    notes = [_TOGETHER if found.log.parsed.has_hands else _INDEPENDENT] if found.wagers else []
    if found.apart:
        notes.append(
            f"A bet on {series(found.apart, 'or')} is settled together only with others on its own "
            "wager that were made on the same roll or hand. Where such bets were up at once, luck "
            "gives a large win or loss more often than is shown. Their wins must be logged, and "
            "are not checked against the cards or dice."
        )
    if found.unpriced:
        notes.append(
            f"Some bets are valued on a full shoe, and not tested: {series(found.unpriced)}."
        )
    return notes


def _answer(found: Audit, said: Sequence[PatronVerdict]) -> str:
    flagged = sum(each.finding == "follows the shoe" for each in said)
    parts = [f"{counted(flagged, 'patron')} following the shoe"] if flagged else []
    if found.wagers and not flagged:
        seen = "ahead" if found.result is None else result_text(found.result)
        chance = chance_text(found.ahead if found.at_least is None else found.at_least)
        assumed = "" if found.log.parsed.has_hands else " if the bets are independent"
        parts.append(f"{seen} {chance}{assumed}")
    if found.faults or not parts:
        parts.append(counted(len(found.faults), "error"))
    return ", ".join(parts)


def _verdict(found: Audit, ranked: Sequence[tuple[PatronPlay, PatronVerdict]]) -> list[Block]:
    """Every patron if they are few, and otherwise those who stand out."""
    shown = [x for x in ranked if x[1].is_notable or len(ranked) <= _MOST_SAID][:_MOST_LISTED]
    blocks: list[Block] = [f"{x.name}: {said.text}" if x.name else said.text for x, said in shown]
    if rest := [said.finding for _, said in ranked[len(shown) :] if not said.is_notable]:
        unknown = rest.count("cannot tell")
        others = f"the {'other ' if shown else ''}{counted(len(rest), 'patron')}"
        text = f"None of {others} stands out, allowing for the number tested."
        why = "" if any(x.skill.bets for x, _ in ranked) else f": {_why_unpriced(found)}"
        doubt = f" For {unknown:,} of them the audit cannot tell whether it is counting{why}."
        blocks.append(text + (doubt if unknown else ""))
    if any(said.finding == "follows the shoe" for _, said in ranked):
        return [*blocks, CAUTION]
    is_lucky = any(said.is_notable for _, said in ranked)
    return [*blocks, RARE_LUCK if is_lucky else NO_CLEARANCE] if ranked else []


def _luck(at_least: Figure | None) -> list[Block]:
    if at_least is None:
        return []
    is_rare, sentence = luck_of(at_least, 1)
    return [f"{sentence} {RARE_LUCK}" if is_rare and at_least else sentence]


def _short(chance: Figure | None) -> str:
    if chance is None:
        return ""
    return "under 0.01%" if chance < 0.0001 else percent(chance, 2)


def _patrons(ranked: Sequence[tuple[PatronPlay, PatronVerdict]]) -> list[Block]:
    plays, findings = [x for x, _ in ranked[:_MOST_LISTED]], [x.finding for _, x in ranked]

    def whole(number: Figure | None) -> str:
        return "" if number is None else fixed(number, 0)

    columns = {
        "Patron": [each.name for each in plays],
        "Action": [whole(each.action) for each in plays],
        "Result": [whole(each.result) for each in plays],
        "Expected": [whole(each.expected_result) for each in plays],
        "By luck": [_short(each.at_least) for each in plays],
        "From the shoes": [whole(each.skill.expected_result) for each in plays],
        "Counting": [
            finding if finding == "cannot tell" else _short(each.skill.counting)
            for each, finding in zip(plays, findings, strict=False)
        ],
    }
    marked = tuple(n for n, (_, said) in enumerate(ranked[:_MOST_LISTED]) if said.is_notable)
    key = '"By luck" is the chance of that result or a better one.'
    key = key if any(columns["By luck"]) else ""
    if any(columns["From the shoes"]):
        key += (
            ' "From the shoes" is the expected result on the cards then unseen. "Counting" is the '
            "chance that bets which ignore the cards would follow the shoe as well; a patron is "
            f"named if that, times the number tested, is {percent(LEVEL, 0)} or less."
        )
    more = f" The other {len(ranked) - len(plays):,} patrons are in the JSON and the CSV."
    grid = Grid.of(columns, marked=marked, words=(0,) if any(columns["Patron"]) else ())
    key = (key + (more if ranked[_MOST_LISTED:] else "")).strip()
    return [each for each in (grid, key) if each] if plays else []


def _charts(patron: PatronPlay) -> list[Chart]:
    """The patron's bets on the edge of his first shoes, and his mean bet by the edge."""
    if patron.skill.first is None:
        return []
    (shoes, edges, amounts), wager = patron.skill.first, patron.skill.wagers[0].name
    drawn = sorted(set(shoes[amounts > 0].tolist()))[:_SHOES_DRAWN]
    shown, who = np.isin(shoes, drawn), f"{patron.name}: " if patron.name else ""
    points = list(enumerate(edges[shown].tolist(), 1))
    columns = [
        Column(hand, 0.3 + 0.7 * bet / amounts.max(), edge, tone(edge))
        for (hand, edge), bet in zip(points, amounts[shown].tolist(), strict=True)
        if bet
    ]
    across = f"Hands of {counted(len(drawn), 'shoe')}; a bar is a bet, and is wider if larger"
    line = Line("The player's edge", "push", points)
    bars, ordered = [], np.argsort(edges)
    for start, stop in pairwise(np.linspace(0, len(edges), 6).astype(np.intp).tolist()):
        if len(hands := ordered[start:stop]):
            low, high = (signed(percent(float(edges[hands[n]]), 1)) for n in (0, -1))
            mean = float(amounts[hands].mean())
            bars.append(Bar(f"{low} to {high}", mean, fixed(mean, 2), "total"))
    return [
        Plot(f"{who}bets on {wager}" if who else f"Bets on {wager}", across, [line], columns, True),
        Bars("Mean bet on each fifth of the hands, by edge", bars),
    ]


def _errors(found: Audit) -> list[Block]:
    if not found.faults:
        said = "No error was found in the deals or the pays that the log gives."
        return [said] if found.log.parsed.game else []
    rows = [[str(row), cause[0].upper() + cause[1:]] for row, cause in found.faults[:_MOST_LISTED]]
    more = len(found.faults) - len(rows)
    rest = f" The other {more:,} errors are in the JSON." if more else ""
    grid = Grid(["Row", "Error"], rows, words=(1,), ids=(0,))
    return [grid, f"An error may be the log's, and not the dealer's. Check it on the video.{rest}"]


def _fit(result: AuditResult) -> list[Block]:
    if result.fit is None:
        return []
    outcomes, p = result.fit.outcomes, result.fit.p_value
    rows = [[each.name, f"{each.count:,}", fixed(each.expected, 1)] for each in outcomes]
    if p <= LEVEL:
        said = "The outcomes do not fit their chances. Check that the log has every round."
    elif sum(each.count for each in outcomes) < 100:
        said = "There are too few rounds to tell whether the outcomes fit their chances."
    else:
        said = "The outcomes fit their chances."
    grid = Grid(["Outcome", "Logged", "Expected"], rows)
    return [grid, f"{said} A fair game strays this far {rarity(p)}."]


def _fit_chart(result: AuditResult) -> Chart:
    outcomes = result.fit.outcomes if result.fit else ()
    return Bars("Outcomes", [Bar(x.name, x.count, f"{x.count:,}", "total") for x in outcomes])


def _bets(wagers: Sequence[WagerTotal]) -> Grid:
    rows = []
    for each in wagers:
        sizes = " to ".join(dict.fromkeys(map(amount, (each.least, each.most))))
        figures = [f"{each.bets:,}", sizes, money(each.action), fixed(each.expected_result, 2)]
        rows.append([each.analysis.title, *figures])
    bets, action, mean = (
        sum(getattr(each, key) for each in wagers) for key in ("bets", "action", "expected_result")
    )
    total = ["Total", f"{bets:,}", "", money(action), fixed(mean, 2)]
    return Grid(["Wager", "Bets", "Size", "Action", "Expected result"], rows, total)
