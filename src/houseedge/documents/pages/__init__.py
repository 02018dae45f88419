"""A document of blocks and charts, set on pages: as a PDF, or for Word.

The report and a study's memo are both a `Document`, and `writing.written` makes either file of it.
"""
