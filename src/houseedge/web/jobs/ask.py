"""A request from the page, checked as it is read. A file arrives as its content, never a path."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, Bet, one_bet
from houseedge.analysis.sale_options import MAX_PAYOUT, PLAYERS
from houseedge.commands.registry import load_study
from houseedge.display.table_files import COLUMNS
from houseedge.display.view import View
from houseedge.errors import InputError, Place, quote, shorten
from houseedge.files.reading import Readings
from houseedge.files.toml import Section, read_toml
from houseedge.games.game import Game
from houseedge.games.registry import read_game
from houseedge.games.tally import Keys
from houseedge.options import Option, Upload, switch
from houseedge.progress import Progress, silent
from houseedge.studies.each_paytable import with_request
from houseedge.wager.paytable_keys import ALL
from houseedge.web.jobs.fields import spelt

ORIGIN = "wager"
OTHERS = "others"  # catalogue ids, for a study that takes more than the one on screen


@dataclass(frozen=True, slots=True)
class Ask:
    """What the page sent for one job."""

    values: Mapping[str, object]
    progress: Progress = silent
    command: str = "analyze"  # the study that the job runs
    prepared: dict[str, object] = field(default_factory=dict)  # that study's values, once known

    def text(self, name: str) -> str:
        """The text that was sent under this name, or blank if there is none."""
        value = self.values.get(name, "")
        if not isinstance(value, str):
            raise _malformed(name, "text")
        return value

    def option(self, name: str) -> str | None:
        """A field's text, or None if it is left blank."""
        return self.text(name).strip() or None

    def texts(self, name: str) -> list[str]:
        """The list of texts that was sent under this name, or an empty one."""
        items = self.values.get(name, [])
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise _malformed(name, "a list of texts")
        return items

    def part(self, name: str) -> Ask:
        """The JSON object under this name, as a request of its own."""
        values = self.values.get(name, {})
        if not isinstance(values, dict):
            raise _malformed(name, "an object")
        return Ask(values)

    def parts(self, name: str) -> list[Ask]:
        """The list of JSON objects under this name, each as a request of its own."""
        items = self.values.get(name, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise _malformed(name, "a list of objects")
        return [Ask(item) for item in items]

    def upload(self, name: str) -> Upload | None:
        """A file's bytes in base 64, under `name`, and what to call it, under `name`_name."""
        if not self.text(name):
            return None
        try:
            content = base64.b64decode(self.text(name), validate=True)
        except ValueError:
            raise _malformed(name, "base 64") from None
        return Upload(content, shorten(self.text(f"{name}_name"), 80) or name)

    def pasted(self, name: str) -> Upload | None:
        """A file's content as it stands in a box on the page, under `name`_text."""
        return Upload(self.text(f"{name}_text"), name) if self.option(f"{name}_text") else None

    def others(self) -> list[Upload]:
        """The catalogue's files that go beside the one on screen."""
        return list(map(catalogue_file, self.texts(OTHERS)))

    def wager_text(self) -> str:
        """The wager's file, from its catalogue id if the request has one."""
        return _listed(self.text("id")) if self.text("id") else self.text("text")

    def game(self) -> Game[Any]:
        """The game that the request names."""
        return read_game(self.text("game"), Place.option("game"))

    def keys(self) -> Keys:
        """The game's own keys, as the wager on screen has them."""
        return self.game().read_keys(Section(self.part("keys").values, (), {(): Place(ORIGIN)}))

    def given(self, options: Iterable[Option]) -> dict[str, object]:
        """The values of those options that the page offers: the tab's own, or else the table's."""
        table = self.part("table")
        values: dict[str, object] = {}
        for option in options:
            if option.file == "wager":
                own, others = Upload(self.wager_text(), ORIGIN), self.others()
                values[option.name] = [own, *others] if others and option.repeats else own
            elif option.label or (option.positional and not option.file):
                typed = self._typed(option)
                values[option.name] = table._typed(option) if typed is None else typed
        if COLUMNS.name in values:  # the table names its own files' columns, and a tab its own
            named = filter(None, (each.option(COLUMNS.name) for each in (table, self)))
            values[COLUMNS.name] = ", ".join(named) or None
        if MONEY.name in values and values[MONEY.name] is None and self.option("usual-bet"):
            values[MONEY.name] = self._usual_bet()
        return values

    def _usual_bet(self) -> str:
        """The tab's default size of bet. A payout cap makes the size matter, so it is refused."""
        cap = self.part("table").option(spelt(MAX_PAYOUT.name))
        if cap or MAX_PAYOUT.name in read_toml(self.wager_text(), ORIGIN)[0]:
            cause = "there is a cap on the payout, so the answer depends on the size of the bet."
            raise InputError(f"{cause} Give it here.", MONEY.place)
        return self.text("usual-bet")

    def _typed(self, option: Option) -> Any:
        name = spelt(option.name)
        if option.file:
            if option.choices:
                return self.upload(f"{name}_file") or self.option(name)
            if self.pasted(name) and self.text(name):
                raise InputError("there is a pasted table too. Clear one of them.", option.place)
            return self.pasted(name) or self.upload(name)
        if option.read is switch:
            return bool(self.text(name)) or None
        if not option.repeats:
            return self.option(name)
        if isinstance(self.values.get(name), list):
            return self.texts(name) or None
        items = [item.strip() for item in self.text(name).split(";") if item.strip()]
        return items if len(items) > 1 else next(iter(items), None)

    def readings(self) -> Readings:
        """A record of table files, for a job that reads them without a study."""
        return Readings(COLUMNS.value(self.given([COLUMNS])) or {})

    def bet(self, readings: Readings | None = None) -> Bet:
        """The wager at the page's table; of several pay tables or numbers of players, the first."""
        group = one_bet(envy=True)
        values = self.given(group.options()) | self.first_case()
        with (readings or self.readings()).in_use():
            bet: Bet = group.value(values)
        return bet

    def one_paytable(self) -> dict[str, object]:
        """If all the pay tables are chosen, the value that chooses just the first instead."""
        return {"paytable": None} if self.part("table").text("paytable").lower() == ALL else {}

    def first_case(self) -> dict[str, object]:
        """The values that choose the headline's own pay table and number of players."""
        players = self.part("table").text(PLAYERS.name).replace(",", " ").split()
        return self.one_paytable() | ({PLAYERS.name: players[0]} if players[1:] else {})

    def prepare(self, **fixed: object) -> dict[str, object]:
        """The study's values. They are kept, so that a refusal can quote the command for them."""
        self.prepared.update(values := self.given(load_study(self.command).options) | fixed)
        return values

    def perform(self, **fixed: object) -> tuple[Any, Any, View]:
        """The study's request, findings and view. The page has no say in the `fixed` options."""
        study, request = with_request(load_study(self.command), self.prepare(**fixed))
        found = study.run(request, self.progress)
        return request, found, study.view(request, found)


def read_in(view: View) -> list[str]:
    """The name of the section that says what was read from table files, if the view has one."""
    return [name for name in view.sections if name == "read"]


def catalogue_file(listed_id: str) -> Upload:
    """The catalogue's wager or strategy with this id."""
    return Upload(_listed(listed_id), listed_id)


def _listed(listed_id: str) -> str:
    if listed_id not in (*catalogue.ids(), *catalogue.strategy_ids()):
        raise InputError(f"{quote(listed_id)} is not in the catalogue. Choose another there.")
    return catalogue.text(listed_id)


def _malformed(name: str, wanted: str) -> InputError:
    return InputError(f'"{name}" must be {wanted}. Reload the page.', Place("request"))
