"""Checks a paper against a collection.

`drafts` reads the file, `claims` splits it, `verdicts` and `arguments` judge it, and `report` lays
that out. `papers.checking` runs them in turn.
"""
