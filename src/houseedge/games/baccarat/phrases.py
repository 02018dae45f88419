"""The menus that spell a baccarat condition."""

from houseedge.games.baccarat.vocabulary import VOCABULARY
from houseedge.games.phrases import (
    RANKS,
    Menus,
    Phrases,
    Verbs,
    card_counts,
    card_verbs,
    number_verbs,
    truth_verbs,
)
from houseedge.games.tally import Keys


def _hand(side: str) -> Verbs:
    return truth_verbs(
        {
            "three cards": f"{side}.drew",
            "a natural": f"{side}.natural",
            "a pair": f"{side}.pair",
            "a suited pair": f"{side[0]}1 == {side[0]}2",
            "all one suit": f"distinct(c.suit for c in {side}.cards) == 1",
            "all red cards": f"all(c.color == red for c in {side}.cards)",
            "all black cards": f"all(c.color == black for c in {side}.cards)",
            **{
                name: f"any(c.rank == {rank} for c in {side}.cards)" for name, rank in RANKS.items()
            },
        },
        "has",
        "does not have",
    )


def _menus(keys: Keys) -> Menus:
    results = {"a Banker win": "banker.wins", "a Player win": "player.wins", "a tie": "tie"}
    groups = {
        "The hand": {
            "The result": truth_verbs(results),
            "The winning margin": number_verbs("margin", range(10)),
            "The sum of both totals": number_verbs("player.total + banker.total", range(19)),
            "The number of cards dealt": number_verbs("len(cards)", range(4, 7)),
        }
    }
    for side in ("player", "banker"):
        name, cards = side.title(), [f"{side[0]}{n}" for n in (1, 2, 3)]
        groups[name] = {
            name: _hand(side),
            f"{name}'s final total": number_verbs(f"{side}.total", range(10)),
            f"{name}'s two-card total": number_verbs(f"{side}.initial", range(10)),
            **{VOCABULARY.names[card].gloss.english: card_verbs(card) for card in cards},
        }
    groups["Among all the cards"] = card_counts(6)
    if "spans" in keys:
        kinds = {"Banker wins": "banker.wins", "Player wins": "player.wins", "ties": "tie"}
        groups["Since the bet was made"] = {
            "The number of hands": number_verbs("hands", range(1, 21)),
            **{
                f"The {what} of {name}": number_verbs(f"{counter}({test})", range(11))
                for what, counter in (("number", "times"), ("run", "streak"))
                for name, test in kinds.items()
            },
        }
    return groups


PHRASES = Phrases(
    _menus,
    {
        "condition": "banker.wins",
        "given": "not tie",
        "before": "tie",
        "sees": "p1.value",
        "replay": "B P T B",
    },
)
