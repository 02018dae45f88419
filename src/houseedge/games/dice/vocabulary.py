"""The names of a throw. The facts are each die and the total."""

from functools import lru_cache

from houseedge.cards.symmetry import ORDER_FREE
from houseedge.figures import series
from houseedge.games.dice.table import MAX_DICE, DiceTable
from houseedge.markov.vocabulary import count_of_rounds, counters
from houseedge.wager.logic import fact
from houseedge.wager.vocabulary import LIST, Gloss, Term, Vocabulary, number_name

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ONE_THROW = 'One throw settles this wager. For a bet that lasts longer, add spans = "throws".'


@lru_cache(maxsize=16)
def vocabulary(table: DiceTable) -> Vocabulary:
    """The names for these dice."""
    low, high = table.numbers[0], table.numbers[-1]
    dice = {
        slot: number_name(fact(slot, low, high), f"the {nth} die")
        for slot, nth in zip(table.slots, _ORDINALS, strict=False)
    }
    total = fact("total", low * table.dice, high * table.dice)
    thrown = f'With "dice = {table.dice}", the throw has only {series([*table.slots])}.'
    return Vocabulary(
        "dice",
        {
            "total": number_name(total, "the sum of the dice", "the total"),
            "dice": Term(LIST, items=(*dice.values(),), gloss=Gloss("all the dice", "the dice")),
            **dice,
            **(count_of_rounds("throw") if table.spans else {}),
        },
        functions={**ORDER_FREE, **(counters("throw") if table.spans else {})},
        hints={
            **{f"d{n}": thrown for n in range(MAX_DICE + 4)},
            **dict.fromkeys(("triple", "triples", "hard"), "Write distinct(dice) == 1."),
            **dict.fromkeys(("double", "doubles", "pair"), "Write distinct(dice) < len(dice)."),
            **dict.fromkeys(("small", "big"), "Compare the total, as in total <= 10."),
            "odd": "Write total % 2 == 1.",
            "even": "Write total % 2 == 0.",
            "low": "Write min(dice).",
            "high": "Write max(dice).",
            **dict.fromkeys(("times", "streak", "first", "throws"), _ONE_THROW),
            "rolls": "Write throws." if table.spans else _ONE_THROW,
        },
    )
