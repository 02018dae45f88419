"""A study for the page: its view drawn, with what the page adds to a few of them."""

from collections.abc import Iterable
from contextlib import suppress
from string import ascii_uppercase

from houseedge.amounts import parse_amount
from houseedge.analysis.sale_options import PAYTABLE
from houseedge.display.data import as_csv
from houseedge.documents.pages.writing import check_writer, memo
from houseedge.errors import InputError, Place
from houseedge.games.registry import read_wager
from houseedge.options import Upload
from houseedge.threads import cores
from houseedge.wager.pays import parse_money
from houseedge.wager.rewrite import rewritten, with_new_paytable
from houseedge.web.jobs import drawing
from houseedge.web.jobs.ask import ORIGIN, Ask, catalogue_file, read_in
from houseedge.web.jobs.faults import warnings
from houseedge.web.jobs.fields import HIGH, LOW, ON_SCREEN, STAKES, spelt


def any_study(ask: Ask, **fixed: object) -> dict[str, object]:
    """The whole view: drawn, or as a memo if the request names a kind of file for one."""
    suffix = _document(ask, "memo")
    ask.prepare(**fixed)
    check_writer(suffix)
    *_, view = ask.perform(jobs=max(1, cores() - 1), **fixed)  # one core is left for the page
    if suffix:
        made = memo(view, suffix)
        return {"file": made.content, "warnings": _messages(made.warnings)}
    blocks = drawing.sections(view)
    for block in (each for each in blocks if each["kind"] == "abridged"):
        block["csv"] = as_csv(view.records)
    return {"blocks": blocks, "warnings": _messages(view.warnings), "hasMemo": True}


def _document(ask: Ask, name: str) -> str:
    """The suffix of the kind of document that this field asks for, if it asks for one."""
    suffix = ask.text(name)
    if suffix not in ("", ".pdf", ".docx"):
        raise InputError("a document is a .pdf or a .docx. Reload the page.", Place("request"))
    return suffix


def _messages(texts: Iterable[str]) -> list[object]:
    return [each["message"] for each in warnings(texts)]


def effects(ask: Ask) -> dict[str, object]:
    """The effects of removal of the wager on screen. Of several sets of tags, its own is first."""
    own = {"tags": ask.text("tags").partition(";")[0].strip() or None} if ask.others() else {}
    return any_study(ask, **own)


def table(ask: Ask) -> dict[str, object]:
    """The table's win, for a strategy file or else the rows. "wager" names the one on screen."""
    if ask.text("action"):
        return any_study(ask)
    place, action = Place.option(STAKES), []
    for name, _, amount in (row.partition("=") for row in ask.texts(STAKES)):
        if not amount.strip():
            raise InputError("a row has no amount. Give it one, or remove it.", place)
        parse_money(amount, place)  # here, or the fault would be shown in the wager's file
        file = Upload(ask.wager_text(), ORIGIN) if name == ORIGIN else catalogue_file(name)
        action.append((file, amount))
    if not action:
        raise InputError("there is no bet. Add one.", place)
    return any_study(ask, action=action)


def audit(ask: Ask) -> dict[str, object]:
    """Audit a log. The wager on screen may be edited, so it is used only if the user says so."""
    if not ask.text("log"):
        raise InputError("there is no log yet. Choose “From a file…” here.", Place.option("log"))
    return any_study(ask) if ask.text(spelt(ON_SCREEN.name)) else any_study(ask, wager=None)


def design(ask: Ask) -> dict[str, object]:
    """Suggested pay tables, each with the file texts that apply it and that add it."""
    if ask.one_paytable():
        raise InputError("this changes one pay table at a time. Choose one above.", PAYTABLE.place)
    request, found, view = ask.perform(limit=8, edge=ask.option("edge") or _edges(ask))
    wager = request.bet.wager
    taken = {name.upper() for name in wager.paytables or "A"}
    new = next((letter for letter in ascii_uppercase if letter not in taken), "")
    texts: list[str | None] = []
    added: list[str | None] = []
    for table in filter(None, found.tables or (found.below, found.above, found.safest)):
        texts.append(None)
        added.append(None)
        with suppress(InputError):  # the table is still worth showing
            texts[-1] = rewritten(wager, table.pays, read_wager).text
            added[-1] = with_new_paytable(wager, new, table.pays, read_wager).text
    verdict, tables = drawing.sections(view, "verdict", "tables")
    return {
        "verdict": verdict | {"kind": "text"},
        "tables": tables,
        "texts": texts,
        "added": {"name": new, "texts": added},
        "prizes": list(dict.fromkeys(price.name for price in found.prices)),
        "blocks": drawing.sections(view, "charts", "prices", "notes", *read_in(view)),
    }


def _edges(ask: Ask) -> list[str]:
    """The two ends are checked here, so that a fault is told of the field that holds it."""
    typed, edges = [], []
    for end in (LOW, HIGH):
        typed.append(ask.text(end.name).strip().removesuffix("%"))
        if not typed[-1]:
            raise InputError("this is missing. Give an edge in percent, such as 5.", end.place)
        edges.append(parse_amount(typed[-1], end.place))
    if edges[0] > edges[1]:
        raise InputError(f"this is below “{LOW.label}”. Swap the two.", HIGH.place)
    return typed


def workbook(ask: Ask) -> dict[str, object]:
    """The Excel workbook, as `export` writes it."""
    return _download(ask, output="wager.xlsx", summary=bool(ask.text("summary")))


def report(ask: Ask) -> dict[str, object]:
    """The report as PDF or for Word, as `export` writes it."""
    return _download(ask, output=f"wager{_document(ask, 'suffix') or '.pdf'}")


def _download(ask: Ask, **fixed: object) -> dict[str, object]:
    _, made, view = ask.perform(**fixed)
    return {"file": made.content, "warnings": _messages(view.warnings)}
