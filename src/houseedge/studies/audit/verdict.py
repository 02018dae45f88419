"""What an audit may say of a person: in money and plain words, and no more than the log shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from houseedge.approximate import Figure, ends
from houseedge.display.precision import rounded_up
from houseedge.figures import counted, fixed, money, percent, series, signed
from houseedge.surveillance.audit import PatronPlay

LEVEL = 0.01  # the significance level: this share of logs with no counter may flag someone
ENOUGH_HANDS = 750  # about ten shoes; with fewer, a counter with cover is often missed
FEWEST_HANDS = 150  # with fewer, the test is not trusted at all
FEWEST_BETS = 10
_RAREST = Fraction(1, 10**6)
_CANNOT_TELL = "The audit cannot tell whether this is counting"

Finding = Literal["follows the shoe", "not shown", "cannot tell"]

NO_CLEARANCE = (
    "This clears nobody. A counter who seldom follows his count can be missed, and the audit does "
    "not see edge sorting, a flashed card or collusion."
)
RARE_LUCK = (
    "A rare result is a reason to look, and no proof. It does not say how the patron won, and it "
    "is not the chance that he was merely lucky: among all who are watched, someone wins the most."
)
CAUTION = (
    "This is statistical evidence, and no proof. It cannot show what a person knew or meant, and "
    "counting is not cheating. Someone who copies a counter's bets follows the shoe too, and the "
    "test does not see edge sorting, a flashed card or collusion. Confirm it on fresh shoes "
    "before acting."
)


class PatronVerdict(NamedTuple):
    """What is said of one patron."""

    finding: Finding
    skill: str
    luck: str
    is_notable: bool  # the memo gives it in words, however many patrons there are

    @property
    def text(self) -> str:
        """Both parts, of which a finding of skill comes first."""
        parts = self.luck, self.skill
        return " ".join(parts[::-1] if self.finding == "follows the shoe" else parts)


def verdicts(patrons: Sequence[PatronPlay], why_unpriced: str) -> list[PatronVerdict]:
    """Each chance is multiplied by the number of patrons that it was found for (Bonferroni)."""
    tested = sum(each.skill.counting is not None for each in patrons)
    known = sum(each.at_least is not None for each in patrons)
    found = []
    for each in patrons:
        finding, skill = _skill(each, tested, why_unpriced)
        is_rare, luck = _luck(each, known)
        found.append(PatronVerdict(finding, skill, luck, is_rare or finding == "follows the shoe"))
    return found


def rarity(chance: Fraction | float) -> str:
    """
    >>> rarity(0.004), rarity(1e-9), rarity(0.5)
    ('about 1 time in 250', 'less than 1 time in 1,000,000', '50% of the time')
    """
    if chance < _RAREST:
        return f"less than 1 time in {int(1 / _RAREST):,}"
    if 0.995 <= chance < 1:
        return "over 99% of the time"
    if chance >= 0.05:
        return f"{percent(chance, 0)} of the time"
    return f"about 1 time in {rounded_up(Fraction(round(1 / chance)), 2)}"


def _among(chance: Fraction | float, patrons: int) -> str:
    if patrons < 2 or chance >= 0.05:
        return ""
    if chance * patrons >= 0.2:
        return f", which is to be expected among {patrons:,} patrons"
    if chance * patrons < _RAREST:
        return f", even for someone among {patrons:,} patrons"
    return f", or {rarity(chance * patrons)} for someone among {patrons:,} patrons"


def _luck(patron: PatronPlay, patrons: int) -> tuple[bool, str]:
    expected = f"{signed(fixed(patron.expected_result, 2))} expected on {money(patron.action)} bet"
    if patron.result is None or patron.at_least is None:
        return False, f"The log does not give the result, against {expected}."
    said = f"The result was {signed(money(patron.result))}, against {expected}."
    is_rare, sentence = luck_of(patron.at_least, patrons)
    return is_rare, f"{said} {sentence}"


def luck_of(at_least: Figure, patrons: int) -> tuple[bool, str]:
    """Whether a result is rare, and a sentence on it. The top of its error is what counts."""
    if not (most := min(ends(at_least)[1], Fraction(1))):
        return True, "These bets cannot win so much. Check the bets and the wins."
    is_loose = most - Fraction(at_least) > most / 10 and _RAREST <= most < 0.05
    how_often = rarity(most).replace("about", "at most" if is_loose else "about")
    return most * patrons <= LEVEL, f"Luck alone does as well {how_often}{_among(most, patrons)}."


def _skill(patron: PatronPlay, tested: int, why_unpriced: str) -> tuple[Finding, str]:
    skill = patron.skill
    if skill.counting is None:
        return "cannot tell", f"{_CANNOT_TELL}: {why_unpriced}."
    best = skill.wagers[0]
    hands, edge = counted(best.hands, "hand"), best.edge + best.gain / best.action
    worth = (
        f"On the cards then unseen, the {counted(best.bets, 'bet')} on {best.name} had a mean "
        f"edge of {signed(percent(edge, 1))}, against "
        f"{signed(percent(best.edge, 1))} on a full shoe: a difference of "
        f"{signed(fixed(best.gain, 2))} on {money(best.action)} bet."
    )
    chance = f"{rarity(skill.counting)}{_among(skill.counting, tested)}"
    is_enough = best.hands >= FEWEST_HANDS and best.bets >= FEWEST_BETS
    if is_enough and skill.counting * tested <= LEVEL:
        said = "The bets follow the shoe, as a counter's do. Bets that ignore the cards"
        kept = " Even so, the house kept the edge." if edge < 0 else ""
        return "follows the shoe", f"{said} would follow it this well {chance}. {worth}{kept}"
    cause = ""
    if best.hands < ENOUGH_HANDS:
        cause = f"it could price {best.name} on {hands}, and needs about ten shoes"
    elif skill.bets < FEWEST_BETS or skill.counting * tested <= LEVEL:
        cause = f"it needs {FEWEST_BETS} bets on {best.name} that it can price"
    elif skill.bets < patron.bets / 2:
        cause = f"it could price only {skill.bets:,} of the {patron.bets:,} bets"
    elif skill.untested:
        cause = f"it could price none of the bets on {series(skill.untested, 'or')}"
    if cause:
        return "cannot tell", f"{_CANNOT_TELL}: {cause}. {worth}"
    if best.p_value is None:
        said = f"The bets were the same on all {hands} that could be priced"
        return "not shown", f"{said}, so they did not follow the shoe."
    said = f"These {hands} do not show counting: bets that ignore the cards follow the shoe"
    return "not shown", f"{said} this well {chance}. {worth}"
