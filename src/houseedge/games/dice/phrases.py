"""The menus that spell a dice condition, and the wager that a newcomer starts from."""

from houseedge.games.dice.table import DiceTable
from houseedge.games.dice.vocabulary import vocabulary
from houseedge.games.phrases import Menus, Phrases, number_verbs
from houseedge.games.tally import Keys

_LONGEST_MENU = 100  # any other number can be typed
_COUNTED_FACES = 20

_SIC_BO_SMALL = """\
dice = 3

[[outcome]]
when = "total <= 10 and distinct(dice) > 1"
pays = "1 to 1"
"""


def _menus(keys: Keys) -> Menus:
    table = DiceTable.of({"dice": 3, "faces": tuple(range(1, 7)), **keys})
    faces, names = table.numbers[:_LONGEST_MENU], vocabulary(table).names
    totals = [0]
    for die in table.each:
        totals = sorted({total + face for total in totals for face in die})[:_LONGEST_MENU]
    total = number_verbs("total", totals)
    total["is"] |= {"odd": "total % 2 == 1", "even": "total % 2 == 0"}
    if table.dice == 1:
        return {"The throw": {"The total": total}}
    alike = {
        "are": {
            "all alike": "distinct(dice) == 1",
            "all different": "distinct(dice) == len(dice)",
        },
        "are not": {
            "all alike": "distinct(dice) > 1",
            "all different": "distinct(dice) < len(dice)",
        },
    }
    return {
        "The throw": {
            "The total": total,
            "The dice": alike,
            "The lowest die": number_verbs("min(dice)", faces),
            "The highest die": number_verbs("max(dice)", faces),
        },
        "Each die": {
            names[die].gloss.english.capitalize(): number_verbs(die, faces) for die in table.slots
        },
        "Among all the dice": {
            f"The number of {face}s": number_verbs(
                f"count(d == {face} for d in dice)", range(table.dice + 1)
            )
            for face in faces[:_COUNTED_FACES]
        },
    }


PHRASES = Phrases(
    _menus,
    {
        "condition": "total >= 11",
        "given": "d1 == 6",
        "before": "total == 7",
        "sees": "d1",
        "replay": "total == 4; total == 11",
    },
    _SIC_BO_SMALL,
)
