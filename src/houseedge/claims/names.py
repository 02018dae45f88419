"""Which outcomes a row's name can mean. No figure of the row is looked at here.

A name is reduced to a set of words, in which "Boxcars" is 12 and "no natural" is one word. An
outcome is ruled out if its words contradict the row's, as "two-card" does "three-card". Of the
others, the row means those with which it shares the most.
"""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from houseedge.claims.reference import Key, Reference

Words = frozenset[str]

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
# Each pattern is replaced, in this order, wherever it is a whole word or phrase.
_SPELLINGS = {
    r"(tier|outcome|prize|event|level|row|case) \d+|pays? \d+|\d+ (to|for) 1|s": "",
    r"before .*": "",  # "4 before 7" is about the 4
    r"snake eyes": "2",
    r"ace deuce": "3",
    r"yo( leven)?": "11",
    r"box ?cars|midnight": "12",
    r"trips": "3 kind",
    r"quads": "4 kind",
    **{word: str(n) for n, word in enumerate(_NUMBERS.split())},
    r"come out": "",
    r"7 out": "sevenout",
    r"shooter": "pass",
    r"(\d) cards?": r"\1card",
    r"(\d) times(?: or more)?": r"\1time",
    r"banco|bank|[庄莊]家?[赢贏]?": "banker",
    r"punto|[闲閒閑]家?[赢贏]?": "player",
    r"[eé]galit[eé]|tied|和局?": "tie",
    r"coloured": "colored",
    r"loss|losses|lost|losers?|losing|miss|nothing|none|no (win|pay)|(house|casino) wins?": "lose",
    r"won|winners?|winning": "win",
    r"pushes|stand ?off": "push",
    r"otherwise|else|rest|remaining": "other",
    r"unsuited|off ?suit": "not suited",
    r"(?:no|not|non|without|don t|dont) +(?:an? )?(\w+)": r"!\1",
}
_FILLERS = re.compile(
    "an?|the|of|on|in|by|to|with|and|or|but|is|are|has|have|any|anything|everything|all|bet|line|"
    "hand|roll|first|total"
)
_RESULTS = frozenset({"win", "lose", "push"})
_SIDES = {"baccarat": ("banker", "player"), "cards": ("dragon", "tiger")}
_OPPOSITES = (("hard", "easy"), ("red", "black"), ("odd", "even"), ("big", "small"))
_POKER_HAND = re.compile(
    r"(?:royal |straight )?flush|straight|full house|(?:two |2 )?pair|high card|kind|trips|quads"
)
_SAME_HAND = {
    "royal flush": "straight flush",
    "2 pair": "two pair",
    "trips": "kind",
    "quads": "kind",
}
_MOST_IN_RANGE = 40
TWO_DICE = re.compile(r"([1-6])[-–+&]([1-6])")


class Basis(IntEnum):
    """How much a name says about its outcomes."""

    NOTHING = 0  # it only rules some out, if that
    SOME_WORDS = 1  # it shares words with them, or names what no outcome but the last covers
    RESULT = 2  # it means all that win, lose or push, or all that no other row names
    SAME_WORDS = 3


class Meaning(NamedTuple):
    """The outcomes that a name can mean."""

    keys: list[Key]
    basis: Basis


def plain_name(text: str) -> str:
    """The text without case or punctuation, so that two spellings of a name are equal."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    """The words that tell one outcome from another.

    >>> sorted(words_of("Wins with a three-card 7, no pair")), sorted(words_of("Hard 4 to 6"))
    (['!pair', '3card', '7', 'win'], ['4', '5', '6', 'hard'])
    """
    text = plain_name(re.sub(r"(?<=\d)[-–](?=\d+(?!-))", " to ", name[:200]))
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(rf"\b(?:{pattern})\b", spelling, text)
    text = re.sub(r"\b(\d+) or (?:fewer|less)\b", r"0 to \1", text)
    text = re.sub(r"\b(\d+)((?: [a-z]+)?) or more\b", rf"\1 to {_MOST_IN_RANGE}\2", text)
    text = re.sub(r"\b(\d\d?) to (\d\d?)\b", _listed, text)
    singular = (
        re.sub(r"(?<=[^s])s$", "", word) for word in text.split() if not _FILLERS.fullmatch(word)
    )
    return frozenset(_singular_number(word) for word in singular)


def _listed(span: re.Match[str]) -> str:
    low, high = sorted(map(int, span.groups()))
    return " ".join(map(str, range(low, high + 1)))


def _singular_number(word: str) -> str:
    """The digits for a number that was in the plural, as in "Two nines"."""
    numbers = _NUMBERS.replace("six", "sixe").split()
    return str(numbers.index(word)) if word in numbers else word


def _poker_hands(name: str) -> set[str]:
    """The hands that a name mentions, which its words would not tell: two pair is no pair."""
    return {_SAME_HAND.get(hand, hand) for hand in _POKER_HAND.findall(plain_name(name))}


class OutcomeNames:
    """The names of a wager's outcomes, against which a claim's names are read."""

    def __init__(self, reference: Reference) -> None:
        self._rows, self._game = reference.rows, reference.analysis.game
        self._sides = _SIDES.get(self._game, ())
        self._opposites = [set(pair) for pair in (*_OPPOSITES, self._sides) if pair]
        # In "Dragon Tiger, Dragon big" the game names both sides, and the bet is on one.
        title = reference.analysis.wager
        self._title = plain_name(title)
        self._own = words_of(title) - set(self._sides)
        if set(self._sides) <= words_of(title):
            title = title.rpartition(",")[2]
        self._own |= words_of(title)
        self._words = {key: words_of(row.name) for key, row in self._rows.items()}

    def meaning(self, name: str) -> Meaning:
        """The outcomes that a row of this name can be about."""
        rows, words = self._rows, self._spelled_out(name)
        if same := [key for key in rows if name and plain_name(key[0]) == plain_name(name)]:
            return Meaning(same, Basis.SAME_WORDS)
        if words and (same := [key for key in rows if self._is_same(words, key)]):
            return Meaning(same, Basis.SAME_WORDS)
        if name and plain_name(name) == self._title:
            return Meaning([key for key in rows if rows[key].result == "win"], Basis.RESULT)
        allowed = [key for key in rows if not self._contradicts(words, key)]
        if any("flush" in each for each in self._words.values()) and (hands := _poker_hands(name)):
            allowed = [key for key in allowed if hands & (_poker_hands(key[0]) or hands)]
        results, others = words & _RESULTS, words - _RESULTS - {"other"}
        if "lose" in results and not any(others and words <= self._words[key] for key in allowed):
            allowed = [key for key in allowed if rows[key].result in results]
        elif results == {"win"} and not self._sides:  # with no sides, the bet or its opposite wins
            wins, losses = ([k for k in allowed if rows[k].result == x] for x in ("win", "lose"))
            allowed = wins or losses
        is_about_bet = others <= self._own
        if not ((results or "other" in words) and is_about_bet) and (
            closest := self._sharing_most(others, allowed)
        ):
            return Meaning(closest, Basis.SOME_WORDS)
        if words and is_about_bet:
            wanted = results or ({"win"} if others else _RESULTS)
            return Meaning([key for key in allowed if rows[key].result in wanted], Basis.RESULT)
        if results - {"win"}:
            return Meaning([key for key in allowed if rows[key].result in results], Basis.RESULT)
        is_known = len(allowed) < len(rows) or words & {*self._sides, "tie"}
        return Meaning(allowed, Basis.SOME_WORDS if is_known else Basis.NOTHING)

    def _spelled_out(self, name: str) -> Words:
        """A name's words, with those that have a meaning of their own in this game."""
        words = words_of(name)
        if self._game != "baccarat":  # the player is then whoever bets
            words -= {"player"}
        if not self._sides:
            words = self._dice_words(name, words)
        elif len(words) == 1:
            initials = [word for word in (*self._sides, "tie") if word[0] in words]
            words = frozenset(initials) or words
        for pair in (set(self._sides), {"pass", "!pass"}):
            if len(own := self._own & pair) == 1 and words == {*pair - own, "lose"}:
                return own | {"win"}  # for a bet on Banker, "Player loses" is a win
        return words

    def _dice_words(self, name: str, words: Words) -> Words:
        if words == {"ace"}:
            return frozenset({"2"})
        if dice := TWO_DICE.fullmatch(name):
            total = str(int(dice[1]) + int(dice[2]))
            return frozenset({*dice.groups(), total, "hard" if dice[1] == dice[2] else "easy"})
        used = {word for each in self._words.values() for word in each}
        if "sevenout" in words - used:
            return words - {"sevenout"} | {"7"}
        for word, totals in (("natural", {"7", "11"}), ("crap", {"2", "3"})):
            if word in used and totals <= words:
                return words - totals - {"12"} | {word}
        return words

    def _is_same(self, words: Words, key: Key) -> bool:
        """An outcome also answers to a simple condition, such as `tie` or `total == 12`.

        `won` and `lost` are not such names: they speak of the Pass line, even for Don't Pass.
        """
        condition = self._rows[key].condition
        is_simple = re.fullmatch(r"[\w.]+( == \d+)?", condition) and not words <= _RESULTS
        return words == self._words[key] or bool(is_simple and words == words_of(condition))

    def _contradicts(self, words: Words, key: Key) -> bool:
        theirs = self._words[key]
        for kind in (r"\d+", r"\dcard", r"\dtime"):
            ours, others = ({w for w in each if re.fullmatch(kind, w)} for each in (words, theirs))
            if ours and others and not ours & others and not ours <= self._own:
                return True
        if "tie" in theirs - words and words - {"win"} in [{side} for side in self._sides]:
            return not words & theirs
        if words == {"tie"} and "win" in theirs and not words & theirs:
            return True
        pairs = [*self._opposites, *({word.lstrip("!"), f"!{word.lstrip('!')}"} for word in words)]
        for pair in pairs:
            # A win that names neither side is a win for the side that the wager is named after.
            side = theirs & pair or (self._own & pair if self._rows[key].result == "win" else None)
            if side and words & pair and not words & side:
                return True
        return False

    def _sharing_most(self, words: Words, keys: Iterable[Key]) -> list[Key]:
        shared = {key: words & self._words[key] for key in keys}
        distinct = set(shared.values())
        return [key for key, own in shared.items() if own and not any(own < x for x in distinct)]
