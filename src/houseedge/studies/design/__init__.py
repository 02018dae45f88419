"""Pay tables whose house edge is in a range.

Prizes keep their order, and equal prizes stay equal. The search is complete: if it finds no
table, there is none on the ladder, and it shows the nearest on each side. It can also
score each table by what a card counter would win from it.
"""

EXAMPLES = """
    design baccarat/dragon-7 --edge 5..6
    design craps/fire --edge 10..12 --max-pay 1000 --sort variance
    design baccarat/lucky-6 --edge 4..6 -o mine.toml
"""
