"""The sheets that prove a wager's chances in a workbook, for any game to fill.

A game lists the cases of a wager: rows that do not overlap, each with its ways as a product and the
event that it falls under (`cases`). A game dealt from a shoe has them listed for it (`deals`). A
bet that stays up has a row for each state instead (`states`). `game_sheets` is what the workbook
asks of a game.
"""


class NoProofError(Exception):
    """These counts cannot be derived in formulas. The message finishes "Values, because"."""
