"""The worth of a sight: the request, the player's advantage, and what to bet on what is seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from houseedge import figures
from houseedge.analysis.bet import Bet, many_bets
from houseedge.analysis.peek import Peek, SeenCase, peek
from houseedge.analysis.sights import Value
from houseedge.display.blocks import Cell, Grid, Heading
from houseedge.display.charts import Bar, Bars, tone
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Sections, View
from houseedge.errors import InputError, Place
from houseedge.figures import percent, series, signed
from houseedge.options import group, option, switch, texts
from houseedge.progress import Progress
from houseedge.studies.study import Study

_ROWS = 200  # in the printed table
_BARS = 16


class Sighting(JsonObject):
    """One thing that can be seen, and the best bet on seeing it."""

    sees: Sequence[Value]
    probability: Fraction
    wager: str | None  # None to sit out
    advantage: Fraction


class PeekResult(Result):
    """What a player gains by seeing something before the bet."""

    wagers: Sequence[str]
    setting: str  # what the wagers' settings share
    settings: Sequence[str]
    sees: Sequence[str]
    advantage: Fraction  # for each round seen, bet or not
    bet_frequency: Fraction
    advantage_unseen: Fraction  # of the best play that sees nothing
    rows: Sequence[Sighting]


def _word(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not drawn" if value is None else str(value)


def _names(found: Peek) -> list[str]:
    """The wagers' names, told apart by pay table or file where two have one name."""
    wagers = [bet.wager for bet in found.bets]
    names = [wager.name for wager in wagers]
    return [
        w.name if names.count(w.name) == 1 else f"{w.name} ({w.paytable or w.origin})"
        for w in wagers
    ]


def _weightiest(found: Peek, most: int) -> list[SeenCase]:
    """The cases that add most to the advantage, in their own order."""
    cases = found.cases
    order = sorted(range(len(cases)), key=lambda n: -abs(cases[n].probability * cases[n].advantage))
    return [cases[n] for n in sorted(order[:most])]


def _case_grid(found: Peek) -> Grid:
    names, seen = _names(found), len(found.seen)
    rows = [
        [
            *map(_word, case.sees),
            figures.chance(case.probability),
            *(signed(percent(mean, 2)) for mean in case.advantages),
            "sit out" if case.choice is None else names[case.choice],
        ]
        for case in _weightiest(found, _ROWS)
    ]
    header = [*found.seen, "Probability", *names, "Bet"]
    return Grid(header, rows, words=(*range(seen), len(header) - 1))


def _figure_grid(found: Peek, round: str) -> Grid:
    advantage, frequency = found.advantage, found.bet_frequency
    rows = [[f"Advantage per {round} seen, bet or not", percent(advantage)]]
    if 0 < frequency < 1:
        rows.append(["Advantage per bet made", percent(advantage / frequency)])
    rows.append([f"{round.capitalize()}s bet", percent(frequency)])
    rows.append(
        ["What the sight adds to the best play", percent(advantage - found.advantage_unseen)]
    )
    return Grid([], rows)


def _notes(found: Peek) -> list[str]:
    notes = ["Under each wager is the player's advantage on it, once that is seen."]
    if len(found.cases) > _ROWS:
        shown = f"Of {len(found.cases):,} cases, these are the {_ROWS} that weigh most."
        notes.append(f"{shown} The figures count them all, and JSON and CSV list them all.")
    if found.bets[0].wager.offered.text:
        notes.append(
            f"Only the {found.bets[0].game.round}s on which the bet is offered count, and the "
            "player is taken to know nothing else of them."
        )
    if any(bet.wager.has_best_play for bet in found.bets):
        notes.append("The player also makes each later choice as well as he can with this sight.")
    if found.missing:
        notes.append(
            f"{series(found.missing)} may read a card that is not drawn. The player is then taken "
            "to see that it will not be, which is itself worth something. For a card seen in the "
            "shoe, name it by its place there."
        )
    return notes


def peek_view(found: Peek) -> View:
    """The sections are "heading", "cases", "chart", "figures" and "notes"."""
    first, names = found.bets[0], _names(found)
    settings = [bet.setting.split(" · ") for bet in found.bets]
    shared = [part for part in settings[0] if all(part in each for each in settings)]
    setting = " · ".join(shared)
    title = " · ".join([f"{series(names, 'or')}, seeing {series(found.seen)}", *shared])
    own = [
        f"For {name}: {', '.join(part for part in parts if part not in shared)}."
        for name, parts in zip(names, settings, strict=True)
        if parts != shared
    ]
    bars = [
        Bar(", ".join(map(_word, case.sees)), part, percent(part, 2), tone(part))
        for case in _weightiest(found, _BARS)
        for part in [case.probability * case.advantage]
    ]
    notes = _notes(found)
    choices = [None if case.choice is None else names[case.choice] for case in found.cases]
    pairs = list(zip(found.cases, choices, strict=True))
    records: list[list[Cell]] = [[*found.seen, "probability", "wager", "advantage"]]
    records += [[*case.sees, case.probability, wager, case.advantage] for case, wager in pairs]
    result = PeekResult(
        wagers=names,
        setting=setting,
        settings=[bet.setting for bet in found.bets],
        sees=found.seen,
        advantage=found.advantage,
        bet_frequency=found.bet_frequency,
        advantage_unseen=found.advantage_unseen,
        rows=[
            Sighting(sees=x.sees, probability=x.probability, wager=wager, advantage=x.advantage)
            for x, wager in pairs
        ],
    )
    sections: Sections = {
        "heading": [Heading(title, f"player's advantage {percent(found.advantage)}")],
        "cases": [_case_grid(found)],
        "chart": [Bars("What each case adds to the advantage", bars)],
        "figures": [_figure_grid(found, first.game.round)],
        "notes": [*own, *notes],
    }
    warnings = [doubt for bet in found.bets for doubt in bet.wager.doubts]
    return View(sections, result, records, warnings, notes[-1:] if found.missing else ())


@dataclass(frozen=True)
class PeekRequest:
    """The bets to choose from, and what is known before the choice."""

    bets: list[Bet] = group(many_bets(compared=False))
    sees: tuple[str, ...] = option(
        None,
        texts,
        "A value or a test that the player learns before the bet. May be repeated.",
        label="The player sees",
        metavar="EXPRESSION",
        example="p1.value",
        repeats=True,
        required=True,
    )
    must_bet: bool = option(False, switch, "The player may not sit out.", label="Must bet")

    def __post_init__(self) -> None:
        if not self.sees:
            raise InputError("this list is empty. Say what is seen.", Place.option("sees"))


def run(request: PeekRequest, progress: Progress) -> Peek:
    """The best play on what is seen."""
    return peek(request.bets, request.sees, request.must_bet, progress)


STUDY = Study(PeekRequest, run, lambda _, found: peek_view(found), PeekResult, has_charts=True)
