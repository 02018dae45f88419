"""The list of studies. Each loads when it is asked for, so that none pays for another."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from houseedge.studies.study import Study

# By command, the folder whose study.py holds `STUDY`. Its __init__.py holds the help.
FOLDERS = {
    "analyze": "studies.analyze",
    "chance": "studies.chance",
    "hand": "studies.hand",
    "list": "studies.wagers",
    "show": "studies.show",
    "export": "documents.export",
    "eor": "studies.eor",
    "count": "studies.count",
    "design": "studies.design",
    "session": "studies.session",
    "best": "studies.best",
    "table": "studies.table",
    "audit": "studies.audit",
    "strategy": "studies.strategy",
    "check": "studies.check",
    "peek": "studies.peek",
}
# By Python function, its command. The one that differs would hide the built-in `list`.
FUNCTIONS = {"wagers" if command == "list" else command: command for command in FOLDERS}


def load_study(command: str) -> "Study[Any, Any]":
    """The study that a command runs."""
    module = "commands.released" if command == "session" else f"{FOLDERS[command]}.study"
    study: Study[Any, Any] = import_module(f"houseedge.{module}").STUDY
    return study


def summary(command: str) -> str:
    """What a command does. This loads no more than its folder's docstring."""
    return import_module(f"houseedge.{FOLDERS[command]}").__doc__ or ""


def examples(command: str) -> str:
    """The command lines that end a command's help, one to a line."""
    return getattr(import_module(f"houseedge.{FOLDERS[command]}"), "EXAMPLES", "")
