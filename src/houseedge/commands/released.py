"""`session --best` and `session --log`, which were released, and are now `best` and `audit`."""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from houseedge.errors import InputError
from houseedge.options import Option, Values, listed, switch, upload
from houseedge.studies.session.study import STUDY as SESSION
from houseedge.studies.study import Study
from houseedge.wager.pays import parse_money

_BEST = Option(
    "best",
    switch,
    False,
    "Size each bet to reach the goal most often; with a rebate, find when to quit.",
    "Find the best play",
    hidden=True,
)
_MAX_BET = Option(
    "max_bet",
    parse_money,
    help="The table's limit, for the best play.",
    label="Table limit",
    blank="no limit",
    hidden=True,
)
_LOG = Option(
    "log",
    upload,
    help="The bets really made: a table of wager, amount and bets.",
    label="Log of bets",
    file="log",
    hidden=True,
)


@dataclass(frozen=True)
class _Session(Study[Any, Any]):
    """The `session` study, which reads a request for another if a released option asks for it."""

    @property
    def options(self) -> list[Option]:
        return [*super().options, _LOG, _BEST, _MAX_BET]

    def read(self, values: Values) -> Any:
        if _LOG.is_set(values):
            return self._read_for(
                "audit", _LOG, values, "the log says what was bet, and how often."
            )
        if _BEST.value(values):
            return self._read_for("best", _BEST, values, "the best play has no use for this.")
        if _MAX_BET.is_set(values):
            cause = 'flat bets need no table limit. Use the "best" command, or leave this out.'
            raise InputError(cause, _MAX_BET.place)
        return super().read(values)

    def _read_for(self, command: str, asked_by: Option, values: Values, cause: str) -> Any:
        study = _study(f"houseedge.studies.{command}.study")
        taken = {each.name for each in (*study.options, asked_by)}
        asked_by.value(values)  # a fault in this option comes before any that it causes
        for each in self.options:
            if each.name not in taken and each.is_set(values):
                raise InputError(f"{cause} Leave this out.", each.place)
        wager, *others = listed(values.get("wager")) or [None]
        if others:
            raise InputError("this takes one wager. Leave out the others.", asked_by.place)
        # As released, a log's hands and cards are not read, so its figures stay what they were.
        return study.read({**values, "wager": wager, "only_bets": True})


def _study(module: str) -> Study[Any, Any]:
    study: Study[Any, Any] = import_module(module).STUDY
    return study


# Each request is run and shown by the study that declares it.
STUDY = replace(
    _Session(**vars(SESSION)),
    run=lambda request, progress: _study(request.__module__).run(request, progress),
    view=lambda request, found: _study(request.__module__).view(request, found),
)
