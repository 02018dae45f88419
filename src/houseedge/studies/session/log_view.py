"""What luck gives to the bets in a log, and where the player's result stands."""

from fractions import Fraction
from math import sqrt

from houseedge.approximate import as_data
from houseedge.display.blocks import Grid, Heading
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed
from houseedge.studies.session import wording
from houseedge.studies.session.chart import results_chart
from houseedge.studies.session.wording import chance_text
from houseedge.surveillance.logged import LoggedSession, WagerTotal

_KEYS = ("at_least", "ahead", "expected_result", "expected_rebate")
_ASSUMED = (
    "These chances take each bet to be independent of the rest, on a hand or roll of its own, and "
    "its size to be fixed beforehand. Bets on the same hand, as when several players back one "
    "side, win and lose together: luck then gives a large win or loss far more often than this."
)


def log_view(found: LoggedSession) -> View:
    """The bets by wager, and then the figures."""
    bets = sum(each.bets for each in found.wagers)
    action = sum((each.action for each in found.wagers), Fraction())
    deviation, named = sqrt(found.variance), {key: getattr(found, key) for key in _KEYS}
    warnings = [*found.log.warnings, *(w for each in found.wagers for w in each.analysis.warnings)]
    seen = "ahead" if found.result is None else wording.result_text(found.result)
    answer = chance_text(found.ahead if found.at_least is None else found.at_least)
    answer += " if the bets are independent"
    chances = {f"A result of {seen}": found.at_least, "Ahead at the end": found.ahead}
    means = {"Expected result": found.expected_result, "Expected rebate": found.expected_rebate}
    header = ["Wager", "Bets", "Size", "Action", "Expected result"]
    mean = sum(each.expected_result for each in found.wagers)
    total = ["Total", f"{bets:,}", "", amount(action), fixed(mean, 2)]
    chart = results_chart(found.bars, found.result)
    sections: Sections = {
        "heading": [Heading(f"{found.log.name} · {counted(bets, 'bet')}", f"{seen} {answer}")],
        "bets": [Grid(header, [_row(each) for each in found.wagers], total)],
        "figures": [wording.figures_grid("If the bets are independent", chances, means), _ASSUMED],
        "luck": wording.luck(found.result, found.at_least),
        "rebate": wording.rebate_note(found.rebate),
        "charts": [chart],
        "percentiles": [wording.percentiles_grid(found.percentiles)],
        "rules": [f"The standard deviation is {fixed(deviation, 2)}."],
    }
    data = {
        "log": [
            {
                "wager": each.analysis.wager,
                "game": each.analysis.game,
                "setting": each.analysis.setting,
                "bets": each.bets,
                "action": each.action,
                "expected_result": each.expected_result,
            }
            for each in found.wagers
        ],
        "bets": bets,
        "action": action,
        **wording.rebate_data(found.rebate),
        "result": found.result,
        **{key: as_data(figure) for key, figure in named.items()},
        "variance": found.variance,
        "standard_deviation": deviation,
        "percentiles": {str(share): as_data(x) for share, x in found.percentiles.items()},
        "notes": [_ASSUMED],
        "warnings": warnings,
    }
    named |= {f"percentile_{share}": x for share, x in found.percentiles.items()}
    records = wording.figure_records(named | {"variance": found.variance})
    return View(sections, data, records, warnings, [_ASSUMED])


def _row(each: WagerTotal) -> list[str]:
    sizes = " to ".join(dict.fromkeys(map(amount, (each.least, each.most))))
    figures = [f"{each.bets:,}", sizes, amount(each.action), fixed(each.expected_result, 2)]
    return [each.analysis.title, *figures]
