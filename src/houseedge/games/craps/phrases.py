"""The menus that spell a craps condition."""

from houseedge.games.phrases import Menus, Phrases, number_verbs, truth_verbs
from houseedge.games.tally import Keys


def _menus(keys: Keys) -> Menus:
    totals, faces, counts = range(2, 13), range(1, 7), range(11)
    rolls = {
        "a win for Pass": "won",
        "a loss for Pass": "lost",
        "a come-out": "comeout",
        "a seven-out": "seven_out",
        "a double": "hard",
        "the same total as the bet's first roll": "(rolls > 1 and total == first(total))",
    }
    return {
        "This roll": {
            "The total": number_verbs("total", totals),
            "The roll": truth_verbs(rolls),
            "The lower die": number_verbs("low", faces),
            "The higher die": number_verbs("high", faces),
            "The point": truth_verbs(
                {"off": "comeout"} | {str(n): f"point == {n}" for n in totals if n != 7}
            ),
        },
        "Since the bet was made": {
            "The number of rolls": number_verbs("rolls", range(1, 51)),
            "The number of points made": number_verbs("times(won and not comeout)", counts),
            "The number of doubles": number_verbs("times(hard)", counts),
            "The run of doubles": number_verbs("streak(hard)", counts),
            **{f"The number of {n}s": number_verbs(f"times(total == {n})", counts) for n in totals},
        },
    }


PHRASES = Phrases(
    _menus,
    {
        "condition": "won or lost",
        "given": "total != 7",
        "before": "total == 7",
        "sees": "low",
        "replay": "3-4 6-6 2-2",
    },
    '\n[[outcome]]\nwhen = "total == 7"\npays = "lose"\n',
)
