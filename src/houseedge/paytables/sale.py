"""Caps and chips, as far as a search can follow them.

Where one outcome settles a bet, its pay is capped and rounded alone, so each prize still adds its
own part to the return. Where outcomes combine, the whole win is capped and rounded, and prizes no
longer add up. There the search keeps to tables that neither a cap nor a chip touches.
"""

from dataclasses import replace
from fractions import Fraction

from houseedge.analysis.analysis import Analysis
from houseedge.errors import InputError, Place
from houseedge.figures import amount
from houseedge.paytables.criteria import Criteria
from houseedge.wager.model import Wager


def cap_of(wager: Wager) -> Fraction | None:
    """The most that one unit wins, if the bet has a size and a maximum payout."""
    sale = wager.sale
    return sale.max_payout / sale.bet if sale.max_payout and sale.bet else None


def within_terms(wager: Wager, analysis: Analysis, criteria: Criteria) -> Criteria:
    """The criteria, narrowed to tables whose prizes add up; refused where that cannot be done."""
    cap, is_split = cap_of(wager), len(wager.parts) > 1
    if wager.multiplier and wager.sale.bet and (cap or wager.sale.chip):
        cause = "a cap or a chip applies after the multiplier, and a search cannot follow that."
        raise InputError(cause, wager.place, "Leave out $bet.")
    if wager.has_stake_keys and (cap or (wager.sale.fee and wager.sale.fee_on_win)):
        cause = "a cap or a fee on a win is on all that is won together, and a search cannot follow"
        raise InputError(f"{cause} that. Design the pays without it.", wager.place)
    if wager.has_best_play and criteria.shoes:
        cause = "each pay table has its own best play, so a counter's win is not searched."
        raise InputError(f"{cause} Save a table, and count it.", wager.place)
    if cap and (is_split or (analysis.house_edge_combined is not None and not wager.raises)):
        cause = f"the maximum payout is on all the {'parts' if is_split else 'odds and the bet'}"
        raise InputError(
            f"{cause} together, and a search cannot follow that.",
            wager.place,
            "Leave out $bet, and limit the pays with $max_pay.",
        )
    if is_split and wager.sale.fee and wager.sale.fee_on_win:
        cause = "a fee on a win depends on all the parts together, and a search cannot follow that."
        raise InputError(f"{cause} Design each part in a file of its own.", wager.place)
    if wager.pays_one_outcome:
        return criteria
    _check_chips(wager, criteria.step or Fraction(1))
    return replace(criteria, max_pay=min(cap, criteria.max_pay or cap)) if cap else criteria


def _check_chips(wager: Wager, step: Fraction) -> None:
    bet, chip = wager.sale.bet, wager.sale.chip
    if not (bet and chip):
        return
    for outcome in wager.outcomes:
        for pay in (Fraction(1), step, outcome.felt.net):
            if (money := bet * wager.parts[outcome.part].stake * pay) % chip:
                raise InputError(
                    f"prizes that are won together are rounded together, and {amount(abs(money))} "
                    "is no whole number of chips. A search cannot follow that.",
                    Place.option("chip"),
                    "Leave this out, or give a $bet and a $step that are paid in whole chips.",
                )
