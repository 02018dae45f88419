"""A wager's named conditions as the syntax trees that were typed, before any compiling."""

import ast

from houseedge.files.toml import read_toml
from houseedge.wager import syntax
from houseedge.wager.model import Wager


def define_trees(wager: Wager) -> dict[str, ast.expr]:
    """Each named condition, as it was written."""
    table = read_toml(wager.text, wager.origin)[0].section("define")
    return {name: syntax.parse(table.place(name).value, wager.place)[0] for name in table.values}
