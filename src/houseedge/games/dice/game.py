"""Plain dice as the studies see them. One throw settles a bet, unless it spans several."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from houseedge.amounts import parse_whole
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.files.toml import Section
from houseedge.games.dice.table import MAX_DICE, DiceTable, Faces
from houseedge.games.flow import Flow
from houseedge.games.game import Capability, Game
from houseedge.games.tally import Engine, Keys, Tally
from houseedge.options import Option, Values, text, whole, words
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement
from houseedge.wager.vocabulary import Vocabulary

if TYPE_CHECKING:
    from houseedge.games.deal import Dealer
    from houseedge.games.phrases import Phrases
    from houseedge.games.report import Words
    from houseedge.games.sheets.game_sheets import Sheets
    from houseedge.games.simulation.simulator import Simulator
    from houseedge.games.working import Working


class DiceFlow(Flow):
    """Dice from throw to throw, and how a replay names a throw."""

    example = 'the dice in order, or totals, like "3-4-5 6-6-6 11"'

    def table(self, game: Engine, values: Values, keys: Keys) -> Any:
        return replace(game.table(values, keys), spans=False)

    def alone(self, table: DiceTable, wager: Wager) -> DiceTable:
        return replace(table, spans=self.waits(wager))

    def waits(self, wager: Wager) -> bool:
        return "spans" in wager.keys

    def spelt_out(self, word: str) -> str | None:
        if not re.fullmatch(r"[0-9]{1,6}(?:[-–—−][0-9]{1,6}){0,5}", word):
            return None
        first, *others = faces = [int(face) for face in re.findall(r"[0-9]+", word)]
        dice = " and ".join(f"d{n} == {face}" for n, face in enumerate(faces, 1))
        return f"{dice} and len(dice) == {len(faces)}" if others else f"total == {first}"


MAX_FACES = 1000  # six such dice have 10^18 ways, which 64 bits hold
MAX_NUMBER = 1_000_000


def _faces(typed: object, place: Place) -> Faces | tuple[Faces, ...]:
    """The faces that all the dice have, or a list of them for each die."""
    if isinstance(typed, str) and (lists := re.findall(r"\[([^][]*)\]", typed))[1:]:
        if re.sub(r"\[[^][]*\]", "", typed).strip("[], "):
            raise InputError("put each die's faces in brackets, like [1, 2], [1, 2, 3].", place)
        typed = [words(each) for each in lists]
    if not isinstance(typed, list | tuple) or not any(isinstance(x, list | tuple) for x in typed):
        return _one_die(typed, place)
    if not all(isinstance(each, list | tuple) for each in typed):
        raise InputError("give a list of faces for every die, like [[1, 2], [1, 2, 3]].", place)
    if len(typed) > MAX_DICE:
        raise LimitError(f"{len(typed)} dice pass the limit of {MAX_DICE}. Use fewer.", place)
    return tuple(_one_die(each, place) for each in typed)


def _one_die(typed: object, place: Place) -> Faces:
    """How many faces there are, numbered from 1, or a list of the numbers on them."""
    faces = words(typed.strip("[] ") if isinstance(typed, str) else typed)
    for face in faces:
        if isinstance(face, str) and face.startswith("0") and face.isdigit() and face != "0":
            cause = f"{quote(face)} is ambiguous. Write numbers without commas, and give a double"
            raise InputError(f"{cause} zero a number of its own, such as 37.", place)
    if len(faces) == 1 and not isinstance(typed, list | tuple):
        return tuple(range(1, parse_whole(faces[0], place, 1, MAX_FACES) + 1))
    if not faces:
        raise InputError("there are no faces. Give how many, or a list such as [0, 1, 2].", place)
    if len(faces) > MAX_FACES:
        raise LimitError(f"{len(faces):,} faces pass the limit of {MAX_FACES:,}. Use fewer.", place)
    return tuple(parse_whole(face, place, -MAX_NUMBER, MAX_NUMBER) for face in faces)


DICE = Option("dice", whole(1, MAX_DICE), 2, "how many are thrown, 2 by default.", "Dice")
FACES = Option(
    "faces",
    _faces,
    6,
    "how many each die has, 6 by default, or the numbers on them. For dice that differ, put each "
    "one's numbers in brackets.",
    "Faces",
    "N|LIST",
    example="0,1,2",
)
_SPANS = Option(
    "spans", text, label="The bet lasts", blank="one throw", choices={"throws": "Several throws"}
)


def _with_dice(keys: Keys, place: Place) -> Keys:
    """The keys, with the number of dice taken from the faces if each die has its own."""
    faces = keys.get("faces", ())
    if not (faces and isinstance(faces[0], tuple)):
        return keys
    if keys.get("dice", len(faces)) != len(faces):
        cause = f"this lists the faces of {len(faces)} dice, but {keys['dice']} are thrown."
        raise InputError(cause, place, "Give a list for each die.")
    return {**keys, "dice": len(faces)}


class PlainDice(Game[DiceTable]):
    """Sic Bo, chuck-a-luck, roulette and their like."""

    name, round = "dice", "throw"
    wager_keys = (DICE._replace(required=True, example="3"), FACES, _SPANS)
    key_options = (DICE, FACES)

    def vocabulary(self, keys: Keys) -> Vocabulary:
        from houseedge.games.dice.vocabulary import vocabulary

        return vocabulary(self.table({}, keys))

    def read_keys(self, top: Section) -> Keys:
        top.choice("spans", _SPANS.choices)
        keys = _with_dice(super().read_keys(top), top.place("faces"))
        if "dice" not in keys:
            cause = "the number of dice is missing. Put a line such as dice = 3 at the top."
            raise InputError(cause, top.place("game"))
        return {**self.bare_keys({}), **keys}

    def bare_keys(self, values: Values) -> Keys:
        given = {key.name: key.value(values) for key in self.key_options if key.is_given(values)}
        return {**super().bare_keys({}), **_with_dice(given, FACES.place)}

    def stays_up(self, keys: Keys) -> bool:
        return "spans" in keys

    def table(self, values: Values, keys: Keys) -> DiceTable:
        return DiceTable.of({**self.bare_keys({}), **keys})

    def tally(
        self,
        table: DiceTable,
        questions: Sequence[Node],
        until: Settlement | None,
        progress: Progress,
    ) -> Tally:
        from houseedge.games.dice.tally import solved, tally

        if until and table.spans:
            asked = until.settles, tuple(questions), table
            return solved(*asked, wager=until.wager, progress=progress)
        total, found = table.total_ways, tally(tuple(questions), table, progress=progress)
        return Tally({answers: Fraction(ways, total) for answers, ways in found.items()}, total)

    @Capability
    @staticmethod
    def flow() -> Flow:
        return DiceFlow()

    @Capability
    @staticmethod
    def simulator() -> type[Simulator[Any]]:
        from houseedge.games.dice.simulator import DiceSimulator

        return DiceSimulator

    @Capability
    @staticmethod
    def working() -> Working:
        from houseedge.games.dice.report import WORKING

        return WORKING

    @Capability
    @staticmethod
    def sheets() -> type[Sheets[Any]]:
        from houseedge.games.dice.sheets import DiceSheets

        return DiceSheets

    @Capability
    @staticmethod
    def dealer() -> type[Dealer]:
        from houseedge.games.dice.deal import DiceDealer

        return DiceDealer

    @Capability
    @staticmethod
    def phrases() -> Phrases:
        from houseedge.games.dice.phrases import PHRASES

        return PHRASES

    @Capability
    @staticmethod
    def words() -> type[Words[Any]]:
        from houseedge.games.dice.report import DiceWords

        return DiceWords
