"""Reading the files that people bring: text, spreadsheets, YAML and address lists.

Anything that a stranger could make swell or spin is parsed under `confinement`.
"""
