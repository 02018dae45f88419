"""The exact chance of a row that names a part of an outcome, such as the 9 of a Field bet.

Rows that split an outcome can add up rightly and each be wrong. Where a row's name is a total of
the dice, a come-out roll or the winner of a hand, the game is asked how often that and the outcome
happen together.
"""

import re
from collections.abc import Sequence

from houseedge.analysis.bet import Bet
from houseedge.claims.claim import ClaimRow
from houseedge.claims.matching import Match
from houseedge.claims.names import TWO_DICE, words_of
from houseedge.claims.reference import Reference
from houseedge.errors import Place
from houseedge.progress import Progress
from houseedge.wager.condition import Compiler
from houseedge.wager.settlement import Settlement

_ABOUT_TOTALS = re.compile(r"(?:\b(?:total|hard|distinct|dice|true|in|and|or|not)\b|[\W\d])*")
_WINNERS = {"banker": "banker.wins", "player": "player.wins", "tie": "tie"}
_COME_OUT = {"natural": "natural", "crap": "craps"}  # as the words of a name, and as a condition


def split_by_name(
    matches: Sequence[Match], exact: Reference, bet: Bet, progress: Progress
) -> tuple[list[Match], Reference]:
    """The matches and the table, with an outcome of its own for each row that names a part."""
    wager = bet.wager
    named = {
        row.place.line: x for m in matches for row in m.rows if (x := _part(row, m, exact, bet))
    }
    if not named or not wager.pays_one_outcome or wager.multiplier or exact.analysis.envy:
        return list(matches), exact
    compiler, settlement = Compiler(bet.game.vocabulary(wager.keys)), Settlement(wager)
    tests = [compiler.condition(Place(wager.origin, value=text)).test for text in named.values()]
    tally = bet.tally(tests, progress).chances
    joint = {
        line: settlement.chances({answers: p for answers, p in tally.items() if answers[at]})
        for at, line in enumerate(named, -len(named))
    }
    paid_by = dict(zip(exact.rows, (x.combination for x in exact.analysis.outcomes), strict=True))
    rows, split = dict(exact.rows), []
    for match in matches:
        for row in (row for row in match.rows if row.place.line in named):
            keys = [(name, len(rows) + n) for n, (name, _) in enumerate(match.keys)]
            for part, key in zip(keys, match.keys, strict=True):
                whole = rows.setdefault(key, exact.row(key))
                chance = joint[row.place.line].get(paid_by.get(key) or (), 0 * whole.probability)
                rows[part] = whole._replace(probability=chance)
                rows[key] = whole._replace(probability=whole.probability - chance)
            split.append(match._replace(rows=[row], keys=keys))
        if others := [row for row in match.rows if row.place.line not in named]:
            split.append(match._replace(rows=others))
    return sorted(split, key=lambda m: m.rows[0].place.line or 0), exact._replace(rows=rows)


def _part(row: ClaimRow, match: Match, exact: Reference, bet: Bet) -> str:
    """The condition that the row's name states, if that may be only a part of its outcomes."""
    words, conditions = words_of(row.name), [each.when for each in bet.wager.outcomes]
    if any(words == words_of(name) for name, _ in match.keys) or any(
        x.counters for x in conditions
    ):
        return ""
    if bet.wager.game == "baccarat":  # beside a win, "Player" may be the side that has a pair
        is_rest = len(match.rows) > 1 and all(exact.row(key).is_catch_all for key in match.keys)
        return _WINNERS.get(" ".join(words - {"win"}), "") if is_rest else ""
    text = " ".join(each.text for each in conditions)
    if bet.wager.game == "craps" and re.search(r"\b(won|lost)\b", text):
        return _COME_OUT.get(" ".join(words - {"win", "lose"}), "") if match.rows[1:] else ""
    if "total" not in text or not _ABOUT_TOTALS.fullmatch(text) or TWO_DICE.fullmatch(row.name):
        return ""
    totals = [word for word in words if re.fullmatch(r"[1-9][0-9]?", word)]
    way = " ".join(words - {*totals, "win", "lose"})
    if way in ("hard", "easy") and len(totals) == 1 and bet.wager.game == "craps":
        return f"total == {totals[0]} and {'hard' if way == 'hard' else 'not hard'}"
    return f"total in [{', '.join(totals)}]" if totals and not way else ""
