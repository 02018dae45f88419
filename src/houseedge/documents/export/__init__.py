"""A workbook with live formulas, or a report, for a test lab."""

EXAMPLES = """
    export baccarat/dragon-7 -o dragon.xlsx
    export craps/pass --odds 3-4-5 -o pass.pdf
    export --decks 6 -o hands.csv
"""
