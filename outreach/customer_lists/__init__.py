"""Importing customers from a spreadsheet or a contacts export. Start at `importing`."""
