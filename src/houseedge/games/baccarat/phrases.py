"""The menus that spell a baccarat condition."""

from houseedge.cards.card import SUITS
from houseedge.games.baccarat.vocabulary import VOCABULARY
from houseedge.games.phrases import Phrases, Verbs, number_verbs, truth_verbs

_RANKS = {"an ace": "A", **{f"{'an' if n == 8 else 'a'} {n}": str(n) for n in range(2, 11)}}
_RANKS |= {"a jack": "J", "a queen": "Q", "a king": "K"}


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
                name: f"any(c.rank == {rank} for c in {side}.cards)"
                for name, rank in _RANKS.items()
            },
        },
        "has",
        "does not have",
    )


def _card(card: str) -> Verbs:
    return truth_verbs(
        {name: f"{card}.rank == {rank}" for name, rank in _RANKS.items()}
        | {"a ten or picture": f"{card}.value == 0"}
        | {color: f"{card}.color == {color}" for color in ("red", "black")}
        | {f"a {suit[:-1]}": f"{card}.suit == {suit}" for suit in SUITS}
    )


def _menus() -> dict[str, dict[str, Verbs]]:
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
            **{VOCABULARY.names[card].gloss.english: _card(card) for card in cards},
        }
    counted = {"aces": "A", **{f"{n}s": str(n) for n in range(2, 11)}}
    counted |= {"jacks": "J", "queens": "Q", "kings": "K"}
    tests = {name: f"c.rank == {rank}" for name, rank in counted.items()}
    tests |= {f"{color} cards": f"c.color == {color}" for color in ("red", "black")}
    groups["Among all the cards"] = {
        f"The number of {name}": number_verbs(f"count({test} for c in cards)", range(7))
        for name, test in tests.items()
    }
    return groups


PHRASES = Phrases(
    _menus(),
    {
        "condition": "banker.wins",
        "given": "not tie",
        "before": "tie",
        "sees": "p1.value",
        "replay": "B P T B",
    },
)
