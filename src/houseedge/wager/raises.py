"""The keys that an outcome has in a game of steps: which stake it pays `on`, and `also`."""

from collections.abc import Iterator
from dataclasses import replace

from houseedge.errors import InputError, Notice
from houseedge.files.toml import Section
from houseedge.wager import logic
from houseedge.wager.model import Outcome, Wager


def with_stake_keys(outcome: Outcome, table: Section, has_steps: bool) -> Outcome:
    """The outcome, with the `on` and `also` that its table gives."""
    for key in ("on", "also"):
        if key in table and not has_steps:
            cause = f'"{key}" is for a cards wager that is dealt in [[step]]s. Remove this line.'
            raise InputError(cause, table.place(key))
    on, also = table.choice("on", ("all", "bet", "raise")) or "all", bool(table.flag("also"))
    if also and any(pay and pay.prize for pay in outcome.pays):
        cause = 'a prize in money takes the stake, and "also" settles nothing. Write it as odds.'
        raise InputError(cause, table.place("also"))
    return replace(outcome, on=on, also=also)


def check_raises(wager: Wager, top: Section) -> None:
    """Refuse choices and outcomes that make no sense together."""
    raises, outcomes = wager.raises, wager.listed
    if (raises or any(each.also for each in outcomes)) and (wager.adds or "part" in top):
        cause = 'with a choice or "also", the first outcome that matches settles the whole stake.'
        place = top.place("combine" if wager.adds else "part")
        raise InputError(f"{cause} Give each added pay also = true instead.", place)
    if (raises or any(each.also for each in outcomes)) and wager.jackpot and wager.jackpot.one_seat:
        cause = 'a prize for one seat is the whole result, so it cannot go with a choice or "also".'
        raise InputError(cause, top.section("jackpot").place("shared"), "Write shared = true.")
    for outcome in outcomes:
        if outcome.on == "raise" and not (raises and raises.most):
            raise InputError("this pays on the raise, and no choice raises.", outcome.place)
        is_money = any(pay and pay.prize for pay in outcome.pays)
        if is_money and raises and raises.most and outcome.on != "bet":
            cause = 'a prize in money does not grow with a raise. Give it on = "bet".'
            raise InputError(cause, outcome.place)
    read = set(logic.walk(each.when.test for each in outcomes))
    for choice, place in raises.idle if raises else ():
        if choice not in read:
            raise InputError(
                "no outcome or step depends on this choice, and it does not change the stake. "
                'Use one of its names in a "when", or remove it.',
                place,
            )


def unsettled_folds(wager: Wager) -> Iterator[str]:
    """A warning if `ends` changes no result, so that a bettor who folds can still win."""
    for choice, place in wager.raises.last_ends if wager.raises else ():
        tests = (each.when.test for each in wager.listed if not each.also)
        if choice.constant is None and choice not in logic.walk(tests):
            yield Notice(
                '"ends" only skips later steps, and no outcome depends on this choice, so a hand '
                'that folds can still win. Put first an outcome like when = "fold", pays = "lose".',
                place,
            )
